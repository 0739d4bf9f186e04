import { Labelled } from '../../ui/controls/Labelled.tsx';
import { Select } from '../../ui/controls/Select.tsx';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import { EXAMPLES, type Inputs, useInputs } from './inputs.ts';
import styles from './StaticPod.module.css';

const SOURCES = [
  { value: 'file', label: 'File' },
  { value: 'url', label: 'URL' },
];

function Text(props: { label: string; name: Exclude<keyof Inputs, 'type'>; placeholder: string }) {
  const { label, name, placeholder } = props;
  const value = useInputs((inputs) => inputs[name]);
  const onChange = (text: string) => useInputs.setState({ [name]: text });
  return (
    <Labelled label={label}>
      {(control) => <TextInput {...control} {...{ value, placeholder, onChange }} />}
    </Labelled>
  );
}

export function NodeFields() {
  const type = useInputs((inputs) => inputs.type);
  const choose = (value: string) => useInputs.setState({ type: value === 'url' ? 'url' : 'file' });
  return (
    <div className={styles.fields}>
      <Text label="Node name" name="nodeName" placeholder={EXAMPLES.nodeName} />
      <Text label="Namespace" name="namespace" placeholder="The manifest’s" />
      <Labelled label="Source">
        {(control) => <Select {...control} value={type} choices={SOURCES} onChange={choose} />}
      </Labelled>
      <Text
        label={type === 'file' ? 'Path' : 'URL (never fetched)'}
        name={type}
        placeholder={EXAMPLES[type]}
      />
    </div>
  );
}
