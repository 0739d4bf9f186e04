import { quoted } from '../core/base/wording.ts';
import { classify, holdsObjects } from '../core/files/classify.ts';
import type { SourceFile } from '../core/pipeline/analysis.ts';
import { firstObjectIn } from '../persist/documents.ts';
import { fileNameFault, freeFileName, safeFileName } from '../persist/file-names.ts';
import { declarationOf, objectId } from '../core/render/object.ts';
import { type Selection, withValuesRenamed } from '../persist/workspace.ts';
import { BLANK, EXAMPLE, isPlaceholder } from './example.ts';
import { notify, notifyError } from './notices.ts';
import { revealFile } from './reveal.ts';
import { commit, undoIfLatest, useWorkspace } from './store.ts';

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

/** Adds files as one undo step, and selects the first manifest. They replace the untouched example. */
export function addFiles(
  added: readonly SourceFile[],
  sameName: 'replace' | 'keep',
  areOriginals = false,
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
  const classes = classify([...files.values()]);
  const first = files.get(
    names.find((name) => holdsObjects(classes.get(name)?.role)) ?? names[0] ?? '',
  );
  if (!first) return;
  const originals = areOriginals
    ? new Map(names.map((name) => [name, files.get(name)]))
    : undefined;
  const { settings } = useWorkspace.getState().workspace;
  const change = { origin: 'files' as const, selection: firstObjectIn(first), originals };
  if (!commit({ files: [...files.values()], settings }, change)) return;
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

function withFileRenamed({ file, object }: Selection, from: string, to: string): Selection {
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
  const renamed = selection && withFileRenamed(selection, from, name);
  keepingInStep(
    () =>
      setFiles(
        workspace.files.map((file) => (file.name === from ? { ...file, name } : file)),
        renamed,
        withValuesRenamed(workspace.settings, from, name),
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
