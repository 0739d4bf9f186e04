import { quoted } from '../core/base/wording.ts';
import { classify, holdsObjects } from '../core/files/classify.ts';
import type { SourceFile } from '../core/pipeline/analysis.ts';
import { firstObjectIn } from '../persist/documents.ts';
import { fileNameFault, freeFileName, safeFileName } from '../persist/file-names.ts';
import { declarationOf, objectId } from '../core/render/object.ts';
import { type Selection, type Settings, withFileRenamed } from '../persist/workspace.ts';
import { BLANK, EXAMPLE, isPlaceholder } from './example.ts';
import { notify, notifyError } from './notices.ts';
import { revealFile } from './reveal.ts';
import { type Change, commit, undoIfLatest, useWorkspace } from './store.ts';

/** A workspace with one of these names takes that of the first file or folder opened in it. */
const DEFAULT_NAMES = new Set([EXAMPLE.name, BLANK.name]);

const UNTITLED = 'untitled.yaml';

const currentFiles = () => useWorkspace.getState().workspace.files;

function setFiles(
  files: readonly SourceFile[],
  selection?: Selection,
  settings = useWorkspace.getState().workspace.settings,
): boolean {
  return commit({ files, settings }, { origin: 'files', selection });
}

export function firstManifestIn(files: readonly SourceFile[], names: readonly string[]) {
  const classes = classify(files);
  const wanted = names.find((name) => holdsObjects(classes.get(name)?.role)) ?? names[0];
  return files.find(({ name }) => name === wanted);
}

/**
 * Adds files as one undo step, and selects the first manifest. They replace the untouched example.
 * `noting` hears the names that they get, and says what else the step changes.
 */
export function addFiles(
  added: readonly SourceFile[],
  sameName: 'replace' | 'keep',
  noting?: (names: string[]) => Pick<Change, 'originals'> & { settings: Settings },
): void {
  const isFirst = isPlaceholder(currentFiles()) && !isPlaceholder(added);
  const files = new Map((isFirst ? [] : currentFiles()).map((file) => [file.name, file]));
  const taken = new Set(sameName === 'keep' ? files.keys() : []);
  const names = added.map(({ name: wanted, text }) => {
    const name = freeFileName(wanted, taken);
    taken.add(name);
    files.set(name, { name, text });
    return name;
  });
  const all = [...files.values()];
  const first = firstManifestIn(all, names);
  if (!first) return;
  const { settings = useWorkspace.getState().workspace.settings, originals } =
    noting?.(names) ?? {};
  if (
    !commit(
      { files: all, settings },
      { origin: 'files', selection: firstObjectIn(first), originals },
    )
  )
    return;
  if (isFirst && DEFAULT_NAMES.has(useWorkspace.getState().name)) {
    useWorkspace.setState({ name: first.name.replace(/\/.*|(?<=.)\.\w+$/, '') });
  }
}

/** Where there are kustomizations, the code that keeps them in step makes the change, once it has loaded. */
function keepingInStep(
  plainly: () => void,
  inStep: (code: typeof import('./listed-files.ts')) => void,
) {
  const classes = [...classify(currentFiles()).values()];
  if (!classes.some(({ role }) => role === 'kustomization')) plainly();
  else import('./listed-files.ts').then(inStep).catch(notifyError);
}

export function addEmptyFile(): void {
  const show = () => revealFile(useWorkspace.getState().selection?.file ?? '', { focus: 'editor' });
  const plainly = () => addFiles([{ name: UNTITLED, text: '' }], 'keep');
  keepingInStep(
    () => (plainly(), show()),
    ({ addListedFile }) => {
      if (!addListedFile(UNTITLED)) plainly();
      show();
    },
  );
}

function selectionRenamed({ file, object }: Selection, from: string, to: string): Selection {
  const renamed = (name: string) => (name === from ? to : name);
  const { target, ...declared } = declarationOf(object);
  const id = objectId(target, { ...declared, file: renamed(declared.file) });
  return { file: renamed(file), object: id };
}

/** Returns the reason if the name will not do. */
export function renameFile(from: string, wanted: string): string | undefined {
  const { workspace, selection } = useWorkspace.getState();
  const name = safeFileName(wanted);
  const others = workspace.files.flatMap((file) => (file.name === from ? [] : file.name));
  const fault = fileNameFault(wanted, others);
  if (fault) return fault;
  const renamed = selection && selectionRenamed(selection, from, name);
  keepingInStep(
    () =>
      setFiles(
        workspace.files.map((file) => (file.name === from ? { ...file, name } : file)),
        renamed,
        withFileRenamed(workspace.settings, from, name),
      ),
    ({ moveListedFile }) => moveListedFile(from, name, renamed),
  );
  return undefined;
}

export function deleteFile(name: string): void {
  const tell = (isDone: boolean) => {
    const action = { label: 'Undo', run: undoIfLatest() };
    if (isDone) notify({ message: `Deleted ${quoted(name)}.`, action });
  };
  keepingInStep(
    () => tell(setFiles(currentFiles().filter((file) => file.name !== name))),
    ({ moveListedFile }) => tell(moveListedFile(name, undefined)),
  );
}
