import { countWhile, smallest } from '../core/base/collections.ts';
import { memoByObject } from '../core/base/memo.ts';
import type { Path } from '../core/base/path.ts';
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
import { isWithin } from '../core/render/paths.ts';
import { plainObjects, wholeFile } from '../core/render/plain.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { isService } from '../core/schema/identity.ts';
import type { EditScope } from '../core/targets/route.ts';
import { pathAt } from '../core/yaml/locate.ts';
import { firstObjectIn } from '../persist/documents.ts';
import type { Selection, Workspace } from '../persist/workspace.ts';
import type { ObjectReport } from '../worker/report.ts';
import { reportFor, reportsByTarget, useAnalysis } from './analysis.ts';
import { project } from './reader.ts';
import { effective } from './settings.ts';
import { currentTarget, useWorkspace } from './store.ts';
import { contextOf } from '../core/render/context.ts';

export { project };

/** Only the worker renders everything, so the targets are those that it found. */
export function scopeOf({ files, settings }: Workspace): EditScope {
  const context = contextOf(effective(settings));
  return { project, files, context, targets: useAnalysis.getState().targets };
}

/** Absent for the plain files, and until the target is known. */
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

/** The same declaration, as another target renders it. */
export const inTarget = (target: string, id: ObjectId) => objectId(target, declarationOf(id));

const sortKey = (one: ObjectReport) =>
  `${isService(one) ? 0 : one.images ? 1 : 2} ${one.kind} ${one.name}`;

/** What runs goes first. A build's own order would bury it under roles and definitions. */
export const inReadingOrder = memoByObject((reports: readonly ObjectReport[]) =>
  reports.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)),
);

export function firstWorkload(target: string): ObjectId | undefined {
  return inReadingOrder(reportsByTarget(useAnalysis.getState().reports).get(target) ?? [])[0]?.id;
}

/** What to show of a target: the selected object if it has that too, or else its first workload. */
export function objectToShow(target: string, file: string): ObjectId {
  const { reports, targets } = useAnalysis.getState();
  const id = useWorkspace.getState().selection?.object;
  const [own = [], now] = [reportsByTarget(reports).get(target), reportFor(reports, id)];
  // A failed build may have lost the object, whose last good form stays.
  const hasFailed = targets.some((one) => one.target.id === target && one.build === 'failed');
  if (id && currentTarget() === target && (now || (hasFailed && !isWholeFile(id)))) return id;
  const sameKind = own.filter(({ kind }) => kind === now?.kind);
  const counterpart = id && inTarget(target, id);
  const found =
    sameKind.find((one) => one.id === counterpart) ??
    sameKind.find(({ name }) => name === now?.name);
  return found?.id ?? firstWorkload(target) ?? objectId(target, { file, document: 0, item: 0 });
}

/** The current target if it uses a file, or else the one around the file, or else any that does. */
function targetFor(name: string): string | undefined {
  const users = targetsUsing(name).map(({ target }) => target);
  if (users.some(({ id }) => id === currentTarget())) return currentTarget();
  return smallest(users, ({ folder }) => (isWithin(name, folder) ? -folder.length : 1))?.id;
}

/** A template may make any number of objects from each of its documents, or from none. */
function madeByTemplate(target: string, file: string, document: number): ObjectId | undefined {
  const reports = useAnalysis.getState().reports.get(file) ?? [];
  const made = reports.flatMap((one) => (one.target === target ? one.id : []));
  const here = made.filter((id) => declarationOf(id).document === document);
  return here.find((id) => id === useWorkspace.getState().selection?.object) ?? here[0] ?? made[0];
}

export const isInlinePatch = (path: Path) => path.length === 3 && path[2] === 'patch';

/** What to select for a place in a file. It renders nothing, as it runs before each key is painted. */
export function selectionAt(file: SourceFile, offset: number): Selection & { path?: Path } {
  const { name } = file;
  // A comment that heads the file goes with its first object.
  const document = documentAt(file, offset) || declarationOf(firstObjectIn(file).object).document;
  const role = classify(useWorkspace.getState().workspace.files).get(name)?.role;
  const target = targetFor(name);
  if (!holdsObjects(role) && role !== 'kustomization') {
    const nothing = objectId(target ?? currentTarget(), { file: name, document, item: 0 });
    if (target === undefined) return { file: name, object: nothing };
    if (role !== 'template') return { file: name, object: objectToShow(target, name) };
    return { file: name, object: madeByTemplate(target, name, document) ?? nothing };
  }

  const within = offset - (documentsOf(file)[document]?.start ?? 0);
  const written = project.documents.objectsIn(file, document);
  const item = Math.max(
    0,
    countWhile(written, ({ read }) => (read?.node.start ?? 0) <= within) - 1,
  );
  const node = written[item]?.read?.node;
  const path = node && within >= 0 ? pathAt(node, within) : undefined;
  if (role !== 'kustomization')
    return {
      file: name,
      object: objectId(target ?? PLAIN.id, { file: name, document, item }),
      path,
    };
  if (target && path && isInlinePatch(path))
    return { file: name, object: objectToShow(target, name) };
  return { file: name, object: wholeFileId(target ?? PLAIN.id, name), path };
}
