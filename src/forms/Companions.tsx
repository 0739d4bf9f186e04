import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { companionFor, COMPANIONS, type Companion } from '../core/compose/companions.ts';
import { Button } from '../ui/Button.tsx';
import { addObjects, workspaceObjects } from './add-objects.ts';
import styles from './forms.module.css';
import { useForm } from './store.ts';

function add(companion: Companion) {
  addObjects([companionFor(companion, useForm.getState().written, workspaceObjects())]);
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
