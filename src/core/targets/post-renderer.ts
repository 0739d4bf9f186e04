import { quoted } from '../base/wording.ts';
import type { FileClasses } from '../files/classify.ts';
import type { Build } from '../render/object.ts';
import { baseNameOf, folderOf, joinPath } from '../render/paths.ts';
import type { Target } from '../render/renderer.ts';
import { findingIn, startOf } from '../render/source-findings.ts';

/**
 * A kustomization beside a Chart.yaml that lists a file which is not there works on Helm's output,
 * as in `helm template . > all.yaml && kustomize build`. Without that file nothing can be said of it.
 */
export function awaitingHelm(target: Target, classes: FileClasses): Build | undefined {
  const { renderer, folder } = target;
  if (renderer !== 'kustomize' || !classes.has(joinPath(folder, 'Chart.yaml'))) return undefined;
  const file = joinPath(folder, 'kustomization.yaml');
  const missing = classes
    .get(file)
    ?.includes?.find(
      (name) => folderOf(name) === folder && /\.ya?ml$/.test(name) && !classes.has(name),
    );
  if (!missing) return undefined;
  const message = `This builds on ${quoted(baseNameOf(missing))}, which is not here, so it is not checked. If that is the chart’s output, write it with helm template.`;
  const findings = [findingIn(startOf(file), 'unchecked', 'NotRendered', message)];
  return { target, objects: [], findings, reads: new Set([file, missing]) };
}
