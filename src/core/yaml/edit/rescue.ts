import type { Range, Splice } from '../../base/text.ts';
import { commentsIn } from '../comments.ts';
import { lineStart, withLineEnds } from '../lines.ts';
import type { YamlNode } from '../node.ts';

interface Version {
  text: string;
  roots: readonly YamlNode[];
}

const wordsOf = (text: string, { start, end }: Range) => text.slice(start, end).trimEnd();

/** Each as a line of its own. One that stood beside a value needs that value to make sense. */
function lostComments(before: Version, after: Version): string[] {
  const kept = new Map<string, number>();
  for (const comment of commentsIn(after.text, after.roots)) {
    const words = wordsOf(after.text, comment);
    kept.set(words, (kept.get(words) ?? 0) + 1);
  }
  return commentsIn(before.text, before.roots).flatMap((comment) => {
    const words = wordsOf(before.text, comment);
    const left = kept.get(words) ?? 0;
    kept.set(words, left - 1);
    if (left > 0) return [];
    const line = before.text.slice(lineStart(before.text, comment.start), comment.end).trim();
    return line === words ? line : `# ${line}`;
  });
}

/** Writes the comments that an edit has removed into its result, above the line of `offset`. */
export function rescueComments(before: Version, after: Version, offset: number): Splice {
  const start = lineStart(after.text, offset);
  const indent = /^ */.exec(after.text.slice(start, offset))?.[0];
  const lines = lostComments(before, after).map((comment) => `${indent}${comment}\n`);
  return { start, end: start, text: withLineEnds(after.text)(lines.join('')) };
}
