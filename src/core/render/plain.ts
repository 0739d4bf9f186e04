import type { Path } from '../base/path.ts';
import { checkObjectCount } from '../base/limits.ts';
import { type Range, shift } from '../base/text.ts';
import { locate } from '../yaml/locate.ts';
import { isOnlyMarkers } from '../yaml/split.ts';
import { DocumentCache, documentsOf, type WrittenObject } from './documents.ts';
import { type Build, objectId, PLAIN, type TargetObject } from './object.ts';
import type { Writer } from './renderer.ts';
import type { SourceFile } from './tree.ts';

class PlainObject implements TargetObject {
  readonly id;
  readonly item;
  readonly identity;
  readonly value;
  readonly home;
  readonly findings;
  readonly written;

  constructor(written: WrittenObject, file: string, range: Range, document: number, item: number) {
    this.id = objectId(PLAIN.id, { file, document, item });
    this.item = item;
    this.identity = written.identity;
    this.value = written.read?.value;
    this.home = { file, range };
    this.findings = written.findings;
    this.written = written;
  }

  locate(path: Path, onKey?: boolean): Writer[] {
    const { read } = this.written;
    const range = read ? locate(read.node, path, onKey) : { start: 0, end: 0 };
    return [{ file: this.home.file, range: shift(range, this.home.range.start), role: 'manifest' }];
  }
}

/** The objects of one document of a plain file. */
export function plainObjects(cache: DocumentCache, file: SourceFile, document: number) {
  const range = documentsOf(file)[document];
  if (!range) return [];
  const objects = cache.objectsIn(file, document);
  const [first] = objects;
  if (range.start === 0 && first && !first.read && isOnlyMarkers(first.text)) return [];
  return objects.map(
    (written, item): TargetObject => new PlainObject(written, file.name, range, document, item),
  );
}

/** What a file such as a kustomization says, to be edited as a plain object is. */
export function wholeFile(cache: DocumentCache, file: SourceFile): TargetObject | undefined {
  for (const document of documentsOf(file).keys()) {
    const [object] = plainObjects(cache, file, document);
    if (object) return object;
  }
  return undefined;
}

/** Plain files are their own rendering. */
export function renderPlain(cache: DocumentCache, files: readonly SourceFile[]): Build {
  const objects: TargetObject[] = [];
  const reads = new Set<string>();
  for (const file of files) {
    const own = reads.has(file.name) ? new DocumentCache() : cache;
    reads.add(file.name);
    for (const document of documentsOf(file).keys()) {
      for (const object of plainObjects(own, file, document)) objects.push(object);
      checkObjectCount(objects.length);
    }
  }
  return { target: PLAIN, objects, findings: [], reads };
}
