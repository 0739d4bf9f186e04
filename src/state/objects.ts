import { create } from 'zustand';
import { type Finding, isError } from '../core/base/finding.ts';
import type { JsonObject } from '../core/base/json.ts';
import { classify } from '../core/files/classify.ts';
import { ROLE_LABELS } from '../core/files/labels.ts';
import { isBeyondAnyRequest, REQUEST_TOO_LARGE } from '../core/pipeline/server/size.ts';
import { documentsOf } from '../core/render/documents.ts';
import { type ObjectId, PLAIN, type TargetObject } from '../core/render/object.ts';
import { plainObjects } from '../core/render/plain.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { ENCRYPTED_REASON, isEncrypted } from '../core/yaml/encrypted.ts';
import { fileNamed, type Workspace } from '../persist/workspace.ts';
import { useAnalysis } from './analysis.ts';
import { latestWins } from './latest.ts';
import { notifyError } from './notices.ts';
import { followBehindKeys, restNowAndThen, sleep } from './pacing.ts';
import { buildOf, isPlain, objectIn, project } from './project.ts';
import { type Change, currentTarget, useWorkspace } from './store.ts';

export interface KnownObject {
  id: ObjectId;
  /** As a cluster receives it. Never change it in place. */
  value: JsonObject;
}

export interface SelectedObject extends KnownObject, Pick<TargetObject, 'written' | 'fixedAt'> {
  /** The object cannot be read or rendered. `value` is the last that could, or empty. */
  isStale?: boolean;
  readOnlyReason?: string;
}

/** What a file is called, unless it holds whole objects. */
export function roleLabel({ files }: Workspace, name: string): string | undefined {
  return ROLE_LABELS[classify(files).get(name)?.role ?? 'manifest'];
}

const opensFiles = ({ origin }: Change) => origin === 'load' || origin === 'files';

/** What a selected object is read from, and the faults that keep it from being edited. */
type Reading = Partial<Pick<TargetObject, 'value' | 'written' | 'fixedAt'>> & {
  faults?: readonly Omit<Finding, 'range'>[];
};

/** The rendered object that the page itself made last. */
let rendered: (Reading & { id: ObjectId; change: Change }) | undefined;

const isTypedOutsideForm = ({ origin, coalesce }: Change) =>
  origin === 'editor' || (origin === 'settings' && coalesce !== undefined);

/** One key can reach every template of a chart, so while keys come, only the worker renders. */
function readObject(id: ObjectId): Reading {
  const { workspace, change } = useWorkspace.getState();
  if (rendered?.id === id && rendered.change !== change && isTypedOutsideForm(change)) {
    const { selected, targets } = useAnalysis.getState();
    const faults = targets.find(({ target }) => target.id === currentTarget())?.problems;
    if (selected && selected.id !== id) return rendered;
    return { value: selected?.object.written, fixedAt: rendered.fixedAt, faults };
  }
  const { value, written, findings, fixedAt } = objectIn(workspace, id) ?? {};
  // What a failed build still makes may lack a patch, so it is not to be edited either.
  const faults = written
    ? value
      ? undefined
      : findings
    : buildOf(workspace, currentTarget())?.findings;
  const reading = { value, written, fixedAt, faults };
  rendered = written || !faults ? undefined : { ...reading, id, change };
  return reading;
}

function readSelected(last: SelectedObject | undefined): SelectedObject | undefined {
  const { selection, change } = useWorkspace.getState();
  if (!selection) return undefined;
  const id = selection.object;
  const { value, written, fixedAt, faults } = readObject(id);
  const fault = faults?.find(isError);
  if (fault) {
    // The same place may now hold a different object.
    const shown = last?.id === id && !opensFiles(change) ? last.value : value;
    if (last?.id === id && last.readOnlyReason === fault.message && last.value === shown)
      return last;
    if (!shown && !written) return undefined;
    return { id, written, value: shown ?? {}, isStale: true, readOnlyReason: fault.message };
  }
  if (!value) return undefined;
  const isSame = written
    ? last?.written === written
    : last?.value === value && last.fixedAt === fixedAt;
  if (last?.id === id && isSame) return last;
  // Aliases can stand for gigabytes, which no form could show.
  if (written?.hasAliases && isBeyondAnyRequest(value))
    return { id, written, value: {}, readOnlyReason: REQUEST_TOO_LARGE.message };
  return {
    id,
    written,
    value,
    fixedAt,
    readOnlyReason: isEncrypted(value) ? ENCRYPTED_REASON : undefined,
  };
}

