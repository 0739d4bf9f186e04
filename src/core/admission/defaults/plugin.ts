import { sum } from '../../base/collections.ts';
import { isError } from '../../base/finding.ts';
import { itemsAt, type JsonObject, mapOf, stringAt } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import { CONTAINER_LISTS } from '../../pod/context.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { AdmissionRequest, Plugin } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import type { Surroundings } from '../../rules/surroundings.ts';
import type * as api from '../../schema/generated/types.ts';
import { namespaceIn } from '../../schema/identity.ts';
import { runsPods } from '../../schema/pod-template.ts';
import { authorOf, pluginNamed } from '../authors.ts';
import { namespaceOf } from '../resources.ts';
import type { Arrival, Stage } from './arrival.ts';
import { chosenDefault } from './default-class.ts';
import { setsAdmittedFields } from './extension.ts';
import {
  defaultIngressClasses,
  defaultPriorityClasses,
  limitRangesIn,
  runtimeClassesNamed,
} from './known.ts';
import {
  addLimits,
  checkClaimLimits,
  checkPodLimits,
  type Refuse,
  settleLimits,
} from './limit-range.ts';
import { addPriority, checkOneDefault } from './priority.ts';
import { addRuntime, checkOverhead } from './runtime-class.ts';
import { accountOf, addAccount, checkAccount, limitsSecrets } from './service-account.ts';
import { addStorageClass, checkResize, claimTemplatesOf, protect } from './storage.ts';
import { tolerateAsDaemon, tolerateOutages } from './tolerations.ts';

const addIngressClass: Stage<api.Ingress> = ({ object, old, surroundings, credit }) => {
  const { metadata, spec } = object;
  const named = spec.ingressClassName ?? metadata.annotations?.['kubernetes.io/ingress.class'];
  const found = !old && named === undefined && chosenDefault(defaultIngressClasses(surroundings));
  if (!found) return;
  spec.ingressClassName = found.metadata.name;
  credit(authorOf(found, ['metadata', 'annotations']));
};

const taintNewNode: Stage<api.Node> = ({ object: { spec }, old, credit }) => {
  const taint = { key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' };
  if (old || spec.taints?.some(({ key, effect }) => key === taint.key && effect === taint.effect))
    return;
  (spec.taints ??= []).push(taint);
  credit(pluginNamed('TaintNodesByCondition'));
};

const checkClaim: Stage<api.PersistentVolumeClaim> = (arrival) => {
  const { object, old, namespace, surroundings, at } = arrival;
  if (old?.metadata.deletionTimestamp) return;
  const refuse: Refuse = (...finding) => at.report('error', 'LimitRange', ...finding);
  checkClaimLimits(object.spec, [], limitRangesIn(surroundings, namespace), refuse);
};

/** Claims are made later, by a controller, and a pod waits for them. */
const checkClaimTemplates: Stage<KubernetesObject> = ({ object, namespace, surroundings, at }) => {
  const refuse: Refuse = (path, fault, details) => {
    const message = `${fault} The ${object.kind} is accepted, but no pod starts without its claim.`;
    at.advise('PodsRefused', path, message, { ...details, refusesPods: true });
  };
  const ranges = limitRangesIn(surroundings, namespace);
  for (const { claim, path } of ranges.length > 0 ? claimTemplatesOf(object) : [])
    checkClaimLimits(claim.spec, path, ranges, refuse);
};

type Stages = Partial<Record<'changes' | 'checks', readonly Stage<never>[]>>;

/** In the server's order. */
const BY_KIND = new Map<string, Stages>([
  [
    'v1 Pod',
    {
      changes: [tolerateAsDaemon, addLimits, addAccount, addPriority, tolerateOutages, addRuntime],
      checks: [checkPodLimits, checkAccount, checkOverhead, settleLimits],
    },
  ],
  [
    'v1 PersistentVolumeClaim',
    { changes: [addStorageClass, protect('pvc')], checks: [checkClaim, checkResize] },
  ],
  ['v1 PersistentVolume', { changes: [protect('pv')] }],
  ['v1 Node', { changes: [taintNewNode] }],
  ['networking.k8s.io/v1 Ingress', { changes: [addIngressClass] }],
  ['scheduling.k8s.io/v1 PriorityClass', { checks: [checkOneDefault] }],
  ['storage.k8s.io/v1 VolumeAttributesClass', { changes: [protect('vac')] }],
]);

const stagesFor = ({ kind }: AdmissionRequest) => BY_KIND.get(`${kind.apiVersion} ${kind.kind}`);

/** Says whether findings must be traced back. Those of a workload's pod matter only if an object caused them. */
function run(
  stages: readonly Stage<never>[] | undefined,
  request: AdmissionRequest,
  at: Cursor<KubernetesObject>,
): boolean {
  if (!stages) return false;
  const { object, old, owner, surroundings } = request;
  let isTraced = false;
  const arrival: Arrival<KubernetesObject> = {
    object,
    old,
    owner,
    namespace: namespaceOf(request),
    surroundings,
    at,
    credit(author) {
      isTraced ||= !owner || author.place !== undefined;
      request.credit?.(author, object);
    },
  };
  // The table gives each stage the kind that it was written for.
  for (const stage of stages) stage(arrival as Arrival<never>);
  return isTraced;
}

/** Tracing such a pod would fill the memory. Nothing here moves a value, so its findings keep their places. */
const isHuge = (pod: JsonObject) =>
  sum(CONTAINER_LISTS, (list) => itemsAt(pod, ['spec', list]).length) > LIMITS.findings;

/** The token, the tolerations and a priority of zero change no verdict, and are not worth a review. */
function followsPod(pod: JsonObject, surroundings: Surroundings): boolean {
  const namespace = namespaceIn(pod);
  const spec = mapOf(pod.spec);
  if (setsAdmittedFields(spec) || limitRangesIn(surroundings, namespace).length > 0) return true;
  if (defaultPriorityClasses(surroundings).length > 0) return true;
  const runtime = stringAt(spec, ['runtimeClassName']);
  if (runtime && runtimeClassesNamed(surroundings, runtime).length > 0) return true;
  const serviceAccountName = stringAt(spec, ['serviceAccountName']);
  const account = accountOf({ serviceAccountName }, namespace, surroundings);
  return account !== undefined && limitsSecrets(account);
}

/** The admission plugins that a cluster has unless it is told otherwise, but for Pod Security and quotas. */
export const defaultAdmission: Plugin = {
  followsPod,
  fillIn: (request, at) => run(stagesFor(request)?.changes, request, at) && !isHuge(request.object),
  admit(request, at) {
    // The server does not get here with an object that it has refused.
    if (at.findings.some(isError)) return;
    run(stagesFor(request)?.checks, request, at);
    if (!request.owner && runsPods(request.object)) run([checkClaimTemplates], request, at);
  },
};
