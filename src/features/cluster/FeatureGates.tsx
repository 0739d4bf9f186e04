import { Lock } from 'lucide-react';
import { useId, useState } from 'react';
import { type FeatureGate, featureGatesIn, isOn } from '../../core/base/gates.ts';
import { isEmpty } from '../../core/base/json.ts';
import type { Settings } from '../../persist/workspace.ts';
import { changeSettings } from '../../state/store.ts';
import { useVersion } from '../../state/version.ts';
import { Badge } from '../../ui/Badge.tsx';
import { TextInput } from '../../ui/TextInput.tsx';
import styles from './Cluster.module.css';
import { GATE_NOTES } from './gate-notes.ts';

type Overrides = Settings['gates'];

function switchGate({ name, byDefault }: FeatureGate, on: boolean, overrides: Overrides): void {
  const gates = { ...overrides, [name]: on };
  if (on === byDefault) delete gates[name];
  changeSettings({ gates: isEmpty(gates) ? undefined : gates });
}

function Gate({ gate, overrides }: { gate: FeatureGate; overrides: Overrides }) {
  const id = useId();
  const version = useVersion();
  const { name, byDefault, fixed } = gate;
  const checked = isOn(gate, overrides);
  const state = byDefault ? 'on' : 'off';
  return (
    <label className={styles.gate} data-fixed={fixed}>
      <input
        type="checkbox"
        aria-label={name}
        aria-describedby={`${id}-note ${id}-state`}
        checked={checked}
        disabled={fixed !== undefined}
        onChange={({ target }) => switchGate(gate, target.checked, overrides)}
      />
      <span>
        {name} {checked !== byDefault && <Badge tone="accent">switched</Badge>}
        <small id={`${id}-note`}>{GATE_NOTES[name]}</small>
      </span>
      <small id={`${id}-state`}>
        {fixed === 'locked' && <Lock aria-hidden />}
        {fixed === 'absent' ? `Not in ${version}` : `${fixed ? 'Locked' : 'Default'} ${state}`}
      </small>
    </label>
  );
}

export function FeatureGates({ overrides }: { overrides: Overrides }) {
  const version = useVersion();
  const [search, setSearch] = useState('');
  // Those switched earlier come first, and none moves while the list is in use.
  const [initial] = useState(overrides);
  const rankOf = (gate: FeatureGate) =>
    gate.fixed ? 2 : Number(isOn(gate, initial) === gate.byDefault);
  const words = search.toLowerCase().split(/\s+/);
  const matches = ({ name }: FeatureGate) =>
    words.every((word) => `${name} ${GATE_NOTES[name]}`.toLowerCase().includes(word));
  const gates = featureGatesIn(version)
    .filter(matches)
    .toSorted((a, b) => rankOf(a) - rankOf(b));
  return (
    <>
      <TextInput
        aria-label="Search gates"
        placeholder={`Search the gates of ${version} by name or field`}
        value={search}
        onChange={setSearch}
      />
      <div className={styles.gates} tabIndex={-1}>
        {gates.map((gate) => (
          <Gate key={gate.name} gate={gate} overrides={overrides} />
        ))}
        {gates.length === 0 && <p>No gate matches. Only those that change a check are listed.</p>}
      </div>
    </>
  );
}
