import { own } from '../../../base/json.ts';
import { entryNamedBy } from '../../../pod/containers/field-references.ts';
import type * as api from '../../../schema/generated/types.ts';
import type { Sidecar, TransferEnv } from '../types.ts';

const INJECTED: api.EnvVar = { name: 'IS_INJECTED', value: 'true' };

/** Adds the items whose key is not taken yet. An empty result stays absent. */
export function withNew<T>(
  items: readonly T[] = [],
  added: readonly T[],
  keyOf: (item: T) => string,
  alsoTaken: readonly string[] = [],
): T[] | undefined {
  const taken = new Set([...items.map(keyOf), ...alsoTaken]);
  const all = [
    ...items,
    ...added.filter((item) => !taken.has(keyOf(item)) && taken.add(keyOf(item))),
  ];
  return all.length > 0 ? all : undefined;
}

const isInjected = ({ env }: api.Container) =>
  env?.find(({ name }) => name === INJECTED.name)?.value === INJECTED.value;
const pathOfMount = ({ mountPath }: api.VolumeMount) => mountPath;
const pathOfDevice = ({ devicePath }: api.VolumeDevice) => devicePath;

function transferred(transfer: TransferEnv, { metadata, spec }: api.PodTemplateSpec): api.EnvVar[] {
  const { sourceContainerName, sourceContainerNameFrom, envName, envNames = [] } = transfer;
  const entry = entryNamedBy(sourceContainerNameFrom?.fieldRef?.fieldPath ?? '');
  const sourceName = entry ? own(metadata[entry.map], entry.key) : sourceContainerName;
  const source = spec.containers?.find(({ name }) => name === sourceName);
  const variables = new Map(source?.env?.map((variable) => [variable.name, variable]));
  return [envName ?? '', ...envNames].sort().flatMap((name) => variables.get(name) ?? []);
}

/** The variables that a container's mounts name in `subPathExpr`. */
function subPathVariables({ volumeMounts = [], env = [] }: api.Container): api.EnvVar[] {
  return volumeMounts
    .flatMap(({ subPathExpr = '' }) => [
      ...subPathExpr.matchAll(/\$\(([-._a-zA-Z][-._a-zA-Z0-9]*)\)/g),
    ])
    .flatMap(([, wanted]) => env.find(({ name }) => name === wanted) ?? []);
}

/** A sidecar as one pod gets it, with the mounts, devices and variables that it shares. */
export function containerFor(sidecar: Sidecar, pod: api.PodTemplateSpec): api.Container {
  const {
    shareVolumePolicy,
    shareVolumeDevicePolicy,
    transferEnv = [],
    podInjectPolicy: _position,
    upgradeStrategy: _upgrade,
    resourcesPolicy: _resources,
    ...container
  } = sidecar;
  const apps = pod.spec.containers?.filter((app) => !isInjected(app)) ?? [];
  const mountSources = shareVolumePolicy?.type === 'enabled' ? apps : [];
  const deviceSources = shareVolumeDevicePolicy?.type === 'enabled' ? apps : [];

  const mounts = mountSources.flatMap((app) => app.volumeMounts ?? []);
  const volumeMounts = withNew(
    container.volumeMounts,
    mounts,
    pathOfMount,
    container.volumeDevices?.map(pathOfDevice),
  );
  const devices = deviceSources.flatMap((app) => app.volumeDevices ?? []);
  const volumeDevices = withNew(
    container.volumeDevices,
    devices,
    pathOfDevice,
    volumeMounts?.map(pathOfMount),
  );
  const variables = [
    ...transferEnv.flatMap((transfer) => transferred(transfer, pod)),
    ...mountSources.flatMap(subPathVariables),
  ];
  const env = withNew([...(container.env ?? []), INJECTED], variables, ({ name }) => name);
  return { ...container, env, volumeMounts, volumeDevices };
}

/** The working container and its idle twin, which swap roles in an upgrade. Adds their annotations. */
export function hotUpgradePair(
  container: api.Container,
  emptyImage: string | undefined,
  annotations: Record<string, string>,
): api.Container[] {
  return [container.image, emptyImage].map((image, index) => {
    const name = `${container.name}-${index + 1}`;
    const variable = (envName: string, prefix: string, value: number): api.EnvVar => {
      const key = `${prefix}.sidecarset.kruise.io/${name}`;
      annotations[key] = String(value);
      return {
        name: envName,
        valueFrom: { fieldRef: { fieldPath: `metadata.annotations['${key}']` } },
      };
    };
    const versions = [
      variable('SIDECARSET_VERSION', 'version', 1 - index),
      variable('SIDECARSET_VERSION_ALT', 'versionalt', index),
    ];
    return { ...container, name, image, env: [...(container.env ?? []), ...versions] };
  });
}
