import { useState } from 'react';
import { type FeatureGate, featureGatesIn, isOn, type Overrides } from '../../core/base/gates.ts';
import { changeSettings } from '../../state/store.ts';
import { useVersion } from '../../state/version.ts';
import { matcherFor } from '../../ui/lists/search.ts';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import styles from './Cluster.module.css';
import { Gate } from './Gate.tsx';
import { GATE_NOTES } from './gate-notes.ts';

const save = (gates: Overrides | undefined) => changeSettings({ gates });

export function FeatureGates({ overrides }: { overrides?: Overrides }) {
  const version = useVersion();
  const [search, setSearch] = useState('');
  // Those switched earlier come first, and none moves while the list is in use.
  const [initial] = useState(overrides);
  const rankOf = (gate: FeatureGate) =>
    gate.fixed ? 2 : Number(isOn(gate, initial) === gate.byDefault);
  const matches = matcherFor(search);
  const gates = featureGatesIn(version)
    .filter(({ name }) => matches(`${name} ${GATE_NOTES[name]}`))
    .toSorted((a, b) => rankOf(a) - rankOf(b));
  return (
    <>
      <TextInput
        aria-label="Search gates"
        placeholder={`Search the gates of ${version} by name or field`}
        value={search}
        onChange={setSearch}
      />
      <div className={styles.gates} data-searched>
        {gates.map((gate) => (
          <Gate
            key={gate.name}
            gate={gate}
            note={GATE_NOTES[gate.name]}
            overrides={overrides}
            onChange={save}
          />
        ))}
        {gates.length === 0 && <p>No gate matches. Only those that change a check are listed.</p>}
      </div>
    </>
  );
}
