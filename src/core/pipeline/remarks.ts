import type { Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { count } from '../base/wording.ts';
import type { TargetObject } from '../render/object.ts';
import type { Answered } from './answer.ts';

interface Gathered {
  finding: Finding;
  first: TargetObject;
  last: TargetObject;
  others: number;
}

function withWitness({ finding, first, others }: Gathered): Finding {
  const { kind, name } = first.identity;
  const more = others > 0 ? ` and ${count(others, 'other object')}` : '';
  return { ...finding, message: `${finding.message} This affects ${kind} ${name}${more}.` };
}

/** What the reviews of these objects have to say about an object, beyond what it `already` has. */
export function gatherRemarks(objects: readonly Answered[]) {
  const byObject = new Map<JsonObject | undefined, Map<string, Gathered[]>>();
  for (const { object, answer } of objects) {
    for (const { about, finding } of answer.remarks) {
      const byReason = remembered(byObject, about, () => new Map<string, Gathered[]>());
      const alike = remembered(byReason, finding.reason, (): Gathered[] => []);
      const known = alike.find((one) => one.finding.field === finding.field);
      if (!known) alike.push({ finding, first: object, last: object, others: 0 });
      else if (known.last !== object) {
        known.last = object;
        known.others++;
      }
    }
  }
  return ({ value }: TargetObject, already: readonly Finding[]): Finding[] | undefined => {
    const byReason = byObject.get(value);
    if (!byReason) return undefined;
    const isNew = ({ finding }: Gathered) =>
      !already.some(({ reason, field }) => reason === finding.reason && field === finding.field);
    return [...byReason.values()].flat().filter(isNew).map(withWitness);
  };
}
