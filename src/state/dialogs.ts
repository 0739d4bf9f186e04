import { create } from 'zustand';

/** The dialogs that more than one control opens. `app/Dialogs.tsx` shows them. */
export type DialogName =
  | 'baselines'
  | 'cluster'
  | 'compare'
  | 'kinds'
  | 'nodes'
  | 'palette'
  | 'pasteBaseline'
  | 'pasteCluster'
  | 'renameFile'
  | 'share'
  | 'shortcuts'
  | 'workspaces';

export const useDialog = create<{ name?: DialogName }>(() => ({}));

export const openDialog = (name: DialogName) => useDialog.setState({ name });
export const closeDialog = () => useDialog.setState({ name: undefined });
