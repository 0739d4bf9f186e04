import { adviseAcross } from '../advice/advise.ts';
import { memberOf } from '../advice/member.ts';
import { indexByNamespace } from '../advice/namespace.ts';
import { practiceHints } from '../advice/practice.ts';
import { silenceFor } from '../advice/silence.ts';
import { type Advised, type Answer, type Entry, withPlaced } from './document.ts';
import { gatherRemarks } from './remarks.ts';

function adviseAlone(entry: Entry, answer: Answer): Advised {
  const member = memberOf(entry.identity, entry.object?.value ?? {}, answer.stored, answer.pod);
  return { entry, member, problems: withPlaced(entry, answer.problems, practiceHints(member)) };
}

/** Each object's problems in the order of the text: the server's, and our advice that is not silenced. */
export function advise(
  objects: readonly { entry: Entry; answer: Answer }[],
  silence: readonly string[] = [],
) {
  const all = objects.map(({ entry, answer }) => (answer.advised ??= adviseAlone(entry, answer)));
  const namespaces = indexByNamespace(all.map(({ member }) => member));
  const silenced = new Set(silence);
  const remarksOn = gatherRemarks(objects);
  return all.map(({ entry, member, problems }) => {
    const across = adviseAcross(member, namespaces);
    const found = withPlaced(entry, problems, remarksOn(entry, problems)?.concat(across) ?? across);
    if (silenced.size === 0) return found;
    return found.filter(
      ({ problem: { source, reason } }) =>
        source !== 'advice' || !(silenced.has(reason) || silenced.has(silenceFor(reason, member))),
    );
  });
}
