import type { Intent } from '../../base/intent.ts';
import { deepEqual, type Json, type JsonObject, keysOf, mapOf, stringOf } from '../../base/json.ts';
import { type Path, samePath } from '../../base/path.ts';
import { diffIntents } from '../../yaml/edit.ts';
import { CLUSTER, isOfKind } from '../build/identity.ts';
import { NAMESPACE } from '../build/metadata.ts';
import { firstId, type Resource, wasEver } from '../build/resource.ts';
import type { Spot } from '../trace/spot.ts';
import { child, descend, type Traced } from '../trace/traced.ts';
import { containerPaths } from '../transform/images.ts';
import { splitImage } from '../transform/split-image.ts';
import type { Scene } from './scene.ts';
import { appending, editSettings, type Plan, removing, setting } from './write.ts';

/** A field that a kustomization has its own way to set. `wanted` is undefined to remove it. */
export interface FieldEdit {
  path: Path;
  field: Traced;
  wanted: Json | undefined;
}

export interface EntryPlans {
  plans: Plan[];
  /** If those fail: takes away the entry that overrides the field, so that a patch can set it. */
  release?: Plan;
}

/** The list item, in a kustomization's field of one of these names, that wrote a value last. */
function entryOf(scene: Scene, { by }: Traced, ...roles: string[]): Spot | undefined {
  return roles.includes(by.role) && scene.mayEdit(by) ? by.parent : undefined;
}

const isBy = ({ by }: Traced, entry: Spot) =>
  by.document === entry.document && samePath(by.path.slice(0, -1), entry.path);

/** What a field would be without an entry. */
function without(field: Traced | undefined, entry: Spot): Json | undefined {
  return field && isBy(field, entry) ? without(field.over, entry) : field?.value;
}

/** A new entry is for a value that is another's: one's own is changed where it is written. */
const isInherited = (scene: Scene, { value, by }: Traced) =>
  !scene.routing.options.toBase && !scene.owns(value === undefined ? scene.resource.home : by);

const imagesOf = (resources: readonly Resource[]) =>
  resources.flatMap((resource) =>
    containerPaths(resource).map((path) => descend(resource.body, [...path, 'image'])),
  );

/** Only the parts that change are touched, and one that is the base's again goes. */
function imageEntry(entry: JsonObject, [base, now, wanted]: string[]): JsonObject {
  const [from, old, to] = [splitImage(base ?? ''), splitImage(now ?? ''), splitImage(wanted ?? '')];
  const next = { ...entry };
  if (to.name !== old.name) next.newName = to.name === from.name ? undefined : to.name;
  if (to.tag === old.tag && to.digest === old.digest) return next;
  const isBases = to.tag === from.tag && to.digest === from.digest;
  const [newTag, digest] = [to.tag, to.digest].map((part) =>
    isBases ? undefined : part || undefined,
  );
  return { ...next, newTag, digest, tagSuffix: undefined };
}

function imagePlans(scene: Scene, { field, wanted }: FieldEdit): EntryPlans {
  const [now, image] = [stringOf(field.value), stringOf(wanted)];
  const entry = entryOf(scene, field, 'images', 'imageTags');
  const all = imagesOf(scene.resources);
  if (entry && !entry.document.host && typeof entry.node?.value === 'object') {
    const drop: Plan = () => editSettings(scene, entry, removing(entry));
    const written = mapOf(entry.node.value);
    const next = imageEntry(written, [stringOf(without(field, entry)), now, image]);
    const isIdle = keysOf(next).every((key) => key === 'name' || next[key] === undefined);
    const revise: Plan = () =>
      editSettings(scene, entry, ...diffIntents(written, next, entry.path));
    const isAlone = all.filter((one) => isBy(one, entry)).length === 1;
    return { plans: image ? [isIdle ? drop : revise] : [], release: isAlone ? drop : undefined };
  }
  const { overlay } = scene;
  const { name } = splitImage(now);
  const isAlone = all.filter(({ value }) => splitImage(stringOf(value)).name === name).length === 1;
  if (!overlay || !name || !image || !isAlone || !isInherited(scene, field)) return { plans: [] };
  const { by } = child(overlay.settings, 'images');
  // Argo CD writes its images as text.
  if (overlay.isDefiner && by.path.includes('kustomize')) return { plans: [] };
  return {
    plans: [() => editSettings(scene, by, appending(by, imageEntry({ name }, [now, now, image])))],
  };
}

function replicaPlans(scene: Scene, { field, wanted }: FieldEdit): EntryPlans {
  const { overlay, resource, resources, top } = scene;
  const entry = entryOf(scene, field, 'replicas');
  const isCount = typeof wanted === 'number' && Number.isInteger(wanted);
  if (entry) {
    const drop: Plan = () => editSettings(scene, entry, removing(entry));
    const revise: Plan = () => editSettings(scene, entry, setting(field.by, wanted ?? null));
    return {
      plans: deepEqual(without(field, entry), wanted) ? [drop] : isCount ? [revise] : [],
      release: drop,
    };
  }
  const isScaled = ({ id }: Resource) =>
    top.stock.config.replicas.some((spec) => isOfKind(id, spec));
  const isOwnName = (name: string) =>
    !resources.some(
      (other) => other !== resource && isScaled(other) && wasEver(other, (id) => id.name === name),
    );
  const name = [firstId(resource), resource.id].map((id) => id.name).find(isOwnName);
  if (
    !overlay ||
    overlay.isDefiner ||
    !name ||
    !isCount ||
    !isScaled(resource) ||
    !isInherited(scene, field)
  )
    return { plans: [] };
  const { by } = child(overlay.settings, 'replicas');
  return { plans: [() => editSettings(scene, by, appending(by, { name, count: wanted }))] };
}

function namespacePlans(scene: Scene, { field, wanted }: FieldEdit): EntryPlans {
  const { overlay, resources } = scene;
  const fields = resources
    .filter(({ id }) => id.scope !== CLUSTER)
    .map(({ body }) => descend(body, NAMESPACE));
  const edit =
    (spot: Spot, intent: Intent): Plan =>
    () =>
      editSettings(scene, spot, intent);
  if (
    ['namespace', 'targetNamespace'].includes(String(field.by.path.at(-1))) &&
    field.by.role !== 'base' &&
    field.by.role !== 'patch' &&
    scene.mayEdit(field.by)
  ) {
    const isNeedless = wanted === undefined || fields.every(({ over }) => over?.value === wanted);
    return { plans: [edit(field.by, isNeedless ? removing(field.by) : setting(field.by, wanted))] };
  }
  // `namespace` moves every object, which fits only while they are all in one.
  const areTogether = fields.every(({ value }) => value === field.value);
  if (
    !overlay ||
    overlay.isDefiner ||
    !stringOf(wanted) ||
    !areTogether ||
    !isInherited(scene, field)
  )
    return { plans: [] };
  const { by } = child(overlay.settings, 'namespace');
  return { plans: [edit(by, setting(by, stringOf(wanted)))] };
}

/** The ways to make a change with `images`, `replicas` or `namespace`. */
export function entryPlans(scene: Scene, edit: FieldEdit): EntryPlans | undefined {
  const { path } = edit;
  if (samePath(path, ['spec', 'replicas'])) return replicaPlans(scene, edit);
  if (samePath(path, NAMESPACE)) return namespacePlans(scene, edit);
  const isImage =
    path.at(-1) === 'image' &&
    containerPaths(scene.resource).some((container) => samePath(container, path.slice(0, -1)));
  return isImage ? imagePlans(scene, edit) : undefined;
}
