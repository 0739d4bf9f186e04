import type { Finding } from '../../base/finding.ts';
import type { JsonObject } from '../../base/json.ts';
import { remembered } from '../../base/memo.ts';
import { someOf } from '../../base/wording.ts';
import type { TargetObject } from '../../render/object.ts';
import type { Answered } from '../answer.ts';

type Gathered = { finding: Finding; by: Set<TargetObject> };

const keyOf = ({ reason, field }: Finding) => `${reason} ${field}`;

function withWitness({ finding, by }: Gathered): Finding {
  const [first] = by;
  const names = someOf(
    [`${first?.identity.kind} ${first?.identity.name}`],
    by.size,
    'other object',
  );
  return { ...finding, message: `${finding.message} This affects ${names}.` };
}

/** What the reviews of these objects have to say about an object, beyond what it `already` has. */
export function gatherRemarks(objects: readonly Answered[]) {
  const byObject = new Map<JsonObject | undefined, Map<string, Gathered>>();
  for (const { object, answer } of objects) {
    for (const { about, finding } of answer.remarks) {
      const all = remembered(byObject, about, () => new Map<string, Gathered>());
      const known = remembered(all, keyOf(finding), () => ({
        finding,
        by: new Set<TargetObject>(),
      }));
      known.by.add(object);
    }
  }
  return ({ value }: TargetObject, already: readonly Finding[]): Finding[] | undefined => {
    const all = byObject.get(value);
    for (const finding of all ? already : []) all?.delete(keyOf(finding));
    return all && Array.from(all.values(), withWitness);
  };
}
