import type { SourceFile } from '../core/render/tree.ts';
import type { RenderResult } from '../core/targets/render-folder.ts';
import { secretContextOf } from '../core/targets/secret-context.ts';
import { createLogFilter } from '../core/pipeline/findings/log-filter.ts';
import { printable } from './printable.ts';
import { positionFinder } from '../core/base/position.ts';

/** A line for each fault, without what a link would leave out of the files that were read. */
export async function describeFaults(
  { faults, objects }: RenderResult,
  files: readonly SourceFile[],
  values: readonly string[] | undefined,
): Promise<string[]> {
  const loggable = createLogFilter(files, await secretContextOf(files, [{ values }], objects));
  return faults.map((fault) => {
    const { file, range, source } = fault;
    const text = files.find(({ name }) => name === file)?.text ?? '';
    const { line, column } = positionFinder(text)(range.start);
    return printable(`${file}:${line}:${column}: ${source}: ${loggable.finding(fault).message}`);
  });
}
