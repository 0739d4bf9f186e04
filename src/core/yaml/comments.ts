import type { Range } from '../base/text.ts';
import { keyRange, type YamlNode } from './node.ts';

function collectTokens(node: YamlNode, tokens: Range[]): void {
  if (node.kind === 'list') for (const item of node.items) collectTokens(item, tokens);
  else if (node.kind !== 'map') tokens.push(node);
  else {
    for (const entry of node.entries) {
      tokens.push(keyRange(entry));
      collectTokens(entry.node, tokens);
    }
  }
}

/** Each comment that says something, from its `#` to the end of its line. */
export function commentsIn(text: string, roots: readonly YamlNode[]): Range[] {
  const comments: Range[] = [];
  if (!text.includes('#')) return comments;
  const tokens: Range[] = [];
  for (const root of roots) collectTokens(root, tokens);
  let from = 0;
  for (const token of [...tokens, { start: text.length, end: text.length }]) {
    for (const { index, 0: comment } of text.slice(from, token.start).matchAll(/#[^\r\n]+/g)) {
      comments.push({ start: from + index, end: from + index + comment.length });
    }
    from = Math.max(from, token.end);
  }
  return comments;
}
