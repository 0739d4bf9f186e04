// One side of a change, rendered and reviewed.
import { groupBy } from '../base/collections.ts';
import type { Diagnostic } from '../base/finding.ts';
import { isObject, type JsonObject, stringAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import { positionFinder } from '../base/position.ts';
import type { AnalyzedDocument, AnalyzedTarget, AnalyzeOptions } from '../pipeline/analysis.ts';
import type { Inspection } from '../pipeline/findings/diagnostics.ts';
import { treeOf } from '../render/memory-tree.ts';
import { PLAIN, type TargetObject } from '../render/object.ts';
import type { FileRange, SourceFile } from '../render/tree.ts';
import { type Identity, objectKey } from '../schema/identity.ts';
import { groupOf } from '../schema/table.ts';
import type { Place, SideName } from './impact.ts';
import { hasRandomName } from './stand-ins.ts';

export interface Revision {
  files: readonly SourceFile[];
  options?: AnalyzeOptions;
  /** The targets that are only parts of others here, and rendered for the other side's sake. */
  parts?: readonly string[];
}

export interface Side extends Revision {
  name: SideName;
  targets: SideTarget[];
}

export interface SideTarget extends AnalyzedTarget {
  side: Side;
  entries: Entry[];
  /** Why it is not whole. */
  gaps: Diagnostic[];
}

/** An object that could be read. */
export interface Entry {
  owner: SideTarget;
  /** The same for two manifests of one object in a cluster. */
  key: string;
  identity: Identity;
  /** With the namespace that it is applied to. */
  written: JsonObject;
  object: TargetObject;
  document: AnalyzedDocument;
  diagnostics: readonly Diagnostic[];
}

const kindKey = ({ apiVersion, kind }: Identity) => `${groupOf(apiVersion)}/${kind}`;

/** Whether each kind has namespaces. One side may know a definition that the other lacks. */
export function scopesIn(inspections: readonly Inspection[]): Map<string, boolean> {
  const scopes = new Map<string, boolean>();
  for (const document of inspections.flatMap(({ documents }) => documents)) {
    if (document.stored)
      scopes.set(kindKey(document), !!stringAt(document.stored, ['metadata', 'namespace']));
  }
  return scopes;
}

function entryOf(
  owner: SideTarget,
  { object, document, diagnostics }: Pick<Entry, 'object' | 'document' | 'diagnostics'>,
  isNamespaced: boolean | undefined,
): Entry | undefined {
  const { value } = object;
  const { apiVersion, kind } = document;
  const name = document.name || stringAt(value, ['metadata', 'generateName']);
  if (!value || !isObject(value.metadata) || !apiVersion || !kind || !name) return undefined;
  const namespace =
    isNamespaced === false ? '' : document.namespace || (owner.target.namespace ?? '');
  const identity = { apiVersion, kind, name, namespace };
  const written =
    namespace === document.namespace
      ? value
      : { ...value, metadata: { ...value.metadata, namespace: namespace || undefined } };
  const key = objectKey(hasRandomName(object) ? { ...identity, name: document.file } : identity);
  return { owner, key, identity, written, object, document, diagnostics };
}

const isGap = ({ source }: Diagnostic) => source === 'error' || source === 'unchecked';

export function sideOf(
  name: SideName,
  revision: Revision,
  { documents, diagnostics, objects, targets }: Inspection,
  scopes: ReadonlyMap<string, boolean>,
): Side {
  const side: Side = { ...revision, name, targets: [] };
  const byDocument = groupBy(diagnostics, ({ document }) => document);
  const ofTargets = groupBy(byDocument.get(-1)?.filter(isGap) ?? [], ({ target }) => target);
  const byTarget = groupBy(documents.entries(), ([, { target }]) => target);
  const plainFiles = new Set(byTarget.get(PLAIN.id)?.map(([, { file }]) => file));
  const plain: AnalyzedTarget = { target: PLAIN, build: 'whole', reads: plainFiles };
  for (const analyzed of [plain, ...targets]) {
    const { id } = analyzed.target;
    const owner: SideTarget = { ...analyzed, side, entries: [], gaps: ofTargets.get(id) ?? [] };
    for (const [index, document] of byTarget.get(id) ?? []) {
      const [object, own = []] = [objects[index], byDocument.get(index)];
      const isNamespaced = scopes.get(kindKey(document));
      const entry = object && entryOf(owner, { object, document, diagnostics: own }, isNamespaced);
      if (entry) owner.entries.push(entry);
      else owner.gaps.push(...own.filter(isGap).slice(0, 1));
    }
    if (owner.build === 'whole' && owner.gaps.length > 0) owner.build = 'partial';
    side.targets.push(owner);
  }
  return side;
}

export const keysIn = memoByObject(
  ({ entries }: SideTarget) => new Set(entries.map(({ key }) => key)),
);

export const targetIn = (side: Side, id: string) =>
  side.targets.find(({ target }) => target.id === id);

const finderOf = memoByObject(({ text }: SourceFile) => positionFinder(text));

export function placeIn({ name, files }: Side, { file, range }: FileRange): Place {
  const source = treeOf(files).read(file);
  return { side: name, file, line: source ? finderOf(source)(range.start).line : 1 };
}

/** What last wrote a path, or else what declares the object. */
export function placeOf({ owner, object }: Entry, path: Path = []): Place {
  return placeIn(owner.side, (path.length > 0 && object.locate(path)[0]) || object.home);
}
