import { groupBy } from '../base/collections.ts';
import type { Diagnostic, Finding } from '../base/finding.ts';
import type { Json, JsonObject } from '../base/json.ts';
import { formatPath, type Path } from '../base/path.ts';
import { changesAsWritten } from '../update/changes.ts';
import type { Analysis, AnalyzedDocument, Verdict } from './analysis.ts';

export type ShownFinding = Pick<Finding, 'source' | 'message' | 'path'>;

/** Either side is absent where nothing is stored at the path. */
export interface ValueChange {
  path: Path;
  before: Json | undefined;
  after: Json | undefined;
}

/** How two clusters differ on one object. */
export interface ObjectDifference extends Pick<AnalyzedDocument, 'kind' | 'name' | 'file'> {
  /** Its index in the analyses' `documents`. */
  document: number;
  before: Verdict;
  after: Verdict;
  appeared: ShownFinding[];
  gone: ShownFinding[];
  /** Empty unless both would store it. */
  values: ValueChange[];
}

const valueChanges = (old: JsonObject, next: JsonObject): ValueChange[] =>
  changesAsWritten(old, next).map(({ intent: { path }, before, after }) => ({
    path,
    before,
    after,
  }));

/** A message may name the version, so it is no part of what makes two findings the same. */
const keyOf = ({ source, reason, path, range }: Diagnostic) =>
  `${source} ${reason} ${range.start} ${formatPath(path)}`;

function onlyIn(
  these: readonly Diagnostic[] = [],
  those: readonly Diagnostic[] = [],
): ShownFinding[] {
  const known = new Set(those.map(keyOf));
  return these
    .filter((diagnostic) => !known.has(keyOf(diagnostic)))
    .map(({ source, message, path }) => ({ source, message, path }));
}

function findingsByObject({ diagnostics }: Analysis): Map<number, Diagnostic[]> {
  const shown = diagnostics.filter(({ hint }) => !hint);
  return groupBy(shown, ({ document }) => document);
}

const storedIn = ({ verdict, stored }: AnalyzedDocument) => verdict !== 'rejected' && stored;
const changesVerdict = ({ before, after }: ObjectDifference) => Number(before !== after);

/** For two analyses of the same files: the objects that differ, those whose verdict does first. */
export function compareAnalyses(first: Analysis, second: Analysis): ObjectDifference[] {
  const [foundFirst, foundSecond] = [findingsByObject(first), findingsByObject(second)];
  const differences = second.documents.flatMap((object, document) => {
    const earlier = first.documents[document] ?? object;
    const [before, after] = [earlier.verdict, object.verdict];
    const appeared = onlyIn(foundSecond.get(document), foundFirst.get(document));
    const gone = onlyIn(foundFirst.get(document), foundSecond.get(document));
    const [old, next] = [storedIn(earlier), storedIn(object)];
    const values = old && next ? valueChanges(old, next) : [];
    if (before === after && appeared.length + gone.length + values.length === 0) return [];
    const { kind, name, file } = object;
    return [{ document, kind, name, file, before, after, appeared, gone, values }];
  });
  return differences.sort((a, b) => changesVerdict(b) - changesVerdict(a));
}
