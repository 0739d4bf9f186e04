import { own } from '../../core/base/json.ts';
import { NAMESPACE_NAME } from '../../core/base/well-known.ts';
import {
  ARCHITECTURE,
  HOSTNAME,
  INSTANCE_TYPE,
  OPERATING_SYSTEM,
  REGION,
  ZONE,
  isBetaLabel,
} from '../../core/scheduling/cluster.ts';
import { decodeAs } from '../../core/schema/decode-as.ts';
import { readTemplate } from '../../core/schema/read-template.ts';
import { currentCluster, currentNodes } from '../../state/cluster.ts';
import { readObjects } from '../../state/objects.ts';
import type { Labels } from '../../core/base/selectors.ts';
import type { LabelSuggestions } from '../controls/SelectorEditor.tsx';
import { namespaces, objectsOfKind, POD_LABELS } from '../controls/suggestions.ts';

const TOPOLOGY_KEYS = [
  { value: HOSTNAME, description: 'Each node on its own' },
  { value: ZONE, description: 'Availability zone' },
  { value: REGION, description: 'Region' },
];

const NODE_KEYS = [
  ...TOPOLOGY_KEYS,
  { value: ARCHITECTURE, description: 'Processor architecture' },
  { value: OPERATING_SYSTEM, description: 'Operating system' },
  { value: INSTANCE_TYPE, description: 'Machine type' },
  { value: 'node-role.kubernetes.io/control-plane', description: 'Set on control plane nodes' },
];

const USUAL_VALUES: Record<string, string[]> = {
  [ARCHITECTURE]: ['amd64', 'arm64'],
  [OPERATING_SYSTEM]: ['linux', 'windows'],
};

const USUAL_TAINTS = [
  'node-role.kubernetes.io/control-plane',
  'node.kubernetes.io/not-ready',
  'node.kubernetes.io/unreachable',
  'node.kubernetes.io/unschedulable',
  'nvidia.com/gpu',
];

const keysIn = (sets: readonly Labels[]) => [...new Set(sets.flatMap(Object.keys))];
const valuesIn = (sets: readonly Labels[], key: string) => [
  ...new Set(sets.flatMap((labels) => own(labels, key) || [])),
];

const workspacePods = () => readObjects().flatMap(({ value }) => readTemplate(value) ?? []);

/** The cluster's own, then those that the workspace's node selectors ask for. */
const nodeLabels = () => [
  ...currentNodes().map(({ labels }) => labels),
  ...workspacePods().map(({ spec }) => spec.nodeSelector ?? {}),
];

function afterWellKnown(known: typeof NODE_KEYS) {
  const others = keysIn(nodeLabels()).filter((key) => !known.some(({ value }) => value === key));
  return [...known, ...others.filter((key) => !isBetaLabel(key))];
}

export const NODE_LABELS: LabelSuggestions = {
  keySuggestions: () => afterWellKnown(NODE_KEYS),
  valueSuggestions: (key) => [...valuesIn(nodeLabels(), key), ...(own(USUAL_VALUES, key) ?? [])],
};

export const topologyKeys = () => afterWellKnown(TOPOLOGY_KEYS);

export const nodeNames = () => currentNodes().map(({ name }) => name);

const runningPods = () => currentCluster().pods ?? [];
const runningLabels = () => runningPods().map(({ labels }) => labels);

/** The workspace's pods first, then those that run in a pasted cluster. */
export const ANY_POD_LABELS: LabelSuggestions = {
  keySuggestions: () => [...POD_LABELS.keySuggestions(), ...keysIn(runningLabels())],
  valueSuggestions: (key) => [
    ...POD_LABELS.valueSuggestions(key),
    ...valuesIn(runningLabels(), key),
  ],
};

export const namespaceNames = () => [
  ...namespaces(),
  ...(currentCluster().namespaces ?? []).map(({ name }) => name),
];

const namespaceLabels = () => [
  ...namespaceNames().map((name) => ({ [NAMESPACE_NAME]: name })),
  ...objectsOfKind('Namespace').map(
    ({ metadata }) => decodeAs('ObjectMeta', metadata).labels ?? {},
  ),
  ...(currentCluster().namespaces ?? []).map(({ labels }) => labels),
];

export const NAMESPACE_LABELS: LabelSuggestions = {
  keySuggestions: () => keysIn(namespaceLabels()),
  valueSuggestions: (key) => valuesIn(namespaceLabels(), key),
};

export const clusterTaints = () => currentNodes().flatMap(({ taints }) => taints);

export const taintKeys = () => [
  ...clusterTaints().map(({ key }) => key),
  ...workspacePods().flatMap(({ spec }) => spec.tolerations?.flatMap(({ key }) => key ?? []) ?? []),
  ...USUAL_TAINTS,
];

export const taintValues = (key: string) =>
  clusterTaints().flatMap((taint) => (taint.key === key && taint.value) || []);

/** For `matchLabelKeys`: the pod's own, and the one that tells a Deployment's revisions apart. */
export const labelKeys = (labels: Labels = {}) => [...Object.keys(labels), 'pod-template-hash'];
