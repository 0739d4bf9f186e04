import { claimTemplatesOf, storageClassOf } from '../admission/defaults/storage.ts';
import { resourceOf } from '../admission/resources.ts';
import { type JsonObject, mapOf, valueAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import type { Surroundings } from '../rules/surroundings.ts';
import { replicasOf } from '../scheduling/replicas.ts';
import { decodeAs } from '../schema/decode-as.ts';
import type { Pod } from '../schema/generated/types.ts';
import { identityOf } from '../schema/identity.ts';
import { traitsOf } from '../schema/kinds.ts';
import { podTemplatePath, runsPods } from '../schema/pod-template.ts';
import { regularPlural } from '../schema/plural.ts';
import { groupOf } from '../schema/table.ts';
import {
  type Charge,
  claimCharge,
  deviceCharge,
  oneOf,
  podCharge,
  serviceCharge,
} from './charges.ts';

/** Such as `deployments.apps`. */
const usualResourceOf = memoByObject((object: JsonObject) => {
  const { apiVersion, kind } = identityOf(object);
  const suffix = apiVersion.includes('/') ? `.${groupOf(apiVersion)}` : '';
  return { suffix, id: { apiVersion, kind }, resource: regularPlural(kind) + suffix };
});

const counted = memoByObject((object: JsonObject) => oneOf(usualResourceOf(object).resource));
const chargeOfPod = memoByObject((pod: JsonObject) => podCharge((pod as Pod).spec));
const chargeOfService = memoByObject(serviceCharge);
const claimsOf = memoByObject(claimTemplatesOf);

/** What a stored object counts for by itself. */
export function chargeOf(object: JsonObject, surroundings: Surroundings): Charge {
  const { resource, id, suffix } = usualResourceOf(object);
  if (resource === 'pods') return chargeOfPod(object);
  if (resource === 'services') return chargeOfService(object);
  if (resource === 'resourceclaims.resource.k8s.io') return deviceCharge(object);
  if (resource === 'persistentvolumeclaims') {
    const claim = decodeAs('PersistentVolumeClaim', object);
    return claimCharge(claim, storageClassOf(claim, surroundings));
  }
  const mayBeCustom = suffix.includes('.', 1);
  return mayBeCustom ? oneOf(resourceOf(id, surroundings).plural + suffix) : counted(object);
}

/** What the object that it updates counts for. A pod's update is never charged. */
export function chargeBefore(stored: JsonObject, baseline: JsonObject, surroundings: Surroundings) {
  const { kind } = stored;
  if (kind === 'Service') return chargeOfService(baseline);
  const resources = kind === 'PersistentVolumeClaim' && valueAt(baseline, ['spec', 'resources']);
  const before = resources ? { ...stored, spec: { ...mapOf(stored.spec), resources } } : stored;
  return chargeOf(before, surroundings);
}

/** What a controller has to create before any pod. */
const FIRST_MADE = new Map([
  ['deployments.apps', [oneOf('replicasets.apps')]],
  ['statefulsets.apps', [oneOf('controllerrevisions.apps')]],
  ['daemonsets.apps', [oneOf('controllerrevisions.apps')]],
  ['cronjobs.batch', [oneOf('jobs.batch')]],
]);

/** What a workload's controller will ask for. */
export interface Demand {
  root: Path;
  /** Where the number of pods is, or would be, written. */
  countPath: Path;
  /** For a workload with one on each node, the one that it needs at least. */
  replicas: number;
  /** When its pods hold their share: for good, until they finish, or from time to time. */
  runs: 'always' | 'once' | 'later';
  firstMade: readonly Charge[];
}

export const demandOf = memoByObject((workload: JsonObject): Demand | null => {
  const root = runsPods(workload) && podTemplatePath(workload);
  if (!root || root.length === 0) return null;
  const { job, subsets, pods } = traitsOf(workload) ?? {};
  const holder = subsets ? ['spec'] : root.slice(0, -1);
  const isSuspended = valueAt(workload, ['spec', 'suspend']) === true;
  return {
    root,
    countPath: pods === 'perNode' ? root : [...holder, job ? 'parallelism' : 'replicas'],
    replicas: isSuspended ? 0 : replicasOf(valueAt(workload, holder)),
    runs: !job ? 'always' : valueAt(workload, ['spec', 'schedule']) ? 'later' : 'once',
    firstMade: FIRST_MADE.get(usualResourceOf(workload).resource) ?? [],
  };
});

/** The claims that are made for each of its pods, but for those that the workspace has itself. */
export function claimChargesOf(
  object: JsonObject,
  existing: ReadonlySet<string>,
  surroundings: Surroundings,
): Charge[] {
  return claimsOf(object)
    .filter(({ claim }) => !existing.has(`${claim.metadata.name}-${identityOf(object).name}-0`))
    .map(({ claim }) => claimCharge(claim, storageClassOf(claim, surroundings)));
}
