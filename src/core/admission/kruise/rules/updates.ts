// What the kinds' update strategies, and their rules for an update, have in common.
import { valueAt } from '../../../base/json.ts';
import { formatPath, type Path } from '../../../base/path.ts';
import { repeats } from '../../../base/repeats.ts';
import { isEmptySelector } from '../../../base/selectors.ts';
import type { Cursor, Rule } from '../../../rules/cursor.ts';
import { validateLabelSelector } from '../../../rules/labels.ts';
import { builtInSchema } from '../../../schema/built-in.ts';
import { differences } from '../../../schema/compare.ts';
import type { PodSpec } from '../../../schema/generated/types.ts';
import type { Kruise, WorkloadSpec } from '../types.ts';

export const POD_UPDATE_POLICIES = ['ReCreate', 'InPlaceIfPossible', 'InPlaceOnly'];

/** Kruise reports whatever is wrong in these as a missing value of the whole block. */
const refuse = (at: Cursor<unknown>, where: Path, message: string) =>
  at.as('').required(where, message);

export const validatePriority: Rule<Kruise<'UpdatePriority'>> = (
  { orderPriority = [], weightPriority = [] },
  at,
) => {
  if (orderPriority.length > 0 && weightPriority.length > 0) {
    refuse(at, ['orderPriority'], 'Use either weightPriority or orderPriority, not both.');
  }
  weightPriority.forEach(({ weight, matchSelector }, index) => {
    const selector = ['weightPriority', index, 'matchSelector'];
    if (weight < 0 || weight > 100) {
      refuse(at, ['weightPriority', index, 'weight'], 'Use a weight from 0 to 100.');
    }
    if (isEmptySelector(matchSelector)) refuse(at, selector, 'Say which pods get this weight.');
    else if (at.refuses(matchSelector, validateLabelSelector)) {
      refuse(at, selector, 'This selector is malformed. Check its keys, operators and values.');
    }
  });
  orderPriority.forEach(({ orderedKey }, index) => {
    if (!orderedKey) {
      refuse(at, ['orderPriority', index, 'orderedKey'], 'Name the label to order pods by.');
    }
  });
};

export const validateScatter: Rule<Kruise<'UpdateScatter'>[]> = (terms, at) => {
  terms.forEach(({ key }, index) => {
    if (!key) refuse(at, [index, 'key'], 'Name the label to scatter pods by.');
  });
  for (const index of repeats(terms, ({ key, value }) => `${key}:${value}`)) {
    refuse(at, [index], 'This label and value are listed already. Remove one.');
  }
};

/** Kruise names the whole spec; the mark goes on what changed. */
export function freeze<Spec extends object>(
  keys: readonly (keyof Spec & string)[],
  old: Spec,
  at: Cursor<Spec>,
): void {
  for (const key of keys) {
    const changed = at.changed(key, old[key]);
    const message = `${key} cannot change once the object exists. Restore it, or delete and recreate the object.`;
    if (changed) at.as('').forbidden(changed, message);
  }
}

/** The first difference between two pod specs that is not a new value for one of these fields of a container. */
function changeBeyond(fields: readonly string[], next: PodSpec, old: PodSpec): Path | undefined {
  for (const path of differences(next, old, builtInSchema.shape('PodSpec'))) {
    const isField =
      path.length === 3 && path[0] === 'containers' && fields.includes(String(path[2]));
    if (!isField || valueAt(next, path) === undefined || valueAt(old, path) === undefined) {
      return path;
    }
  }
  return undefined;
}

export function requireInPlaceChange(
  fields: readonly string[],
  spec: WorkloadSpec,
  old: WorkloadSpec,
  at: Cursor<WorkloadSpec>,
): void {
  const changed = changeBeyond(fields, spec.template.spec, old.template.spec);
  if (!changed) return;
  const message = `With InPlaceOnly, only the containers’ images can change, but ${formatPath(changed)} does too. Restore it, or use InPlaceIfPossible.`;
  at.as('').forbidden(['template', 'spec', ...changed], message);
}
