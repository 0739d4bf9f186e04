import { tuneEngine } from '#chunks';
import { startsTarget } from '../core/files/classify.ts';
import type { SourceFile } from '../core/render/tree.ts';

/**
 * Rendering runs much code for a second or two. Node 20 has only one optimizing compiler, and
 * putting all that is warm through it costs a third of the CPU time, so it is told to wait longer.
 * Plain files spend their time in a few loops, where it pays at once.
 */
export function tuneEngineFor(files: readonly SourceFile[]): void {
  const renders = files.some(({ name }) => startsTarget(name));
  if (renders && process.version.startsWith('v20.'))
    tuneEngine({ tuned: '--interrupt-budget=270000', usual: '--interrupt-budget=67584' });
}
