import { ChipsInput } from '../../../ui/controls/ChipsInput.tsx';
import { Labelled } from '../../../ui/controls/Labelled.tsx';
import { TextInput } from '../../../ui/controls/TextInput.tsx';
import styles from './cluster.module.css';
import type { Faults, PoolDraft } from './draft.ts';

interface PoolFieldsProps {
  draft: PoolDraft;
  faults: Faults;
  /** The snapshot's pods know the node by its name. */
  isNameFixed: boolean;
  onChange: (changes: Partial<PoolDraft>) => void;
}

export function PoolFields({ draft, faults, isNameFixed, onChange }: PoolFieldsProps) {
  const isPool = draft.count !== undefined;
  const text = (
    key: 'name' | 'count' | 'cpu' | 'memory' | 'pods',
    label: string,
    width = styles.narrow,
  ) => (
    <Labelled label={label} fault={faults[key]} className={width}>
      {(control) => (
        <TextInput
          {...control}
          value={draft[key] ?? ''}
          readOnly={key === 'name' && isNameFixed}
          onChange={(value) => onChange({ [key]: value })}
        />
      )}
    </Labelled>
  );
  const chips = (
    key: 'zones' | 'resources' | 'labels' | 'taints',
    label: string,
    example: string,
  ) => (
    <Labelled label={label} fault={faults[key]} className={styles.wide}>
      {(control) => (
        <ChipsInput
          {...control}
          values={draft[key]}
          placeholder={example}
          onWrite={(from, words) => onChange({ [key]: [...draft[key].slice(0, from), ...words] })}
          onRemove={(index) => onChange({ [key]: draft[key].toSpliced(index, 1) })}
        />
      )}
    </Labelled>
  );
  return (
    <div className={styles.fields}>
      {text('name', 'Name', styles.wide)}
      {isPool && text('count', 'Nodes')}
      {text('cpu', 'CPU')}
      {text('memory', 'Memory')}
      {text('pods', 'Most pods')}
      {isPool && chips('zones', 'Zones', 'zone-a, zone-b')}
      {chips('labels', 'Labels', 'key=value')}
      {chips('taints', 'Taints', 'key=value:NoSchedule')}
      {chips('resources', 'Other resources', 'nvidia.com/gpu=4')}
      <label className={styles.check}>
        <input
          type="checkbox"
          checked={draft.cordoned}
          onChange={({ target }) => onChange({ cordoned: target.checked })}
        />
        Cordoned
      </label>
    </div>
  );
}