const useSelected = create<{ object?: SelectedObject }>(() => ({}));

/**
 * Absent where the selected document is empty, or there is no file. A rendered one trails the text
 * as the findings do, while the keyboard is where that was typed.
 */
export function selectedObject(): SelectedObject | undefined {
  const last = useSelected.getState().object;
  const object = readSelected(last);
  if (object !== last) useSelected.setState({ object });
  return object;
}

export function useSelectedObject(): SelectedObject | undefined {
  return useSelected((state) => state.object);
}

/** A rendered object also arrives with no change to the workspace, once the page has rendered it. */
export function onObjectAppearing(listener: () => void): () => void {
  return useSelected.subscribe(({ object }, before) => {
    if (object && (!before.object || object.fixedAt !== before.object.fixedAt)) listener();
  });
}

export function useSelectedKind() {
  return useSelected((state) => state.object?.value.kind);
}

export const useHasObject = () => useSelected((state) => state.object !== undefined);

/** A file of an overlay or chart has been opened, and it is not yet known what is made of it. */
export function useIsRendering(): boolean {
  const target = useWorkspace(currentTarget);
  const file = useWorkspace(({ workspace, selection }) =>
    selection && classify(workspace.files).get(selection.file)?.folder !== undefined
      ? selection.file
      : undefined,
  );
  return useAnalysis(
    ({ workspace, targets }) =>
      file !== undefined &&
      !fileNamed(workspace, file) &&
      !targets.some((one) => one.target.id === target),
  );
}

export function followSelection(): void {
  followBehindKeys(selectedObject);
  // What a template fixes may have changed with the text, and the form must know before it is used.
  addEventListener('focusout', () => {
    if (!rendered || rendered.change === useWorkspace.getState().change) return;
    rendered = undefined;
    queueMicrotask(selectedObject);
  });
  useAnalysis.subscribe(({ targets }, before) => {
    if (targets.length + before.targets.length === 0) return;
    selectedObject();
    import('./targets.ts').then(({ settleTarget }) => settleTarget(before.targets), notifyError);
  });
}

function* plainDocuments(workspace: Workspace): Generator<[SourceFile, number]> {
  project.documents.keepOnly((name) => classify(workspace.files).has(name));
  for (const file of workspace.files.filter(({ name }) => isPlain(workspace, name)))
    for (const document of documentsOf(file).keys()) yield [file, document];
}

/** Every object of a target that can be read. It goes over all the text, so call it on demand. */
export function readObjects(target = currentTarget()): KnownObject[] {
  const { workspace } = useWorkspace.getState();
  const objects =
    target === PLAIN.id
      ? [...plainDocuments(workspace)].flatMap((one) => plainObjects(project.documents, ...one))
      : (buildOf(workspace, target)?.objects ?? []);
  return objects.flatMap(({ id, value }) => (value ? [{ id, value }] : []));
}

/** The checker and the editor go first. */
const READ_AHEAD_DELAY_MS = 1000;
/** A document is read in one go, and a longer one would be felt. */
const MOST_CHARACTERS_AHEAD = 300_000;

/** Reads newly opened files a little at a time, so that the first list of suggestions need not. */
export function readAhead(): void {
  const read = latestWins(async () => {
    await sleep(READ_AHEAD_DELAY_MS);
    const rest = restNowAndThen();
    const { workspace } = useWorkspace.getState();
    for (const [{ name }, document] of plainDocuments(workspace)) {
      const file = fileNamed(useWorkspace.getState().workspace, name);
      const range = file && documentsOf(file)[document];
      if (range && range.end - range.start <= MOST_CHARACTERS_AHEAD)
        project.documents.objectsIn(file, document);
      await rest();
    }
  });
  useWorkspace.subscribe(({ change }, before) => {
    if (change !== before.change && opensFiles(change)) void read();
  });
}
