import { ArrowLeftRight, CircleCheck } from 'lucide-react';
import { useState } from 'react';
import type { Path } from '../../core/base/path.ts';
import { DEFAULT_VERSION, isFromSource, serverName, VERSIONS } from '../../core/base/versions.ts';
import { count, grouped } from '../../core/base/wording.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { useQuery } from '../../state/query.ts';
import { reveal } from '../../state/reveal.ts';
import { chooseVersion, useVersion } from '../../state/version.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Select } from '../../ui/controls/Select.tsx';
import type { QueryOutput } from '../../worker/queries.ts';
import type { VersionPair } from '../../worker/versions.ts';
import styles from './Compare.module.css';
import { Difference } from './Difference.tsx';

type Comparison = QueryOutput<'versionChanges'>;

const PAGE = 50;
const CHOICES = VERSIONS.map((value) => ({ value, label: serverName(value) }));

/** From the default to the version chosen, or else the next upgrade. */
function firstPair(current: string): VersionPair {
  const next = VERSIONS[VERSIONS.indexOf(current) + 1] ?? current;
  return { from: DEFAULT_VERSION, to: current === DEFAULT_VERSION ? next : current };
}

function summaryOf({ objects, total, to }: Comparison): string {
  const rejected = objects.filter((one) => one.after === 'rejected' && one.before !== 'rejected');
  const differing = `${grouped(objects.length)} of ${count(total, 'object')}`;
  const summary = `${differing} ${objects.length === 1 ? 'differs' : 'differ'}`;
  if (rejected.length === 0) return summary;
  return `${summary}; ${grouped(rejected.length)} newly rejected in ${to}`;
}

export default function CompareDialog({ onClose }: { onClose: () => void }) {
  const current = useVersion();
  const [pair, setPair] = useState(() => firstPair(current));
  const [shown, setShown] = useState(PAGE);
  const { data, error, pending } = useQuery('versionChanges', pair);
  const { from, to } = pair;
  const isSame = data?.objects.length === 0;

  function show(id: ObjectId | undefined, path: Path) {
    onClose();
    if (id) reveal({ id, path, focus: 'editor' });
  }
  function switchVersion() {
    chooseVersion(to);
    onClose();
  }
  const actions = (
    <>
      {to !== current && <Button onClick={switchVersion}>Switch to {to}</Button>}
      <Button variant="primary" onClick={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog
      title="Compare versions"
      description="What changes for this workspace: verdicts, findings and stored values."
      size="wide"
      actions={actions}
      onClose={onClose}
    >
      <div className={styles.pair}>
        <Select
          aria-label="From"
          value={from}
          choices={CHOICES}
          onChange={(version) => setPair({ from: version, to })}
        />
        <IconButton
          icon={ArrowLeftRight}
          label="Swap"
          onClick={() => setPair({ from: to, to: from })}
        />
        <Select
          aria-label="To"
          value={to}
          choices={CHOICES}
          onChange={(version) => setPair({ from, to: version })}
        />
        <output aria-label="Differences">{pending ? 'Comparing…' : data && summaryOf(data)}</output>
      </div>
      {error && <Callout tone="unchecked">{error}</Callout>}
      <div className={styles.objects} aria-busy={pending} data-empty={isSame}>
        {isSame && (
          <EmptyState icon={CircleCheck} title="No differences found">
            {data.from} and {data.to} give these objects the same verdicts, findings and stored
            values.
          </EmptyState>
        )}
        {data?.objects.slice(0, shown).map((object) => (
          <Difference
            key={object.document}
            object={object}
            versions={data}
            onShow={(path) => show(object.id, path)}
          />
        ))}
        {data && data.objects.length > shown && (
          <Button onClick={() => setShown(shown + PAGE)}>Show more objects</Button>
        )}
      </div>
      {[from, to].some(isFromSource) && (
        <p className={styles.note}>
          Versions marked “from source” follow Kubernetes’ source code, and were not compared with a
          real server.
        </p>
      )}
    </Dialog>
  );
}
