import { countWhile } from '../core/base/collections.ts';
import type { Path } from '../core/base/path.ts';
import { supportedVersion } from '../core/base/versions.ts';
import { classify, holdsObjects } from '../core/files/classify.ts';
import { documentAt, documentsOf } from '../core/render/documents.ts';
import { treeOf } from '../core/render/memory-tree.ts';
import {
  declarationOf,
  isWholeFile,
  type ObjectId,
  objectId,
  PLAIN,
  type TargetObject,
  wholeFileId,
} from '../core/render/object.ts';
import { plainObjects, wholeFile } from '../core/render/plain.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { Project } from '../core/targets/project.ts';
import type { EditScope } from '../core/targets/route.ts';
import { pathAt } from '../core/yaml/locate.ts';
import { firstObjectIn } from '../persist/documents.ts';
import type { Selection, Workspace } from '../persist/workspace.ts';
import { useAnalysis } from './analysis.ts';
import { useWorkspace } from './store.ts';

/** The page's one reader of files. It reads and renders only what is asked for. */
export const project = new Project();

/** Only the worker renders everything, so the targets are those that it found. */
export function scopeOf({ files, settings }: Workspace): EditScope {
  const context = { version: supportedVersion(settings.version) };
  return { project, files, context, targets: useAnalysis.getState().targets };
}

/** Absent for the plain files, and until the target is known and its renderer loaded. */
export function buildOf(workspace: Workspace, id: string) {
  const { targets, context } = scopeOf(workspace);
  const target = targets.find((one) => one.target.id === id)?.target;
  return target && project.build(target, workspace.files, context);
}

/** The targets that are made from a file. A chart's definitions are not rendered, and so are plain. */
const targetsUsing = (name: string) =>
  useAnalysis.getState().targets.filter(({ reads }) => reads.has(name));

export function isPlain({ files }: Workspace, name: string): boolean {
  return holdsObjects(classify(files).get(name)?.role) && targetsUsing(name).length === 0;
}

export function objectIn(workspace: Workspace, id: ObjectId): TargetObject | undefined {
  const { target, file: name, document, item } = declarationOf(id);
  const file = treeOf(workspace.files).read(name);
  if (isWholeFile(id)) return file && wholeFile(project.documents, file);
  if (target !== PLAIN.id) return buildOf(workspace, target)?.objects.find((one) => one.id === id);
  if (!file || !isPlain(workspace, name)) return undefined;
  return plainObjects(project.documents, file, document)[item];
}

/** What to select for a place in a file. Of the targets that use the file, the current one goes first. */
export function selectionAt(file: SourceFile, offset: number): Selection & { path?: Path } {
  const { name } = file;
  // A comment that heads the file goes with its first object.
  const document = documentAt(file, offset) || declarationOf(firstObjectIn(file).object).document;
  const within = offset - (documentsOf(file)[document]?.start ?? 0);
  const written = project.documents.objectsIn(file, document);
  const item = Math.max(
    0,
    countWhile(written, ({ read }) => (read?.node.start ?? 0) <= within) - 1,
  );
  const node = written[item]?.read?.node;

  const current = useWorkspace.getState().selection?.object;
  const users = targetsUsing(name).map(({ target }) => target.id);
  const stays = current !== undefined && users.includes(declarationOf(current).target);
  const target = stays ? declarationOf(current).target : (users[0] ?? PLAIN.id);
  const path = node && within >= 0 ? pathAt(node, within) : undefined;
  if (classify(useWorkspace.getState().workspace.files).get(name)?.role === 'kustomization')
    return { file: name, object: wholeFileId(target, name), path };
  const object = objectId(target, { file: name, document, item });
  // A patch or a values file declares no object, so the one that is being looked at stays.
  const isDeclared = useAnalysis
    .getState()
    .reports.get(name)
    ?.some(({ id }) => id === object);
  if (stays && !isDeclared) return { file: name, object: current };
  return { file: name, object, path };
}
