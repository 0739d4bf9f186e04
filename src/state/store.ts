import { create } from 'zustand';
import { deepEqual } from '../core/base/json.ts';
import type { Splice } from '../core/base/text.ts';
import { documentsOf } from '../core/render/documents.ts';
import { declarationOf, type ObjectId, PLAIN } from '../core/render/object.ts';
import { treeOf } from '../core/render/memory-tree.ts';
import type { Sharing } from '../core/yaml/edit.ts';
import { firstObjectIn } from '../persist/documents.ts';
import { checkLimits } from '../persist/limits.ts';
import { type Original, type Replacements, withReplaced } from '../persist/original.ts';
import { applyPatch, diffWorkspace, type Patch } from '../persist/patch.ts';
import {
  EMPTY_WORKSPACE,
  fileNamed,
  type Selection,
  selectionOf,
  type Snapshot,
  type Workspace,
} from '../persist/workspace.ts';
import { notify, notifyError } from './notices.ts';

/** Where a change came from, so that a view can tell its own changes from the others. */
export type ChangeOrigin = 'editor' | 'form' | 'fix' | 'files' | 'settings' | 'history' | 'load';

/** Form edits to one object, with no other change between them. */
export interface EditRun {
  object: ObjectId;
  /** Its document before the first. Taking an edit back restores bytes from there. */
  earlier: string | undefined;
  /** The latest series within the run, the workspace before it, and its answer about an alias. */
  series: string | undefined;
  from: Workspace;
  shared?: Sharing;
}

/** The next change looks here, and nowhere else, to see whether it carries this one on. */
export interface Change {
  origin: ChangeOrigin;
  /** Changes with the same key, in quick succession, are one undo step. For typing. */
  coalesce?: string;
  run?: EditRun;
  /** What to select afterwards; by default the selection stays. */
  selection?: Selection;
  /** By file, the exact edits where they are known, with offsets into the text before them. */
  splices?: ReadonlyMap<string, readonly Splice[]>;
  /** The originals that this step reads from disk. Undo takes them back with it. */
  originals?: Replacements;
}

/** The way back, or forward again, over one step. */
export interface UndoStep {
  patch: Patch;
  originals?: Replacements;
  selection: Selection | undefined;
}

export interface WorkspaceState extends Snapshot {
  /** The change that led to `workspace`. */
  change: Change & { at?: number; stepFrom?: Snapshot; isTyping?: boolean };
  undoSteps: readonly UndoStep[];
  redoSteps: readonly UndoStep[];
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
  const { name, workspace, selection, formerNames, original } = useWorkspace.getState();
  return { name, workspace, selection, formerNames, original };
}

/** Whether files are saved in place. */
export const useHasFolder = () => useWorkspace(({ original }) => !!original?.folder);

export const useSelectedId = () => useWorkspace(({ selection }) => selection?.object);

/** The id of the target that the page shows. */
export function currentTarget({ selection } = useWorkspace.getState()): string {
  return selection ? declarationOf(selection.object).target : PLAIN.id;
}

/** The document that declares the selected object, if the editor shows its file. */
export function selectedDocument({ workspace, selection } = useWorkspace.getState()) {
  const file = fileNamed(workspace, selection?.file);
  const declared = selection && declarationOf(selection.object);
  return file && file.name === declared?.file ? documentsOf(file)[declared.document] : undefined;
}

/** Whether the step between two states is an edit in the editor. */
export function isTyped(state: WorkspaceState, before: WorkspaceState): boolean {
  return state.workspace !== before.workspace && state.change.origin === 'editor';
}

/** Keeps the selection in a file that exists. */
export function within(
  { files }: Workspace,
  selection: Selection | undefined,
): Selection | undefined {
  const has = (file: string) => files.some(({ name }) => name === file);
  // A patch goes with its last value, and the object stays.
  const kept =
    selection && [selection, selectionOf(selection.object)].find(({ file }) => has(file));
  if (kept) return kept;
  return files[0] && firstObjectIn(files[0]);
}

/** The original with some files replaced, and the replacements that lead back. */
function swap(original: Original | undefined, replacements: Replacements | undefined) {
  if (!replacements) return { original };
  const files = original?.files ?? [];
  return {
    original: { ...original, files: withReplaced(files, replacements) },
    originals: new Map([...replacements.keys()].map((name) => [name, treeOf(files).read(name)])),
  };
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
  const last = state.change;
  const carriesOn = change.coalesce !== undefined && change.coalesce === last.coalesce;
  const isTyping = carriesOn && at - (last.at ?? 0) < TYPING_PAUSE_MS;
  // One visit to a field is one step, so that undo never stops at the cleared field.
  const isJoined = change.origin === 'form' ? carriesOn : isTyping;
  const from = (isJoined && last.stepFrom) || currentSnapshot();
  const { original, originals } = swap(state.original, change.originals);
  const patch = diffWorkspace(workspace, from.workspace);
  const step = { patch, originals, selection: from.selection };
  const earlier = state.undoSteps.slice(-MOST_UNDO_STEPS, isJoined ? -1 : undefined);
  const wanted = deepEqual(change.selection, state.selection) ? undefined : change.selection;
  useWorkspace.setState({
    workspace,
    original,
    change: { ...change, at, stepFrom: from, isTyping },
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
  const workspace = applyPatch(state.workspace, step.patch);
  const { original, originals } = swap(state.original, step.originals);
  const patch = diffWorkspace(workspace, state.workspace);
  const back = { patch, originals, selection: state.selection };
  useWorkspace.setState({
    workspace,
    original,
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
export function load({ name, workspace, selection, formerNames = [], original }: Snapshot): void {
  useWorkspace.setState({
    original,
    name,
    workspace,
    formerNames: [...formerNames],
    selection: within(workspace, selection),
    change: { origin: 'load' },
    undoSteps: [],
    redoSteps: [],
  });
}

export function select({ file, object }: Selection): void {
  const selection = { file, object };
  if (!deepEqual(selection, useWorkspace.getState().selection))
    useWorkspace.setState({ selection });
}

/** Changes some settings as one undo step; `undefined` puts one back to its default. */
export function changeSettings(changes: Partial<Workspace['settings']>, coalesce?: string): void {
  const { workspace } = useWorkspace.getState();
  const settings = { ...workspace.settings, ...changes };
  commit({ ...workspace, settings }, { origin: 'settings', coalesce });
}
