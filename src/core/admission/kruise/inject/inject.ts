import { isEmpty } from '../../../base/json.ts';
import { nameOf } from '../../../base/repeats.ts';
import { compareText } from '../../../base/text.ts';
import { isSidecar } from '../../../pod/context.ts';
import type * as api from '../../../schema/generated/types.ts';
import { sidecarsOf } from '../defaults.ts';
import type { KruiseCluster } from '../rules/context.ts';
import type { Sidecar, SidecarSet } from '../types.ts';
import { noteInjectedSets, noteWorkingContainers, patchAnnotations } from './annotations.ts';
import { containerFor, hotUpgradePair, withNew } from './container.ts';
import { type Refused, untilRefused } from './refusal.ts';
import { resourcesByPolicy } from './resources.ts';

interface Placed {
  container: api.Container;
  isBefore: boolean;
}

const byName = (a: Placed, b: Placed) => compareText(a.container.name, b.container.name);

/** A sidecar takes the place of the pod's container of the same name. Matches mergeSidecarContainers. */
function merged(
  own: readonly api.Container[] = [],
  placed: readonly Placed[],
): api.Container[] | undefined {
  const names = new Set(own.map(nameOf));
  const replacements = new Map(placed.map(({ container }) => [container.name, container]));
  const added = (before: boolean) =>
    placed.flatMap(({ container, isBefore }) =>
      isBefore === before && !names.has(container.name) ? [container] : [],
    );
  const all = [
    ...added(true),
    ...own.map((container) => replacements.get(container.name) ?? container),
    ...added(false),
  ];
  return all.length > 0 ? all : undefined;
}

/** Only the volumes that a sidecar itself uses reach the pod. */
function usedVolumes({ spec }: SidecarSet): api.Volume[] {
  const volumes = new Map(spec.volumes?.map((volume) => [volume.name, volume]));
  return sidecarsOf(spec)
    .flatMap(({ volumeMounts = [], volumeDevices = [] }) => [...volumeMounts, ...volumeDevices])
    .flatMap(({ name }) => volumes.get(name) ?? []);
}

/** The pod with the sets' containers in it. The given pod is left as it is. Matches sidecarsetMutatingPod. */
export function inject<Pod extends api.PodTemplateSpec>(
  pod: Pod,
  sets: readonly SidecarSet[],
  { gates, profile, compilePattern }: KruiseCluster,
): { pod: Pod } | Refused {
  const annotations = { ...pod.metadata.annotations };
  const patched = { ...pod, metadata: { ...pod.metadata, annotations } };
  const sidecarNames = new Set(sets.flatMap(({ spec }) => sidecarsOf(spec).map(nameOf)));
  const running = [
    ...(pod.spec.initContainers?.filter(isSidecar) ?? []),
    ...(pod.spec.containers ?? []),
  ];
  const apps = running.filter(({ name }) => !sidecarNames.has(name));
  const working: string[] = [];

  function place(sidecar: Sidecar, keepsRunning: boolean): Placed[] {
    const { name, resourcesPolicy, upgradeStrategy, podInjectPolicy } = sidecar;
    const built = containerFor(sidecar, patched);
    if (resourcesPolicy) built.resources = resourcesByPolicy(resourcesPolicy, apps, compilePattern);
    const isHot = keepsRunning && upgradeStrategy?.upgradeType === 'HotUpgrade';
    if (isHot) working.push(name);
    const containers = isHot
      ? hotUpgradePair(built, upgradeStrategy.hotUpgradeEmptyImage, annotations)
      : [built];
    return containers.map((container) => ({
      container,
      isBefore: podInjectPolicy === 'BeforeAppContainer',
    }));
  }

  const first: Placed[] = [];
  const main: Placed[] = [];
  function annotate({ spec }: SidecarSet): void {
    spec.patchPodMetadata?.forEach((patch) => patchAnnotations(annotations, patch));
  }
  function placeAll({ spec: { initContainers = [], containers = [] } }: SidecarSet): void {
    for (const sidecar of initContainers) first.push(...place(sidecar, isSidecar(sidecar)));
    for (const sidecar of containers) main.push(...place(sidecar, true));
  }
  const refusal = untilRefused(sets, annotate) ?? untilRefused(sets, placeAll);
  if (refusal) return refusal;

  if (working.length > 0) noteWorkingContainers(annotations, working);
  if (profile !== '0.7') noteInjectedSets(annotations, sets);
  const secrets = [pod, ...sets].flatMap(({ spec }) => spec.imagePullSecrets ?? []);
  const spec = {
    ...pod.spec,
    initContainers: merged(pod.spec.initContainers, first.sort(byName)),
    containers: merged(
      pod.spec.containers,
      gates.EnableSortSidecarContainerByName ? main.sort(byName) : main,
    ),
    volumes: withNew(pod.spec.volumes, sets.flatMap(usedVolumes), nameOf),
    imagePullSecrets: withNew([], secrets, nameOf),
  };
  return { pod: { ...(isEmpty(annotations) ? pod : patched), spec } };
}
