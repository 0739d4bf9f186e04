import { silenceFor } from '../advice/silence.ts';
import { NOTHING } from '../base/collections.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { createAdviser, type Revise } from './adviser.ts';
import { type Answered, type PlacedProblem, withPlaced } from './answer.ts';
import type { Problem } from './findings/problems.ts';
import { gatherRemarks } from './findings/remarks.ts';
import type { ClusterView } from './surroundings.ts';

export interface Advised extends Answered {
  /** In the order of the text: the server's, and our advice that is not silenced. */
  problems: readonly PlacedProblem[];
}

/** Looks at the objects of one target together. */
export function advise(
  objects: readonly Answered[],
  index: ReferenceIndex,
  view: ClusterView,
  { silence, withoutHints }: { silence: readonly string[]; withoutHints?: boolean },
  revise?: Revise,
): Advised[] {
  const adviceFor = createAdviser(objects, index, view, revise);
  const silenced = new Set(silence);
  const remarksOn = gatherRemarks(objects.filter(({ answer }) => !answer.guessed));
  const wanted = (problems: readonly Problem[]) =>
    withoutHints ? problems.filter(({ hint }) => !hint) : problems;
  return objects.map((one) => {
    const { object, answer } = one;
    const { problems } = answer;
    const placed = answer.placed ?? withPlaced(object, NOTHING, wanted(problems));
    const across = adviceFor(one);
    const found = withPlaced(
      object,
      placed,
      wanted(remarksOn(object, problems)?.concat(across) ?? across),
    );
    const isShown = ({ problem: { source, reason } }: PlacedProblem) =>
      source !== 'advice' ||
      !(silenced.has(reason) || silenced.has(silenceFor(reason, object.identity)));
    return { object, answer, problems: silenced.size === 0 ? found : found.filter(isShown) };
  });
}
