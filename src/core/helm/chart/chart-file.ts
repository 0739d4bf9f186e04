import { orThrown } from '../../base/errors.ts';
import type { Source } from '../../base/finding.ts';
import type { Range } from '../../base/text.ts';
import { bytesOf, isBinary } from '../../render/file-bytes.ts';
import type { SourceFinding } from '../../render/renderer.ts';
import { findingIn, startOf } from '../../render/source-findings.ts';
import type { FileRange, SourceFile } from '../../render/tree.ts';
import type { YamlNode } from '../../yaml/node.ts';
import { Unreadable } from '../../yaml/parse/reader.ts';
import { textOf } from '../go/bytes.ts';
import { readYaml } from '../go/read-yaml.ts';

export interface ChartFile extends SourceFile {
  /** The `.tgz` in the workspace that it was unpacked from. */
  archive?: string;
}

/** What is inside an archive cannot be opened, so the archive stands for it. */
export function rangeIn({ name, archive }: ChartFile, range?: Range): FileRange {
  return archive || !range
    ? startOf(archive ?? name)
    : { file: name, range: { start: range.start, end: range.end } };
}

/** As Helm loads it. */
export function contentOf(file: ChartFile): string {
  return (isBinary(file) ? textOf(bytesOf(file)) : file.text).replace(/^\ufeff/, '');
}

/** Stops a release from being rendered at all. */
export class ChartFault extends Error {
  readonly finding: SourceFinding;

  constructor(at: FileRange, message: string, reason = 'InvalidChart', source: Source = 'error') {
    super(message);
    this.finding = findingIn(at, source, reason, message);
  }
}

/** The first document of a text. `place` turns a range of that text into one of a file. */
export function readChartYaml(text: string, place: (range: Range) => FileRange): YamlNode {
  const root = orThrown(Unreadable, () => readYaml(text));
  if (root instanceof Unreadable)
    throw new ChartFault(place(root.range), root.message, root.reason);
  return root;
}
