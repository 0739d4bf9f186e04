import { use, useCallback, useMemo } from 'react';
import { type JsonObject, keysOf, own } from '../../core/base/json.ts';
import type { Labels } from '../../core/base/selectors.ts';
import { ZONE, type ClusterNode } from '../../core/scheduling/cluster.ts';
import { decodeAs } from '../../core/schema/decode-as.ts';
import { describeSpread } from '../../core/scheduling/sentences.ts';
import { builtInSchema } from '../../core/schema/built-in.ts';
import type { TopologySpreadConstraint } from '../../core/schema/generated/types.ts';
import { useEdit } from '../binding/edit.ts';
import type { AnyField } from '../binding/field-ref.ts';
import { ChipsField, SelectField, TextField } from '../controls/fields.tsx';
import { OwnFindings } from '../controls/Findings.tsx';
import { removing, setting } from '../binding/intents.ts';
import { Row } from '../controls/layout.tsx';
import { Section } from '../controls/Section.tsx';
import { SelectorEditor } from '../controls/SelectorEditor.tsx';
import { useWritten } from '../binding/use-field.ts';
import { Conflicts, Pod } from './context.ts';
import { useMatchingNodes } from './NodeMatches.tsx';
import { RuleCard, type RuleSlot } from './RuleCard.tsx';
import { RuleList } from './RuleList.tsx';
import { ANY_POD_LABELS, labelKeys, topologyKeys } from './suggestions.ts';

const DETAILS = ['minDomains', 'matchLabelKeys', 'nodeAffinityPolicy', 'nodeTaintsPolicy'] as const;

const POLICIES = [
  { value: 'Honor', label: 'Left out' },
  { value: 'Ignore', label: 'Counted' },
];

export function spreadOverZones(matchLabels: Labels): JsonObject {
  const labelSelector = keysOf(matchLabels).length > 0 ? { matchLabels } : undefined;
  return { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: 'DoNotSchedule', labelSelector };
}

function SpreadRule({ slot }: { slot: RuleSlot }) {
  const at = slot.at.as<TopologySpreadConstraint>(builtInSchema.shape('TopologySpreadConstraint'));
  const edit = useEdit();
  const pod = use(Pod);
  const written = useWritten(at);
  const spread = useMemo(() => decodeAs('TopologySpreadConstraint', written), [written]);
  const { topologyKey, whenUnsatisfiable, minDomains } = spread;
  const hasKey = useCallback(
    ({ labels }: ClusterNode) => own(labels, topologyKey) !== undefined,
    [topologyKey],
  );
  const matching = useMatchingNodes(hasKey);
  const isRequired = whenUnsatisfiable !== 'ScheduleAnyway';

  function toggle() {
    const choice = setting(
      at.at('whenUnsatisfiable'),
      isRequired ? 'ScheduleAnyway' : 'DoNotSchedule',
    );
    // The server allows `minDomains` only in a required constraint.
    edit(
      isRequired && minDomains !== undefined ? [choice, removing(at.at('minDomains'))] : [choice],
    );
  }

  return (
    <RuleCard
      slot={slot}
      sentence={describeSpread(spread)}
      matching={matching}
      strength={{ isRequired, toggle }}
    >
      <Row>
        <TextField
          at={at.at('topologyKey')}
          label="Topology key"
          width="wide"
          placeholder="A node label"
          suggestions={topologyKeys}
        />
        <TextField at={at.at('maxSkew')} label="Max skew" width="narrow" />
      </Row>
      <SelectorEditor at={at.at('labelSelector')} label="Pods with labels" {...ANY_POD_LABELS} />
      <Section
        title="Domains and label keys"
        covers={DETAILS.map((key) => at.at(key).path)}
        defaultOpen={DETAILS.some((key) => spread[key] !== undefined)}
      >
        {(isRequired || minDomains !== undefined) && (
          <TextField at={at.at('minDomains')} label="Min domains" width="wide" placeholder="1" />
        )}
        <ChipsField
          at={at.at('matchLabelKeys')}
          label="Same value as this pod for"
          width="wide"
          placeholder="label keys"
          suggestions={labelKeys(pod?.labels)}
        />
        <SelectField
          at={at.at('nodeAffinityPolicy')}
          label="Nodes outside node affinity"
          width="wide"
          choices={POLICIES}
          placeholder="Left out"
        />
        <SelectField
          at={at.at('nodeTaintsPolicy')}
          label="Nodes with untolerated taints"
          width="wide"
          choices={POLICIES}
          placeholder="Counted"
        />
      </Section>
      <OwnFindings at={at.at('whenUnsatisfiable')} />
    </RuleCard>
  );
}

export function SpreadEditor({ at }: { at: AnyField }) {
  const pod = use(Pod);
  return (
    <Conflicts value={pod?.conflicts ?? []}>
      <RuleList
        list={at}
        label="Topology spread"
        noun="spread"
        blank={spreadOverZones(pod?.selector ?? {})}
      >
        {(slot) => <SpreadRule slot={slot} />}
      </RuleList>
    </Conflicts>
  );
}
