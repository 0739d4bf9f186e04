import { count, someOf } from '../../../core/base/wording.ts';
import { copyText, download } from '../../../state/download.ts';
import { notify } from '../../../state/notices.ts';
import { useWorkspace } from '../../../state/store.ts';
import { gitPatch } from './git-patch.ts';

/** In a folder below a repository's root, plain `git apply` skips every file and reports success. */
const APPLY = 'git apply --directory="$(git rev-parse --show-prefix)"';

export function downloadChanges(): void {
  const { name, workspace, original = { files: [] } } = useWorkspace.getState();
  const { text, names } = gitPatch(workspace.files, original);
  if (!text) return notify({ message: 'No file has changed.' });
  const file = `${name.replaceAll(/[^\p{L}\d_]+/gu, '-').replace(/^-/, '') || 'changes'}.patch`;
  download(file, text);
  const ignored = names.filter((changed) => workspace.settings.ignored?.includes(changed));
  const caution =
    ignored.length > 0 ? ` It shows lines of ${someOf(ignored)}, which git ignores.` : '';
  notify({
    tone: caution ? 'warning' : 'success',
    message: `The patch changes ${count(names.length, 'file')}. Apply it in the folder that you opened.${caution}`,
    action: {
      label: 'Copy the command',
      run: () => void copyText(`${APPLY} ~/Downloads/${file}`, 'the command'),
    },
  });
}
