// What all who turn an edit of an object into edits of its sources have in common.
import { orThrown } from '../base/errors.ts';
import { isError } from '../base/finding.ts';
import type { Intent } from '../base/intent.ts';
import { deepEqual, isEmpty, type Json, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { shift } from '../base/text.ts';
import { editDocument, type EditOptions } from '../yaml/edit.ts';
import { Refused } from '../yaml/edit/refusal.ts';
import type { TargetObject } from './object.ts';
import type { Refusing, Routed, SourceFinding } from './renderer.ts';
import { placeOnly } from './source-findings.ts';
import type { FileRange } from './tree.ts';

export const refuse = (message: string, path: Path = [], at?: FileRange): Refusing => ({
  refused: { reason: 'unsafe', message, path },
  at: at && placeOnly(at),
});

/** For routing that gives up by throwing a `Refused`. */
export function orRefusal(route: () => Routed): Routed {
  const routed = orThrown(Refused, route);
  return routed instanceof Refused ? { refused: routed.refusal } : routed;
}

/** An object of a plain file is its own source. */
export function routeWritten(
  { written, item, home }: TargetObject,
  intents: readonly Intent[],
  options?: EditOptions,
): Routed {
  const { splices, refused } = editDocument(written?.text ?? '', item, intents, options);
  if (refused) return { refused };
  return {
    edits: [{ file: home.file, splices: splices.map((one) => shift(one, home.range.start)) }],
  };
}

/** What an intent decides: a value, or where items shift, their whole list. */
export function pathsDecidedBy(intent: Intent): Path[] {
  const around = (path: Path) => (typeof path.at(-1) === 'number' ? path.slice(0, -1) : path);
  if (intent.op === 'set') return [intent.path];
  if (intent.op === 'rename') return [intent.path, intent.path.with(-1, intent.key)];
  return intent.op === 'move' ? [around(intent.path), around(intent.to)] : [around(intent.path)];
}

/** Whether two objects have the same at a path. A renderer may drop what is empty, or add it. */
export function agreeAt(a: Json | undefined, b: Json | undefined, path: Path): boolean {
  const [one, other] = [valueAt(a, path), valueAt(b, path)];
  return deepEqual(one, other) || (isEmpty(one) && isEmpty(other));
}

/** An error that an edit has brought about, if it leaves more than there were. */
export function newError(
  before: readonly SourceFinding[] = [],
  after: readonly SourceFinding[] = [],
) {
  const [known, errors] = [before.filter(isError), after.filter(isError)];
  if (errors.length <= known.length) return undefined;
  return errors.find(({ message }) => !known.some((one) => one.message === message)) ?? errors[0];
}
