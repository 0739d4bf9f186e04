import { useCallback, useMemo } from 'react';
import { hasLabels } from '../../core/base/selectors.ts';
import type { ClusterNode } from '../../core/scheduling/cluster.ts';
import { decodeAs } from '../../core/schema/decode-as.ts';
import { describeSelector } from '../../core/scheduling/sentences.ts';
import type { AnyField } from '../binding/field-ref.ts';
import { MapEditor } from '../controls/MapEditor.tsx';
import { useWritten } from '../binding/use-field.ts';
import { NodeMatches, useHighlighting, useMatchingNodes } from './NodeMatches.tsx';
import styles from './scheduling.module.css';
import { NODE_LABELS } from './suggestions.ts';

export function NodeSelectorEditor({ at }: { at: AnyField }) {
  const written = useWritten(at);
  const selector = useMemo(() => decodeAs('LabelSelector', { matchLabels: written }), [written]);
  const test = useCallback(
    (node: ClusterNode) => hasLabels(node.labels, selector.matchLabels),
    [selector],
  );
  const matching = useMatchingNodes(test);
  const conditions = describeSelector(selector);
  const sentence = `Must run on nodes where ${conditions}.`;
  return (
    <div className={styles.cards} {...useHighlighting(sentence, conditions ? matching : undefined)}>
      <MapEditor at={at} label="Node selector" noun="node label" {...NODE_LABELS} />
      {conditions && (
        <div className={styles.summary}>
          <p>{sentence}</p>
          <NodeMatches matching={matching} />
        </div>
      )}
    </div>
  );
}
