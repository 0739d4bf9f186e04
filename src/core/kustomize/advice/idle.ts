import type { Fix } from '../../base/finding.ts';
import { nearest } from '../../base/wording.ts';
import { CLUSTER, describe, type ResourceId } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { NAME, NAMESPACE } from '../build/metadata.ts';
import type { Resource } from '../build/resource.ts';
import type { Spot } from '../trace/spot.ts';
import { child, descend, textIn, type Traced } from '../trace/traced.ts';
import { changeAt } from './fixes.ts';

// What to say of a patch, or an entry of images or replicas, that finds nothing to change.

interface Miss {
  at: Spot;
  message: string;
  fixes?: Fix[];
}

const idsOf = (resources: readonly Resource[]) =>
  resources.flatMap(({ id, earlier }) => [id, ...earlier]);

/** Suggests the nearest of some names. The fix would change what is deployed, so it is not safe. */
export function suggest(
  { by, value }: Traced,
  problem: string,
  names: Iterable<string>,
  otherwise: string,
): Miss {
  const meant = typeof value === 'string' ? nearest(value, new Set(names)) : undefined;
  if (!meant || meant === value) return { at: by, message: `${problem} ${otherwise}` };
  return change(by, `${problem} Did you mean ${meant}?`, meant);
}

const change = (at: Spot, message: string, value: string): Miss => ({
  at,
  message,
  fixes: changeAt(at, value, false),
});

/** Why a patch that names its own object finds none. */
export function explainMiss(
  resources: readonly Resource[],
  wanted: ResourceId,
  patch: Traced,
): Miss {
  const problem = `There is no ${describe(wanted)} to patch.`;
  const ofKind = idsOf(resources).filter(({ kind }) => kind === wanted.kind);
  const namesakes = ofKind.filter(({ name }) => name === wanted.name);
  const other = namesakes.find(({ scope }) => scope === wanted.scope) ?? namesakes[0];
  if (!other)
    return suggest(
      descend(patch, NAME),
      problem,
      ofKind.map(({ name }) => name),
      'Correct its kind and name, or remove the patch.',
    );
  if (other.scope !== wanted.scope && other.scope !== CLUSTER && wanted.scope !== CLUSTER)
    return change(
      descend(patch, NAMESPACE).by,
      `${problem} At this point it is in the namespace ${other.scope}.`,
      other.scope,
    );
  const apiVersion = [other.group, other.version].filter(Boolean).join('/');
  return change(
    child(patch, 'apiVersion').by,
    `${problem} Its apiVersion is ${apiVersion}.`,
    apiVersion,
  );
}

export function adviseIdlePatch(layer: Layer, target: Traced): void {
  const kind = textIn(target, 'kind');
  const ids = idsOf(layer.stock.resources);
  const ofKind = ids.filter((id) => !kind || id.kind === kind);
  const [key, among] = ofKind.length > 0 ? (['name', ofKind] as const) : (['kind', ids] as const);
  const problem = 'No object matches this patch’s target, so it does nothing.';
  const { at, message, fixes } = suggest(
    child(target, key),
    problem,
    among.map((id) => id[key]),
    'Correct it, or remove the patch.',
  );
  // A patch for all objects of a kind is often there for those still to come.
  layer.adviseIdle(at, message, {
    reason: 'KustomizeIdlePatch',
    fixes,
    hint: !fixes && !textIn(target, 'name'),
  });
}
