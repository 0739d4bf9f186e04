import { sameItems } from '../../core/base/collections.ts';
import { fingerprint } from '../../core/base/json.ts';
import { DEFAULT_VERSION } from '../../core/base/versions.ts';
import { someOf } from '../../core/base/wording.ts';
import { classify } from '../../core/files/classify.ts';
import { quoteWord } from '../../core/generate/shell.ts';
import type { Target } from '../../core/render/renderer.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import { LEFT_OUT, lacksValues } from '../../core/secrets/left-out.ts';
import type { KnownTarget } from '../../core/targets/sharing.ts';
import { applierOf, modeOf } from '../../core/update/applier.ts';
import { isEncryptedText } from '../../core/yaml/encrypted.ts';
import { project } from '../../state/reader.ts';
import { type CommandOptions, kubectlFor } from './apply-command.ts';

/** The files that a command would apply a target from. Throws if it would apply something else. */
export function filesToApply({ target, reads }: KnownTarget, files: readonly SourceFile[]) {
  const used = files.filter(({ name }) => reads.has(name));
  const refuseFor = (test: (text: string) => boolean, reason: string) => {
    const names = used.filter(({ text }) => test(text)).map(({ name }) => name);
    if (names.length > 0)
      throw new Error(`There is no command for ${target.id}. ${reason} ${someOf(names)} first.`);
  };
  if (target.definedBy && !isLikeItsFolder(target, files))
    throw new Error(
      `There is no command for ${target.id}. Its ${target.definedBy.kind} adds settings that kubectl would leave out.`,
    );
  refuseFor(lacksValues, `Fill in what says ${LEFT_OUT} in`);
  refuseFor(isEncryptedText, 'SOPS must decrypt');
  return used;
}

/** Whether Flux or Argo CD applies just what the folder's kustomization makes. */
function isLikeItsFolder(target: Target, files: readonly SourceFile[]): boolean {
  const bare: Target = { id: target.folder || '.', renderer: 'kustomize', folder: target.folder };
  const [own, plain] = [target, bare].map((one) =>
    project
      .build(one, files, { version: DEFAULT_VERSION })
      ?.objects.map(({ value }) => fingerprint(value))
      .sort(),
  );
  return own !== undefined && own.length > 0 && sameItems(own, plain);
}

/** The command that applies an overlay from the saved files. */
export function overlayCommand(
  overlay: KnownTarget,
  files: readonly SourceFile[],
  { dryRun, update }: CommandOptions = {},
): string {
  const [{ target }, used] = [overlay, filesToApply(overlay, files)];
  // Without the dot, kubectl could take the folder for an option or a repository's address.
  const folder = quoteWord(target.folder ? `./${target.folder}` : '.');
  const apply = kubectlFor({ dryRun, update: modeOf({ update, applier: applierOf(target) }) });
  const classes = classify(files);
  const hasCharts = used.some(
    ({ name, text }) => classes.get(name)?.role === 'kustomization' && /^helmCharts *:/m.test(text),
  );
  return hasCharts
    ? `kubectl kustomize --enable-helm ${folder} | ${apply} -f -\n`
    : `${apply} -k ${folder}\n`;
}
