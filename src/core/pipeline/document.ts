import { type Member, memberOf } from '../advice/member.ts';
import { practiceHints } from '../advice/practice.ts';
import { countWhile, groupBy, NOTHING } from '../base/collections.ts';
import { type Cause, createQuota, type Finding, type Fix } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import { checkObjectCount, LIMITS } from '../base/limits.ts';
import type { Path } from '../base/path.ts';
import type { Range } from '../base/text.ts';
import { locate } from '../yaml/locate.ts';
import type { Client } from '../yaml/parse/piece.ts';
import { readDocument, type ReadObject } from '../yaml/read.ts';
import type { Verdict } from './analysis.ts';
import { type Cluster, treatAlike } from './cluster.ts';
import { workableFixes } from './fixes.ts';
import { type Identity, identityOf } from '../schema/identity.ts';
import { causeOf, type Problem, toProblems } from './problems.ts';
import { type FullReview, review } from './review.ts';
import type { Inquiry } from './surroundings.ts';
import { isSurelySmall } from './size.ts';
import { withPod } from './workload-pod.ts';

export interface PlacedProblem {
  problem: Problem;
  /** Counts from the start of its YAML document. */
  range: Range;
  /** Those of the problem's that can be made in this text. */
  fixes: readonly Fix[] | undefined;
}

/** The answer for one object. */
export interface Answer {
  cluster: Cluster;
  baseline: JsonObject | undefined;
  verdict: Verdict;
  errors: readonly Cause[];
  warnings: readonly Cause[];
  /** With the hints that depend on this object alone. */
  problems: readonly PlacedProblem[];
  stored: JsonObject | undefined;
  inquiry: Inquiry | undefined;
  pod: JsonObject | undefined;
  /** The object as advice sees it. */
  member: Member;
}

/** One object of a YAML document, or what stands for it where the document cannot be read. */
export interface Entry {
  /** The text of the whole document. */
  text: string;
  identity: Identity;
  object: ReadObject | undefined;
  /** It is far from every limit on size. */
  isSmall: boolean;
  /** What the reader had to say about it. */
  readerFindings: readonly Finding[];
  /** The last answer, kept for as long as its cluster and baseline are the current ones. */
  answer: Answer | undefined;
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

function toEntry(
  text: string,
  object: ReadObject | undefined,
  isSmall: boolean,
  readerFindings: readonly Finding[] = NOTHING,
): Entry {
  const identity = object ? identityOf(object.value) : guessIdentity(text);
  return { text, identity, object, isSmall, readerFindings, answer: undefined };
}

export function readEntries(text: string, client?: Client): Entry[] {
  const { objects, roots, findings } = readDocument(text, client);
  if (objects.length === 0 && findings.length > 0)
    return [toEntry(text, undefined, true, findings)];
  checkObjectCount(objects.length);
  const isSmall = isSurelySmall(
    text,
    roots.some(({ tape }) => tape.hasAliases),
  );
  if (findings.length === 0) return objects.map((object) => toEntry(text, object, isSmall));
  const byHolder = groupBy(findings, ({ range }) =>
    Math.max(countWhile(objects, ({ node }) => node.start <= (range?.start ?? 0)) - 1, 0),
  );
  return objects.map((object, item) => toEntry(text, object, isSmall, byHolder.get(item)));
}

function rangeIn({ object }: Entry, path: Path, onKey?: boolean): Range {
  return object ? locate(object.node, path, onKey) : { start: 0, end: 0 };
}

function place(entry: Entry, problem: Problem): PlacedProblem {
  const { object } = entry;
  const range = problem.range ?? rangeIn(entry, problem.path, problem.onKey);
  return { problem, range, fixes: object ? workableFixes(problem, object.value) : problem.fixes };
}

const startOf = (placed: PlacedProblem | undefined) => placed?.range.start ?? 0;

/** The known problems and the new ones, in the order of the text. */
export function withPlaced(
  entry: Entry,
  known: readonly PlacedProblem[],
  added: readonly Problem[],
): readonly PlacedProblem[] {
  if (added.length === 0) return known;
  const placed = added.map((problem) => place(entry, problem));
  const all = known.length > 0 ? known.concat(placed) : placed;
  const isInOrder = all.every(
    (one, index) => index === 0 || startOf(all[index - 1]) <= startOf(one),
  );
  return isInOrder ? all : all.sort((a, b) => startOf(a) - startOf(b));
}

function reviewEntry(entry: Entry, cluster: Cluster, baseline: JsonObject | undefined): FullReview {
  const { object, text, identity, isSmall } = entry;
  if (!object) return NO_REVIEW;
  const sourceText = (path: Path) => {
    const { start, end } = rangeIn(entry, path);
    return text.slice(start, end);
  };
  const { value: written, listed } = object;
  return review({ written, identity, listed, sourceText, baseline, isSmall }, cluster);
}

function causesIn(findings: readonly Finding[], source: Finding['source']): readonly Cause[] {
  if (findings.length === 0) return NOTHING;
  return findings.filter((finding) => finding.source === source).map(causeOf);
}

/** Placing a finding takes a search, and nobody reads past the first thousand. */
function firstOfEachSource(findings: readonly Finding[]): readonly Finding[] {
  return findings.length <= LIMITS.findings ? findings : findings.filter(createQuota());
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
    treatAlike(last.cluster, cluster, entry.identity, last.stored) &&
    (last.inquiry?.holdsIn(cluster) ?? true)
  ) {
    last.cluster = cluster;
    return last;
  }
  const { findings, stored, pod, inquiry } = withPod(
    reviewEntry(entry, cluster, baseline),
    cluster,
  );
  const { readerFindings } = entry;
  const all = firstOfEachSource(
    readerFindings.length > 0 ? readerFindings.concat(findings) : findings,
  );
  const errors = causesIn(all, 'error');
  const isChecked = stored && !all.some((finding) => finding.source === 'unchecked');
  const verdict = errors.length > 0 ? 'rejected' : isChecked ? 'accepted' : 'unchecked';
  const member = memberOf(entry.identity, entry.object?.value ?? {}, stored, pod);
  const problems = withPlaced(
    entry,
    withPlaced(entry, NOTHING, toProblems(all)),
    practiceHints(member),
  );
  // The server sends no warnings with a refusal. The problems keep them, as they would come next.
  const warnings = errors.length > 0 ? NOTHING : causesIn(all, 'warning');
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
    member,
  });
}
