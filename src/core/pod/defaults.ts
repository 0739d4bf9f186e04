import type { Gates } from '../base/gates.ts';
import { roundUpAmounts } from '../base/quantity.ts';
import type * as api from '../schema/generated/types.ts';
import { allContainers, CONTAINER_LISTS } from './context.ts';
import { defaultPullPolicy } from './containers/images.ts';
import { PROBES } from './containers/probes.ts';
import { defaultResizePolicy } from './resources/resizing.ts';
import { defaultPodResources, defaultRequests } from './resources/defaults.ts';
import { defaultVolume } from './volumes/defaults.ts';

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

export function defaultHostPorts({ ports }: api.Container): void {
  if (ports) for (const port of ports) port.hostPort ??= port.containerPort;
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

function defaultHttpProtocols(container: api.Container): void {
  const { postStart, preStop } = container.lifecycle ?? {};
  for (const handler of [...PROBES.map((probe) => container[probe]), postStart, preStop]) {
    if (handler?.httpGet) handler.httpGet.protocol ??= 'HTTP1';
  }
}

function defaultRunningContainers(
  containers: api.Container[] | undefined,
  spec: api.PodSpec,
): void {
  if (!containers) return;
  for (const container of containers) {
    defaultRequests(container.resources);
    if (spec.hostNetwork) defaultHostPorts(container);
  }
}

/** A Pod gets more defaults than a template does. Matches SetDefaults_Pod. */
export function defaultPod(pod: api.PodTemplateSpec, gates: Gates): void {
  const { spec } = pod;
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  defaultRunningContainers(spec.containers, spec);
  defaultRunningContainers(spec.initContainers, spec);
  if (gates.InPlacePodVerticalScaling && !gates.ResizePolicyLeftUnset) {
    spec.containers?.forEach(defaultResizePolicy);
  }
  if (!gates.PodLevelResourcesFixDefaulting) defaultPodResources(spec, gates);
  if (gates.H2CContainerProbe) allContainers(spec).forEach(defaultHttpProtocols);
  defaultPodTemplate(pod, gates);
}
