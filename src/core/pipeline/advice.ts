import { adviseAcross } from '../advice/advise.ts';
import { type Member, memberOf } from '../advice/member.ts';
import { indexByNamespace } from '../advice/namespace.ts';
import { practiceHints } from '../advice/practice.ts';
import { silenceFor } from '../advice/silence.ts';
import { remembered } from '../base/memo.ts';
import { type Answer, type Entry, type PlacedProblem, withPlaced } from './document.ts';
import { gatherRemarks } from './remarks.ts';

interface Advised {
  entry: Entry;
  member: Member;
  /** The answer's problems, with the hints that depend on this object alone. */
  problems: readonly PlacedProblem[];
}

function adviseAlone(entry: Entry, answer: Answer): Advised {
  const member = memberOf(entry.identity, entry.object?.value ?? {}, answer.stored, answer.pod);
  return { entry, member, problems: withPlaced(entry, answer.problems, practiceHints(member)) };
}

export function createAdvisor() {
  const cache = new WeakMap<Answer, Advised>();

  /** Each object's problems in the order of the text: the server's, and our advice that is not silenced. */
  return (
    objects: readonly { entry: Entry; answer: Answer }[],
    silence: readonly string[] = [],
  ) => {
    const all = objects.map(({ entry, answer }) =>
      remembered(cache, answer, () => adviseAlone(entry, answer)),
    );
    const namespaces = indexByNamespace(all.map(({ member }) => member));
    const silenced = new Set(silence);
    const remarksOn = gatherRemarks(objects);
    return all.map(({ entry, member, problems }) => {
      const across = adviseAcross(member, namespaces);
      const found = withPlaced(
        entry,
        problems,
        remarksOn(entry, problems)?.concat(across) ?? across,
      );
      if (silenced.size === 0) return found;
      return found.filter(
        ({ problem: { source, reason } }) =>
          source !== 'advice' ||
          !(silenced.has(reason) || silenced.has(silenceFor(reason, member))),
      );
    });
  };
}
