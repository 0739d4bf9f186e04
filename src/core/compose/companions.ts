import type { Intent } from '../base/intent.ts';
import { type Json, type JsonObject, mapOf, stringAt, valueAt } from '../base/json.ts';
import { asWritten } from '../references/member.ts';
import { indexOf } from '../references/reference-index.ts';
import { namespaceIn } from '../schema/identity.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { readTemplate } from '../schema/read-template.ts';
import type { KindId } from '../schema/table.ts';
import { labelsAt } from './labels.ts';
import { freeName, nameOf } from './names.ts';
import { inTemplate } from './pod-places.ts';
import { isScalable, selectorPath, workloadKindOf } from '../schema/kinds.ts';

const REPLICAS = ['spec', 'replicas'];
const SERVICE_NAME = ['spec', 'serviceName'];

/** An object that serves another, and arrives pointing at it. */
export interface Companion extends KindId {
  action: string;
  description: string;
  serves: (object: JsonObject) => boolean;
  spec: (served: JsonObject) => JsonObject;
  /** What else it takes for the two to work together. */
  join?: (served: JsonObject, made: JsonObject, existing: readonly JsonObject[]) => Joined;
}

interface Joined {
  made: JsonObject;
  /** What changes in the served object, and a sentence that says so. */
  change?: { intents: Intent[]; told: string };
}

/** The labels that stay the same from one version of the pods to the next. */
export function stableLabels(object: JsonObject): JsonObject | undefined {
  if (!podTemplatePath(object)) return undefined;
  const kind = workloadKindOf(object);
  return (
    labelsAt(object, kind ? selectorPath(kind) : ['spec', 'selector', 'matchLabels']) ??
    labelsAt(object, inTemplate(object, 'metadata', 'labels'))
  );
}

function servicePorts(object: JsonObject): JsonObject[] {
  const { containers = [], initContainers = [] } = readTemplate(object)?.spec ?? {};
  const sidecars = initContainers.filter(({ restartPolicy }) => restartPolicy === 'Always');
  const declared = [...containers, ...sidecars].flatMap(({ ports = [] }) => ports);
  const distinct = new Map(
    declared.map((port) => [`${port.containerPort}/${port.protocol ?? 'TCP'}`, port]),
  );
  const names: string[] = [];
  return [...distinct.values()].map(({ name, containerPort, protocol }) => {
    names.push(freeName(name ?? `port-${containerPort}`, names));
    return {
      name: name === undefined && distinct.size === 1 ? undefined : names.at(-1),
      port: containerPort,
      targetPort: name === names.at(-1) ? name : containerPort,
      protocol: protocol === 'TCP' ? undefined : protocol,
    };
  });
}

function serviceSpec(object: JsonObject): JsonObject {
  const selector = stableLabels(object);
  const ports = servicePorts(object);
  return { selector, ports: ports.length > 0 ? ports : [{ port: 80 }] };
}

function autoscalerSpec(object: JsonObject): JsonObject {
  const replicas = valueAt(object, REPLICAS);
  const minReplicas = typeof replicas === 'number' ? Math.max(replicas, 1) : 1;
  const target = { type: 'Utilization', averageUtilization: 80 };
  return {
    scaleTargetRef: { apiVersion: object.apiVersion, kind: object.kind, name: nameOf(object) },
    minReplicas,
    maxReplicas: Math.max(minReplicas * 3, 5),
    metrics: [{ type: 'Resource', resource: { name: 'cpu', target } }],
  };
}

/** A StatefulSet's pods get their DNS names from the headless Service that it names. */
const governStatefulSet: Companion['join'] = (served, made, existing) => {
  if (served.kind !== 'StatefulSet') return { made };
  const named = stringAt(served, SERVICE_NAME);
  const metadata = metadataBeside(served, 'Service', named || nameOf(made), existing);
  if (named && metadata.name !== named) return { made };
  const headless = { ...made, metadata, spec: { clusterIP: 'None', ...mapOf(made.spec) } };
  if (named) return { made: headless };
  const intents: Intent[] = [{ op: 'set', path: SERVICE_NAME, value: metadata.name }];
  const told = `StatefulSet ${nameOf(served)} now names this headless Service, which gives each pod a DNS name.`;
  return { made: headless, change: { intents, told } };
};

