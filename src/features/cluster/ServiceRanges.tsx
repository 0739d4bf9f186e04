import { useEffect, useEffectEvent, useId, useState } from 'react';
import { deepEqual } from '../../core/base/json.ts';
import { serviceRangesFault } from '../../core/kinds/service/ranges.ts';
import { useHeldText } from '../../state/autosave.ts';
import { notify } from '../../state/notices.ts';
import { changeSettings } from '../../state/store.ts';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import styles from './Cluster.module.css';

export function ServiceRanges({ ranges = [] }: { ranges?: readonly string[] }) {
  const id = useId();
  // Half of a range is often a range too, so the text stays here until it is finished.
  const [typed, setTyped] = useState<{ text: string; over: readonly string[] }>();
  const text = typed && deepEqual(typed.over, ranges) ? typed.text : ranges.join(', ');
  const next = text.split(/[\s,]+/).filter(Boolean);
  const fault = serviceRangesFault(next);
  useHeldText(!deepEqual(next, ranges));

  function finish() {
    if (fault || deepEqual(next, ranges)) return;
    setTyped(undefined);
    changeSettings({ serviceRanges: next.length > 0 ? next : undefined });
  }
  const close = useEffectEvent(() => {
    if (fault) notify({ tone: 'warning', message: `Service addresses are unchanged. ${fault}` });
    else finish();
  });
  useEffect(() => () => close(), []);

  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          finish();
        }}
      >
        <TextInput
          code
          aria-label="Service address ranges"
          aria-invalid={fault !== undefined}
          aria-describedby={id}
          placeholder="10.96.0.0/12, fd00:10:96::/112"
          value={text}
          onChange={(changed) => setTyped({ text: changed, over: ranges })}
          // Going to another window, to look the range up, does not finish it.
          onBlur={() => document.hasFocus() && finish()}
        />
      </form>
      <p id={id} aria-live="polite" className={fault ? styles.fault : styles.hint}>
        {fault
          ? `Not applied. ${fault}`
          : 'The API server’s --service-cluster-ip-range, the primary range first. Without it, a Service that names its cluster IP or needs IPv6 reads as unchecked.'}
      </p>
    </>
  );
}
