import { adviseAcross } from '../advice/advise.ts';
import { groupBy, NOTHING } from '../base/collections.ts';
import type { Finding } from '../base/finding.ts';
import { formatPath, type Path } from '../base/path.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import type { Member } from '../references/member.ts';
import { ReferenceIndex } from '../references/reference-index.ts';
import { folderOf } from '../render/paths.ts';
import { type Answered, guessedMembers } from './answer.ts';
import type { ClusterView } from './surroundings.ts';
import { unaffected } from './findings/undecoded.ts';

/** The fields by which one object finds another, and those that hold them. */
const SEEN_BY_OTHERS =
  /(^|\.)(metadata|spec|template|jobTemplate|(c|initC)ontainers(\[\d+\])?)$|(^|\.)(labels|ports|data|stringData|binaryData|scaleTargetRef)\b|^metadata\.name/;

const isSeenByOthers = (path: Path) => SEEN_BY_OTHERS.test(formatPath(path));

/** Adds to an object's advice what only its target's past tells. */
export type Revise = (member: Member, found: Finding[]) => Finding[];

/** Gives an object's advice in the light of the others, without what hangs on a value that did not decode. */
export function createAdviser(
  objects: readonly Answered[],
  index: ReferenceIndex,
  view: ClusterView,
  revise?: Revise,
) {
  const advisers = view.server.plugins.filter((plugin) => 'advise' in plugin);
  function adviceOn(member: Member, among: ReferenceIndex) {
    const found = adviseAcross(member, among);
    for (const plugin of advisers) found.push(...(plugin.advise?.(among).get(member) ?? NOTHING));
    return found;
  }
  const undecoded = objects.filter(({ answer }) => answer.guessed);

  const homeOf = ({ answer }: Answered) => answer.member.namespace || DEFAULT_NAMESPACE;
  const obscured = new Set(
    undecoded.filter(({ answer }) => answer.guessed?.blanks.some(isSeenByOthers)).map(homeOf),
  );
  const ends = undecoded.some(({ answer }) => answer.guessed?.mendings[1]) ? [0, -1] : [0];
  const memberAt = (end: number, one: Answered) =>
    guessedMembers(one, view).at(end) ?? one.answer.member;
  let asGuessed: { end: number; guess: ReferenceIndex }[] | undefined;
  function withoutGuesses(one: Answered, found: Finding[]) {
    if (found.length === 0 || undecoded.length === 0) return found;
    asGuessed ??= ends.map((end) => ({
      end,
      guess: new ReferenceIndex(objects.map((other) => memberAt(end, other))),
    }));
    const ofGuesses = asGuessed.map(({ end, guess }) => adviceOn(memberAt(end, one), guess));
    return unaffected(found, ofGuesses, one.answer.guessed?.blanks ?? []);
  }
  let folders: Map<string, Answered[]> | undefined;
  const placeOf = ({ object, answer }: Answered) =>
    `${answer.member.key} ${folderOf(object.home.file)}`;
  /** Folders are often alternatives, and not applied together. */
  function quietBetweenFolders(one: Answered, finding: Finding): Finding {
    if (finding.reason !== 'DuplicateObject') return finding;
    folders ??= groupBy(objects, placeOf);
    const isFirstHere = one.object.written && folders.get(placeOf(one))?.[0] === one;
    return isFirstHere ? { ...finding, hint: true } : finding;
  }
  return (one: Answered): Finding[] => {
    const { member } = one.answer;
    const found = obscured.has(homeOf(one)) ? [] : withoutGuesses(one, adviceOn(member, index));
    const revised = (revise?.(member, found) ?? found).map((each) =>
      quietBetweenFolders(one, each),
    );
    return view.server.live?.revise(member, revised, index) ?? revised;
  };
}
