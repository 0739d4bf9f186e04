import type { LabelSelector } from '../../core/schema/generated/types.ts';
import { TextField } from '../../forms/controls/fields.tsx';
import { Note } from '../../forms/controls/layout.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import {
  ANY_POD_LABELS,
  NAMESPACE_LABELS,
  namespaceNames,
} from '../../forms/scheduling/suggestions.ts';
import { Section } from '../../forms/controls/Section.tsx';
import { SelectorEditor } from '../../forms/controls/SelectorEditor.tsx';
import { useIsWritten } from '../../forms/binding/use-field.ts';

export function Targets({ object }: PanelProps) {
  const spec = object.at('spec').as();
  const namespaces = spec.at('namespaceSelector').as<LabelSelector>();
  const hasNamespaces = useIsWritten(namespaces);
  return (
    <>
      <Note>
        Pods get these containers when they are created. To see one, select its workload and open
        Stored.
      </Note>
      <SelectorEditor
        at={spec.at('selector').as<LabelSelector>()}
        label="Pods with these labels"
        {...ANY_POD_LABELS}
      />
      {spec.at('namespace').shape && (
        <TextField
          at={spec.at('namespace')}
          label="Only in namespace"
          placeholder="Any"
          suggestions={namespaceNames}
        />
      )}
      {namespaces.shape && (
        <Section
          title="Only in namespaces with these labels"
          at={namespaces}
          defaultOpen={hasNamespaces}
        >
          <SelectorEditor at={namespaces} hideLabel {...NAMESPACE_LABELS} />
        </Section>
      )}
    </>
  );
}
