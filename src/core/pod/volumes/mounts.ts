import type { Fix } from '../../base/finding.ts';
import { dnsLabel } from '../../base/formats.ts';
import { nameIfAny, repeats } from '../../base/repeats.ts';
import { nearest, quoted } from '../../base/wording.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { Container, Volume, VolumeDevice, VolumeMount } from '../../schema/generated/types.ts';
import type { PodContext } from '../context.ts';
import { noBacksteps, relativePath } from '../formats.ts';
import { inList } from '../spelling.ts';

const PROPAGATIONS = ['None', 'HostToContainer', 'Bidirectional'];
const RECURSIVE_MODES = ['Disabled', 'IfPossible', 'Enabled'];
const BIND_OPTIONS = ['noexec', 'nodev', 'nosuid'];
/** From a mount up to the pod's spec: `containers[0].volumeMounts[0]`. */
const STEPS_TO_SPEC = 4;
/** Keeps the search for a slip linear in a pod with very many volumes. */
const MAX_CANDIDATES = 100;

const IN_LIST = {
  subPath: inList('.subPath'),
  subPathExpr: inList('.subPathExpr'),
  mountPropagation: inList('.mountPropagation'),
  recursiveReadOnly: inList('.recursiveReadOnly'),
};

type Use = Cursor<{ name: string }>;

function fixesForMissingVolume(name: string, at: Use, { spec, volumes }: PodContext): Fix[] {
  const near = volumes.size <= MAX_CANDIDATES ? nearest(name, volumes.keys()) : undefined;
  const fixes = near ? [at.fixTo('name', near, false)] : [];
  if (dnsLabel(name)) return fixes;
  const isDevice = at.pathTo().at(-2) === 'volumeDevices';
  const path = [...at.pathTo().slice(0, -STEPS_TO_SPEC), 'volumes', spec.volumes?.length ?? 0];
  const value = isDevice
    ? { name, persistentVolumeClaim: { claimName: name } }
    : { name, emptyDir: {} };
  return [
    ...fixes,
    { title: 'Add the volume', safe: false, intents: [{ op: 'insert', path, value }] },
  ];
}

function findVolume(name: string, at: Use, context: PodContext): Volume | undefined {
  at.filled('name', 'Name one of the pod’s volumes.');
  const found = context.volumes.get(name);
  if (found && !found.faultAt) return found.volume;
  const echoOf = name ? found?.faultAt : at.pathTo('name');
  const fixes = echoOf ? undefined : fixesForMissingVolume(name, at, context);
  at.notFound('name', `The pod has no volume named ${quoted(name)}.`, { echoOf, fixes });
  return undefined;
}

const validateRecursiveReadOnly: Rule<VolumeMount> = (mount, at) => {
  const { recursiveReadOnly: mode, readOnly, mountPropagation = 'None' } = mount;
  at.as(IN_LIST.recursiveReadOnly).oneOf('recursiveReadOnly', RECURSIVE_MODES);
  if ((mode === 'Enabled' || mode === 'IfPossible') && (!readOnly || mountPropagation !== 'None')) {
    const message = 'This needs readOnly: true, and no mountPropagation other than None.';
    const fixes = readOnly
      ? undefined
      : [{ ...at.fixTo('readOnly', true, true), title: 'Set readOnly' }];
    at.as(IN_LIST.recursiveReadOnly).forbidden('recursiveReadOnly', message, { fixes });
  }
};

const validateBindOptions: Rule<string[], Volume | undefined> = (options, at, volume) => {
  options.forEach((option, index) => {
    if (!BIND_OPTIONS.includes(option)) at.unsupported(index, option, BIND_OPTIONS);
  });
  for (const index of repeats(options, String)) {
    at.duplicate(index, 'This option is already listed. Remove one.');
  }
  if (volume?.image && options.length > 0) {
    at.invalid(HERE, 'An image volume takes no bindMountOptions. Remove them.');
  }
};

