import type { ReactNode } from 'react';
import { childOf } from '../core/base/json.ts';
import { Following } from './binding/edit.ts';
import type { FieldRef } from './binding/field-ref.ts';
import { SelectField } from './controls/fields.tsx';
import { OwnFindings } from './controls/Findings.tsx';
import { droppingUnless } from './binding/followers.ts';
import { useIsWritten, usePicked } from './binding/use-field.ts';

const rolls = (type: unknown) => (type ?? 'RollingUpdate') === 'RollingUpdate';
const dropRollingUpdate = droppingUnless(['rollingUpdate'], rolls);

/** A strategy's type. The children edit its `rollingUpdate`, and show while that applies. */
export function UpdateStrategy({ at, children }: { at: FieldRef; children: ReactNode }) {
  const isRolling = usePicked(at, (strategy) => rolls(childOf(strategy, 'type')));
  const isWritten = useIsWritten(at.at('rollingUpdate'));
  return (
    <>
      <OwnFindings at={at} />
      <Following value={dropRollingUpdate}>
        <SelectField at={at.at('type')} label="Strategy" />
      </Following>
      {(isRolling || isWritten) && children}
    </>
  );
}
