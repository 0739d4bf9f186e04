import { itemPathsAt, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { LAST_APPLIED } from './last-applied.ts';
import { JOB } from '../schema/traits.ts';

const SERVER_METADATA = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'managedFields',
  'selfLink',
];

const CONTROLLER_ANNOTATIONS = [
  LAST_APPLIED,
  'deployment.kubernetes.io/revision',
  'deprecated.daemonset.template.generation',
];

/** The cluster's notes about an object, which say nothing of what it should be. */
export const BOOKKEEPING: readonly Path[] = [
  ['status'],
  ...SERVER_METADATA.map((key) => ['metadata', key]),
  ...CONTROLLER_ANNOTATIONS.map((key) => ['metadata', 'annotations', key]),
];

const JOB_LABELS = Object.keys(JOB.podLabels ?? {});

function assignedToService(service: JsonObject): Path[] {
  const isHeadless = stringAt(service, ['spec', 'clusterIP']) === 'None';
  return [
    ...(isHeadless ? [] : ['clusterIP', 'clusterIPs']).map((key) => ['spec', key]),
    ['spec', 'healthCheckNodePort'],
    ...itemPathsAt(service, ['spec', 'ports']).map((port) => [...port, 'nodePort']),
  ];
}

/** Where the server picks a value that would be another in another cluster. */
export function assignedPaths(object: JsonObject): Path[] {
  if (object.apiVersion === 'v1' && object.kind === 'Service') return assignedToService(object);
  const isJob = object.apiVersion === 'batch/v1' && object.kind === 'Job';
  if (!isJob || valueAt(object, ['spec', 'manualSelector'])) return [];
  return [
    ['spec', 'selector'],
    ...JOB_LABELS.map((key) => ['metadata', 'labels', key]),
    ...JOB_LABELS.map((key) => ['spec', 'template', 'metadata', 'labels', key]),
  ];
}
