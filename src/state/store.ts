import { create } from 'zustand';
import type { Splice } from '../core/base/text.ts';
import { firstObjectIn } from '../persist/documents.ts';
import { checkLimits } from '../persist/limits.ts';
import { applyPatch, diffWorkspace, type Patch } from '../persist/patch.ts';
import {
  EMPTY_WORKSPACE,
  sameRef,
  type ObjectRef,
  type Snapshot,
  type Workspace,
} from '../persist/workspace.ts';
import { notify, notifyError } from './notices.ts';

/** Where a change came from, so that a view can tell its own changes from the others. */
export type Origin = 'editor' | 'form' | 'fix' | 'files' | 'settings' | 'history' | 'load';

export interface Change {
  origin: Origin;
  /** Changes with the same key, in quick succession, are one undo step. For typing. */
  coalesce?: string;
  /** What to select afterwards; by default the selection stays. */
  selection?: ObjectRef;
  /** By file, the exact edits where they are known, with offsets into the text before them. */
  splices?: ReadonlyMap<string, readonly Splice[]>;
}

/** The way back, or forward again, over one step. */
interface Step {
  patch: Patch;
  selection: ObjectRef | undefined;
}

export interface WorkspaceState extends Snapshot {
  /** The change that led to `workspace`. */
  change: Change;
  undoSteps: readonly Step[];
  redoSteps: readonly Step[];
}

const MOST_UNDO_STEPS = 10_000;
const TYPING_PAUSE_MS = 1000;

/** Read it anywhere; change the workspace only through `commit`. */
export const useWorkspace = create<WorkspaceState>(() => ({
  name: '',
  workspace: EMPTY_WORKSPACE,
  change: { origin: 'load' },
  undoSteps: [],
  redoSteps: [],
}));

export function currentSnapshot(): Snapshot {
  const { name, workspace, selection } = useWorkspace.getState();
  return { name, workspace, selection };
}

/** Whether the step between two states is an edit in the editor. */
export function isTyped(state: WorkspaceState, before: WorkspaceState): boolean {
  return state.workspace !== before.workspace && state.change.origin === 'editor';
}

/** The newest undo step, while more typing may still join it. */
let typing: { key: string; at: number; from: Snapshot } | undefined;

/** Keeps the selection in a file that exists. */
function within({ files }: Workspace, selection: ObjectRef | undefined): ObjectRef | undefined {
  if (files.some(({ name }) => name === selection?.file)) return selection;
  return files[0] && firstObjectIn(files[0]);
}

/** Makes `workspace` current as one undo step. Past a limit, it says so and returns false. */
export function commit(workspace: Workspace, change: Change): boolean {
  const state = useWorkspace.getState();
  try {
    checkLimits(workspace, state.workspace);
  } catch (error) {
    notifyError(error);
    return false;
  }

  const at = Date.now();
  const key = change.coalesce;
  const joined = typing && typing.key === key && at - typing.at < TYPING_PAUSE_MS && typing.from;
  const from = joined || state;
  typing = key === undefined ? undefined : { key, at, from };
  const step = { patch: diffWorkspace(workspace, from.workspace), selection: from.selection };
  const earlier = state.undoSteps.slice(-MOST_UNDO_STEPS, joined ? -1 : undefined);
  const wanted = sameRef(change.selection, state.selection) ? undefined : change.selection;
  useWorkspace.setState({
    workspace,
    change,
    selection: within(workspace, wanted ?? state.selection),
    undoSteps: [...earlier, step],
    redoSteps: [],
  });
  return true;
}

function travel(from: 'undoSteps' | 'redoSteps', to: 'undoSteps' | 'redoSteps'): void {
  const state = useWorkspace.getState();
  const step = state[from].at(-1);
  if (!step) return;
  typing = undefined;
  const workspace = applyPatch(state.workspace, step.patch);
  const back = { patch: diffWorkspace(workspace, state.workspace), selection: state.selection };
  useWorkspace.setState({
    workspace,
    change: { origin: 'history' },
    selection: within(workspace, step.selection),
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], back],
  });
}

export const undo = () => travel('undoSteps', 'redoSteps');
export const redo = () => travel('redoSteps', 'undoSteps');

/** An undo for a toast: it takes back the step just made, and never a later one. */
export function undoIfLatest(): () => void {
  const { workspace } = useWorkspace.getState();
  return () => {
    if (useWorkspace.getState().workspace === workspace) undo();
    else notify({ message: 'There have been changes since. Use Undo in the toolbar.' });
  };
}

/** Shows another workspace, with a history of its own. */
export function load({ name, workspace, selection }: Snapshot): void {
  typing = undefined;
  useWorkspace.setState({
    name,
    workspace,
    selection: within(workspace, selection),
    change: { origin: 'load' },
    undoSteps: [],
    redoSteps: [],
  });
}

export function select(selection: ObjectRef): void {
  if (!sameRef(selection, useWorkspace.getState().selection)) useWorkspace.setState({ selection });
}

/** Changes some settings as one undo step; `undefined` puts one back to its default. */
export function changeSettings(changes: Partial<Workspace['settings']>, coalesce?: string): void {
  const { workspace } = useWorkspace.getState();
  const settings = { ...workspace.settings, ...changes };
  commit({ ...workspace, settings }, { origin: 'settings', coalesce });
}
