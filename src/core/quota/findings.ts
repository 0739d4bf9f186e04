import { authorOf } from '../admission/authors.ts';
import { type Finding, findingAt } from '../base/finding.ts';
import { isEmpty, itemsAt, type JsonObject, own, stringAt, valueAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import { formatQuantity } from '../base/quantity.ts';
import { count, listOf } from '../base/wording.ts';
import type { Pod, ResourceQuota } from '../schema/generated/types.ts';
import type { Charge } from './charges.ts';
import { appliesTo, type Room, type Shortage } from './ledger.ts';

/** A fault, before it is known whether it is the object's or that of its pods. */
type Fault = Pick<Finding, 'path' | 'message' | 'by' | 'onKey'>;

/** `subject` is what needs the amount, as in "each" or "this Pod". */
export function shortOf(shortage: Shortage, path: Path, subject: string, lead = ''): Fault {
  const { resource, hard, by } = shortage.allowance;
  const left = shortage.left > 0n ? `only ${formatQuantity(shortage.left, hard.family)}` : 'none';
  const message = `${lead}${subject} needs ${formatQuantity(shortage.each, hard.family)} of ${resource}, and ${by.label} has ${left} of its ${hard.text} left. Ask for less, or raise the quota.`;
  return { path, message, by, onKey: path.at(-1) === 'template' };
}

export const roomForPods = ({ fits }: Room, wanted: number, until = '') =>
  fits > 0
    ? `Only ${fits} of its ${count(wanted, 'pod')} can be created${until}. `
    : `${wanted > 1 ? `None of its ${count(wanted, 'pod')} can` : 'Its pod cannot'} be created${until}. `;

const COMPUTE = /^(?:(requests|limits)\.)?(.+)$/;
const sideAndName = (resource: string) => {
  const [, side = 'requests', name = ''] = COMPUTE.exec(resource) ?? [];
  return [side as 'requests' | 'limits', name] as const;
};

/** The value that an object pays for in a resource, if it has just such a one. */
export function pathOfCost(object: JsonObject, resource: string): Path {
  const amount = ['resources', ...sideAndName(resource.replace(/.*\.k8s\.io\//, ''))];
  const places = itemsAt(object, ['spec', 'containers']).map((_, i) => ['spec', 'containers', i]);
  const paths = [['spec'], ...places].map((place) => [...place, ...amount]);
  if (resource.startsWith('services.')) paths.push(['spec', 'type']);
  return paths.find((path) => valueAt(object, path) !== undefined) ?? ['metadata', 'name'];
}

/** A quota on cpu or memory wants every container to state them. Matches the pods' Constraints. */
export function unstatedAmounts(
  { spec }: Pod,
  charge: Charge,
  quotas: readonly ResourceQuota[],
  manifest: JsonObject,
  root: Path,
): Fault[] {
  if (!isEmpty(spec.resources?.requests) || !isEmpty(spec.resources?.limits)) return [];
  const faults: Fault[] = [];
  for (const quota of quotas) {
    const required = requiredBy(quota);
    if (required.length === 0 || !appliesTo(quota, charge)) continue;
    for (const list of ['initContainers', 'containers'] as const) {
      for (const { name, resources } of spec[list] ?? []) {
        const lacking = required.filter(([side, key]) => !own(resources[side], key));
        if (lacking.length === 0) continue;
        const listPath = [...root, 'spec', list];
        // An injected container has no place of its own.
        const index = itemsAt(manifest, listPath).findIndex(
          (one) => stringAt(one, ['name']) === name,
        );
        const path = index < 0 ? [...root, 'spec'] : [...listPath, index, 'resources'];
        const by = authorOf(quota, ['spec', 'hard']);
        const names = listOf([...new Set(lacking.map((one) => one.join('.')))], 'and');
        const message = `${by.label} needs ${names} from every container. Add that to ${name}, or give the namespace a LimitRange with defaults.`;
        faults.push({ path, message, by, onKey: true });
      }
    }
  }
  return faults;
}

const requiredBy = memoByObject(({ spec }: ResourceQuota) =>
  Object.keys(spec.hard ?? {})
    .map(sideAndName)
    .filter(([, name]) => name === 'cpu' || name === 'memory'),
);

// Field by field, as a full quota makes a thousand of these at each key.
export const refusal = ({ path, message, by, onKey }: Fault): Finding =>
  findingAt('error', 'ResourceQuota', path, message, { by, onKey });

export function fitsIfThere(
  { allowance: { by, hard, resource } }: Shortage,
  kind: string,
): Finding {
  const message = `${by.label} has none of its ${hard.text} ${resource} left, so this fits only if the cluster has this ${kind} already. A snapshot does not say which it has.`;
  return findingAt('unchecked', 'ResourceQuota', ['metadata', 'name'], message, { by });
}

export const podsRefused = ({ path, message, by, onKey }: Fault): Finding =>
  findingAt('advice', 'PodsRefused', path, message, { by, onKey, refusesPods: true });

export const tightQuota = ({ path, message, by, onKey }: Fault, hint?: boolean): Finding =>
  findingAt('advice', 'TightQuota', path, message, { by, onKey, hint });
