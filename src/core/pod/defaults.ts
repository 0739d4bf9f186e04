import type { Gates } from '../base/gates.ts';
import { isEmpty, own, setOwn } from '../base/json.ts';
import { compareQuantities, roundUpAmounts } from '../base/quantity.ts';
import type * as api from '../schema/generated/types.ts';
import { allContainers, CONTAINER_LISTS } from './context.ts';
import { defaultPullPolicy } from './images.ts';
import { PROBES } from './probes.ts';
import { defaultResizePolicy } from './resizing.ts';
import { isHugePages, isPodLevelResource } from './resource-names.ts';
import { type Amounts, containerTotals } from './resource-totals.ts';
import { defaultVolume } from './volume-defaults.ts';

/** From the days before init containers had a field. The server removes them. */
const RETIRED_ANNOTATIONS = ['alpha', 'beta'].flatMap((stage) => [
  `pod.${stage}.kubernetes.io/init-containers`,
  `pod.${stage}.kubernetes.io/init-container-statuses`,
]);

function defaultHttpGet(action: api.HTTPGetAction | undefined): void {
  if (!action) return;
  action.path ??= '/';
  action.scheme ??= 'HTTP';
}

function defaultProbe(probe: api.Probe | undefined): void {
  if (!probe) return;
  probe.timeoutSeconds ??= 1;
  probe.periodSeconds ??= 10;
  probe.successThreshold ??= 1;
  probe.failureThreshold ??= 3;
  defaultHttpGet(probe.httpGet);
  if (probe.grpc) probe.grpc.service ??= '';
}

function roundResources(resources: api.ResourceRequirements | undefined): void {
  roundUpAmounts(resources?.limits);
  roundUpAmounts(resources?.requests);
}

export function defaultContainer(container: api.Container): void {
  container.imagePullPolicy ??= defaultPullPolicy(container.image);
  container.terminationMessagePath ??= '/dev/termination-log';
  container.terminationMessagePolicy ??= 'File';
  if (container.ports) for (const port of container.ports) port.protocol ??= 'TCP';
  if (container.env) {
    for (const { valueFrom } of container.env) {
      if (valueFrom?.fieldRef) valueFrom.fieldRef.apiVersion ??= 'v1';
    }
  }
  roundResources(container.resources);
  defaultProbe(container.livenessProbe);
  defaultProbe(container.readinessProbe);
  defaultProbe(container.startupProbe);
  defaultHttpGet(container.lifecycle?.postStart?.httpGet);
  defaultHttpGet(container.lifecycle?.preStop?.httpGet);
}

/** Matches SetDefaults_PodSpec. */
export function defaultPodSettings(spec: api.PodSpec): void {
  spec.dnsPolicy ??= 'ClusterFirst';
  spec.restartPolicy ??= 'Always';
  spec.schedulerName ??= 'default-scheduler';
  spec.securityContext ??= {};
  spec.terminationGracePeriodSeconds ??= 30;
}

export function defaultHostPorts({ ports = [] }: api.Container): void {
  for (const port of ports) port.hostPort ??= port.containerPort;
}

export function defaultPodTemplate({ metadata, spec }: api.PodTemplateSpec, gates: Gates): void {
  if (metadata.annotations) for (const key of RETIRED_ANNOTATIONS) delete metadata.annotations[key];
  defaultPodSettings(spec);
  const account = spec.serviceAccountName ?? spec.serviceAccount;
  if (account) spec.serviceAccountName = spec.serviceAccount = account;

  for (const list of CONTAINER_LISTS) spec[list]?.forEach(defaultContainer);
  if (spec.volumes) for (const volume of spec.volumes) defaultVolume(volume, gates);
  roundUpAmounts(spec.overhead);
  roundResources(spec.resources);
}

/** Copies the amounts that `to` lacks. */
function fill(to: Amounts, from: Amounts, isWanted: (name: string) => boolean = () => true): void {
  for (const [name, amount] of Object.entries(from)) {
    if (own(to, name) === undefined && isWanted(name)) setOwn(to, name, amount);
  }
}

// Matches defaultPodLevelLimits.
function defaultPodLimits(spec: api.PodSpec, limits: Amounts, requests: Amounts): void {
  const totals = containerTotals(spec, 'limits');
  const containers = allContainers(spec);
  for (const [name, request] of Object.entries(requests)) {
    const total = own(totals, name);
    if (total === undefined || !isPodLevelResource(name)) continue;
    if (containers.some(({ resources }) => own(resources.limits, name) === undefined)) continue;
    limits[name] ??= compareQuantities(request, total) > 0 ? request : total;
  }
}

// Matches defaultHugePagePodLimits and defaultPodRequests.
function defaultPodResources(
  spec: api.PodSpec,
  resources: api.ResourceRequirements,
  gates: Gates,
): void {
  const { limits = {}, requests = {} } = resources;
  if (isEmpty(limits) && isEmpty(requests)) return;
  fill(
    limits,
    containerTotals(spec, 'limits'),
    (name) => isHugePages(name) && !own(requests, name),
  );
  if (isEmpty(limits) && !gates.PodLevelResourcesFixDefaulting) return;
  fill(requests, containerTotals(spec, 'requests'), (name) => name === 'cpu' || name === 'memory');
  fill(requests, limits, isPodLevelResource);
  if (gates.PodLevelResourcesFixDefaulting) defaultPodLimits(spec, limits, requests);
  if (!isEmpty(limits)) resources.limits = limits;
  if (!isEmpty(requests)) resources.requests = requests;
}

/** Once admission has added its containers. Matches DefaultPodLevelResources. */
export function defaultAdmittedPod({ spec }: api.PodTemplateSpec, gates: Gates): void {
  if (spec.resources && gates.PodLevelResources && gates.PodLevelResourcesFixDefaulting) {
    defaultPodResources(spec, spec.resources, gates);
  }
}

function defaultHttpProtocols({ lifecycle, ...container }: api.Container): void {
  const probes = PROBES.map((probe) => container[probe]);
  for (const handler of [...probes, lifecycle?.postStart, lifecycle?.preStop]) {
    if (handler?.httpGet) handler.httpGet.protocol ??= 'HTTP1';
  }
}

/** A Pod gets more defaults than a template does. Matches SetDefaults_Pod. */
export function defaultPod(pod: api.PodTemplateSpec, gates: Gates): void {
  const { spec } = pod;
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  for (const container of [spec.containers ?? [], spec.initContainers ?? []].flat()) {
    const { resources } = container;
    if (resources.limits) fill((resources.requests ??= {}), resources.limits);
    if (spec.hostNetwork) defaultHostPorts(container);
  }
  if (gates.InPlacePodVerticalScaling && !gates.ResizePolicyLeftUnset) {
    spec.containers?.forEach(defaultResizePolicy);
  }
  if (spec.resources && gates.PodLevelResources && !gates.PodLevelResourcesFixDefaulting) {
    defaultPodResources(spec, spec.resources, gates);
  }
  if (gates.H2CContainerProbe) allContainers(spec).forEach(defaultHttpProtocols);
  defaultPodTemplate(pod, gates);
}
