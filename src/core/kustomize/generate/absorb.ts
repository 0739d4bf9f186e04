import { isObject } from '../../base/json.ts';
import { fail, NO_MATCH } from '../build/fault.ts';
import { describe, sameId } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { ANNOTATIONS, LABELS, NAME, NAMESPACE, withTextMap } from '../build/metadata.ts';
import { doubting, type Resource, withBody } from '../build/resource.ts';
import { child, descend, fields, made, setAt, textIn, type Traced } from '../trace/traced.ts';
import { textPairs } from './data.ts';

/** The entries of `old` under those of `next`. */
function mergedMap(next: Traced, old: Traced, path: string[], entriesOf = fields): Traced {
  const [mine, theirs] = [descend(next, path), descend(old, path)];
  const over = fields(mine).map(([key, value]): [string, Traced] => {
    const earlier = child(theirs, key);
    return [key, earlier.value === undefined ? value : { ...value, over: earlier }];
  });
  return withTextMap(next, path, [...(isObject(theirs.value) ? entriesOf(theirs) : []), ...over]);
}

/** Only the name, labels and annotations of the old object stay, and with `merges` its data. */
function superseded(old: Resource, next: Resource, merges: boolean): Resource {
  let body: Traced = { ...next.body, over: made(null, old.body.by) };
  for (const path of [LABELS, ANNOTATIONS]) body = mergedMap(body, old.body, path);
  for (const path of [NAME, NAMESPACE]) body = setAt(body, path, descend(old.body, path));
  for (const key of merges ? ['data', 'binaryData'] : [])
    body = mergedMap(body, old.body, [key], textPairs);
  return {
    ...withBody(old, body),
    generator: next.generator,
    needsHash: old.needsHash && next.needsHash,
    origin: merges ? old.origin : next.origin,
    flaws: merges ? old.flaws.filter(({ repeated }) => !repeated) : [],
    doubts: [...old.doubts, ...next.doubts],
  };
}

/** Adds a generated object, or with a `behavior` puts it in the place of its namesake. */
export function absorb(layer: Layer, next: Resource): void {
  const { stock } = layer;
  const settings = next.generator ?? made(undefined, next.home);
  const behavior = textIn(settings, 'behavior');
  const at = behavior ? child(settings, 'behavior').by : next.home;
  const takesOver = behavior === 'merge' || behavior === 'replace';
  layer.session.spend(stock.resources.length / 4);
  const [old, other] = stock.everCalled((id) => sameId(id, next.id));
  const what = describe(next.id);
  if (other)
    fail(at, `More than one object has been called ${what}, so this cannot tell which is meant.`);
  if (old && !takesOver)
    fail(
      at,
      `There is already a ${what}. Add "behavior: merge" or "behavior: replace", or rename this one.`,
    );
  if (old)
    return layer.change((known) =>
      known === old ? superseded(old, next, behavior === 'merge') : known,
    );
  if (takesOver && !stock.isPartial) {
    const [namesake] = stock.everCalled(
      ({ kind, name }) => kind === next.id.kind && name === next.id.name,
    );
    const cure = namesake
      ? `Give it the namespace ${namesake.id.scope}.`
      : 'Correct the name, or remove the behavior.';
    fail(at, `There is no ${what} to ${behavior}. ${cure}`, { reason: NO_MATCH });
  }
  stock.add(
    takesOver ? doubting(next, 'This builds on an object that could not be had.') : next,
    at,
  );
}
