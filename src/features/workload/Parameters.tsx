import { useState } from 'react';
import { deepEqual } from '../../core/base/json.ts';
import { workloadKindOf } from '../../core/schema/kinds.ts';
import {
  findGenerator,
  GENERATORS,
  type Parameter,
  type Parameters as Values,
  generatorOf,
} from '../../core/generate/generators.ts';
import { changeParameters, readParameters } from '../../core/generate/live.ts';
import { identityOf, objectKey } from '../../core/schema/identity.ts';
import { editSelected } from '../../forms/binding/edit.ts';
import type { AnyField } from '../../forms/binding/field-ref.ts';
import { FieldFrame } from '../../forms/controls/FieldFrame.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useForm, useFormData } from '../../forms/binding/store.ts';
import { useField } from '../../forms/binding/use-field.ts';
import { useHeldText } from '../../state/autosave.ts';
import { createViewStore } from '../../state/layout.ts';
import { Select } from '../../ui/controls/Select.tsx';
import { TextInput, type ControlProps } from '../../ui/controls/TextInput.tsx';
import { convertSelected } from './KindField.tsx';

/** These have the fields above. */
const IN_BASICS = new Set(['name', 'image', 'port', 'replicas', 'schedule', 'labels']);
const MOST_LINES = 50;

const GENERATOR_CHOICES = GENERATORS.map(({ name, apiVersion, kind, removedIn }) => ({
  value: name,
  label: `${name}: ${kind} in ${apiVersion}${removedIn ? `, removed in ${removedIn}` : ''}`,
}));

function switchGenerator(name: string) {
  const { apiVersion, kind } = findGenerator(name) ?? {};
  const to = workloadKindOf({ apiVersion, kind });
  if (to) convertSelected(to, apiVersion);
}

/** The rest of what `kubectl run` takes, in the notation of its flags. */
export default function Parameters({ object }: Pick<PanelProps, 'object'>) {
  const generator = useForm(({ written }) => generatorOf(written));
  const values = useFormData(({ written }) => readParameters(written)?.parameters ?? {});
  const version = object.at('apiVersion');
  const { diagnostics, readOnlyReason } = useField(version);
  if (!generator) return null;
  return (
    <>
      <FieldFrame
        at={version}
        label="Generator"
        hideLabel
        width="full"
        {...{ diagnostics, readOnlyReason }}
      >
        {(control) => (
          <Select
            {...control}
            value={generator.name}
            choices={GENERATOR_CHOICES}
            onChange={switchGenerator}
          />
        )}
      </FieldFrame>
      {generator.parameters
        .filter(({ name }) => !IN_BASICS.has(name))
        .map((parameter) => (
          <ParameterField
            key={parameter.name}
            at={object}
            {...{ parameter, values, readOnlyReason }}
          />
        ))}
    </>
  );
}

interface ParameterFieldProps {
  at: AnyField;
  parameter: Parameter;
  values: Values;
  readOnlyReason: string | undefined;
}

/** The parameters that take effect only with another, and so cannot always be read back. */
const NEEDS: Record<string, string> = {
  command: 'Give some arguments first.',
  'leave-stdin-open': 'Turn standard input on first.',
  'default-name': 'This is used only while the name is empty.',
};

interface Unwritten {
  text: string;
  error: string;
  /** The value that it was typed over. It goes when that changes. */
  over: Values[string];
}

/** Text that no manifest can hold, by object and parameter. It outlasts the field, until it is corrected. */
const useUnwritten = createViewStore<Record<string, Unwritten | undefined>>({});

function ParameterField({ at, parameter, values, readOnlyReason }: ParameterFieldProps) {
  const { name, type } = parameter;
  const value = values[name] ?? '';
  const key = useForm(({ written }) => `${name} ${objectKey(identityOf(written))}`);
  const unwritten = useUnwritten((all) =>
    deepEqual(all[key]?.over, value) ? all[key] : undefined,
  );
  useHeldText(unwritten !== undefined);
  const [need, setNeed] = useState<string>();
  const error = unwritten?.error ?? need;
  const items = typeof value === 'string' ? undefined : value;
  const fitsLines =
    !items || (items.length <= MOST_LINES && items.every((item) => /^.+$/.test(item)));
  const unfit = fitsLines
    ? undefined
    : 'This does not fit one to a line. Edit it under Containers.';

  function change(text: string) {
    const next = type === 'list' ? text.split('\n').filter(Boolean) : text;
    editSelected(
      (written) => {
        const { intents, errors } = changeParameters(written, { [name]: next });
        const fault = errors?.[0] && { text, error: errors[0].message, over: value };
        useUnwritten.setState({ [key]: fault });
        const hadNoEffect = intents?.length === 0 && text !== '' && value === '';
        setNeed(hadNoEffect ? NEEDS[name] : undefined);
        return intents;
      },
      { series: `parameter ${name}`, typing: type !== 'boolean' && type !== 'choice' },
    );
  }

  function control(shared: ControlProps) {
    const text = unwritten?.text ?? items?.slice(0, MOST_LINES).join('\n') ?? String(value);
    const props = {
      ...shared,
      title: shared.title ?? `--${name}: ${parameter.help}`,
      value: text,
      onChange: change,
    };
    if (type === 'boolean')
      return <Select {...props} choices={[{ value: 'true', label: 'Yes' }]} unset="No" />;
    if (type === 'choice')
      return <Select {...props} choices={parameter.choices ?? []} unset="Default" />;
    return (
      <TextInput
        {...props}
        lines={type === 'list'}
        placeholder={parameter.example && `e.g. ${parameter.example}`}
        onBlur={() => setNeed(undefined)}
      />
    );
  }

  return (
    <FieldFrame
      at={at}
      label={type === 'list' ? `${parameter.label}, one to a line` : parameter.label}
      width={type === 'list' || type === 'pairs' ? 'wide' : undefined}
      hint={unfit ?? (unwritten && 'Not in the YAML until it is corrected.')}
      diagnostics={
        error
          ? [{ source: 'error', field: name, reason: 'Parameter', path: [], message: error }]
          : []
      }
      readOnlyReason={readOnlyReason ?? unfit}
    >
      {control}
    </FieldFrame>
  );
}
