// Matches the RuntimeClass plugin.
import { clone, isEmpty, own } from '../../base/json.ts';
import { compareQuantities, roundUpAmounts } from '../../base/quantity.ts';
import { quoted } from '../../base/wording.ts';
import type { Amounts } from '../../pod/resources/totals.ts';
import type { Pod } from '../../schema/generated/types.ts';
import { authorOf } from '../authors.ts';
import type { Arrival, Stage } from './arrival.ts';
import { runtimeClassesNamed } from './known.ts';
import { withoutCovered } from './tolerations.ts';

function classOf({ object: { spec }, old, surroundings }: Arrival<Pod>) {
  const name = old ? undefined : spec.runtimeClassName;
  return name === undefined ? undefined : runtimeClassesNamed(surroundings, name).at(0);
}

export const addRuntime: Stage<Pod> = (arrival) => {
  const found = classOf(arrival);
  if (!found) return;
  const { object, at, credit } = arrival;
  const [{ spec }, { overhead, scheduling }] = [object, found];
  if (overhead?.podFixed && isEmpty(spec.overhead)) {
    roundUpAmounts((spec.overhead = { ...overhead.podFixed }));
    credit(authorOf(found, ['overhead']));
  }
  if (!scheduling) return;
  const by = authorOf(found, ['scheduling']);
  for (const [key, value] of Object.entries(scheduling.nodeSelector ?? {})) {
    if ((own(spec.nodeSelector, key) ?? value) === value) continue;
    const path = ['spec', 'nodeSelector', key];
    const message = `${by.label} runs only on nodes where ${key} is ${quoted(value)}. Remove this, or use another class.`;
    at.report('error', 'RuntimeClass', path, message, { fixes: [at.fixRemoving(path, false)], by });
  }
  if (scheduling.nodeSelector)
    spec.nodeSelector = { ...spec.nodeSelector, ...scheduling.nodeSelector };
  const added = clone(scheduling.tolerations ?? []);
  spec.tolerations = withoutCovered([...(spec.tolerations ?? []), ...added]);
  credit(by);
};

const sameAmounts = (a: Amounts, b: Amounts) =>
  Object.keys({ ...a, ...b }).every(
    (name) => own(a, name) && own(b, name) && compareQuantities(a[name], b[name]) === 0,
  );

export const checkOverhead: Stage<Pod> = (arrival) => {
  const { object, old, at } = arrival;
  const { overhead = {}, runtimeClassName } = object.spec;
  if (old || isEmpty(overhead)) return;
  const found = classOf(arrival);
  // The cluster may have the class.
  if (!found && runtimeClassName !== undefined) return;
  const fixed = { ...found?.overhead?.podFixed };
  roundUpAmounts(fixed);
  if (sameAmounts(overhead, fixed)) return;
  const by = found && authorOf(found, ['overhead']);
  const fault = by ? `this is not that of ${by.label}` : 'this pod names none';
  const message = `The server sets overhead from the pod’s RuntimeClass, and ${fault}. Remove it.`;
  const fixes = [at.fixRemoving(['spec', 'overhead'], false)];
  at.report('error', 'RuntimeClass', ['spec', 'overhead'], message, { fixes, by, onKey: true });
};
