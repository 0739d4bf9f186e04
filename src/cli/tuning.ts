import { CHART_NAME, KUSTOMIZATION_NAME } from '../core/files/classify.ts';
import type { SourceFile } from '../core/render/tree.ts';

/**
 * Rendering runs much code for a second or two, and V8's inlining then costs a quarter of all the
 * CPU time and gains none back. Plain files spend theirs in a few loops, where it pays.
 */
export async function tuneEngineFor(files: readonly SourceFile[]): Promise<void> {
  if (files.some(({ name }) => CHART_NAME.test(name) || KUSTOMIZATION_NAME.test(name)))
    (await import('node:v8')).setFlagsFromString('--no-turbo-inlining');
}
