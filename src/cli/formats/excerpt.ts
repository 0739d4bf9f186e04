import { countWhile } from '../../core/base/collections.ts';
import { applySplices, type Range } from '../../core/base/text.ts';
import { isBinary } from '../../core/render/file-bytes.ts';
import { treeOf } from '../../core/render/memory-tree.ts';
import type { FileRange, SourceFile } from '../../core/render/tree.ts';
import { createOmissionFinder, type SecretContext } from '../../core/secrets/omissions.ts';
import { MASK } from '../../core/secrets/scrub.ts';
import { printable } from '../printable.ts';

/** A line in three parts, of which the finding is about the second. */
export type Excerpt = [before: string, marked: string, after: string];

/** The line of a finding, cut to a width, without all that a link would leave out. */
export function createExcerpter(files: readonly SourceFile[], secrets: SecretContext = {}) {
  const omissionsOf = createOmissionFinder(files, secrets);

  function masked(file: SourceFile, { start, end }: Range): string {
    const all = omissionsOf(file);
    const touching = all.slice(
      countWhile(all, (one) => one.end <= start),
      countWhile(all, (one) => one.start < end),
    );
    const splices = touching.map((one) => ({
      start: Math.max(one.start, start) - start,
      end: Math.min(one.end, end) - start,
      text: MASK,
    }));
    const text = start < end ? applySplices(file.text.slice(start, end), splices) : '';
    return printable(text.replaceAll('\t', '→').replace('\uFEFF', ''));
  }

  return ({ file: name, range }: FileRange, width: number): Excerpt | undefined => {
    const file = treeOf(files).read(name);
    if (!file || isBinary(file)) return undefined;
    const { start } = range;
    const ahead =
      file.text
        .slice(Math.max(0, start - width), start)
        .split('\n')
        .at(-1) ?? '';
    const [rest = ''] = file.text.slice(start, start + width).split(/\r?\n/, 1);
    const lead = ahead.length + rest.length > width ? ahead.slice(-(width >> 1)) : ahead;
    const stop = start + Math.min(rest.length, width - lead.length);
    const end = Math.min(range.end, stop);
    if (!(lead + rest).trim()) return undefined;
    return [
      (lead === ahead ? '' : MASK) + masked(file, { start: start - lead.length, end: start }),
      masked(file, { start, end }),
      masked(file, { start: end, end: stop }) + (stop < start + rest.length ? MASK : ''),
    ];
  };
}
