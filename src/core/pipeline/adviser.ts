import { adviseAcross } from '../advice/advise.ts';
import type { Member } from '../advice/member.ts';
import { indexByNamespace } from '../advice/namespace.ts';
import type { Finding } from '../base/finding.ts';
import { formatPath, type Path } from '../base/path.ts';
import type { Answer } from './answer.ts';
import { unaffected } from './undecoded.ts';

/** The fields by which one object finds another, and those that hold them. */
const SEEN_BY_OTHERS =
  /(^|\.)(metadata|spec|template|jobTemplate|(c|initC)ontainers(\[\d+\])?)$|(^|\.)(labels|ports|data|stringData|binaryData|scaleTargetRef)\b|^metadata\.name/;

const isSeenByOthers = (path: Path) => SEEN_BY_OTHERS.test(formatPath(path));

/** Gives an object's advice in the light of the others, without what hangs on a value that did not decode. */
export function createAdviser(answers: readonly Answer[]): (answer: Answer) => Finding[] {
  const adviserFor = (memberOf: (answer: Answer) => Member) => {
    const namespaces = indexByNamespace(answers.map(memberOf));
    return (answer: Answer) => adviseAcross(memberOf(answer), namespaces);
  };
  const asDecoded = adviserFor(({ member }) => member);
  const undecoded = answers.filter(({ guessed }) => guessed);
  if (undecoded.length === 0) return asDecoded;

  const homeOf = ({ member }: Answer) => member.namespace || 'default';
  const obscured = new Set(
    undecoded.filter(({ guessed }) => guessed?.blanks.some(isSeenByOthers)).map(homeOf),
  );
  let asGuessed: (typeof asDecoded)[] | undefined;
  return (answer) => {
    const found = asDecoded(answer);
    if (found.length === 0 || obscured.has(homeOf(answer))) return [];
    asGuessed ??= [0, -1].map((end) =>
      adviserFor(({ guessed, member }) => guessed?.members.at(end) ?? member),
    );
    const ofGuesses = asGuessed.map((adviser) => adviser(answer));
    return unaffected(found, ofGuesses, answer.guessed?.blanks ?? []);
  };
}
