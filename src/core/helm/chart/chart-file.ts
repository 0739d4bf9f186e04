import type { Source } from '../../base/finding.ts';
import type { Range } from '../../base/text.ts';
import { bytesOf, isBinary } from '../../render/file-bytes.ts';
import type { SourceFinding } from '../../render/renderer.ts';
import type { FileRange, SourceFile } from '../../render/tree.ts';
import { textOf } from '../go/bytes.ts';

export interface ChartFile extends SourceFile {
  /** The `.tgz` in the workspace that it was unpacked from. */
  archive?: string;
}

export const START: Range = { start: 0, end: 0 };

/** What is inside an archive cannot be opened, so the archive stands for it. */
export function rangeIn({ name, archive }: ChartFile, { start, end }: Range = START): FileRange {
  return archive ? { file: archive, range: START } : { file: name, range: { start, end } };
}

/** As Helm loads it. */
export function contentOf(file: ChartFile): string {
  return (isBinary(file) ? textOf(bytesOf(file)) : file.text).replace(/^\ufeff/, '');
}

export function findingIn(
  at: FileRange,
  source: Source,
  reason: string,
  message: string,
): SourceFinding {
  return { ...at, source, reason, message, field: '', path: [] };
}

/** Stops a release from being rendered at all. */
export class ChartFault extends Error {
  readonly finding: SourceFinding;

  constructor(at: FileRange, message: string, reason = 'InvalidChart', source: Source = 'error') {
    super(message);
    this.finding = findingIn(at, source, reason, message);
  }
}
