import { X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { listOf, quoted, someOf } from '../../core/base/wording.ts';
import { stillHolds } from '../../core/compose/renames.ts';
import { staleUses, type StaleUse } from '../../core/compose/stale-uses.ts';
import { identityOf } from '../../core/schema/identity.ts';
import { transact } from '../../state/edit.ts';
import { clearPending, forgetRenames, renamedKey, useRenames } from '../../forms/renaming.ts';
import { notify } from '../../state/notices.ts';
import { readObjects, type KnownObject } from '../../state/objects.ts';
import { undoIfLatest, useWorkspace } from '../../state/store.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';

type Uses = StaleUse<KnownObject>[];

/** The search reads the whole workspace, so it waits for a pause in the typing. */
const PAUSE_MS = 300;

function findUses(): Uses {
  const objects = readObjects();
  return [...useRenames.getState().pending].flatMap(([key, renames]) => {
    const renamed = objects.find(
      ({ value }) => renamedKey(value) === key && renames.some((one) => stillHolds(one, value)),
    );
    return renamed ? staleUses(renamed.value, renames, objects) : [];
  });
}

function nameUsers(uses: Uses) {
  const users = [...new Set(uses.map(({ user }) => user.value))];
  const titles = users.map(identityOf).map(({ kind, name }) => `${kind} ${name}`);
  return { users: someOf(titles), isOne: users.length === 1 };
}

function describe(uses: Uses): string {
  const { users, isOne } = nameUsers(uses);
  const names = new Set(uses.map(({ rename }) => quoted(String(rename.from))));
  return `${users} still ${isOne ? 'refers' : 'refer'} to ${listOf([...names], 'and')}.`;
}

function update(): void {
  const uses = findUses();
  const edits = uses.map(({ user, intents }) => ({ id: user.id, intents }));
  if (!transact((transaction) => transaction.editAll(edits))) return;
  forgetRenames();
  if (uses.length === 0) return;
  const action = { label: 'Undo', run: undoIfLatest() };
  notify({ tone: 'success', message: `Updated ${nameUsers(uses).users}.`, action });
}

/** Offers to bring along what refers to something that a form has renamed. */
export default function RenameOffer() {
  const { pending } = useRenames();
  const files = useWorkspace(({ workspace }) => workspace.files);
  const [message, setMessage] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => {
      const uses = findUses();
      if (uses.length > 0) setMessage(describe(uses));
      else clearPending();
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [pending, files]);

  const actions = (
    <>
      <Button size="small" variant="primary" onClick={update}>
        Update references
      </Button>
      <IconButton size="small" icon={X} label="Leave references alone" onClick={forgetRenames} />
    </>
  );
  return (
    message && (
      <Callout tone="advice" actions={actions}>
        {message}
      </Callout>
    )
  );
}
