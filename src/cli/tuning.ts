import { tuneEngine } from '#chunks';
import { CHART_NAME, KUSTOMIZATION_NAME } from '../core/files/classify.ts';
import type { SourceFile } from '../core/render/tree.ts';

/** Only Node 20 has this flag, and no quicker compiler than the optimizing one. */
const budget = (bytes: number) =>
  process.version.startsWith('v20.') ? ` --interrupt-budget=${bytes}` : '';

/**
 * Rendering runs much code for a second or two. Optimizing all that is warm then
 * costs a third of the CPU time and gains none back. Plain files spend theirs in a few loops, where it pays.
 */
export function tuneEngineFor(files: readonly SourceFile[]): void {
  if (files.some(({ name }) => CHART_NAME.test(name) || KUSTOMIZATION_NAME.test(name)))
    tuneEngine({
      tuned: `--no-lazy-feedback-allocation${budget(400_000)}`,
      usual: `--lazy-feedback-allocation${budget(67_584)}`,
    });
}
