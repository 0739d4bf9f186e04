import { practiceHints } from '../advice/practice.ts';
import { NOTHING } from '../base/collections.ts';
import { type Cause, createQuota, type Finding, type Fix } from '../base/finding.ts';
import { deepEqual, type JsonObject } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { type Path, startsWith } from '../base/path.ts';
import { type Range, shift } from '../base/text.ts';
import { type Member, memberOf } from '../references/member.ts';
import type { TargetObject } from '../render/object.ts';
import type { Remark } from '../rules/surroundings.ts';
import { identityOf } from '../schema/identity.ts';
import type { Review } from '../update/try-out.ts';
import { leftOutFindings, leftOutOfBaseline } from '../secrets/left-out.ts';
import { locate } from '../yaml/locate.ts';
import type { Verdict } from './analysis.ts';
import type { BaselineFinder } from './baselines.ts';
import { aside, type Cluster, type Server } from './server/cluster.ts';
import { workableFixes } from './findings/fixes.ts';
import { causeOf, type Problem, toProblems } from './findings/problems.ts';
import { review } from './server/review.ts';
import { isSurelySmall } from './server/size.ts';
import { type ClusterView, type Dependency, inquire } from './surroundings.ts';
import { type Guesses, guessesFor, isUndecoded, mended, unaffected } from './findings/undecoded.ts';

export interface PlacedProblem {
  problem: Problem;
  file: string;
  /** Counts from the start of its object's `home`, and so holds while a plain document only moves. */
  range: Range;
  /** Those of the problem's that can be made. */
  fixes: readonly Fix[] | undefined;
}

/** The answer for one object. */
export interface Answer {
  server: Server;
  dependencies: Dependency[];
  baseline: JsonObject | undefined;
  /** What its renderer had to say about the object. */
  given: readonly Finding[];
  verdict: Verdict;
  errors: readonly Cause[];
  warnings: readonly Cause[];
  /** With the hints that depend on this object alone. */
  problems: readonly Problem[];
  /** The problems in their places, for an object whose text is all that decides those. */
  placed: readonly PlacedProblem[] | undefined;
  stored: JsonObject | undefined;
  remarks: readonly Remark[];
  pod: JsonObject | undefined;
  podsThatFit?: number;
  /** The object as advice sees it. */
  member: Member;
  /** Set where it did not decode. `members` are what advice might have seen instead, once asked for. */
  guessed: (Guesses & { members?: Member[] }) | undefined;
}

export interface Answered {
  object: TargetObject;
  answer: Answer;
}

function place(object: TargetObject, problem: Problem): PlacedProblem {
  const { value, home } = object;
  const fixes = value ? workableFixes(problem, value) : problem.fixes;
  if (problem.range) return { problem, file: home.file, range: problem.range, fixes };
  const { file, range } = object.locate(problem.path, problem.onKey)[0] ?? home;
  return { problem, file, range: shift(range, -home.range.start), fixes };
}

const startOf = (placed: PlacedProblem | undefined) => placed?.range.start ?? 0;

/** The known problems and the new ones, in the order of the text. */
export function withPlaced(
  object: TargetObject,
  known: readonly PlacedProblem[],
  added: readonly Problem[],
): readonly PlacedProblem[] {
  if (added.length === 0) return known;
  const placed = added.map((problem) => place(object, problem));
  const all = known.length > 0 ? known.concat(placed) : placed;
  const isInOrder = all.every(
    (one, index) => index === 0 || startOf(all[index - 1]) <= startOf(one),
  );
  return isInOrder ? all : all.sort((a, b) => startOf(a) - startOf(b));
}

function reviewObject(
  { value, identity, written }: TargetObject,
  cluster: Cluster,
  baseline: JsonObject | undefined,
): Review {
  if (!value) return { findings: [] };
  const read = written?.read;
  const sourceText =
    read &&
    ((path: Path) => {
      const { start, end } = locate(read.node, path);
      return written.text.slice(start, end);
    });
  const isSmall = isSurelySmall(value, written);
  const listed = read?.listed;
  return review({ written: value, identity, listed, sourceText, baseline, isSmall }, cluster);
}

/** All that there is to say about one object by itself. */
function examine(object: TargetObject, cluster: Cluster, baseline: JsonObject | undefined) {
  const alone = reviewObject(object, cluster, baseline);
  const reviewed = cluster.withPod?.(alone, cluster) ?? alone;
  const member = memberOf(object.identity, object.value ?? {}, reviewed.stored, reviewed.pod);
  return { reviewed, member, findings: reviewed.findings, hints: practiceHints(member) };
}

function examineGuesses(
  object: TargetObject,
  { mendings }: Guesses,
  cluster: Cluster,
  baseline: JsonObject | undefined,
) {
  return mendings.map((intents) => {
    const value = mended(object.value ?? {}, intents);
    return examine({ ...object, value, identity: identityOf(value) }, aside(cluster), baseline);
  });
}

