import { Check, Copy, Download } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/base/errors.ts';
import { count } from '../../core/base/wording.ts';
import { isSnapshotText } from '../../core/files/recognise.ts';
import { toFragment } from '../../persist/link.ts';
import type { Snapshot, Workspace } from '../../persist/workspace.ts';
import { refreshAnalysis, useAnalysis } from '../../state/analysis.ts';
import { copyText, downloadWorkspace } from '../../state/download.ts';
import { notifyError } from '../../state/notices.ts';
import { runQuery } from '../../state/query.ts';
import { currentSnapshot } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import inputs from '../../ui/controls/inputs.module.css';
import styles from './Share.module.css';
import { makeShareable, type Withheld } from './shareable.ts';
import { WithheldList } from './WithheldList.tsx';
import { EMPTY_SNAPSHOT } from '../../core/snapshot/snapshot.ts';

/** Past about this length, chat tools start to cut a message or refuse it. */
const LONG_LINK = 4000;

const OWN_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

interface Offer {
  link?: string;
  /** Why there is no link. */
  refusal?: string;
}

async function offer(snapshot: Snapshot): Promise<Offer> {
  try {
    return { link: location.origin + location.pathname + (await toFragment(snapshot)) };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

/** Of a cluster, a link holds only what its objects need, and so a snapshot's file is emptied. */
async function withClusterPart({ files, settings }: Workspace, hasCluster: boolean) {
  const snapshot = hasCluster ? await runQuery('clusterPart', undefined) : undefined;
  return {
    files: files.map((file) =>
      isSnapshotText(file.text) ? { ...file, text: EMPTY_SNAPSHOT } : file,
    ),
    settings: snapshot ? { ...settings, snapshot } : settings,
  };
}

async function prepare() {
  // What a render tells is about the text as last checked, so that must be the text that is shared.
  await refreshAnalysis();
  const { workspace: whole, targets, cluster } = useAnalysis.getState();
  const workspace = await withClusterPart(whole, cluster !== undefined);
  const original = { ...currentSnapshot(), workspace };
  const secrets = targets.length > 0 ? await runQuery('secrets', undefined) : undefined;
  const shareable = await makeShareable(original, secrets);
  const safe = await offer(shareable.snapshotWith(new Set()));
  return {
    shareable,
    safe,
    complete: shareable.withheld.length > 0 ? await offer(original) : safe,
  };
}

type Prepared = Awaited<ReturnType<typeof prepare>>;

export default function ShareDialog({ onClose }: { onClose: () => void }) {
  const [prepared, setPrepared] = useState<Prepared>();
  useEffect(() => {
    prepare().then(setPrepared, (error: unknown) => {
      notifyError(error);
      onClose();
    });
  }, [onClose]);
  return (
    <Dialog
      title="Share this workspace"
      description="The link itself holds the files, settings and selection. Nothing is uploaded, and anyone who has the link can read it."
      onClose={onClose}
    >
      {prepared ? <Choices {...prepared} /> : <p className={styles.quiet}>Making the link…</p>}
    </Dialog>
  );
}

/** Nothing while it is being made, as the link before may hold what has just been unticked. */
function useOffer({ shareable, safe, complete }: Prepared, included: ReadonlySet<Withheld>): Offer {
  const ready =
    included.size === 0 ? safe : included.size === shareable.withheld.length && complete;
  const [made, setMade] = useState<{ included: typeof included; offer: Offer }>();
  useEffect(() => {
    let isWanted = !ready;
    if (isWanted) {
      void offer(shareable.snapshotWith(included)).then((next) => {
        if (isWanted) setMade({ included, offer: next });
      });
    }
    return () => void (isWanted = false);
  }, [shareable, included, ready]);
  return ready || (made?.included === included ? made.offer : {});
}

function Choices(prepared: Prepared) {
  const { shareable } = prepared;
  const cluster = useAnalysis((state) => state.cluster);
  const [included, setIncluded] = useState<ReadonlySet<Withheld>>(new Set());
  const { link, refusal } = useOffer(prepared, included);
  return (
    <>
      {!refusal && <LinkField link={link} />}
      {!refusal && OWN_COMPUTER.test(location.hostname) && (
        <p className={styles.quiet}>
          This address is on your own computer. The link opens only for someone who runs the
          designer at {location.host} too; send others a workspace file.
        </p>
      )}
      {shareable.withheld.length > 0 && (
        <WithheldList withheld={shareable.withheld} included={included} onChange={setIncluded} />
      )}
      {cluster && (
        <p className={styles.quiet}>
          It also holds the part of {cluster.name} that these objects need, such as their
          definitions, policies and quotas.
        </p>
      )}
      {refusal && <Callout tone="warning">{refusal} Send a workspace file instead.</Callout>}
      {link && link.length > LONG_LINK && (
        <Callout tone="warning">
          At {count(link.length, 'character')}, chat tools may cut this link short. Send a workspace
          file instead.
        </Callout>
      )}
      <div>
        <Button icon={Download} onClick={() => downloadWorkspace(shareable.snapshotWith(included))}>
          Download workspace file
        </Button>
      </div>
    </>
  );
}

function LinkField({ link = '' }: Offer) {
  const [copied, setCopied] = useState<string>();
  const button = useRef<HTMLButtonElement>(null);
  // The dialog has opened before there was a link to put the focus on.
  useEffect(() => button.current?.focus(), []);
  const copy = async () => setCopied((await copyText(link)) ? link : undefined);
  return (
    <div className={styles.link}>
      <input
        aria-label="Link"
        className={classes(inputs.input, inputs.code)}
        readOnly
        value={link}
        onFocus={(event) => event.target.select()}
      />
      <Button
        ref={button}
        variant="primary"
        icon={copied === link ? Check : Copy}
        disabled={!link}
        onClick={() => void copy()}
      >
        {copied === link ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}
