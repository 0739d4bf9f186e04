import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { SNAPSHOT } from '../../../core/scheduling/choice.ts';
import { type ClusterModel, HOSTNAME, ZONE } from '../../../core/scheduling/cluster.ts';
import { usualPool } from '../../../core/scheduling/samples.ts';
import { useHeldText } from '../../../state/autosave.ts';
import { useCluster, useClusterChoice } from '../../../state/cluster.ts';
import { useWorkspace } from '../../../state/store.ts';
import { Button } from '../../../ui/controls/Button.tsx';
import { useCursor } from '../../../ui/lists/cursor.ts';
import { Dialog } from '../../../ui/dialogs/Dialog.tsx';
import { RowList } from '../../../ui/lists/RowList.tsx';
import { Callout } from '../../../ui/feedback/Callout.tsx';
import { SourceIcon } from '../../../ui/feedback/SourceIcon.tsx';
import { assume } from '../view.ts';
import styles from './cluster.module.css';
import { changed, faultsOf, toCluster, toDraft, type Faults, type PoolDraft } from './draft.ts';
import { PoolFields } from './PoolFields.tsx';

const NEW_POOL_NODES = 3;

const isFaulty = (faults: Faults = {}) => Object.values(faults).some(Boolean);

function newDraft(kind: 'pool' | 'node', drafts: readonly PoolDraft[]): PoolDraft {
  const taken = new Set(drafts.flatMap(({ name, origin }) => [name, origin]));
  let number = drafts.length + 1;
  while (taken.has(`${kind}-${number}`)) number++;
  const name = `${kind}-${number}`;
  if (kind === 'pool') return toDraft(usualPool(name, NEW_POOL_NODES));
  return toDraft({
    ...usualPool(name, 1, { [HOSTNAME]: name, [ZONE]: 'zone-a' }),
    count: undefined,
  });
}

export default function PoolsDialog({ onClose }: { onClose: () => void }) {
  const [{ pools }, chosen] = [useCluster(), useClusterChoice()];
  // A snapshot's nodes are on their way from the worker.
  if (chosen === SNAPSHOT && pools.length === 0) return null;
  const cluster = chosen === SNAPSHOT ? { name: '', pools, extendsSnapshot: true } : chosen;
  return <PoolsEditor cluster={cluster} onClose={onClose} />;
}

function PoolsEditor({ cluster, onClose }: { cluster: ClusterModel; onClose: () => void }) {
  const built = useWorkspace(({ workspace }) => workspace.settings.cluster);
  const [isLeaving, setLeaving] = useState(false);
  const [opened] = useState(() => cluster.pools.map(toDraft));
  const [drafts, setDrafts] = useState(opened);
  useHeldText(drafts !== opened);
  const [index, moveTo] = useCursor(drafts.length);
  const draft = drafts[index];
  const faults = faultsOf(drafts);

  function add(kind: 'pool' | 'node') {
    setDrafts([...drafts, newDraft(kind, drafts)]);
    moveTo(drafts.length);
  }

  function apply() {
    const faulty = faults.findIndex(isFaulty);
    if (faulty >= 0) return moveTo(faulty);
    assume({ cluster: toCluster(cluster, drafts), placeIn: undefined });
    onClose();
  }

  return (
    <Dialog
      title="Edit nodes"
      description="Placement assumes these nodes. They never change the server’s verdict."
      size="wide"
      onClose={drafts === opened ? onClose : () => setLeaving(true)}
      actions={
        <>
          <Button onClick={onClose}>{isLeaving ? 'Discard changes' : 'Cancel'}</Button>
          <Button variant="primary" onClick={apply}>
            Use these nodes
          </Button>
        </>
      }
    >
      {isLeaving && (
        <div role="alert">
          <Callout tone="warning">
            You have changed these nodes. Use them, or discard the changes.
          </Callout>
        </div>
      )}
      {built && built !== cluster && (
        <Callout tone="advice">Using these nodes replaces those that you built before.</Callout>
      )}
      <div className={styles.editor}>
        <div className={styles.pools}>
          <RowList rows={drafts} current={index} onMove={(_pool, to) => moveTo(to)}>
            {({ name, count }, position) => (
              <button
                type="button"
                data-row
                aria-current={position === index}
                tabIndex={position === index ? 0 : -1}
                onClick={() => moveTo(position)}
              >
                <span className="truncate">{name || 'Unnamed'}</span>
                {isFaulty(faults[position]) && <SourceIcon source="error" />}
                {count && <small>×{count}</small>}
              </button>
            )}
          </RowList>
          <div>
            <Button size="small" variant="ghost" icon={Plus} onClick={() => add('pool')}>
              Add pool
            </Button>
            <Button size="small" variant="ghost" icon={Plus} onClick={() => add('node')}>
              Add node
            </Button>
          </div>
        </div>
        {draft && (
          <div key={draft.origin} className={styles.pool}>
            <PoolFields
              draft={draft}
              faults={faults[index] ?? {}}
              isNameFixed={
                Boolean(cluster.extendsSnapshot) &&
                opened.some(({ origin }) => origin === draft.origin)
              }
              onChange={(changes) => setDrafts(drafts.with(index, changed(draft, changes)))}
            />
            <Button
              size="small"
              variant="danger"
              icon={Trash2}
              onClick={() => setDrafts(drafts.toSpliced(index, 1))}
            >
              Remove {draft.count === undefined ? 'node' : 'pool'}
            </Button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
