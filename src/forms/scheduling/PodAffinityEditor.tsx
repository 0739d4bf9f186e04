import { use, useMemo } from 'react';
import { isObject, keysOf } from '../../core/base/json.ts';
import { samePath } from '../../core/base/path.ts';
import { PREFERRED, REQUIRED } from '../../core/base/well-known.ts';
import { HOSTNAME } from '../../core/scheduling/cluster.ts';
import { decodeAs } from '../../core/schema/decode-as.ts';
import { describePodRule } from '../../core/scheduling/sentences.ts';
import type { PodAffinity, PodAffinityTerm } from '../../core/schema/generated/types.ts';
import { useEdit } from '../binding/edit.ts';
import type { FieldRef } from '../binding/field-ref.ts';
import { ChipsField, TextField } from '../controls/fields.tsx';
import { OwnFindings } from '../controls/Findings.tsx';
import { removing, setting } from '../binding/intents.ts';
import { Section } from '../controls/Section.tsx';
import { SelectorEditor } from '../controls/SelectorEditor.tsx';
import { useIsLocked, usePicked, useWritten } from '../binding/use-field.ts';
import { Pod } from './context.ts';
import { RuleCard } from './RuleCard.tsx';
import { WeightedRuleList, type WeightedRule } from './RuleList.tsx';
import styles from './scheduling.module.css';
import {
  ANY_POD_LABELS,
  labelKeys,
  NAMESPACE_LABELS,
  namespaceNames,
  topologyKeys,
} from './suggestions.ts';
import { WeightField } from './WeightField.tsx';

const SCOPE = ['namespaces', 'namespaceSelector', 'matchLabelKeys', 'mismatchLabelKeys'] as const;

/** An empty selector means all namespaces, and no selector the pod's own. */
function NamespaceSelector({ at }: { at: FieldRef<PodAffinityTerm> }) {
  const selector = at.at('namespaceSelector');
  const edit = useEdit();
  const locked = useIsLocked(selector);
  const isAll = usePicked(selector, (written) => isObject(written) && keysOf(written).length === 0);
  const hasRules = usePicked(selector, (written) => keysOf(written).length > 0);
  return (
    <SelectorEditor at={selector} label="Namespaces with labels" {...NAMESPACE_LABELS}>
      {!hasRules && (
        <label className={styles.check}>
          <input
            type="checkbox"
            checked={isAll}
            disabled={locked}
            onChange={() => edit([isAll ? removing(selector) : setting(selector, {})])}
          />
          All namespaces
        </label>
      )}
    </SelectorEditor>
  );
}

function PodRule({ avoid, ...rule }: WeightedRule & { avoid: boolean }) {
  const { slot, strength } = rule;
  const at = rule.term.as<PodAffinityTerm>();
  const pod = use(Pod);
  const term = decodeAs('PodAffinityTerm', useWritten(at));
  const match = pod?.podRules.find(({ path }) => samePath(path, slot.at.path));
  const matching = useMemo(() => match && new Set(match.nodes), [match]);
  const sentence = describePodRule({ avoid, weight: strength.isRequired ? undefined : 1, term });
  const remark = match?.selectsNothing
    ? 'It selects no pod of this workspace or of the assumed cluster.'
    : undefined;
  const keys = labelKeys(pod?.labels);
  return (
    <RuleCard {...{ slot, strength, sentence, matching, remark }} extra={<WeightField {...rule} />}>
      <TextField
        at={at.at('topologyKey')}
        label="Topology key"
        placeholder="A node label"
        suggestions={topologyKeys}
      />
      <SelectorEditor at={at.at('labelSelector')} label="Pods with labels" {...ANY_POD_LABELS} />
      <Section
        title="Namespaces and label keys"
        covers={SCOPE.map((key) => at.at(key).path)}
        defaultOpen={SCOPE.some((key) => term[key] !== undefined)}
      >
        <ChipsField
          at={at.at('namespaces')}
          width="full"
          placeholder={term.namespaceSelector ? undefined : 'This pod’s own'}
          suggestions={namespaceNames}
        />
        <NamespaceSelector at={at} />
        <ChipsField
          at={at.at('matchLabelKeys')}
          label="Same value as this pod for"
          width="wide"
          placeholder="label keys"
          suggestions={keys}
        />
        <ChipsField
          at={at.at('mismatchLabelKeys')}
          label="Other value than this pod for"
          width="wide"
          placeholder="label keys"
          suggestions={keys}
        />
      </Section>
      {!strength.isRequired && <OwnFindings at={at} />}
    </RuleCard>
  );
}

export function PodAffinityEditor({ at, avoid }: { at: FieldRef<PodAffinity>; avoid: boolean }) {
  const matchLabels = use(Pod)?.selector ?? {};
  // Anti-affinity is nearly always about the workload's own replicas.
  const isOwn = avoid && keysOf(matchLabels).length > 0;
  return (
    <WeightedRuleList
      parent={at}
      list={at.at(REQUIRED)}
      preferred={at.at(PREFERRED)}
      termKey="podAffinityTerm"
      label={avoid ? 'Pod anti-affinity' : 'Pod affinity'}
      noun={avoid ? 'anti-affinity rule' : 'affinity rule'}
      separator="and"
      blank={{ ...(isOwn && { labelSelector: { matchLabels } }), topologyKey: HOSTNAME }}
    >
      {(rule) => <PodRule {...rule} avoid={avoid} />}
    </WeightedRuleList>
  );
}
