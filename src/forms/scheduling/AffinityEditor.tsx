import { use } from 'react';
import { builtInSchema } from '../../core/schema/built-in.ts';
import type { Affinity } from '../../core/schema/generated/types.ts';
import type { AnyField } from '../binding/field-ref.ts';
import { OwnFindings } from '../controls/Findings.tsx';
import { Conflicts, Pod, useConflictsWithin } from './context.ts';
import { NodeAffinityEditor } from './NodeAffinityEditor.tsx';
import { PodAffinityEditor } from './PodAffinityEditor.tsx';

/** Node affinity, pod affinity and anti-affinity, for an `Affinity` at any place in any kind. */
export function AffinityEditor(props: { at: AnyField }) {
  const at = props.at.as<Affinity>(builtInSchema.shape('Affinity'));
  const ownConflicts = useConflictsWithin(at, 'affinity');
  return (
    <Conflicts value={use(Pod)?.conflicts ?? ownConflicts}>
      <OwnFindings at={at} />
      <NodeAffinityEditor at={at.at('nodeAffinity')} />
      <PodAffinityEditor at={at.at('podAffinity')} avoid={false} />
      <PodAffinityEditor at={at.at('podAntiAffinity')} avoid />
    </Conflicts>
  );
}
