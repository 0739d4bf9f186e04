import { create } from 'zustand';

/** The dialogs that more than one control opens. `app/Dialogs.tsx` shows them. */
export type DialogName =
  | 'baselines'
  | 'cluster'
  | 'compare'
  | 'compareTargets'
  | 'folder'
  | 'kinds'
  | 'newOverlay'
  | 'newRelease'
  | 'nodes'
  | 'palette'
  | 'pasteBaseline'
  | 'pasteObjects'
  | 'renameFile'
  | 'review'
  | 'share'
  | 'shortcuts'
  | 'targets'
  | 'workspaces';

/** Each opening starts afresh, so that a dialog that failed to load is asked for again. */
export const useDialog = create<{ name?: DialogName; openings: number }>(() => ({ openings: 0 }));

export const openDialog = (name: DialogName) =>
  useDialog.setState(({ openings }) => ({ name, openings: openings + 1 }));
export const closeDialog = () => useDialog.setState({ name: undefined });
