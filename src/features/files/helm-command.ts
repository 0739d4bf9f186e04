import { DEFAULT_NAMESPACE, DEFAULT_RELEASE } from '../../core/base/well-known.ts';
import { quoted } from '../../core/base/wording.ts';
import { quoteWord } from '../../core/generate/shell.ts';
import { treeOf } from '../../core/render/memory-tree.ts';
import { valuesFilesOf } from '../../core/render/own-values.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import type { KnownTarget } from '../../core/targets/sharing.ts';
import { commandFor, type CommandOptions } from './apply-command.ts';
import { filesToApply } from './overlay-command.ts';

/** Helm would take `a/b` for a repository's chart, `https:…` for an address and `-a` for an option. */
const localPath = (name: string) => `./${name}`;

/** `--values` is a line of CSV. */
const csvField = (text: string) => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

const MODE_FLAGS = {
  apply: ['--server-side=false'],
  'server-side': ['--server-side=true'],
  replace: ['--server-side=false', '--force-replace'],
};

/** The last values file is where edits go, so the command carries its text. The rest is read from disk. */
export function helmCommand(
  chart: KnownTarget,
  files: readonly SourceFile[],
  { dryRun, update }: CommandOptions = {},
): string {
  const [{ target }, tree] = [chart, treeOf(filesToApply(chart, files))];
  const { folder, release = DEFAULT_RELEASE, namespace = DEFAULT_NAMESPACE } = target;
  if (!/^[a-z\d]/.test(release)) throw new Error(`${quoted(release)} cannot name a release.`);
  const values = valuesFilesOf(target, tree);
  const carried = tree.read(values.at(-1) ?? '');
  const onDisk = carried ? values.slice(0, -1) : values;
  const options = onDisk.flatMap((name) => ['--values', csvField(localPath(name))]);
  const words = [
    release,
    localPath(folder),
    '--namespace',
    namespace,
    ...options,
    ...(update ? MODE_FLAGS[update] : []),
  ];
  const command = `helm upgrade --install ${words.map(quoteWord).join(' ')}${dryRun ? ' --dry-run=server' : ''}`;
  return carried ? commandFor(carried.text, `${command} --values -`) : `${command}\n`;
}
