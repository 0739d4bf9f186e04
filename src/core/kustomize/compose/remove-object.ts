import { applySplices } from '../../base/text.ts';
import type { FileEdit, SourceFile } from '../../render/tree.ts';
import { removeDocument } from '../../yaml/documents.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { hasContent } from '../../yaml/split.ts';
import { kustomizationsIn } from '../read/loader.ts';
import { addPatch, headOfPatch, nameForPatch, removePatch } from '../route/patch-files.ts';
import { editsFor, type Scene } from '../route/scene.ts';
import { editSettings, removing, splicesOf } from '../route/write.ts';
import { child, descend, textIn } from '../trace/traced.ts';
import { unlistResource } from './listing.ts';

/** The next patch or replica count that is there for this object alone, and would fail without it. */
function nextLeftover(scene: Scene): FileEdit[] | undefined {
  const { patches, body } = scene.resource;
  const patch = patches.findLast(({ listing, patch: { by }, isShared }) => {
    const target = child(listing, 'target');
    const isNamed = target.value === undefined || textIn(target, 'name') !== '';
    return isNamed && !isShared && scene.mayEdit(listing.by) && scene.mayEdit(by);
  });
  if (patch) return removePatch(scene, patch);
  const { by } = descend(body, ['spec', 'replicas']);
  const entry = by.role === 'replicas' && scene.mayEdit(by) ? by.parent : undefined;
  return entry && editSettings(scene, entry, removing(entry));
}

function withoutLeftovers(scene: Scene): Scene {
  const edits = nextLeftover(scene);
  const next = edits && scene.after(edits);
  const isCount = scene.resource.patches.length === next?.resource.patches.length;
  return !next || (isCount && scene.changesOthers(next)) ? scene : withoutLeftovers(next);
}

/** Removes its document or generator. A file that is left empty goes, and so does its listing. */
function undeclare(scene: Scene): FileEdit[] {
  const { home, generator } = scene.resource;
  if (generator) return editSettings(scene, home, removing(home));
  const { file, start } = home.document;
  const text = scene.tree.read(file)?.text ?? '';
  const splices = splicesOf(removeDocument(text, start, Number(home.path.at(-1) ?? 0)));
  if (hasContent(applySplices(text, splices))) return [{ file, splices }];
  const lists = kustomizationsIn(scene.tree, home.owner).map((one): [string, SourceFile] => [
    one.name,
    unlistResource(one, file),
  ]);
  return [{ file, removed: true }, ...editsFor(scene.tree, new Map(lists))];
}

function patchAway(scene: Scene): FileEdit[] {
  const { overlay, resource } = scene;
  if (!overlay || !resource.patchable)
    throw new Refused('unsafe', 'No patch can reach this object. Remove it in the YAML.');
  const id = nameForPatch(scene, resource.patchable.id);
  const apiVersion = child(resource.patchable.body, 'apiVersion').value;
  return addPatch(scene, overlay, id, { $patch: 'delete', ...headOfPatch(apiVersion, id) });
}

/** Deletes an object where it is declared, or, if that is in a base, with a patch. */
export function removeObject(start: Scene): FileEdit[] {
  const scene = withoutLeftovers(start);
  const last = scene.mayEdit(scene.resource.home) ? undeclare(scene) : patchAway(scene);
  return [...editsFor(start.tree, scene.changes), ...last];
}
