import type { Backlog } from '../base/backlog.ts';
import { CHART_NAME, classify, filesWithObjects, KUSTOMIZATION_NAME } from '../files/classify.ts';
import { treeOf } from '../render/memory-tree.ts';
import type { Build } from '../render/object.ts';
import { folderOf } from '../render/paths.ts';
import { renderPlain } from '../render/plain.ts';
import type { Target } from '../render/renderer.ts';
import type { SourceFile } from '../render/tree.ts';
import { definersIn } from './definers.ts';
import { findTargets } from './find.ts';
import { firstShown } from './first-shown.ts';
import { awaitingHelm } from './post-renderer.ts';
import type { Project } from './project.ts';
import { contextOf } from '../render/context.ts';

/** Whether a kustomization or chart is only applied as part of one of `users`. */
function isPartOf({ target, reads }: Build, users: readonly Build[]): boolean {
  const main = target.renderer === 'helm' ? CHART_NAME : KUSTOMIZATION_NAME;
  if (users.length === 0) return false;
  const file = [...reads].find((name) => folderOf(name) === target.folder && main.test(name));
  return file !== undefined && users.some((user) => user.reads.has(file));
}

/** For an answer about the `selected` target before all else. The rest is left in the backlog. */
export interface Haste {
  selected: string;
  backlog: Backlog;
}

/** So few take too little time to be worth a second answer. */
const MOST_BUILDS_AT_ONCE = 10;

/** Renders every target of a workspace, the plain files first. */
export async function buildAll(
  project: Project,
  files: readonly SourceFile[],
  options: { version?: string; apiVersions?: readonly string[]; targets?: readonly Target[] },
  haste?: Haste,
): Promise<Build[]> {
  const context = contextOf(options);
  const classes = classify(files);
  const targets = findTargets(classes, options.targets);
  if (targets.length > 0) await project.load(targets, files);
  const render = (target: Target) =>
    awaitingHelm(target, classes) ?? project.build(target, files, context);
  const later = new Set(
    haste &&
      targets.filter((target) => !project.hasBuilt(target) && !awaitingHelm(target, classes)),
  );
  if (haste && later.size > MOST_BUILDS_AT_ONCE) {
    for (const target of firstShown(targets, haste.selected, files, render)) later.delete(target);
    for (const target of later) haste.backlog.builds.push(() => render(target));
  } else later.clear();
  const found = targets.flatMap((target) => (later.has(target) ? [] : (render(target) ?? [])));
  const values = new Set(targets.flatMap((target) => target.values ?? []));
  const loose = filesWithObjects(files).filter(
    ({ name }) => classes.get(name)?.role !== 'resource' && !values.has(name),
  );
  let plain = renderPlain(project.documents, loose);
  let defined: Build[] = [];
  const bare = [plain, ...found.filter(({ target }) => !target.definedBy)];
  if (bare.some((build) => definersIn(build).length > 0)) {
    const { buildDefined } = await import('./defined.ts');
    defined = await buildDefined(bare, treeOf(files), async (target) => {
      targets.push(target);
      await project.load([target], files);
      return project.build(target, files, context);
    });
    const unused = loose.filter(
      ({ name }) =>
        classes.get(name)?.role === 'chart-crd' || !defined.some(({ reads }) => reads.has(name)),
    );
    if (unused.length < loose.length) plain = renderPlain(project.documents, unused);
  }
  project.keepOnly(files, targets);

  const kustomized = [...defined, ...found.filter(({ target }) => target.renderer === 'kustomize')];
  const stays = (build: Build) => {
    const { id, renderer } = build.target;
    if (defined.some(({ target }) => target.id === id)) return false;
    const isChosen = options.targets?.some((target) => target.id === id);
    return isChosen || !isPartOf(build, renderer === 'helm' ? kustomized : defined);
  };
  return [plain, ...found.filter(stays), ...defined];
}
