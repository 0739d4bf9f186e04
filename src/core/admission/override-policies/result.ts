// What the server makes of the webhook's answer.
import type { JsonObject } from '../../base/json.ts';
import { formatPath, type Path, startsWith } from '../../base/path.ts';
import type { Kind } from '../../rules/plugin.ts';
import { decode, type DecodeFault } from '../../schema/decode.ts';
import { aKind, Denial, type Run, TEMPLATE, trapAt } from './run.ts';

export const besideTemplate = (type: string, kind: string) =>
  `This has no effect on ${aKind(kind)}. Template ${type} go to spec.${type}, where only a Pod has them, and the server drops them.`;

/** Later edits may move a list's items, so their indexes do not count. */
export const placeOf = (path: Path) =>
  path.filter((key) => !/^[+-]?\d*$/.test(String(key))).join('\n');

/** What the server cannot read of the result, with the one of `writers`, by place, that wrote it. */
export function* faultsIn<T>(object: JsonObject, kind: Kind, writers: ReadonlyMap<string, T>) {
  if (writers.size === 0) return;
  for (const fault of (kind.decode?.(object) ?? decode(object, kind.shape)).faults) {
    const places = fault.path.map((_key, index) => fault.path.slice(0, index + 1));
    const writer = [[], ...places].map((place) => writers.get(placeOf(place))).findLast(Boolean);
    if (writer) yield { ...writer, fault };
  }
}

/** The server reads a webhook's result loosely: it drops unknown fields, but refuses a wrong type. */
export function judge({ type, path }: DecodeFault, source: Path, run: Run): void {
  const [field, { kind }] = [formatPath(path), run.request.kind];
  if (type === 'wrongType')
    throw new Denial(source, `It writes a value of the wrong type to ${field}.`);
  if (startsWith(source, TEMPLATE)) {
    run.note(trapAt('PolicyWrongKind', source, besideTemplate(String(path[1]), kind)));
  } else {
    const message = `There is no field ${field} in ${aKind(kind)}, so the server drops what this writes there.`;
    run.note({ reason: 'PolicyNoEffect', path: source, message });
  }
}
