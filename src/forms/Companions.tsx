import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import {
  companionFor,
  COMPANIONS,
  companionAmong,
  type Companion,
} from '../core/compose/companions.ts';
import { quoted } from '../core/base/wording.ts';
import { nameOf } from '../core/compose/names.ts';
import { ask, notify } from '../state/notices.ts';
import { readObjects } from '../state/objects.ts';
import { reveal } from '../state/reveal.ts';
import { undoIfLatest } from '../state/store.ts';
import { Button } from '../ui/controls/Button.tsx';
import { addObjects, workspaceObjects } from './add-objects.ts';
import styles from './forms.module.css';
import { useForm } from './binding/store.ts';

function create(companion: Companion) {
  const { written } = useForm.getState();
  const existing = workspaceObjects();
  const plain = companionFor(companion, written, existing);
  const { made, change } = companion.join?.(written, plain, existing) ?? { made: plain };
  if (addObjects([made], change?.intents) && change)
    notify({ message: change.told, action: { label: 'Undo', run: undoIfLatest() } });
}

/** Two autoscalers or budgets for the same pods work against each other, so a second is asked about. */
function add(companion: Companion) {
  const { written } = useForm.getState();
  const serving = companionAmong(companion, written, workspaceObjects());
  const existing = readObjects().find(({ value }) => value === serving);
  if (!existing) return create(companion);
  ask({
    title: `There is already a ${companion.kind}`,
    message: `${quoted(nameOf(existing.value))} does this for the same pods.`,
    choices: [
      { label: 'Add another', run: () => create(companion) },
      { label: 'Show it', run: () => reveal({ id: existing.id }) },
    ],
  });
}

/** A button for each object that could serve the selected one. Children go at the far end. */
export function Companions({ children }: { children?: ReactNode }) {
  const offered = useForm(
    useShallow(({ written }) => COMPANIONS.filter(({ serves }) => serves(written))),
  );
  const locked = useForm((form) => form.readOnlyReason !== undefined);
  return (
    <div className={styles.companions}>
      {offered.map((companion) => (
        <Button
          key={companion.kind}
          size="small"
          icon={Plus}
          title={companion.description}
          disabled={locked}
          onClick={() => add(companion)}
        >
          {companion.action}
        </Button>
      ))}
      <span>{children}</span>
    </div>
  );
}
