import { useId, useState } from 'react';
import { deepEqual } from '../../core/base/json.ts';
import { serviceRangesFault } from '../../core/kinds/service/ranges.ts';
import { changeSettings } from '../../state/store.ts';
import { TextInput } from '../../ui/TextInput.tsx';
import styles from './Cluster.module.css';

const rangesIn = (text: string) => text.split(/[\s,]+/).filter(Boolean);

export function ServiceRanges({ ranges = [] }: { ranges?: readonly string[] }) {
  const id = useId();
  // Faulty text stays here, as it would stop every check. It goes when the setting changes.
  const [faulty, setFaulty] = useState<{ text: string; over: readonly string[] }>();
  const text = faulty && deepEqual(faulty.over, ranges) ? faulty.text : ranges.join(', ');
  const fault = serviceRangesFault(rangesIn(text));

  function type(typed: string) {
    const next = rangesIn(typed);
    const isFaulty = serviceRangesFault(next) !== undefined;
    setFaulty(isFaulty ? { text: typed, over: ranges } : undefined);
    if (isFaulty || deepEqual(next, ranges)) return;
    changeSettings({ serviceRanges: next.length > 0 ? next : undefined }, 'serviceRanges');
  }
  return (
    <>
      <TextInput
        code
        aria-label="Service address ranges"
        aria-invalid={fault !== undefined}
        aria-describedby={id}
        placeholder="10.96.0.0/12, fd00:10:96::/112"
        value={text}
        onChange={type}
      />
      <p id={id} aria-live="polite" className={fault ? styles.fault : styles.hint}>
        {fault
          ? `Not applied. ${fault}`
          : 'The API server’s --service-cluster-ip-range, the primary range first. Without it, a Service that names its cluster IP or needs IPv6 reads as unchecked.'}
      </p>
    </>
  );
}
