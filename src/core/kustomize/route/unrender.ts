import type { Intent } from '../../base/intent.ts';
import { isObject, type Json, type JsonObject, stringOf, valueAt } from '../../base/json.ts';
import { samePath } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import { applyIntents, diffIntents } from '../../yaml/edit.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { orFault } from '../build/fault.ts';
import { type Gvk, isOfKind } from '../build/identity.ts';
import { NAME } from '../build/metadata.ts';
import { firstId, wasEver } from '../build/resource.ts';
import { changeField } from '../fields/field-spec.ts';
import { child, made, mapChildren, type Traced, withChild } from '../trace/traced.ts';
import { referenceFields } from '../transform/references.ts';
import type { Scene } from './scene.ts';

// A form sees `prod-settings-7k2m9f8b4c`. A source says `settings`, and kustomize does the rest.

/** The first name of the object that has this one now, or a later one if it shares that. */
function sourceName({ resources }: Scene, name: Json | undefined, kind: Gvk): string | undefined {
  const ofKind = resources.filter(({ id }) => isOfKind(id, kind));
  const referred = ofKind.find(({ id }) => id.name === name);
  const rivals = ofKind.filter(
    (other) => other !== referred && other.id.scope === referred?.id.scope,
  );
  return referred?.earlier.find(
    (old) => !rivals.some((other) => wasEver(other, (id) => id.name === old.name)),
  )?.name;
}

export function withSourceNames(scene: Scene, value: JsonObject): Json | undefined {
  const { resource, top } = scene;
  let body = made(value, resource.home);
  for (const { spec, referred } of referenceFields(top.stock.config, firstId(resource))) {
    const change = (field: Traced): Traced => {
      if (Array.isArray(field.value)) return mapChildren(field, change);
      if (isObject(field.value))
        return field.value.name ? withChild(field, 'name', change(child(field, 'name'))) : field;
      const name = sourceName(scene, field.value, referred);
      return name === undefined ? field : made(name, field.by);
    };
    orFault(() => (body = changeField(body, spec, { by: resource.home, change })));
  }
  return body.value;
}

/** The intents with the names that sources use for other objects, each changing no more than it must. */
export function sourceIntents(scene: Scene, intents: readonly Intent[]): Intent[] {
  let value = scene.value;
  return intents.flatMap((intent) => {
    const steps =
      intent.op === 'set'
        ? diffIntents(valueAt(value, intent.path), intent.value, intent.path)
        : [intent];
    return steps.map((step) => {
      value = applyIntents(value, [step]);
      if (step.op !== 'set' && step.op !== 'insert') return step;
      return { ...step, value: valueAt(withSourceNames(scene, value), step.path) ?? step.value };
    });
  });
}

/** The same intents for the object as it was at an earlier stage, before some of its prefixes. */
export function atStage(
  scene: Scene,
  stage: Json | undefined,
  intents: readonly Intent[],
): Intent[] {
  return intents.map((intent) => {
    if (intent.op !== 'set' || !samePath(intent.path, NAME)) return intent;
    const [name, core, wanted] = [
      scene.resource.id.name,
      stringOf(valueAt(stage, NAME)),
      stringOf(intent.value),
    ];
    const later = scene.resource.prefixes.map((_prefix, at, all) =>
      all.slice(at).toReversed().join(''),
    );
    const before = [...later, ''].find((prefix) => name.startsWith(prefix + core));
    if (before === undefined) return intent;
    const after = name.slice(before.length + core.length);
    const rest = wanted.slice(before.length, wanted.length - after.length);
    if (rest && before + rest + after === wanted) return { ...intent, value: rest };
    const ends = [before && `starts with ${quoted(before)}`, after && `ends in ${quoted(after)}`];
    const rule = ends.filter(Boolean).join(' and ');
    throw new Refused(
      'shape',
      rule ? `In this target the name ${rule}. Change only the rest.` : 'kustomize needs a name.',
      NAME,
    );
  });
}
