import { type Json, type JsonObject, stringOf } from '../../base/json.ts';
import { applySplices } from '../../base/text.ts';
import { folderOf, joinPath, relativePath } from '../../render/paths.ts';
import type { FileEdit, FileTree } from '../../render/tree.ts';
import { removeDocument } from '../../yaml/documents.ts';
import { withLineEnds } from '../../yaml/lines.ts';
import { hasContent } from '../../yaml/split.ts';
import { CLUSTER, type ResourceId, sameId } from '../build/identity.ts';
import { type AppliedPatch, firstId, wasEver } from '../build/resource.ts';
import { child, listIn, textIn } from '../trace/traced.ts';
import type { Overlay, Scene } from './scene.ts';
import { appending, editSettings, printLike, removing, spliceSource, splicesOf } from './write.ts';

/** What a patch calls the object: as the base does, unless another object has been called that too. */
export function nameForPatch({ resource, resources }: Scene, staged: ResourceId): ResourceId {
  const first = firstId(resource);
  const isTaken = resources.some(
    (other) => other !== resource && wasEver(other, (id) => sameId(id, first)),
  );
  if (isTaken || first.kind !== staged.kind) return staged;
  const namespace = resource.home.at('metadata').at('namespace').node?.value;
  return {
    ...first,
    namespace: namespace === first.scope || first.scope !== 'default' ? first.namespace : '',
  };
}

/** As little as tells the object from the others. */
export function targetFor(
  { resource, resources }: Scene,
  { group, kind, name, scope }: ResourceId,
): JsonObject {
  const rivals = resources.filter(
    (other) => other !== resource && wasEver(other, (id) => id.kind === kind && id.name === name),
  );
  return {
    group: rivals.some(({ id }) => id.group !== group) ? group : undefined,
    kind,
    name: name.replace(/[\\^$*+?()[\]{}|]/g, '\\$&'),
    namespace: rivals.some(({ id }) => id.group === group) ? scope : undefined,
  };
}

export const headOfPatch = (
  apiVersion: Json | undefined,
  { kind, name, namespace, scope }: ResourceId,
) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: scope === CLUSTER ? undefined : namespace || undefined },
});

/** What to call a file that is about one object. */
export const stemOf = (kind: string, name: string) =>
  `${kind}-${name}`
    .toLowerCase()
    .replace(/[^\w.-]+/g, '-')
    .slice(0, 100);

export function freeFileIn(tree: FileTree, folder: string, stem: string): string {
  for (let count = 1; ; count++) {
    const name = joinPath(folder, `${stem}${count > 1 ? `-${count}` : ''}.yaml`);
    if (!tree.read(name) && !tree.list(name)) return name;
  }
}

/** Adds a patch as the kustomization keeps its others: inline, in a folder for patches, or beside it. */
export function addPatch(
  scene: Scene,
  { settings, isDefiner }: Overlay,
  id: ResourceId,
  patch: Json,
  target?: JsonObject,
): FileEdit[] {
  const { document, owner } = settings.by;
  const text = printLike(document, patch);
  const list = (entry: JsonObject) =>
    editSettings(scene, settings.by, appending(child(settings, 'patches').by, entry));
  const paths = listIn(settings, 'patches').map((entry) => textIn(entry, 'path'));
  if (isDefiner || (paths.length > 0 && !paths.some(Boolean)))
    return list({ target, patch: text.trimEnd() });

  const usual = folderOf(joinPath(owner, paths.findLast(Boolean) ?? 'patch'));
  const folder = /patch/i.test(relativePath(owner, usual)) ? usual : owner;
  const file = freeFileIn(
    scene.tree,
    folder,
    stemOf(id.kind, id.name) + (target ? '-json' : '') + (folder === owner ? '-patch' : ''),
  );
  const splices = [{ start: 0, end: 0, text: withLineEnds(document.text)(text) }];
  return [...list({ path: relativePath(owner, file), target }), { file, splices }];
}

/** Removes a patch that has nothing left to say, and with the last of a file, that and its listing. */
export function removePatch(scene: Scene, { listing, patch }: AppliedPatch): FileEdit[] {
  const { document } = patch.by;
  const { file, host, start } = document;
  const whole = host ? stringOf(host.node?.value) : (scene.tree.read(file)?.text ?? '');
  const splices = Array.isArray(patch.value) ? undefined : splicesOf(removeDocument(whole, start));
  if (splices && hasContent(applySplices(whole, splices)))
    return [spliceSource(scene, document, splices)];
  const unlisted = editSettings(scene, listing.by, removing(listing.by));
  return host ? unlisted : [...unlisted, { file, removed: true }];
}
