import { isManifest } from '../../files/recognise.ts';
import type { SourceFinding } from '../../render/renderer.ts';
import { joinPath } from '../../render/paths.ts';
import type { FileTree } from '../../render/tree.ts';
import { sourceFinding } from '../build/fault.ts';
import type { Stock } from '../build/stock.ts';
import { child, listIn } from '../trace/traced.ts';
import { fixAt } from './fixes.ts';

const MOST_PER_FOLDER = 20;

/** Manifests that lie beside a kustomization, and that nothing in the build reads. */
export function adviseOnUnlisted(
  { kustomizations, inputs, isPartial }: Stock,
  tree: FileTree,
): SourceFinding[] {
  if (isPartial) return [];
  return [...kustomizations].flatMap((settings) => {
    const { owner, document } = settings.by;
    if (!inputs.files.has(document.file) || settings.by.parent) return [];
    const { by } = child(settings, 'resources');
    const unlisted = (tree.list(owner) ?? []).filter((name) => {
      // One that is named in a comment was left out on purpose.
      if (
        !/\.ya?ml$/.test(name) ||
        inputs.files.has(joinPath(owner, name)) ||
        document.text.includes(name)
      )
        return false;
      const file = tree.read(joinPath(owner, name));
      return file && isManifest(file);
    });
    return unlisted.slice(0, MOST_PER_FOLDER).map((name) => {
      const intent = {
        op: 'insert',
        path: [...by.path, listIn(settings, 'resources').length],
        value: name,
      } as const;
      return sourceFinding(by, `${name} is not listed, so it is not applied from here.`, {
        source: 'advice',
        reason: 'KustomizeUnlisted',
        onKey: true,
        fixes: fixAt(by, `Add ${name} to resources`, intent, false),
      });
    });
  });
}
