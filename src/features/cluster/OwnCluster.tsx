import { Copy, FolderOpen } from 'lucide-react';
import { useRef, useState } from 'react';
import { sum } from '../../core/base/collections.ts';
import { messageOf } from '../../core/base/errors.ts';
import { count, listOf } from '../../core/base/wording.ts';
import { versionCaveat } from '../../core/snapshot/assumed.ts';
import type { ClusterSummary } from '../../core/snapshot/snapshot.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { openDialog } from '../../state/dialogs.ts';
import { copyText } from '../../state/download.ts';
import { keepCluster } from '../../state/kept-cluster.ts';
import { changeSettings } from '../../state/store.ts';
import { useVersion } from '../../state/version.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { FilePicker } from '../../ui/controls/FilePicker.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { Refusal } from '../../ui/feedback/Refusal.tsx';
import { ClusterAge } from './ClusterAge.tsx';
import styles from './OwnCluster.module.css';

const COMMAND = 'npx manifest-designer snapshot > cluster.json';

const COUNTED: readonly (readonly [kinds: RegExp, noun: string, plural?: string])[] = [
  [/^Namespace$/, 'namespace'],
  [/^CustomResourceDefinition$/, 'definition'],
  [/AdmissionPolicy$/, 'policy', 'policies'],
  [/WebhookConfiguration$/, 'webhook configuration'],
  [/^ResourceQuota$/, 'quota'],
  [/^LimitRange$/, 'limit range'],
  [/Class$/, 'class', 'classes'],
  [/^Node$/, 'node'],
  [/^Pod$/, 'pod'],
];

function contentsOf({ counts }: ClusterSummary): string {
  const parts = COUNTED.flatMap(([kinds, noun, plural]) => {
    const amount = sum(Object.entries(counts), ([kind, some]) => (kinds.test(kind) ? some : 0));
    return amount > 0 ? count(amount, noun, plural) : [];
  });
  return parts.length > 0 ? `${listOf(parts, 'and')}. ` : '';
}

const SOURCES = {
  kept: 'It is kept in this browser, for all workspaces.',
  link: 'This part of it came with the workspace.',
  file: 'The settings file names it.',
};

function Assumed({ cluster }: { cluster: ClusterSummary }) {
  const { name, version, minor, from } = cluster;
  const chosen = useVersion();
  const leftOut = Object.entries(cluster.leftOut);
  const caveat =
    minor && chosen !== minor
      ? `This workspace is checked as if the cluster ran ${chosen}.`
      : versionCaveat(version);
  return (
    <>
      <p>
        <strong>{name}</strong>
        {version && ` (${version})`}, as it was <ClusterAge cluster={cluster} />
      </p>
      <p className={styles.quiet}>
        {contentsOf(cluster)}
        {!version && 'The cluster may have more, so nothing counts as missing. '}
        {SOURCES[from]}
      </p>
      {caveat && <Callout tone="unchecked">{caveat}</Callout>}
      {leftOut.length > 0 && (
        <details>
          <summary>What the snapshot lacks ({leftOut.length})</summary>
          <ul className={styles.quiet}>
            {leftOut.map(([what, why]) => (
              <li key={what}>
                {what}: {why}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function Invitation() {
  return (
    <>
      <p className={styles.quiet}>
        With a snapshot, verdicts follow your cluster’s version, definitions, policies and quotas.
        It holds no secrets, and stays in this browser.
      </p>
      <div className={styles.command}>
        <code>{COMMAND}</code>
        <IconButton
          size="small"
          icon={Copy}
          label="Copy the command"
          onClick={() => void copyText(COMMAND, 'the command')}
        />
      </div>
    </>
  );
}

export function OwnCluster() {
  const cluster = useAnalysis((state) => state.cluster);
  const picker = useRef<HTMLInputElement>(null);
  const [isBusy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  async function keep(file?: File) {
    setBusy(true);
    setRefusal(await keepCluster(file).then(() => undefined, messageOf));
    setBusy(false);
  }
  return (
    <section aria-label="Your cluster" className={styles.own}>
      <h2>Your cluster</h2>
      {cluster ? <Assumed cluster={cluster} /> : <Invitation />}
      {cluster?.from !== 'file' && (
        <div className={styles.actions}>
          <Button
            size="small"
            icon={FolderOpen}
            disabled={isBusy}
            onClick={() => picker.current?.click()}
          >
            Open a snapshot…
          </Button>
          <Button size="small" disabled={isBusy} onClick={() => openDialog('pasteObjects')}>
            Paste from kubectl…
          </Button>
          {cluster?.from === 'kept' && (
            <Button size="small" disabled={isBusy} onClick={() => void keep()}>
              Forget it
            </Button>
          )}
          {cluster?.from === 'link' && (
            <Button size="small" onClick={() => changeSettings({ snapshot: undefined })}>
              Stop using it
            </Button>
          )}
          {isBusy && <progress aria-label="Reading the cluster" />}
        </div>
      )}
      <FilePicker
        ref={picker}
        label="Snapshot file"
        picks="file"
        onPick={([file]) => file && void keep(file)}
      />
      <Refusal reason={refusal} />
    </section>
  );
}
