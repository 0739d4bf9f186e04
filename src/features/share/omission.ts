import type { Range, Splice } from '../../core/base/text.ts';
import { isLeftOut, outerStart, type ScalarNode } from '../../core/yaml/node.ts';

/** Something that stays out of a link. */
export interface Omission {
  /** In words, for the dialog. */
  what: string;
  splices: Splice[];
}

export const emptied = ({ start, end }: Range): Splice => ({ start, end, text: '""' });

/** Unquoted, a password that starts with `!` or `&` reads as a tag or an anchor. */
export function writtenValue(node: ScalarNode): Range[] {
  const { properties, end } = node;
  if (properties && !properties.anchor?.isUsed) {
    return [{ start: outerStart(node), end: isLeftOut(node) ? properties.end : end }];
  }
  return isLeftOut(node) || node.value === '' ? [] : [node];
}
