import { X } from 'lucide-react';
import { useCallback, useMemo } from 'react';
import { childOf, itemsOf, type Json, keysOf } from '../../core/base/json.ts';
import { PREFERRED, REQUIRED } from '../../core/base/well-known.ts';
import type { ClusterNode } from '../../core/scheduling/cluster.ts';
import { decodeAs } from '../../core/schema/decode-as.ts';
import { matchesTerm, NODE_NAME } from '../../core/scheduling/node-rules.ts';
import { describeTerm, describeTerms } from '../../core/scheduling/sentences.ts';
import type { NodeAffinity, NodeSelectorTerm } from '../../core/schema/generated/types.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { AddButton } from '../controls/AddButton.tsx';
import { useEdit } from '../binding/edit.ts';
import { pathId, type AnyField, type FieldRef } from '../binding/field-ref.ts';
import { OwnFindings } from '../controls/Findings.tsx';
import { FIRST_CONTROL, useFocusWithin } from '../binding/focus.ts';
import { endOf, removing } from '../binding/intents.ts';
import { ItemRow, Row } from '../controls/layout.tsx';
import { LABEL_OPERATORS, RequirementFields } from '../controls/SelectorEditor.tsx';
import { useIsLocked, useWritten } from '../binding/use-field.ts';
import { NodeMatches, useHighlighting, useMatchingNodes } from './NodeMatches.tsx';
import { RuleCard } from './RuleCard.tsx';
import { WeightedRuleList, type WeightedRule } from './RuleList.tsx';
import styles from './scheduling.module.css';
import { NODE_LABELS, nodeNames } from './suggestions.ts';
import { WeightField } from './WeightField.tsx';

const CONDITIONS = {
  matchExpressions: {
    noun: 'condition',
    blank: { key: '', operator: 'In' },
    fields: {
      ...NODE_LABELS,
      operators: [
        ...LABEL_OPERATORS,
        { value: 'Gt', label: 'is greater than' },
        { value: 'Lt', label: 'is less than' },
      ],
    },
  },
  matchFields: {
    noun: 'node name',
    blank: { key: NODE_NAME, operator: 'In' },
    fields: {
      keySuggestions: [NODE_NAME],
      valueSuggestions: nodeNames,
      operators: [
        { value: 'In', label: 'is' },
        { value: 'NotIn', label: 'is not' },
      ],
    },
  },
};

export const NODE_CONDITION_FIELDS = CONDITIONS.matchExpressions.fields;

const LISTS = ['matchExpressions', 'matchFields'] as const;

/** The conditions of one group, all of which must hold. Removing the last removes the group. */
function Conditions({ rule, written }: { rule: WeightedRule; written: Json | undefined }) {
  const term = rule.term.as<NodeSelectorTerm>();
  const edit = useEdit();
  const locked = useIsLocked(term, 'a map');
  const [container, focus] = useFocusWithin();
  const rows = LISTS.flatMap((list) =>
    itemsOf(childOf(written, list)).map((_, index) => ({ list, at: term.at(list).at(index) })),
  );

  function add(list: (typeof LISTS)[number]) {
    edit((object) => {
      const path = endOf(term.at(list), object);
      const field = list === 'matchFields' ? [...path, 'values'] : path;
      focus(`[data-path="${pathId(field)}"] ${FIRST_CONTROL}`);
      return [{ op: 'insert', path, value: CONDITIONS[list].blank }];
    });
  }

  function remove(at: AnyField) {
    const holdsMore = keysOf(written).some((key) => !Object.hasOwn(CONDITIONS, key));
    if (rows.length === 1 && !holdsMore) return rule.slot.remove();
    edit([removing(at)]);
    focus('[data-add]');
  }

  return (
    <div ref={container} className={styles.conditions}>
      {rows.map(({ list, at }, index) => (
        <ItemRow
          key={at.id}
          className={styles.condition}
          data-path={at.id}
          aria-label={`Condition ${index + 1}`}
        >
          {rows.length > 1 && (
            <span className={styles.conjunction}>{index === 0 ? 'if' : 'and'}</span>
          )}
          <Row>
            <RequirementFields at={at} {...CONDITIONS[list].fields} />
            <OwnFindings at={at} />
          </Row>
          <IconButton
            size="small"
            icon={X}
            label={`Remove condition ${index + 1}`}
            disabled={locked}
            onClick={() => remove(at)}
          />
        </ItemRow>
      ))}
      <div className={styles.adders}>
        {LISTS.map((list) => (
          <AddButton
            key={list}
            noun={CONDITIONS[list].noun}
            options={[{}]}
            disabled={locked}
            onAdd={() => add(list)}
          />
        ))}
      </div>
    </div>
  );
}

function useTerms(written: readonly (Json | undefined)[]) {
  const terms = useMemo(() => written.map((one) => decodeAs('NodeSelectorTerm', one)), [written]);
  const test = useCallback(
    (node: ClusterNode) => terms.some((term) => matchesTerm(node, term)),
    [terms],
  );
  return { terms, matching: useMatchingNodes(test) };
}

function NodeRule({ isAlternative, ...rule }: WeightedRule & { isAlternative: boolean }) {
  const { slot, strength } = rule;
  const written = useWritten(rule.term);
  const { terms, matching } = useTerms(useMemo(() => [written], [written]));
  const verb = !strength.isRequired ? 'Prefers' : isAlternative ? 'May run on' : 'Must run on';
  const sentence = `${verb} nodes where ${terms.map(describeTerm).join('')}.`;
  return (
    <RuleCard {...{ slot, strength, sentence, matching }} extra={<WeightField {...rule} />}>
      <Conditions rule={rule} written={written} />
    </RuleCard>
  );
}

function Alternatives({ written }: { written: readonly Json[] }) {
  const { terms, matching } = useTerms(written);
  const sentence = `Must run on nodes where ${describeTerms(terms)}.`;
  return (
    <div className={styles.summary} {...useHighlighting(sentence, matching)}>
      <p>{sentence}</p>
      <NodeMatches matching={matching} />
    </div>
  );
}

export function NodeAffinityEditor({ at }: { at: FieldRef<NodeAffinity> }) {
  const required = at.at(REQUIRED).at('nodeSelectorTerms');
  const groups = itemsOf(useWritten(required));
  const hasAlternatives = groups.length > 1;
  return (
    <WeightedRuleList
      parent={at}
      list={required}
      preferred={at.at(PREFERRED)}
      termKey="preference"
      label="Node affinity"
      noun="node rule"
      separator="or"
      blank={{ matchExpressions: [CONDITIONS.matchExpressions.blank] }}
      summary={
        <>
          <OwnFindings at={at.at(REQUIRED)} />
          {hasAlternatives && <Alternatives written={groups} />}
        </>
      }
    >
      {(rule) => <NodeRule {...rule} isAlternative={hasAlternatives} />}
    </WeightedRuleList>
  );
}
