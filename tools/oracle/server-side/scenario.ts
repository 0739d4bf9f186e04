import { clone, isObject, type Json, type JsonObject } from '../../../src/core/base/json.ts';
import type { Path } from '../../../src/core/base/path.ts';
import { childSchema, type Schema } from '../../../src/core/schema/openapi/schema.ts';
import { randomSchema, randomValue, revised } from '../custom/generate.ts';
import { definitionOf, widgetOf } from '../custom/trial.ts';
import { edited, randomEdits } from '../fuzz/edits.ts';
import type { Random } from '../fuzz/random.ts';
import { BASES, withRichPod } from '../fuzz/trial.ts';
import { patched } from '../manifests.ts';
import type { Question } from './trial.ts';

export interface Definition {
  group: string;
  schema: Schema;
  manifest: JsonObject;
}

/** Something that happens to the object before the apply that is compared. */
export type Event =
  | { type: 'create' | 'client-side' | 'our apply' | 'their apply'; manifest: JsonObject }
  | { type: 'edit'; change: (live: JsonObject) => JsonObject }
  | { type: 'scale'; replicas: number };

export interface Scenario extends Omit<Question, 'baseline'> {
  history: Event[];
}

function withMapTypes(schema: Schema, random: Random): void {
  if (schema.type === 'object' && random.percent(20)) schema['x-kubernetes-map-type'] = 'atomic';
  const keys = [...Object.keys(schema.properties ?? {}), 'any other', 0];
  for (const child of keys.flatMap((key) => childSchema(schema, key) ?? []))
    withMapTypes(child, random);
}

export function randomDefinition(group: string, random: Random): Definition {
  const properties = Object.fromEntries(
    ['a', 'b', 'c'].map((key) => [key, randomSchema(2, random)]),
  );
  for (const property of Object.values(properties)) withMapTypes(property, random);
  const schema: Schema = { type: 'object', properties };
  return { group, schema, manifest: definitionOf(group, schema as JsonObject) };
}

function pathsIn(value: Json | undefined, path: Path): Path[] {
  const entries = Array.isArray(value)
    ? [...value.entries()]
    : isObject(value)
      ? Object.entries(value)
      : [];
  return entries.flatMap(([key, child]) => [[...path, key], ...pathsIn(child, [...path, key])]);
}

/** Leaving something out, or emptying it, is what tells the ways of applying apart. */
function thinned(manifest: JsonObject, random: Random): JsonObject {
  const paths = pathsIn(manifest, []).filter(([top, next]) =>
    top === 'metadata' ? /labels|annotations/.test(String(next)) : next !== undefined,
  );
  if (paths.length === 0) return manifest;
  return edited(manifest, [
    { path: random.pick(paths), value: random.percent(15) ? null : undefined },
  ]);
}

/** A manifest, and a way to make revisions of it or of the stored object. */
function subjectOf(definition: Definition | undefined, random: Random) {
  if (!definition) {
    const revise = (object: JsonObject) =>
      edited(object, randomEdits(object, random.pick([1, 1, 1, 2, 3]), true, random));
    return { start: withRichPod(random.pick(BASES), random), revise };
  }
  const { group, schema } = definition;
  const revise = (object: JsonObject) => ({
    ...clone(object),
    spec: revised(object.spec ?? {}, schema, random),
  });
  return { start: widgetOf(group, { spec: randomValue(schema, random, 0) }), revise };
}

export function randomScenario(
  definitions: readonly Definition[],
  name: string,
  random: Random,
): Scenario {
  const definition =
    random.percent(30) && definitions.length > 0 ? random.pick(definitions) : undefined;
  const { start, revise } = subjectOf(definition, random);
  const applier = random.pick([
    'kubectl',
    'kubectl',
    'kubectl',
    'helm',
    'flux-helm',
    'flux-helm',
  ] as const);
  let manifest = patched(start, { 'metadata.name': name, status: null });
  const history: Event[] = [];
  if (random.percent(88)) {
    if (random.percent(40)) manifest = revise(manifest);
    const other = applier === 'kubectl' && random.percent(70) ? 'client-side' : 'create';
    history.push({ type: random.percent(65) ? 'our apply' : other, manifest });
    for (let left = random.below(5); left > 0; left--) {
      const type = random.pick([
        'edit',
        'edit',
        'edit',
        'their apply',
        'our apply',
        'scale',
      ] as const);
      if (type === 'edit') history.push({ type, change: revise });
      else if (type === 'scale') history.push({ type, replicas: random.below(5) });
      else history.push({ type, manifest: thinned(revise(manifest), random) });
    }
  }
  if (random.percent(55)) manifest = revise(manifest);
  for (let left = random.below(3); left > 0; left--) manifest = thinned(manifest, random);
  return { applier, manifest, history, definition: definition?.manifest };
}
