import { NOTHING } from '../base/collections.ts';
import type { Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { count } from '../base/wording.ts';
import type { Answer, Entry, PlacedProblem } from './document.ts';

interface Gathered {
  finding: Finding;
  first: Entry;
  last: Entry;
  others: number;
}

function withWitness({ finding, first, others }: Gathered): Finding {
  const { kind, name } = first.identity;
  const more = others > 0 ? ` and ${count(others, 'other object')}` : '';
  return { ...finding, message: `${finding.message} This affects ${kind} ${name}${more}.` };
}

/** What the reviews of these objects have to say about an object, beyond what it `already` has. */
export function gatherRemarks(objects: readonly { entry: Entry; answer: Answer }[]) {
  const byObject = new Map<JsonObject | undefined, Map<string, Gathered[]>>();
  for (const { entry, answer } of objects) {
    for (const { about, finding } of answer.inquiry?.remarks ?? NOTHING) {
      const byReason = remembered(byObject, about, () => new Map<string, Gathered[]>());
      const alike = remembered(byReason, finding.reason, (): Gathered[] => []);
      const known = alike.find((one) => one.finding.field === finding.field);
      if (!known) alike.push({ finding, first: entry, last: entry, others: 0 });
      else if (known.last !== entry) {
        known.last = entry;
        known.others++;
      }
    }
  }
  return ({ object }: Entry, already: readonly PlacedProblem[]): Finding[] | undefined => {
    const byReason = byObject.get(object?.value);
    if (!byReason) return undefined;
    const isNew = ({ finding }: Gathered) =>
      !already.some(
        ({ problem: { reason, field } }) => reason === finding.reason && field === finding.field,
      );
    return [...byReason.values()].flat().filter(isNew).map(withWitness);
  };
}
