import type { Range } from '../core/base/text.ts';

const AMONG_FIRST_COMMENTS = /^(?:(?:---.*|#.*|\uFEFF| *)\r?\n)*?\uFEFF?# Source: (\S.*)/;
const HEAD_LENGTH = 2000;

/** The template that `helm template` names above a document. */
export function templateAbove(text: string, { start, end }: Range): string | undefined {
  const head = text.slice(start, Math.min(end, start + HEAD_LENGTH));
  return head.includes('# Source: ') ? AMONG_FIRST_COMMENTS.exec(head)?.[1]?.trim() : undefined;
}