const validateMount: Rule<VolumeMount, PodContext> = (mount, at, context) => {
  const volume = findVolume(mount.name, at, context);
  at.filled('mountPath', 'Say where in the container to mount the volume.');
  at.as(IN_LIST.subPath).format('subPath', relativePath);
  at.as(IN_LIST.subPathExpr).format('subPathExpr', relativePath);
  if (mount.subPath && mount.subPathExpr) {
    at.invalid('subPathExpr', 'Keep either subPath or subPathExpr, not both.');
  }
  if (volume?.image && !at.gates.ImageVolumeSubPaths) {
    for (const key of ['subPath', 'subPathExpr'] as const) {
      if (mount[key]) at.invalid(key, 'An image volume can only be mounted whole. Remove this.');
    }
  }
  at.as(IN_LIST.mountPropagation).oneOf('mountPropagation', PROPAGATIONS);
  validateRecursiveReadOnly(mount, at);
  at.field('bindMountOptions', validateBindOptions, volume);
};

const refuseBidirectional: Rule<VolumeMount> = ({ mountPropagation }, at) => {
  if (mountPropagation !== 'Bidirectional') return;
  const message = 'Only a privileged container can use Bidirectional. Use HostToContainer.';
  at.as(IN_LIST.mountPropagation).forbidden('mountPropagation', message);
};

const validateDevice: Rule<VolumeDevice, PodContext> = ({ name }, at, context) => {
  const volume = findVolume(name, at, context);
  if (volume && !volume.persistentVolumeClaim && !volume.ephemeral) {
    at.invalid('name', 'Only a persistentVolumeClaim or ephemeral volume can be a block device.');
  }
  at.filled('devicePath', 'Say where in the container the device appears.', noBacksteps);
};

const mountPathOf = (mount: VolumeMount) => mount.mountPath;
const devicePathOf = (device: VolumeDevice) => device.devicePath;

/** The server compares with the last path given for each name. It reports a clash on both sides. */
function validateMountsBesideDevices(
  mounts: VolumeMount[],
  devices: VolumeDevice[],
  at: Cursor<Container>,
): void {
  const mounted = new Map(mounts.map(({ name, mountPath }) => [name, mountPath]));
  const attached = new Map(devices.map(({ name, devicePath }) => [name, devicePath]));
  const [mountPaths, devicePaths] = [new Set(mounted.values()), new Set(attached.values())];
  const bothWays = 'A container can use a volume as a mount or as a device, not as both.';
  const samePath = 'A mount and a device cannot share a path. Change one.';
  const echo = { echoOf: at.pathTo('volumeDevices') };
  devices.forEach(({ name, devicePath }, index) => {
    if (mounted.has(name)) at.invalid(['volumeDevices', index, 'name'], bothWays);
    if (mountPaths.has(devicePath)) at.invalid(['volumeDevices', index, 'devicePath'], samePath);
  });
  mounts.forEach(({ name, mountPath }, index) => {
    if (attached.has(name)) at.invalid(['volumeMounts', index, 'name'], bothWays, echo);
    if (devicePaths.has(mountPath)) {
      at.invalid(['volumeMounts', index, 'mountPath'], samePath, echo);
    }
  });
}

/** Matches ValidateVolumeMounts and ValidateVolumeDevices. */
export const validateVolumeUses: Rule<Container, PodContext> = (container, at, context) => {
  const { volumeMounts: mounts, volumeDevices: devices } = container;
  at.each('volumeMounts', validateMount, context);
  if (!container.securityContext?.privileged) at.each('volumeMounts', refuseBidirectional);
  for (const index of repeats(mounts, mountPathOf)) {
    at.invalid(['volumeMounts', index, 'mountPath'], 'Another mount has this path. Change one.');
  }
  if (!devices) return;
  at.each('volumeDevices', validateDevice, context);
  for (const index of repeats(devices, nameIfAny)) {
    at.invalid(['volumeDevices', index, 'name'], 'This volume is already a device. Remove one.');
  }
  for (const index of repeats(devices, devicePathOf)) {
    at.invalid(['volumeDevices', index, 'devicePath'], 'Another device has this path. Change one.');
  }
  if (mounts) validateMountsBesideDevices(mounts, devices, at);
};
