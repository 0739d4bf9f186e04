import { NOTHING } from '../base/collections.ts';
import { isError } from '../base/finding.ts';
import { deepEqual } from '../base/json.ts';
import type { Amendment } from '../rules/plugin.ts';
import { type Answer, type Answered, withPlaced } from './answer.ts';
import { causeOf } from './findings/problems.ts';
import { type ClusterView, inquire } from './surroundings.ts';

const lastAmended = new WeakMap<Answer, { amendment: Amendment; amended: Answer }>();

function amend({ object, answer }: Answered, amendment: Amendment): Answer {
  const last = lastAmended.get(answer);
  if (last && deepEqual(last.amendment, amendment)) return last.amended;
  const { findings, ...changed } = amendment;
  const errors = findings.filter(isError).map(causeOf);
  const isInDoubt =
    answer.verdict === 'accepted' && findings.some(({ source }) => source === 'unchecked');
  const amended: Answer = {
    ...answer,
    ...changed,
    ...(isInDoubt && { verdict: 'unchecked' }),
    ...(errors.length > 0 && { verdict: 'rejected', errors, warnings: NOTHING }),
    problems: answer.problems.concat(findings),
    placed: answer.placed && withPlaced(object, answer.placed, findings),
  };
  lastAmended.set(answer, { amendment, amended });
  return amended;
}

/** The answers for a target's objects, with what depends on those that are applied before each. */
export function inOrder(answered: readonly Answered[], view: ClusterView): readonly Answered[] {
  for (const plugin of view.server.plugins) {
    const amendments = plugin.admitInOrder?.(
      answered.map(({ answer }) => answer),
      inquire(view).cluster.surroundings,
    );
    if (!amendments?.size) continue;
    answered = answered.map((one) => {
      const amendment = amendments.get(one.answer);
      return amendment ? { object: one.object, answer: amend(one, amendment) } : one;
    });
  }
  return answered;
}
