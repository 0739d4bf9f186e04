import { someOf } from '../../core/base/wording.ts';
import { classify } from '../../core/files/classify.ts';
import { quoteWord } from '../../core/generate/shell.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import { LEFT_OUT, lacksValues } from '../../core/secrets/left-out.ts';
import type { KnownTarget } from '../../core/targets/sharing.ts';
import { isEncryptedText } from '../../core/yaml/encrypted.ts';

/** The files that a command would apply a target from. Throws if it would apply something else. */
export function filesToApply({ target, reads }: KnownTarget, files: readonly SourceFile[]) {
  const used = files.filter(({ name }) => reads.has(name));
  const refuseFor = (test: (text: string) => boolean, reason: string) => {
    const names = used.filter(({ text }) => test(text)).map(({ name }) => name);
    if (names.length > 0)
      throw new Error(`There is no command for ${target.id}. ${reason} ${someOf(names)} first.`);
  };
  if (target.definedBy)
    throw new Error(
      `There is no command for ${target.id}. Its ${target.definedBy.kind} applies it, with settings that a command would leave out.`,
    );
  refuseFor(lacksValues, `Fill in what says ${LEFT_OUT} in`);
  refuseFor(isEncryptedText, 'SOPS must decrypt');
  return used;
}

/** The command that applies an overlay from the saved files. */
export function overlayCommand(
  overlay: KnownTarget,
  files: readonly SourceFile[],
  { dryRun = false } = {},
): string {
  const [{ target }, used] = [overlay, filesToApply(overlay, files)];
  // Without the dot, kubectl could take the folder for an option or a repository's address.
  const folder = quoteWord(target.folder ? `./${target.folder}` : '.');
  const apply = `kubectl apply${dryRun ? ' --dry-run=server' : ''}`;
  const classes = classify(files);
  const hasCharts = used.some(
    ({ name, text }) => classes.get(name)?.role === 'kustomization' && /^helmCharts *:/m.test(text),
  );
  return hasCharts
    ? `kubectl kustomize --enable-helm ${folder} | ${apply} -f -\n`
    : `${apply} -k ${folder}\n`;
}
