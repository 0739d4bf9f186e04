import { type FieldLabels, LabelledFields } from '../../forms/controls/Field.tsx';
import { Note } from '../../forms/controls/layout.tsx';
import type { PanelProps } from '../../forms/panel.ts';

function panelOf(labels: FieldLabels) {
  return function Panel({ object }: PanelProps) {
    const spec = object.as().at('spec');
    if (!spec.shape) return <Note>This cluster does not serve such policies.</Note>;
    return <LabelledFields of={spec} labels={labels} />;
  };
}

export const AdmissionRulesPanel = panelOf({
  validations: 'Validations',
  mutations: 'Mutations',
  variables: 'Variables',
  failurePolicy: 'When an expression fails',
});

export const AdmissionReachPanel = panelOf({
  matchConstraints: 'Requests',
  matchConditions: 'Only if',
});
