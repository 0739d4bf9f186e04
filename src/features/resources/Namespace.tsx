import { LEVELS } from '../../core/admission/pod-security/policy.ts';
import { descend } from '../../forms/binding/field-ref.ts';
import { SelectField } from '../../forms/controls/fields.tsx';
import { Note, Row } from '../../forms/controls/layout.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { SECURITY_MODES } from './security-modes.ts';

export function NamespacePanel({ object }: PanelProps) {
  return (
    <>
      <Row>
        {SECURITY_MODES.map(({ path, label }) => (
          <SelectField
            key={label}
            at={descend(object, path)}
            label={label}
            choices={LEVELS}
            width="normal"
          />
        ))}
      </Row>
      <Note>These levels apply to every workload in this namespace.</Note>
    </>
  );
}
