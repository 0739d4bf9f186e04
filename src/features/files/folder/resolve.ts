// The ways out of a conflict. Each is one undo step, and undoing it brings the conflict back.
import { applyPatch, structuredPatch } from 'diff';
import { isBinary } from '../../../core/render/file-bytes.ts';
import type { SourceFile } from '../../../core/render/tree.ts';
import { freeFileName } from '../../../persist/file-names.ts';
import { type Replacements, withReplaced } from '../../../persist/original.ts';
import { fileNamed, withFileRenamed } from '../../../persist/workspace.ts';
import { commit, useWorkspace } from '../../../state/store.ts';
import type { Action } from '../../../ui/controls/action.ts';
import { asSource } from '../originals.ts';
import { refreshFolder, useFolder } from './connection.ts';
import type { Conflict } from './reconcile.ts';

const MOST_EDITS = 2000;

function settle(conflict: Conflict, replacements: Replacements, copy?: string): void {
  const { name, ours, theirs } = conflict;
  const { workspace } = useWorkspace.getState();
  // The choice was about the text that was shown.
  if (fileNamed(workspace, name)?.text === ours?.text) {
    const files = withReplaced(workspace.files, replacements);
    const { ignored } = withFileRenamed(workspace.settings, name, copy);
    const settings =
      ignored === workspace.settings.ignored
        ? workspace.settings
        : { ...workspace.settings, ignored };
    if (commit({ files, settings }, { origin: 'files', originals: new Map([[name, theirs]]) }))
      useFolder.setState(({ conflicts }) => ({
        conflicts: conflicts.filter((one) => one.name !== name),
      }));
  }
  void refreshFolder();
}

/** Our edits on top of theirs, if each still finds the lines around it, and only in one place. */
function merged({ name, original, ours, theirs }: Conflict): SourceFile | undefined {
  if (!original || !ours || !theirs || [original, ours, theirs].some(isBinary)) return undefined;
  const onto = (edited: SourceFile, other: SourceFile) => {
    const patch = structuredPatch('', '', original.text, edited.text, '', '', {
      context: 2,
      maxEditLength: MOST_EDITS,
    });
    return patch && applyPatch(other.text, patch);
  };
  const text = onto(ours, theirs);
  return typeof text === 'string' && text === onto(theirs, ours) ? { name, text } : undefined;
}

function keepBoth(conflict: Conflict, ours: SourceFile): void {
  const { name, theirs } = conflict;
  const here = useWorkspace.getState().workspace.files.map((file) => file.name);
  const copy = freeFileName(
    name,
    new Set([...here, ...(useFolder.getState().scan?.seen.paths ?? [])]),
  );
  settle(
    conflict,
    new Map([
      [name, theirs && asSource(theirs)],
      [copy, { ...ours, name: copy }],
    ]),
    copy,
  );
}

export function choicesFor(conflict: Conflict): Action[] {
  const { name, original, ours, theirs, isLeftOut } = conflict;
  const ending = (file: SourceFile | undefined) => () => settle(conflict, new Map([[name, file]]));
  const both = merged(conflict);
  const choices: (Action | false | undefined)[] = [
    both && { label: 'Merge both', run: ending(both) },
    // A file that was never open here is not ours to overwrite.
    original && { label: ours ? 'Keep mine' : 'Delete it anyway', run: ending(ours) },
    {
      label: isLeftOut ? 'Discard mine' : theirs ? 'Use the disk’s' : 'Delete it here too',
      run: ending(theirs && asSource(theirs)),
    },
    ours &&
      (theirs || isLeftOut) && {
        label: 'Keep mine as a copy',
        run: () => keepBoth(conflict, ours),
      },
  ];
  return choices.filter((choice) => !!choice);
}

/** Puts a file back as it is on disk. */
export function discardChange(name: string): void {
  const { workspace, original } = useWorkspace.getState();
  const before = original?.files.find((file) => file.name === name);
  const files = withReplaced(workspace.files, new Map([[name, before && asSource(before)]]));
  commit({ ...workspace, files }, { origin: 'files' });
}
