import type { ReactNode } from 'react';
import { childOf } from '../../core/base/json.ts';
import type { LabelSelector, LabelSelectorRequirement } from '../../core/schema/generated/types.ts';
import type { Choice } from '../../ui/controls/Select.tsx';
import type { Suggestions } from '../../ui/controls/Suggesting.tsx';
import { Following } from '../binding/edit.ts';
import type { FieldRef } from '../binding/field-ref.ts';
import { ChipsField, SelectField, TextField } from './fields.tsx';
import { droppingUnless } from '../binding/followers.ts';
import styles from '../forms.module.css';
import { labelOf } from '../labels.ts';
import { Group } from './layout.tsx';
import { ListEditor } from './ListEditor.tsx';
import { MapEditor } from './MapEditor.tsx';
import { usePicked } from '../binding/use-field.ts';
import { textOf } from '../binding/values.ts';

export const LABEL_OPERATORS: readonly Choice[] = [
  { value: 'In', label: 'is one of' },
  { value: 'NotIn', label: 'is not one of' },
  { value: 'Exists', label: 'exists' },
  { value: 'DoesNotExist', label: 'does not exist' },
];

export interface LabelSuggestions {
  keySuggestions?: Suggestions;
  valueSuggestions?: (key: string) => readonly string[];
}

const takesNoValues = (operator: unknown) => operator === 'Exists' || operator === 'DoesNotExist';

const dropValues = droppingUnless(['values'], (operator) => !takesNoValues(operator));

interface RequirementProps extends LabelSuggestions {
  at: FieldRef<LabelSelectorRequirement>;
  operators?: readonly Choice[];
}

/** Key, operator and values, for a row of a `ListEditor`. Node requirements fit too. */
export function RequirementFields(props: RequirementProps) {
  const { at, operators = LABEL_OPERATORS, keySuggestions, valueSuggestions } = props;
  const key = usePicked(at.at('key'), textOf);
  const hasValues = usePicked(
    at,
    (rule) => !takesNoValues(childOf(rule, 'operator')) || childOf(rule, 'values') !== undefined,
  );
  return (
    <>
      <TextField
        at={at.at('key')}
        hideLabel
        width="wide"
        clipsStart
        placeholder="key"
        suggestions={keySuggestions}
      />
      <Following value={dropValues}>
        <SelectField at={at.at('operator')} hideLabel choices={operators} required />
      </Following>
      {hasValues && (
        <ChipsField
          at={at.at('values')}
          hideLabel
          width="wide"
          placeholder="values"
          suggestions={valueSuggestions && (() => valueSuggestions(key))}
        />
      )}
    </>
  );
}

interface SelectorEditorProps extends LabelSuggestions {
  /** Pass `at.kept()` where an empty selector, which matches everything, must outlive its rules. */
  at: FieldRef<LabelSelector>;
  label?: string;
  /** For use inside something that has the heading, and shows the selector's own findings. */
  hideLabel?: boolean;
  /** Shown under the heading. */
  children?: ReactNode;
}

export function SelectorEditor({
  at,
  label,
  hideLabel,
  children,
  ...suggestions
}: SelectorEditorProps) {
  return (
    <Group at={hideLabel ? undefined : at} label={label ?? labelOf(at)} hideLabel={hideLabel}>
      {children}
      <div className={styles.selector}>
        <MapEditor at={at.at('matchLabels')} noun="label" hideLabel {...suggestions} />
        <ListEditor
          at={at.at('matchExpressions')}
          noun="expression"
          hideLabel
          add={[{ value: { key: '', operator: 'In' } }]}
        >
          {(rule) => <RequirementFields at={rule} {...suggestions} />}
        </ListEditor>
      </div>
    </Group>
  );
}
