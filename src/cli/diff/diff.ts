import { parseArgs } from 'node:util';
import { compareRevisions } from '../../core/impact/compare-revisions.ts';
import { isHarmful } from '../../core/impact/totals.ts';
import { DIFF_FLAGS } from '../flags.ts';
import { choice } from '../options.ts';
import { print } from '../output.ts';
import { asJson } from './json.ts';
import { asMarkdown } from './markdown.ts';
import { readRevisions } from './revisions.ts';
import { asText } from './text.ts';

const FORMATS = { text: asText, json: asJson, markdown: asMarkdown };

/** What the command prints, and its exit code. */
export async function answerTo(args: string[]) {
  const { values, positionals } = parseArgs({ args, options: DIFF_FLAGS, allowPositionals: true });
  const [before, after, ...more] = positionals;
  if (before === undefined || after === undefined || more.length > 0)
    throw new Error('Name two folders to compare: the old one, and then the new one.');
  const format = choice('format', values.format, ['text', 'json', 'markdown']) ?? 'text';
  const impact = await compareRevisions(...(await readRevisions(before, after, values)));

  const fails = isHarmful(impact.totals) || (values['exit-code'] && impact.targets.length > 0);
  return { output: `${FORMATS[format](impact)}\n`, status: fails ? 1 : 0 };
}

/** Returns the exit code. */
export async function diff(args: string[]): Promise<number> {
  const { output, status } = await answerTo(args);
  await print(output);
  return status;
}
