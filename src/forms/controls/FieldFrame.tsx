import { useId, useState, type ReactNode } from 'react';
import { type Finding, isError } from '../../core/base/finding.ts';
import { formatPath } from '../../core/base/path.ts';
import { descriptionOf } from '../../state/descriptions.ts';
import type { ControlProps } from '../../ui/controls/TextInput.tsx';
import type { AnyField } from '../binding/field-ref.ts';
import { FindingList } from './Findings.tsx';
import { FixedMark } from './FixedMark.tsx';
import styles from '../forms.module.css';
import { labelOf } from '../labels.ts';
import { useForm } from '../binding/store.ts';
import { WaitingQuestion } from '../WaitingQuestion.tsx';

export interface FieldProps {
  at: AnyField;
  /** By default the key, in words. */
  label?: string;
  /** Leaves the label to screen readers. */
  hideLabel?: boolean;
  /** A line of help under the control. */
  hint?: ReactNode;
  /** In a `Row`, its share of the room. In a `Grid`, `wide` takes two columns. */
  width?: 'narrow' | 'normal' | 'wide' | 'widest' | 'full';
  /** For a value that is told by its end, as a label's key is. */
  clipsStart?: boolean;
}

interface FieldFrameProps extends FieldProps {
  diagnostics?: readonly Finding[];
  readOnlyReason?: string;
  children: (control: ControlProps) => ReactNode;
}

/** The label, help and findings around any control. */
export function FieldFrame(props: FieldFrameProps) {
  const { at, label = labelOf(at), hint, diagnostics = [] } = props;
  // Clearing a value can leave the template's own in its place, and must not lock the field in use.
  const [isInUse, setInUse] = useState(false);
  const fixed = useForm((form) => (isInUse ? undefined : form.whyFixed?.(at)));
  const readOnlyReason = props.readOnlyReason ?? fixed;
  const id = useId();
  const [help, setHelp] = useState<string>();
  const loadHelp = () => void (at.field && descriptionOf(at.field).then(setHelp));
  const described = [hint && `${id}hint`, diagnostics.length > 0 && `${id}findings`];
  return (
    <>
      <div
        className={styles.field}
        data-path={at.id}
        data-width={props.width}
        data-clips-start={props.clipsStart}
        onFocus={() => setInUse(fixed === undefined)}
        onBlur={() => setInUse(false)}
      >
        <label
          htmlFor={id}
          title={at.field?.description ?? [formatPath(at.path), help].filter(Boolean).join('\n\n')}
          onPointerEnter={loadHelp}
          className={props.hideLabel ? 'visually-hidden' : 'truncate'}
        >
          {label}
        </label>
        {props.children({
          id,
          title: readOnlyReason,
          readOnly: readOnlyReason !== undefined,
          'aria-invalid': diagnostics.some(isError) || undefined,
          'aria-describedby': described.filter(Boolean).join(' ') || undefined,
        })}
        {fixed && <FixedMark path={at.path} reason={fixed} />}
        {hint && (
          <div id={`${id}hint`} className={styles.hint}>
            {hint}
          </div>
        )}
      </div>
      <WaitingQuestion controlId={id} />
      <FindingList id={`${id}findings`} findings={diagnostics} />
    </>
  );
}
