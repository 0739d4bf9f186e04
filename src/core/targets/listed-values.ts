import { itemsAt, stringOf, valueAt } from '../base/json.ts';
import { documentsIn } from '../files/recognise.ts';
import { folderOf, joinPath } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';

/** The values files that a settings file names, before it is known whether they exist. */
export function valuesFilesIn({ name, text }: SourceFile): string[] {
  return [...documentsIn(text)]
    .flatMap((settings) => itemsAt(settings, ['targets']))
    .flatMap((target) => itemsAt(target, ['values']))
    .map((written) => joinPath(folderOf(name), stringOf(written)));
}

/** The snapshot of a cluster that it names. */
export function snapshotFileIn({ name, text }: SourceFile): string {
  const [settings] = documentsIn(text);
  return joinPath(folderOf(name), stringOf(valueAt(settings, ['cluster', 'snapshot'])));
}
