import type { TargetObject } from '../render/object.ts';
import type { Target } from '../render/renderer.ts';
import type { SourceFile } from '../render/tree.ts';
import { treeOf } from '../render/memory-tree.ts';
import { flowsIntoSecrets } from '../secrets/flows.ts';
import type { SecretContext } from '../secrets/omissions.ts';

/** What the targets of some files tell of their Secrets, from the objects that they have made. */
export async function secretContextOf(
  files: readonly SourceFile[],
  targets: readonly Pick<Target, 'values'>[],
  objects: readonly Pick<TargetObject, 'value' | 'locate'>[],
): Promise<SecretContext> {
  const hasArchives = files.some(({ name }) => name.endsWith('.tgz'));
  return {
    flows: flowsIntoSecrets(objects, treeOf(files)),
    valuesFiles: targets.flatMap(({ values = [] }) => values),
    packed: hasArchives ? (await import('./archives.ts')).packedTemplates(files) : [],
  };
}
