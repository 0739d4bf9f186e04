import { declarationOf, isWholeFile, type ObjectId } from '../core/render/object.ts';
import { baseDestination, ownDestination } from '../core/targets/sharing.ts';
import type { Workspace } from '../persist/workspace.ts';
import { useAnalysis } from './analysis.ts';
import { createViewStore } from './layout.ts';

/** The target whose edits the user has sent to the base. */
export const useBaseSwitch = createViewStore<{ target?: string }>({});

/** Where the edits of an overlay's object go, and where they could go instead. A chart has no choice. */
export function destinationsOf(
  { files }: Workspace,
  id: ObjectId,
  { targets } = useAnalysis.getState(),
) {
  const { target, file } = declarationOf(id);
  const own = targets.find((one) => one.target.id === target);
  if (!own || own.target.renderer === 'helm') return undefined;
  const base = baseDestination(own, targets, files, file);
  // A kustomization is edited as it stands, whichever target it is seen from.
  if (isWholeFile(id)) return { own: base ?? ownDestination(own, targets) };
  return { own: ownDestination(own, targets), base };
}

export function goesToBase(workspace: Workspace, id: ObjectId): boolean {
  const isOn = useBaseSwitch.getState().target === declarationOf(id).target;
  return isOn && destinationsOf(workspace, id)?.base !== undefined;
}
