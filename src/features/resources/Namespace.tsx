import { LEVELS } from '../../core/admission/pod-security/policy.ts';
import { descend } from '../../forms/field-ref.ts';
import { SelectField } from '../../forms/fields.tsx';
import { Note, Row } from '../../forms/layout.tsx';
import type { PanelProps } from '../../forms/panel.ts';

const MODES = { enforce: 'Refuse pods below', warn: 'Warn below', audit: 'Log below' };

export function NamespacePanel({ object }: PanelProps) {
  return (
    <>
      <Row>
        {Object.entries(MODES).map(([mode, label]) => (
          <SelectField
            key={mode}
            at={descend(object, ['metadata', 'labels', `pod-security.kubernetes.io/${mode}`])}
            label={label}
            choices={LEVELS}
          />
        ))}
      </Row>
      <Note>These labels apply to the workloads whose Namespace field names this one.</Note>
    </>
  );
}
