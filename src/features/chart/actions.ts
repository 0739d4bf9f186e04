import { FilePlus } from 'lucide-react';
import { classify } from '../../core/files/classify.ts';
import { DATA_NAME } from '../../core/files/recognise.ts';
import { isWithin, relativePath } from '../../core/render/paths.ts';
import type { Target } from '../../core/render/renderer.ts';
import { defaultsFileOf, pairingsOf } from '../../core/targets/pairings.ts';
import { openDialog } from '../../state/dialogs.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import { shortPath, targetNamed } from '../../state/targets.ts';
import type { Action } from '../../ui/controls/action.ts';
import { addNewValues, addValues, addVariant, unusedPairings, valuesOf } from './releases.ts';

/** Whether the user sets its release and values. Flux and Argo CD objects say those themselves. */
export const isRelease = (target: Target | undefined): target is Target =>
  target?.renderer === 'helm' && !target.definedBy;

export const shortName = ({ folder }: Target, file: string) =>
  isWithin(file, folder) ? relativePath(folder, file) : shortPath(file);

export function valuesActions(target: Target): Action[] {
  const classes = classify(useWorkspace.getState().workspace.files);
  const loose = [...classes].flatMap(([name, { role, folder }]) =>
    DATA_NAME.test(name) && (role === 'values' || role === 'other') && folder === undefined
      ? name
      : [],
  );
  const defaults = defaultsFileOf(target.folder);
  const names = new Set([...pairingsOf(target.folder, classes), ...loose, defaults]);
  const files = [...names]
    .filter((name) => classes.has(name) && !valuesOf(target).includes(name))
    .map((name) => ({
      label: shortName(target, name),
      description: name === defaults ? 'To edit the chart’s own defaults' : undefined,
      run: () => addValues(target, name),
    }));
  return [{ label: 'New file', icon: FilePlus, run: () => addNewValues(target) }, ...files];
}

/** The ways to a second target of the current chart. */
export function variantActions(): Action[] {
  const target = targetNamed(currentTarget())?.target;
  if (!isRelease(target)) return [];
  return [
    { label: 'With new values…', icon: FilePlus, run: () => openDialog('newRelease') },
    ...unusedPairings(target).map((name) => ({
      label: `With ${shortName(target, name)}`,
      run: () => addVariant(target, name),
    })),
  ];
}
