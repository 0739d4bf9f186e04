import { useMemo } from 'react';
import { valueAt } from '../../core/base/json.ts';
import { findConflicts } from '../../core/scheduling/conflicts.ts';
import { decodeAs } from '../../core/schema/decode-as.ts';
import type { PodTemplateSpec } from '../../core/schema/generated/types.ts';
import { Fields } from '../../forms/controls/Field.tsx';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import type { PanelProps } from '../../forms/panel.ts';
import { AffinityEditor } from '../../forms/scheduling/AffinityEditor.tsx';
import { Pod, type PodFacts } from '../../forms/scheduling/context.ts';
import { NodeSelectorEditor } from '../../forms/scheduling/NodeSelectorEditor.tsx';
import { SpreadEditor } from '../../forms/scheduling/SpreadEditor.tsx';
import { TolerationsEditor } from '../../forms/scheduling/TolerationsEditor.tsx';
import { Section } from '../../forms/controls/Section.tsx';
import { useForm } from '../../forms/binding/store.ts';
import { useQuery } from '../../state/query.ts';
import { useSelectedId } from '../../state/store.ts';
import { OTHER_KEYS } from './other-keys.ts';
import { Outcome } from './Outcome.tsx';
import { ownSelector } from './presets.ts';
import { PresetMenu } from './PresetMenu.tsx';
import styles from './SchedulingPanel.module.css';

function usePodFacts(
  template: FieldRef<PodTemplateSpec>,
  podRules: PodFacts['podRules'] | undefined,
) {
  const written = useForm((form) => form.written);
  return useMemo((): PodFacts => {
    const { metadata, spec } = decodeAs('PodTemplateSpec', valueAt(written, template.path));
    const { labels = {} } = metadata;
    const conflicts = findConflicts(spec, labels).map(({ path, message }) => ({
      path: [...template.path, 'spec', ...path],
      message,
    }));
    return { labels, selector: ownSelector(written), conflicts, podRules: podRules ?? [] };
  }, [written, template, podRules]);
}

export function SchedulingPanel({ template }: PanelProps) {
  const spec = template.at('spec');
  const selection = useSelectedId();
  const { data } = useQuery('placementOutcome', selection);
  const outcome = data?.id === selection ? data : undefined;
  return (
    <Pod value={usePodFacts(template, outcome?.podRules)}>
      <div className={styles.top}>
        <PresetMenu template={template} />
        {outcome && <Outcome workloads={outcome.workloads} />}
      </div>
      <NodeSelectorEditor at={spec.at('nodeSelector')} />
      <AffinityEditor at={spec.at('affinity')} />
      <TolerationsEditor at={spec.at('tolerations')} />
      <SpreadEditor at={spec.at('topologySpreadConstraints')} />
      <Section title="Priority and scheduler" covers={OTHER_KEYS.map((key) => spec.at(key).path)}>
        <Fields of={spec} keys={OTHER_KEYS} />
      </Section>
    </Pod>
  );
}
