import { adviseAcross } from '../advice/advise.ts';
import { indexByNamespace } from '../advice/namespace.ts';
import { silenceFor } from '../advice/silence.ts';
import { type Answer, type Entry, withPlaced } from './document.ts';
import { gatherRemarks } from './remarks.ts';

/** Each object's problems in the order of the text: the server's, and our advice that is not silenced. */
export function advise(
  objects: readonly { entry: Entry; answer: Answer }[],
  silence: readonly string[] = [],
) {
  const namespaces = indexByNamespace(objects.map(({ answer }) => answer.member));
  const silenced = new Set(silence);
  const remarksOn = gatherRemarks(objects);
  return objects.map(({ entry, answer: { member, problems } }) => {
    const across = adviseAcross(member, namespaces);
    const found = withPlaced(entry, problems, remarksOn(entry, problems)?.concat(across) ?? across);
    if (silenced.size === 0) return found;
    return found.filter(
      ({ problem: { source, reason } }) =>
        source !== 'advice' || !(silenced.has(reason) || silenced.has(silenceFor(reason, member))),
    );
  });
}