/** Applied without `replicas`, a running workload drops to one pod, so only a count of one may go. */
const leaveReplicasToAutoscaler: Companion['join'] = (served, made) => {
  const replicas = valueAt(served, REPLICAS);
  if (replicas === undefined) return { made };
  if (replicas !== 1) {
    const told = `${nameOf(served)} keeps its replicas, since applying it without them would drop it to one pod. Problems says how to hand them over.`;
    return { made, change: { intents: [], told } };
  }
  const told = `Removed replicas from ${nameOf(served)}, or each apply would overrule the autoscaler.`;
  return { made, change: { intents: [{ op: 'remove', path: REPLICAS }], told } };
};

const hasPods = (object: JsonObject) =>
  !workloadKindOf(object)?.job && stableLabels(object) !== undefined;

export function ingressPath(service: string, port: Json | undefined): JsonObject {
  const backend = { service: { name: service, port: { number: port ?? 80 } } };
  return { path: '/', pathType: 'Prefix', backend };
}

function ingressSpec(object: JsonObject): JsonObject {
  const path = ingressPath(nameOf(object), valueAt(object, ['spec', 'ports', 0, 'port']));
  return { rules: [{ host: `${nameOf(object)}.example.com`, http: { paths: [path] } }] };
}

export const EXPOSE: Companion = {
  apiVersion: 'v1',
  kind: 'Service',
  action: 'Expose',
  description: 'Add a Service for these pods and their ports',
  serves: hasPods,
  spec: serviceSpec,
  join: governStatefulSet,
};

export const COMPANIONS: readonly Companion[] = [
  EXPOSE,
  {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    action: 'Autoscale',
    description: 'Add a HorizontalPodAutoscaler that follows CPU use',
    serves: isScalable,
    spec: autoscalerSpec,
    join: leaveReplicasToAutoscaler,
  },
  {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    action: 'Limit disruption',
    description: 'Add a PodDisruptionBudget, so that a drain takes one pod at a time',
    // `maxUnavailable` needs a number of replicas to count from.
    serves: (object) => isScalable(object) && hasPods(object),
    spec: (object) => ({ maxUnavailable: 1, selector: { matchLabels: stableLabels(object) } }),
  },
  {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    action: 'Route traffic',
    description: 'Add an Ingress that sends a host name to this Service',
    serves: ({ apiVersion, kind }) => apiVersion === 'v1' && kind === 'Service',
    spec: ingressSpec,
  },
];

/** Metadata for a new object of a kind: in the namespace of `beside`, under a name that is free there. */
export function metadataBeside(
  beside: JsonObject,
  kind: string,
  wanted: string,
  existing: readonly JsonObject[],
) {
  const namespace = stringAt(beside, ['metadata', 'namespace']);
  const rivals = existing.filter(
    (one) => one.kind === kind && namespaceIn(one) === namespaceIn(beside),
  );
  return { name: freeName(wanted, rivals.map(nameOf)), namespace };
}

export function companionFor(
  { apiVersion, kind, spec }: Companion,
  object: JsonObject,
  existing: readonly JsonObject[],
): JsonObject {
  // A Service's name is the strictest: one DNS label.
  const name = nameOf(object).replaceAll('.', '-');
  return {
    apiVersion,
    kind,
    metadata: metadataBeside(object, kind, name, existing),
    spec: spec(object),
  };
}

/** What already does for `object` what the companion would. A second Ingress is no conflict. */
export function companionAmong(
  { kind }: Companion,
  object: JsonObject,
  all: readonly JsonObject[],
) {
  return kind === 'Ingress'
    ? undefined
    : indexOf(all).usesOf(asWritten(object), kind)[0]?.user.written;
}
