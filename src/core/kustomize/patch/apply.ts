import { NOTHING } from '../../base/collections.ts';
import { childOf, isEmpty, isObject, stringAt, valueAt } from '../../base/json.ts';
import { adviseOnContainers } from '../advice/containers.ts';
import { fail } from '../build/fault.ts';
import { describe } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { ANNOTATIONS, LABELS, NAME, NAMESPACE, withTextMap } from '../build/metadata.ts';
import {
  hasBookkeeping,
  NO_BOOKKEEPING,
  remembering,
  type Resource,
  withBody,
} from '../build/resource.ts';
import type { Manifest } from '../read/documents.ts';
import { respelled } from '../trace/spelling.ts';
import { child, descend, flagIn, made, setAt, type Traced, withChild } from '../trace/traced.ts';
import { DIRECTIVE } from './directive.ts';
import { applyOperations } from './json-patch.ts';
import { builtInRules } from './list-rules.ts';
import { Merger } from './merge.ts';

/** Changes each of `targets`, and notes on it what the patch did. */
function patchEach(
  layer: Layer,
  targets: readonly Resource[],
  listing: Traced,
  patch: Traced,
  change: (resource: Resource) => Resource,
): void {
  const chosen = new Set(targets);
  layer.change((resource) => {
    if (!chosen.has(resource)) return resource;
    const next = change(resource);
    if (isEmpty(next.body.value)) return undefined;
    const applied = {
      listing,
      patch,
      isShared: chosen.size > 1,
      before: resource.body,
      after: next.body,
    };
    return { ...next, patches: [...next.patches, applied] };
  });
}

/** Whether a patch throws away the whole map of annotations. */
function dropsAnnotations({ value }: Traced): boolean {
  const isReplaced = (depth: number) =>
    ['replace', 'delete'].includes(
      stringAt(value, [...ANNOTATIONS.slice(0, depth), DIRECTIVE]) ?? '',
    );
  return valueAt(value, ANNOTATIONS) === null || [1, 2].some(isReplaced);
}

/** `isSelected`: the patch has a target, or is one of `patchesStrategicMerge`. */
export function mergePatch(
  layer: Layer,
  targets: readonly Resource[],
  listing: Traced,
  { body, flaws }: Manifest,
  isSelected: boolean,
): void {
  const { session } = layer;
  const merger = new Merger(session.schema?.rules ?? builtInRules, (steps) => session.spend(steps));
  const options = child(listing, 'options');
  const [renames, changesKind] = [
    flagIn(options, 'allowNameChange'),
    flagIn(options, 'allowKindChange'),
  ];
  const kept = [
    ['apiVersion'],
    NAMESPACE,
    ...(renames ? [] : [NAME]),
    ...(changesKind ? [] : [['kind']]),
  ];
  let patch = isSelected ? withTextMap(body, LABELS) : body;
  if (isSelected || renames || changesKind) patch = withTextMap(patch, ANNOTATIONS);

  patchEach(layer, targets, listing, body, (resource) => {
    const old = resource.body;
    // kustomize replaces only its copy of the whole object, and throws that away.
    if (childOf(patch.value, DIRECTIVE) === 'replace') return resource;
    const merged = merger.merge(old, withChild(patch, 'apiVersion', child(old, 'apiVersion')));
    if (merged.value === undefined) return withBody(resource, merged);
    const next = kept.reduce((rest, path) => {
      const field = descend(old, path);
      return setAt(
        rest,
        path,
        field.value === '' || field.value === null ? made(undefined, field.by) : field,
      );
    }, merged);
    const noted = renames || changesKind ? remembering(resource) : resource;
    if (targets.length === 1) adviseOnContainers(layer, resource, patch, next);
    return {
      ...withBody(noted, next),
      ...(dropsAnnotations(patch) && NO_BOOKKEEPING),
      flaws: [...resource.flaws, ...flaws.filter(({ repeated }) => !repeated)],
    };
  });
}

/** `remembers`: under `patches`, but not `patchesJson6902`, the old name still finds the object. */
export function jsonPatch(
  layer: Layer,
  targets: readonly Resource[],
  listing: Traced,
  operations: Traced,
  remembers: boolean,
): void {
  patchEach(layer, targets, listing, operations, (old) => {
    const resource = remembers ? remembering(old) : old;
    const flaw = resource.flaws.find(
      ({ path }) => valueAt(resource.body.value, path) !== undefined,
    );
    if (flaw) fail(flaw.at, flaw.message);
    // The annotations that kustomize keeps for itself are there for a patch to add to.
    const needsMap =
      (hasBookkeeping(resource) || layer.session.tracksTransformers) &&
      !isObject(valueAt(resource.body.value, ANNOTATIONS));
    const body = needsMap ? setAt(resource.body, ANNOTATIONS, made({}, listing.by)) : resource.body;
    const patched = applyOperations(body, operations, describe(resource.id), layer.session);
    return withBody({ ...resource, twins: NOTHING }, withTextMap(respelled(patched), ANNOTATIONS));
  });
}
