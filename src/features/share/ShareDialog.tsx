import { Check, Copy, Download } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { count } from '../../core/base/wording.ts';
import { toFragment } from '../../persist/link.ts';
import type { Snapshot } from '../../persist/workspace.ts';
import { copyText, downloadWorkspace } from '../../state/download.ts';
import { messageOf, notifyError } from '../../state/notices.ts';
import { currentSnapshot } from '../../state/store.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import inputs from '../../ui/inputs.module.css';
import styles from './Share.module.css';
import { makeShareable, type Remark } from './shareable.ts';

/** Past about this length, chat tools start to cut a message or refuse it. */
const LONG_LINK = 4000;
const MOST_REMARKS = 50;

const OWN_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

interface Offer {
  snapshot: Snapshot;
  link?: string;
  /** Why there is no link. */
  refusal?: string;
}

async function offer(snapshot: Snapshot): Promise<Offer> {
  try {
    return { snapshot, link: location.origin + location.pathname + (await toFragment(snapshot)) };
  } catch (error) {
    return { snapshot, refusal: messageOf(error) };
  }
}

async function prepare() {
  const original = currentSnapshot();
  const { snapshot, leftOut } = await makeShareable(original);
  const safe = await offer(snapshot);
  return { safe, complete: leftOut.length > 0 ? await offer(original) : safe, leftOut };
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

function Choices({ safe, complete, leftOut }: Prepared) {
  const [withSecrets, setWithSecrets] = useState(false);
  const { snapshot, link, refusal } = withSecrets ? complete : safe;
  return (
    <>
      {link && <LinkField link={link} />}
      {link && OWN_COMPUTER.test(location.hostname) && (
        <p className={styles.quiet}>
          This address is on your own computer. The link opens only for someone who runs the
          designer at {location.host} too; send others a workspace file.
        </p>
      )}
      {refusal && <Callout tone="warning">{refusal} Send a workspace file instead.</Callout>}
      {link && link.length > LONG_LINK && (
        <Callout tone="warning">
          At {count(link.length, 'character')}, chat tools may cut this link short. Send a workspace
          file instead.
        </Callout>
      )}
      {leftOut.length > 0 && (
        <Callout tone={withSecrets ? 'warning' : 'success'}>
          <Remarks
            title={withSecrets ? 'Included, readable by anyone' : 'Left out'}
            remarks={leftOut}
          />
          <label className={styles.choice}>
            <input
              type="checkbox"
              checked={withSecrets}
              onChange={(event) => setWithSecrets(event.target.checked)}
            />
            Include Secret values and credentials
          </label>
        </Callout>
      )}
      <div>
        <Button icon={Download} onClick={() => downloadWorkspace(snapshot)}>
          Download workspace file
        </Button>
      </div>
    </>
  );
}

function LinkField({ link }: { link: string }) {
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
        onClick={() => void copy()}
      >
        {copied === link ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}

function Remarks({ title, remarks }: { title: string; remarks: readonly Remark[] }) {
  return (
    <>
      <strong>{title}</strong>
      <ul aria-label={title} className={styles.remarks}>
        {remarks.slice(0, MOST_REMARKS).map(({ place, text }, index) => (
          <li key={index}>
            {text} <span className={styles.quiet}>· {place}</span>
          </li>
        ))}
        {remarks.length > MOST_REMARKS && <li>and {remarks.length - MOST_REMARKS} more</li>}
      </ul>
    </>
  );
}
