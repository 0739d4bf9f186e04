import { countWhile } from '../base/collections.ts';
import type { Cause, Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import { checkObjectCount, LIMITS } from '../base/limits.ts';
import type { Path } from '../base/path.ts';
import type { Range } from '../base/text.ts';
import { locate } from '../yaml/locate.ts';
import type { YamlNode } from '../yaml/node.ts';
import type { Client } from '../yaml/parse/piece.ts';
import { readDocument, type ReadObject } from '../yaml/read.ts';
import type { Verdict } from './analysis.ts';
import { type Cluster, treatAlike } from './cluster.ts';
import { workableFixes } from './fixes.ts';
import { type Identity, identityOf } from './identity.ts';
import { causeOf, type Problem, toProblems } from './problems.ts';
import { type FullReview, review } from './review.ts';
import type { Inquiry } from './surroundings.ts';
import { isSurelySmall } from './size.ts';
import { withPod } from './workload-pod.ts';

/** Its range counts from the start of its YAML document. */
export type PlacedProblem = Problem & { range: Range };

/** The answer for one object. */
export interface Answer {
  cluster: Cluster;
  baseline: JsonObject | undefined;
  verdict: Verdict;
  errors: readonly Cause[];
  warnings: readonly Cause[];
  problems: readonly PlacedProblem[];
  stored: JsonObject | undefined;
  inquiry: Inquiry | undefined;
  pod: JsonObject | undefined;
}

interface EntryObject extends Omit<ReadObject, 'node'> {
  node(): YamlNode | undefined;
}

/** One object of a YAML document, or what stands for it where the document cannot be read. */
export interface Entry {
  /** The text of the whole document. */
  text: string;
  identity: Identity;
  object: EntryObject | undefined;
  /** What the reader had to say about it. */
  readerFindings: readonly Finding[];
  /** The last answer, kept for as long as its cluster and baseline are the current ones. */
  answer?: Answer;
}

const NO_REVIEW: FullReview = { findings: [] };

/** The kind and name at the top of an unreadable document, so that it keeps its place in lists. */
function guessIdentity(text: string): Identity {
  const find = (line: RegExp) => line.exec(text)?.[1] ?? '';
  return {
    apiVersion: find(/^apiVersion: +["']?([\w./-]+)/m),
    kind: find(/^kind: +["']?(\w+)/m),
    name: find(/^[ \t]{1,4}name: +["']?([\w.:-]+)/m),
    namespace: '',
  };
}

/** Above this length, reading a document again costs more than keeping its tree. */
const LONG_DOCUMENT = 8192;

/** Most documents have nothing to mark, so their trees are let go, and read again if that changes. */
function treesOf(text: string, client: Client | undefined, kept: ReadObject[] | undefined) {
  return (item: number) => (kept ??= readDocument(text, client).objects)[item]?.node;
}

function toEntry(text: string, { value, listed }: ReadObject, node: EntryObject['node']) {
  const readerFindings: Finding[] = [];
  return {
    text,
    identity: identityOf(value),
    object: { value, listed, node },
    readerFindings,
    answer: undefined,
  };
}

export function readEntries(text: string, client?: Client): Entry[] {
  const { objects, findings } = readDocument(text, client);
  if (objects.length === 0 && findings.length > 0) {
    return [{ text, identity: guessIdentity(text), object: undefined, readerFindings: findings }];
  }
  checkObjectCount(objects.length);
  const treeOf = treesOf(text, client, text.length > LONG_DOCUMENT ? objects : undefined);
  const entries = objects.map((object, item) =>
    toEntry(text, object, treeOf.bind(undefined, item)),
  );
  for (const finding of findings) {
    const start = finding.range?.start ?? 0;
    const holders = countWhile(objects, ({ node }) => node.start <= start);
    entries[Math.max(holders - 1, 0)]?.readerFindings.push(finding);
  }
  return entries;
}

function rangeIn({ object }: Entry, path: Path, onKey?: boolean): Range {
  const node = object?.node();
  return node ? locate(node, path, onKey) : { start: 0, end: 0 };
}

/** The known problems and the new ones, in the order of the text. */
export function withPlaced(
  entry: Entry,
  known: readonly PlacedProblem[],
  added: readonly Problem[],
): readonly PlacedProblem[] {
  if (added.length === 0) return known;
  const place = (problem: Problem) => {
    const { range, path, onKey, fixes } = problem;
    const placed = { ...problem, range: range ?? rangeIn(entry, path, onKey) };
    if (fixes && entry.object) placed.fixes = workableFixes(problem, entry.object.value);
    return placed;
  };
  return known.concat(added.map(place)).sort((a, b) => a.range.start - b.range.start);
}

function reviewEntry(entry: Entry, cluster: Cluster, baseline: JsonObject | undefined): FullReview {
  const { object, text } = entry;
  if (!object) return NO_REVIEW;
  const sourceText = (path: Path) => {
    const { start, end } = rangeIn(entry, path);
    return text.slice(start, end);
  };
  const { value: written, listed } = object;
  return review({ written, listed, sourceText, baseline, isSmall: isSurelySmall(text) }, cluster);
}

/** Placing a finding takes a search, and nobody reads past the first thousand. */
function firstOfEachSource(findings: Finding[]): Finding[] {
  if (findings.length <= LIMITS.findings) return findings;
  const seen = { error: 0, warning: 0, advice: 0, unchecked: 0 };
  return findings.filter(({ source }) => ++seen[source] <= LIMITS.findings);
}

export function answerFor(
  entry: Entry,
  cluster: Cluster,
  baseline: JsonObject | undefined,
): Answer {
  const last = entry.answer;
  if (
    last &&
    last.baseline === baseline &&
    treatAlike(last.cluster, cluster, entry.identity) &&
    (last.inquiry?.holdsIn(cluster) ?? true)
  ) {
    last.cluster = cluster;
    return last;
  }
  const { findings, stored, pod, inquiry } = withPod(
    reviewEntry(entry, cluster, baseline),
    cluster,
  );
  const all = firstOfEachSource(entry.readerFindings.concat(findings));
  const causes = (source: Finding['source']) =>
    all.filter((finding) => finding.source === source).map(causeOf);

  const errors = causes('error');
  const isChecked = stored && !all.some((finding) => finding.source === 'unchecked');
  const verdict = errors.length > 0 ? 'rejected' : isChecked ? 'accepted' : 'unchecked';
  const problems = withPlaced(entry, [], toProblems(all));
  // The server sends no warnings with a refusal. The problems keep them, as they would come next.
  const warnings = errors.length > 0 ? [] : causes('warning');
  return (entry.answer = {
    cluster,
    baseline,
    verdict,
    errors,
    warnings,
    problems,
    stored,
    pod,
    inquiry,
  });
}
