import type { Intent } from '../../core/base/intent.ts';
import {
  deepEqual,
  isEmpty,
  itemsAt,
  type Json,
  type JsonObject,
  own,
  valueAt,
} from '../../core/base/json.ts';
import type { Labels } from '../../core/base/selectors.ts';
import { REQUIRED } from '../../core/base/well-known.ts';
import { stableLabels } from '../../core/compose/companions.ts';
import { nameOf } from '../../core/compose/names.ts';
import { identityOf, namespaceIn } from '../../core/schema/identity.ts';
import { ARCHITECTURE, HOSTNAME } from '../../core/scheduling/cluster.ts';
import { decodeAs } from '../../core/schema/decode-as.ts';
import { formatTaint } from '../../core/scheduling/node-rules.ts';
import type { PodTemplateSpec, Taint } from '../../core/schema/generated/types.ts';
import type { AnyField, FieldRef } from '../../forms/binding/field-ref.ts';
import { appending, setting } from '../../forms/binding/intents.ts';
import { spreadOverZones } from '../../forms/scheduling/SpreadEditor.tsx';
import { clusterTaints } from '../../forms/scheduling/suggestions.ts';
import { currentNodes } from '../../state/cluster.ts';
import { readObjects, type KnownObject } from '../../state/objects.ts';

export interface Preset {
  label: string;
  description?: string;
  /** The last one writes the rule. */
  intents: Intent[];
}

const MOST_IN_GROUP = 8;

/** The labels by which providers name a node's pool. */
const POOL_KEYS = [
  'pool',
  'cloud.google.com/gke-nodepool',
  'eks.amazonaws.com/nodegroup',
  'karpenter.sh/nodepool',
  'kubernetes.azure.com/agentpool',
];

/** The labels that pick out a workload's pods: its selector's, or else all that they carry. */
export function ownSelector(object: JsonObject): Labels {
  return decodeAs('LabelSelector', { matchLabels: stableLabels(object) }).matchLabels ?? {};
}

/** The object has the preset's rule already. */
export function isApplied({ intents }: Preset, object: JsonObject): boolean {
  const rule = intents.at(-1);
  if (rule?.op === 'set') return deepEqual(valueAt(object, rule.path), rule.value);
  if (rule?.op !== 'insert') return false;
  return itemsAt(object, rule.path.slice(0, -1)).some((item) => deepEqual(item, rule.value));
}

const distinct = (presets: Preset[]) =>
  [...new Map(presets.map((preset) => [preset.label, preset])).values()].slice(0, MOST_IN_GROUP);

/** By heading, the presets that make sense for this object, workspace and cluster. */
export function presetsFor(template: FieldRef<PodTemplateSpec>, selected: KnownObject) {
  const spec = template.at('spec');
  const append = (list: AnyField, value: Json) => appending(list, selected.value, value);

  function apart(): Preset[] {
    const written = ownSelector(selected.value);
    // Pods with no labels could not be told from any others.
    const matchLabels = isEmpty(written) ? { app: nameOf(selected.value) } : written;
    const labelling = isEmpty(written)
      ? [setting(template.at('metadata').at('labels'), matchLabels)]
      : [];
    const avoided = spec.at('affinity').at('podAntiAffinity').at(REQUIRED);
    return [
      {
        label: 'One per node',
        description: 'No two replicas share a node',
        intents: [
          ...labelling,
          append(avoided, { labelSelector: { matchLabels }, topologyKey: HOSTNAME }),
        ],
      },
      {
        label: 'Spread over zones',
        description: 'Zones differ by at most one replica',
        intents: [
          ...labelling,
          append(spec.at('topologySpreadConstraints'), spreadOverZones(matchLabels)),
        ],
      },
    ];
  }

  function nextTo({ id, value }: KnownObject): Preset[] {
    const matchLabels = ownSelector(value);
    if (id === selected.id || isEmpty(matchLabels)) return [];
    const { kind, name } = identityOf(value);
    const namespace = namespaceIn(value);
    const namespaces = namespace === namespaceIn(selected.value) ? undefined : [namespace];
    const term = { labelSelector: { matchLabels }, namespaces, topologyKey: HOSTNAME };
    const sought = spec.at('affinity').at('podAffinity').at(REQUIRED);
    return [{ label: `Next to ${kind} ${name}`, intents: [append(sought, term)] }];
  }

  const onlyOn = (noun: string, key: string, value: string): Preset => ({
    label: `Only on ${noun}${value}`,
    intents: [setting(spec.at('nodeSelector').as().at(key), value)],
  });
  const valuesOf = (key: string) =>
    new Set(currentNodes().flatMap(({ labels }) => own(labels, key) ?? []));
  const pools = POOL_KEYS.flatMap((key) =>
    [...valuesOf(key)].map((pool) => onlyOn('pool ', key, pool)),
  );
  const architectures = ['amd64', 'arm64', ...valuesOf(ARCHITECTURE)].map((name) =>
    onlyOn('', ARCHITECTURE, name),
  );

  const controlPlane = { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' };
  const tolerations = [...clusterTaints(), controlPlane].map((taint) => ({
    label: `Tolerate ${formatTaint(taint)}`,
    intents: [append(spec.at('tolerations'), tolerationFor(taint))],
  }));

  return {
    'Keep replicas apart': apart(),
    'Run beside another workload': distinct(readObjects().flatMap(nextTo)),
    'Choose nodes': [...distinct(pools), ...distinct(architectures)],
    'Tolerate a taint': distinct(tolerations),
  };
}

function tolerationFor({ key, value, effect }: Taint): JsonObject {
  return value ? { key, operator: 'Equal', value, effect } : { key, operator: 'Exists', effect };
}
