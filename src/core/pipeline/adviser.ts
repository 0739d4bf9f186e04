import { adviseAcross } from '../advice/advise.ts';
import type { Finding } from '../base/finding.ts';
import { formatPath, type Path } from '../base/path.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import type { Member } from '../references/member.ts';
import { ReferenceIndex } from '../references/reference-index.ts';
import type { Answer } from './answer.ts';
import { unaffected } from './undecoded.ts';

/** The fields by which one object finds another, and those that hold them. */
const SEEN_BY_OTHERS =
  /(^|\.)(metadata|spec|template|jobTemplate|(c|initC)ontainers(\[\d+\])?)$|(^|\.)(labels|ports|data|stringData|binaryData|scaleTargetRef)\b|^metadata\.name/;

const isSeenByOthers = (path: Path) => SEEN_BY_OTHERS.test(formatPath(path));

/** Is shown a target's next revision, and may add to each object's advice what only its past tells. */
export type Recall = (
  index: ReferenceIndex,
) => ((member: Member, found: Finding[]) => Finding[]) | undefined;

/** Gives an object's advice in the light of the others, without what hangs on a value that did not decode. */
export function createAdviser(answers: readonly Answer[], recall?: Recall) {
  const adviserFor = (memberOf: (answer: Answer) => Member) => {
    const index = new ReferenceIndex(answers.map(memberOf));
    return { index, advise: (answer: Answer) => adviseAcross(memberOf(answer), index) };
  };
  const { index, advise: asDecoded } = adviserFor(({ member }) => member);
  const revise = recall?.(index);
  const undecoded = answers.filter(({ guessed }) => guessed);

  const homeOf = ({ member }: Answer) => member.namespace || DEFAULT_NAMESPACE;
  const obscured = new Set(
    undecoded.filter(({ guessed }) => guessed?.blanks.some(isSeenByOthers)).map(homeOf),
  );
  let asGuessed: (typeof asDecoded)[] | undefined;
  function withoutGuesses(answer: Answer, found: Finding[]) {
    if (found.length === 0 || undecoded.length === 0) return found;
    asGuessed ??= [0, -1].map(
      (end) => adviserFor(({ guessed, member }) => guessed?.members.at(end) ?? member).advise,
    );
    const ofGuesses = asGuessed.map((adviser) => adviser(answer));
    return unaffected(found, ofGuesses, answer.guessed?.blanks ?? []);
  }
  return (answer: Answer): Finding[] => {
    const found = obscured.has(homeOf(answer)) ? [] : withoutGuesses(answer, asDecoded(answer));
    return revise?.(answer.member, found) ?? found;
  };
}
