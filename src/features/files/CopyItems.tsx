import { Copy, SquareTerminal } from 'lucide-react';
import { messageOf } from '../../core/base/errors.ts';
import { someOf } from '../../core/base/wording.ts';
import { isBinary } from '../../core/render/file-bytes.ts';
import { lacksValues } from '../../core/secrets/left-out.ts';
import { copyText } from '../../state/download.ts';
import { notify } from '../../state/notices.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import { targetNamed } from '../../state/targets.ts';
import type { Action } from '../../ui/controls/action.ts';
import { ActionItems, MenuSeparator } from '../../ui/menus/Menu.tsx';
import { applyCommand, type CommandOptions, INCOMPLETE, sortForApply } from './apply-command.ts';
import { changeActions } from './changes/actions.ts';
import { selectedFile } from './export.ts';
import { helmCommand } from './helm-command.ts';
import { overlayCommand } from './overlay-command.ts';

const chosenMode = () => useWorkspace.getState().workspace.settings.update;

async function copyFile() {
  const file = selectedFile();
  if (isBinary(file)) notify({ message: 'This file is not text. Download it instead.' });
  else await copyText(file.text, 'the file');
}

async function copyPlainCommand(options: CommandOptions) {
  const { ready, waiting } = sortForApply(useWorkspace.getState().workspace.files);
  const isCopied =
    ready.length > 0 && (await copyText(applyCommand(ready, options), 'the command'));
  if (isCopied && ready.some(({ text }) => lacksValues(text)))
    notify({ tone: 'warning', message: INCOMPLETE });
  if (waiting.length > 0 && (isCopied || ready.length === 0)) {
    const outcome = isCopied ? 'The command leaves out' : 'There is no command for';
    const message = `${outcome} ${someOf(waiting)}, which kustomize, Helm or SOPS must handle first.`;
    notify({ tone: 'warning', message });
  } else if (ready.length === 0) notify({ message: 'There are no manifests to apply.' });
}

/** Safari allows copying only during the click, so nothing is awaited first. */
async function copyCommand({ dryRun = false } = {}) {
  const options = { dryRun, update: chosenMode() };
  const current = targetNamed(currentTarget());
  if (!current) return copyPlainCommand(options);
  const [commandFor, caveat] =
    current.target.renderer === 'helm'
      ? [helmCommand, 'It holds the last values file, and reads the rest from disk']
      : [overlayCommand, 'It reads the files from disk, so download your changes first'];
  try {
    const command = commandFor(current, useWorkspace.getState().workspace.files, options);
    await copyText(command, `the command. ${caveat}`);
  } catch (error) {
    notify({ tone: 'warning', message: messageOf(error) });
  }
}

const isChart = () => targetNamed(currentTarget())?.target.renderer === 'helm';

export const copyActions = (): Action[] => [
  { label: 'Copy this file', icon: Copy, run: copyFile },
  {
    label: `Copy ${isChart() ? 'helm upgrade' : `kubectl ${chosenMode() === 'replace' ? 'replace' : 'apply'}`} command`,
    icon: SquareTerminal,
    description: 'For sh, bash or zsh',
    run: () => copyCommand(),
  },
  {
    label: 'Copy dry-run command',
    icon: SquareTerminal,
    description: 'Asks your cluster, and changes nothing',
    run: () => copyCommand({ dryRun: true }),
  },
];

export default function CopyItems() {
  const changes = changeActions(useWorkspace());
  return (
    <>
      <ActionItems actions={changes} />
      {changes.length > 0 && <MenuSeparator />}
      <ActionItems actions={copyActions()} />
    </>
  );
}
