// What the text and the Markdown of a review have in common.
import type { FieldChange, Place } from '../../core/impact/impact.ts';
import { parentOf } from '../../core/impact/outline.ts';
import { hunkOf } from '../../core/update/hunk-lines.ts';

const LONGEST_LINE = 300;
// Every line starts with a sign, so that no CI runner takes a user's line for a command.
const SIGNS = { added: '+', removed: '-', same: '|', skipped: '…' };

export const shortened = (text: string, most = LONGEST_LINE) =>
  text.length > most ? `${text.slice(0, most).replace(/\p{Cs}$/u, '')}…` : text;

export const placeText = ({ side, file, line }: Place) =>
  `${file}:${line}${side === 'old' ? ' (old)' : ''}`;

/** The changes of an object as a unified diff, each under the way to it. */
export function diffLines(changes: readonly FieldChange[]): string[] {
  return changes.flatMap((change, index) => {
    const heading = (one: FieldChange | undefined) =>
      one &&
      [parentOf(one), one.origin === 'default' && '(by the server)'].filter(Boolean).join(' ');
    const own = heading(change);
    const lines = hunkOf(change).map(({ type, text }) => `${SIGNS[type]} ${shortened(text)}`);
    if (own === (heading(changes[index - 1]) ?? '')) return lines;
    return [`@@ ${shortened(own || 'top level')} @@`, ...lines];
  });
}

/** Not the plain files, nor a target that is the whole folder. */
export const isNamed = (id: string) => id !== '' && id !== '.';
