import { LabelledFields } from '../../forms/controls/Field.tsx';
import type { PanelProps } from '../../forms/panel.ts';

const RULES = {
  validations: 'Validations',
  mutations: 'Mutations',
  variables: 'Variables',
  failurePolicy: 'When an expression fails',
};

const REACH = { matchConstraints: 'Requests', matchConditions: 'Only if' };

export const AdmissionRulesPanel = ({ object }: PanelProps) => (
  <LabelledFields of={object.as().at('spec')} labels={RULES} />
);

export const AdmissionReachPanel = ({ object }: PanelProps) => (
  <LabelledFields of={object.as().at('spec')} labels={REACH} />
);
