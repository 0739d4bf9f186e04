// Changes to the targets of charts, each as one undo step.
import { deepEqual } from '../../core/base/json.ts';
import { quoted } from '../../core/base/wording.ts';
import { classify } from '../../core/files/classify.ts';
import { treeOf } from '../../core/render/memory-tree.ts';
import { chartNameOf, OWN_VALUES, valuesFilesOf } from '../../core/render/own-values.ts';
import { folderOf, joinPath } from '../../core/render/paths.ts';
import type { Target } from '../../core/render/renderer.ts';
import { possibleTargets } from '../../core/targets/find.ts';
import { pairingsOf, variantId, variantOf } from '../../core/targets/pairings.ts';
import { freeFileName } from '../../persist/file-names.ts';
import { fileNamed, type Workspace } from '../../persist/workspace.ts';
import { refreshAnalysis, useAnalysis } from '../../state/analysis.ts';
import { objectToShow } from '../../state/project.ts';
import { reveal } from '../../state/reveal.ts';
import { referToSettingsFile } from '../../state/settings-file.ts';
import { commit, useWorkspace } from '../../state/store.ts';
import { targetNamed } from '../../state/targets.ts';

const bareTarget = ({ files }: Workspace, id: string) =>
  possibleTargets(classify(files)).find(({ target }) => target.id === id)?.target;

/** As last set, which the findings may trail. */
export const latest = (workspace: Workspace, target: Target): Target =>
  workspace.settings.targets?.find(({ id }) => id === target.id) ??
  bareTarget(workspace, target.id) ??
  target;

/** A chart with nothing set is a target anyway, so that leaves no setting behind. */
function save(target: Target, { newFile, typing }: { newFile?: string; typing?: string } = {}) {
  if (target.listedIn) return referToSettingsFile('This target');
  const { workspace } = useWorkspace.getState();
  const { files, settings } = workspace;
  const { release, namespace, values, ...rest } = target;
  const saved = {
    ...rest,
    ...(release && { release }),
    ...(namespace && { namespace }),
    ...(values?.length && { values }),
  };
  const byId = new Map<string, Target>(settings.targets?.map((one) => [one.id, one]));
  if (deepEqual(saved, bareTarget(workspace, target.id))) byId.delete(target.id);
  else byId.set(target.id, saved);
  const isNew = newFile !== undefined && !fileNamed(workspace, newFile);
  commit(
    {
      files: isNew ? [...files, { name: newFile, text: '' }] : files,
      settings: { ...settings, targets: byId.size > 0 ? [...byId.values()] : undefined },
    },
    { origin: 'settings', coalesce: typing && `${target.id} ${typing}` },
  );
}

async function show(id: string, file: string | undefined): Promise<void> {
  await refreshAnalysis();
  if (file !== undefined && targetNamed(id)) reveal({ id: objectToShow(id, file), file });
}

export const valuesOf = (target: Target) =>
  valuesFilesOf(target, treeOf(useWorkspace.getState().workspace.files));

export function setName(target: Target, key: 'release' | 'namespace', name: string): void {
  save({ ...target, [key]: name.trim() }, { typing: key });
}

export const setValues = (target: Target, values: readonly string[]) => save({ ...target, values });

/** The file is made if there is none. */
export async function addValues(target: Target, file: string): Promise<void> {
  save({ ...target, values: [...valuesOf(target), file] }, { newFile: file });
  await show(target.id, file);
}

/** In the chart's folder, or beside its archive. */
export function valuesFileFor({ folder }: Target, variant: string): string {
  return folder.endsWith('.tgz')
    ? joinPath(folderOf(folder), `${chartNameOf(folder)}-values-${variant}.yaml`)
    : joinPath(folder, `values-${variant}.yaml`);
}

export function addNewValues(target: Target): Promise<void> {
  const taken = new Set(useWorkspace.getState().workspace.files.map(({ name }) => name));
  return addValues(target, freeFileName(valuesFileFor(target, 'custom'), taken));
}

/** Another target of the same chart, in which a file takes the place of the last values. */
export async function addVariant(of: Target, file: string, variant = variantOf(file)) {
  let id = variantId(of, variant);
  for (let copy = 2; targetNamed(id); copy++) id = variantId(of, `${variant} ${copy}`);
  const { renderer, folder, release, namespace, values = [] } = of;
  const shared = values.slice(0, -1).filter((name) => name !== file);
  save({ id, renderer, folder, release, namespace, values: [...shared, file] }, { newFile: file });
  await show(id, file);
}

export function variantFault(of: Target, variant: string): string | undefined {
  if (!/^\w[\w.-]*$/.test(variant)) return 'Use letters, digits, dashes and dots, as in “staging”.';
  const id = variantId(of, variant);
  return targetNamed(id) && `There is already a target named ${quoted(id)}.`;
}

/** The values files that go with a chart, or else `shown`, and that no target has as its values. */
export function unusedPairings({ folder }: Target, shown?: string): string[] {
  const { targets } = useAnalysis.getState();
  const isUsed = (name: string) =>
    targets.some(({ target, reads }) =>
      target.renderer === 'helm' && !target.definedBy
        ? target.values?.includes(name)
        : reads.has(name) && target.folder !== folder,
    );
  const { files } = useWorkspace.getState().workspace;
  const isLoose = shown !== undefined && classify(files).get(shown)?.folder === undefined;
  const names = isLoose ? [shown] : pairingsOf(folder, classify(files));
  return names.filter((name) => !isUsed(name) && !OWN_VALUES.test(name));
}