/** The same, without what only follows from a value that did not decode. */
function examineDecoded(object: TargetObject, cluster: Cluster, baseline: JsonObject | undefined) {
  const { reviewed, member, findings, hints } = examine(object, cluster, baseline);
  const guessed = guessesFor(findings, reviewed.shape);
  if (!guessed || (hints.length === 0 && findings.every(isUndecoded)))
    return { reviewed, member, findings, hints, guessed };
  const others = examineGuesses(object, guessed, cluster, baseline);
  const [theirFindings, theirHints] = [
    others.map((one) => one.findings),
    others.map((one) => one.hints),
  ];
  return {
    reviewed,
    member,
    findings: unaffected(findings, theirFindings, guessed.blanks),
    hints: unaffected(hints, theirHints, guessed.blanks),
    guessed: { ...guessed, members: others.map((one) => one.member) },
  };
}

/** What advice might have seen of an object, had it all decoded. */
export function guessedMembers({ object, answer }: Answered, view: ClusterView): readonly Member[] {
  const { guessed, dependencies, baseline } = answer;
  if (!guessed) return NOTHING;
  return (guessed.members ??= examineGuesses(
    object,
    guessed,
    inquire(view, dependencies).cluster,
    baseline,
  ).map((one) => one.member));
}

/** Nothing can be said against a value that the renderer could not have. */
function withGiven(given: readonly Finding[], found: readonly Finding[]): readonly Finding[] {
  if (given.length === 0) return found;
  const unknown = given.filter(({ source }) => source === 'unchecked');
  return given.concat(
    found.filter(({ path }) => !unknown.some((one) => startsWith(path, one.path))),
  );
}

function causesIn(findings: readonly Finding[], source: Finding['source']): readonly Cause[] {
  if (findings.length === 0) return NOTHING;
  return findings.filter((finding) => finding.source === source).map(causeOf);
}

/** Placing a finding takes a search, and nobody reads past the first thousand. */
function firstOfEachSource(findings: readonly Finding[]): readonly Finding[] {
  return findings.length <= LIMITS.findings ? findings : findings.filter(createQuota());
}

function answerAfresh(
  object: TargetObject,
  view: ClusterView,
  baseline: JsonObject | undefined,
): Answer {
  const { cluster, dependencies, remarks } = inquire(view);
  const { reviewed, member, findings, hints, guessed } = examineDecoded(object, cluster, baseline);
  const { stored, pod } = reviewed;
  const given = object.findings;
  // A List’s text is that of all its items, and would be searched again for each.
  const ownText = object.written?.read?.listed ? undefined : object.written?.text;
  const leftOut = leftOutFindings(object.value, ownText).concat(leftOutOfBaseline(baseline));
  const all = firstOfEachSource(withGiven(given, withGiven(leftOut, findings)));
  const errors = causesIn(all, 'error');
  const isChecked = stored && !all.some((finding) => finding.source === 'unchecked');
  const verdict = errors.length > 0 ? 'rejected' : isChecked ? 'accepted' : 'unchecked';
  const problems = toProblems(all).concat(hints);
  // The server sends no warnings with a refusal. The problems keep them, as they would come next.
  const warnings = errors.length > 0 ? NOTHING : causesIn(all, 'warning');
  const placed = object.written && withPlaced(object, NOTHING, problems);
  return {
    server: view.server,
    dependencies,
    baseline,
    given,
    verdict,
    errors,
    warnings,
    problems,
    placed,
    stored,
    pod,
    remarks,
    member,
    guessed,
  };
}

/** By what an object is made from. */
export type Answers = WeakMap<object, Answer>;

interface TargetView extends ClusterView {
  baselineOf: BaselineFinder;
  answers: Answers;
  latest: Answers;
  /** Says whether it has put off the review of an object whose look-ups alone have changed. */
  postpone?: (review: () => void) => boolean;
}

const isAbout = (last: Answer, object: TargetObject, view: ClusterView, baseline?: JsonObject) =>
  last.server === view.server &&
  last.baseline === baseline &&
  deepEqual(last.given, object.findings);

function holds(last: Answer, view: ClusterView): boolean {
  for (const holdsIn of last.dependencies) if (!holdsIn(view)) return false;
  return true;
}

/** The target's own answer if that still holds, or else the latest of any target, or else a new one. */
export function answerFor(object: TargetObject, view: TargetView): Answer {
  const [key, baseline] = [
    object.written ?? object.value ?? object,
    view.baselineOf(object.identity),
  ];
  let answer = view.answers.get(key);
  if (answer && isAbout(answer, object, view, baseline)) {
    if (holds(answer, view)) return answer;
    if (view.postpone?.(() => answerFor(object, { ...view, postpone: undefined }))) return answer;
  }
  // What is written in a plain file is in no other target.
  const latest = object.written ? undefined : view.latest;
  answer = latest?.get(key);
  if (!answer || !isAbout(answer, object, view, baseline) || !holds(answer, view))
    answer = answerAfresh(object, view, baseline);
  view.answers.set(key, answer);
  latest?.set(key, answer);
  return answer;
}
