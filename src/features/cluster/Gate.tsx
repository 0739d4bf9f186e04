import { Lock } from 'lucide-react';
import { useId } from 'react';
import { type FeatureGate, isOn, type Overrides } from '../../core/base/gates.ts';
import { isEmpty } from '../../core/base/json.ts';
import { useVersion } from '../../state/version.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import styles from './Cluster.module.css';

interface GateProps {
  gate: FeatureGate<string>;
  note: string;
  overrides: Overrides | undefined;
  /** Gets only what differs from the defaults. */
  onChange: (overrides: Overrides | undefined) => void;
}

export function Gate({ gate, note, overrides, onChange }: GateProps) {
  const id = useId();
  const version = useVersion();
  const { name, byDefault, fixed } = gate;
  const checked = isOn(gate, overrides);
  const state = byDefault ? 'on' : 'off';

  function switchTo(on: boolean) {
    const next = { ...overrides, [name]: on };
    if (on === byDefault) delete next[name];
    onChange(isEmpty(next) ? undefined : next);
  }
  return (
    <label className={styles.gate} data-fixed={fixed}>
      <input
        type="checkbox"
        aria-label={name}
        aria-describedby={`${id}-note ${id}-state`}
        checked={checked}
        disabled={fixed !== undefined}
        onChange={({ target }) => switchTo(target.checked)}
      />
      <span>
        {name} {checked !== byDefault && <Badge tone="accent">switched</Badge>}
        <small id={`${id}-note`}>{note}</small>
      </span>
      <small id={`${id}-state`}>
        {fixed === 'locked' && <Lock aria-hidden />}
        {fixed === 'absent' ? `Not in ${version}` : `${fixed ? 'Locked' : 'Default'} ${state}`}
      </small>
    </label>
  );
}
