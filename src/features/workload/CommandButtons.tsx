import { Copy, SquareTerminal } from 'lucide-react';
import { listOf } from '../../core/base/wording.ts';
import { readParameters } from '../../core/generate/live.ts';
import { openCommandDialog } from '../../forms/command-dialog.ts';
import { useForm } from '../../forms/binding/store.ts';
import { copyText } from '../../state/download.ts';
import { notify, notifyError } from '../../state/notices.ts';
import { IconButton } from '../../ui/controls/Button.tsx';

async function copyCommand(): Promise<void> {
  const { writeCommand } = await import('../../core/generate/write-command.ts');
  const current = readParameters(useForm.getState().written);
  const written = current && writeCommand(current.generator, current.parameters);
  if (!written)
    throw new Error(
      'No command can make this object. Give it a name and an image, and correct its parameters.',
    );
  if (!(await copyText(written.command))) return;
  const remarks = [
    'Copied a command with the generator’s parameters. Other fields are not in it.',
    written.omitted.length > 0 && `It has no way to say ${listOf(written.omitted)}.`,
    written.legacy && 'It needs kubectl 1.17 or earlier.',
  ].filter(Boolean);
  notify({ tone: remarks.length > 1 ? 'warning' : 'success', message: remarks.join(' ') });
}

export function CommandButtons({ canCopy }: { canCopy: boolean }) {
  return (
    <>
      <IconButton
        size="small"
        icon={SquareTerminal}
        label="Paste a kubectl command"
        onClick={() => openCommandDialog()}
      />
      {canCopy && (
        <IconButton
          size="small"
          icon={Copy}
          label="Copy as a kubectl command"
          onClick={() => void copyCommand().catch(notifyError)}
        />
      )}
    </>
  );
}
