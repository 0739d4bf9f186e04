import { useCallback, useMemo } from 'react';
import { TAINT_EFFECTS } from '../../core/base/well-known.ts';
import type { ClusterNode } from '../../core/scheduling/cluster.ts';
import { decodeAs } from '../../core/schema/decode-as.ts';
import { tolerates } from '../../core/scheduling/node-rules.ts';
import { describeToleration } from '../../core/scheduling/sentences.ts';
import { builtInSchema } from '../../core/schema/built-in.ts';
import type { Toleration } from '../../core/schema/generated/types.ts';
import { Following } from '../binding/edit.ts';
import type { AnyField } from '../binding/field-ref.ts';
import { SelectField, TextField } from '../controls/fields.tsx';
import { droppingUnless } from '../binding/followers.ts';
import { Row } from '../controls/layout.tsx';
import { useWritten } from '../binding/use-field.ts';
import { Conflicts, useConflictsWithin } from './context.ts';
import { useMatchingNodes } from './NodeMatches.tsx';
import { RuleCard, type RuleSlot } from './RuleCard.tsx';
import { RuleList } from './RuleList.tsx';
import { taintKeys, taintValues } from './suggestions.ts';

const OPERATORS = [
  { value: 'Equal', label: 'equals' },
  { value: 'Exists', label: 'has any value' },
];

// The server refuses a value beside `Exists`, and seconds beside any effect but `NoExecute`.
const dropValue = droppingUnless(['value'], (operator) => operator !== 'Exists');
const dropSeconds = droppingUnless(['tolerationSeconds'], (effect) => effect === 'NoExecute');

function TolerationRule({ slot }: { slot: RuleSlot }) {
  const at = slot.at.as<Toleration>(builtInSchema.shape('Toleration'));
  const written = useWritten(at);
  const toleration = useMemo(() => decodeAs('Toleration', written), [written]);
  const { key = '', operator, value, effect, tolerationSeconds } = toleration;
  const hasTaint = useCallback(
    ({ taints }: ClusterNode) => taints.some((taint) => tolerates(toleration, taint)),
    [toleration],
  );
  const matching = useMatchingNodes(hasTaint);
  return (
    <RuleCard
      slot={slot}
      sentence={describeToleration(toleration)}
      matching={matching}
      verb="have such a taint"
    >
      <Row>
        <TextField
          at={at.at('key')}
          label="Taint"
          width="wide"
          placeholder="key"
          suggestions={taintKeys}
        />
        <Following value={dropValue}>
          <SelectField at={at.at('operator')} choices={OPERATORS} placeholder="equals" />
        </Following>
        {(operator !== 'Exists' || value !== undefined) && (
          <TextField at={at.at('value')} suggestions={() => taintValues(key)} />
        )}
        <Following value={dropSeconds}>
          <SelectField at={at.at('effect')} choices={TAINT_EFFECTS} placeholder="Any" />
        </Following>
        {(effect === 'NoExecute' || tolerationSeconds !== undefined) && (
          <TextField at={at.at('tolerationSeconds')} label="Evict after (s)" placeholder="Never" />
        )}
      </Row>
    </RuleCard>
  );
}

/** For a list of tolerations at any place in any kind. */
export function TolerationsEditor({ at }: { at: AnyField }) {
  return (
    <Conflicts value={useConflictsWithin(at, 'tolerations')}>
      <RuleList
        list={at}
        label="Tolerations"
        noun="toleration"
        blank={{ key: '', operator: 'Equal' }}
      >
        {(slot) => <TolerationRule slot={slot} />}
      </RuleList>
    </Conflicts>
  );
}
