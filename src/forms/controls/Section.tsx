import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { startsWith, type Path } from '../../core/base/path.ts';
import { pathId, type AnyField } from '../binding/field-ref.ts';
import { FindingCount, OwnFindings } from './Findings.tsx';
import { Grid } from './layout.tsx';
import styles from './Section.module.css';
import { useForm, type FormState } from '../binding/store.ts';

interface SectionProps {
  title: string;
  /** A few words on what it holds, shown while it is folded. */
  summary?: ReactNode;
  /** The list or map that it edits, whose own findings it shows. */
  at?: AnyField;
  /** What it edits, by default `at`: it counts the findings there, and opens to reveal a field. */
  covers?: readonly Path[];
  /** Parts of those that something else edits. */
  except?: readonly Path[];
  defaultOpen?: boolean;
  look?: 'panel' | 'card' | 'plain';
  /** Buttons at the end of the heading. */
  actions?: ReactNode;
  onToggle?: (open: boolean) => void;
  children: ReactNode;
}

interface Fold {
  open: boolean;
  /** The requests that `open` has already answered. */
  unfolding: FormState['unfolding'];
  dismissed?: FormState['revealed'];
}

/** Open as the user left it, or for as long as the revealed field is inside. */
function useFold(defaultOpen: boolean, holds: (path: Path) => boolean) {
  const unfolding = useForm((form) => form.unfolding);
  const revealed = useForm(({ revealed: shown }) =>
    shown && holds(shown.path) ? shown : undefined,
  );
  const [fold, setFold] = useState<Fold>({ open: defaultOpen || !!unfolding?.open, unfolding });
  if (unfolding !== fold.unfolding) {
    setFold({
      open: unfolding?.open ?? fold.open,
      unfolding,
      dismissed: unfolding ? revealed : fold.dismissed,
    });
  }
  const open = fold.open || (revealed !== undefined && revealed !== fold.dismissed);
  return [
    open,
    (next: boolean) => setFold({ open: next, unfolding, dismissed: revealed }),
  ] as const;
}

/** A heading that folds. Its children are laid out as a `Grid`, and not rendered while folded. */
export function Section(props: SectionProps) {
  const { title, at, covers = at ? [at.path] : [], except = [], look = 'plain' } = props;
  const isLeftOut = (path: Path) => except.some((prefix) => startsWith(path, prefix));
  const holds = (path: Path) =>
    covers.some((prefix) => startsWith(path, prefix)) && !isLeftOut(path);
  const [open, setOpen] = useFold(props.defaultOpen ?? false, holds);
  const ids = covers.map(pathId);
  const held = useForm(useShallow((form) => ids.map((id) => form.findings.get(id))));
  const findings = held.flatMap((found) => found ?? []).filter(({ path }) => !isLeftOut(path));
  const Heading = look === 'panel' ? 'h3' : 'div';

  function toggle() {
    setOpen(!open);
    props.onToggle?.(!open);
  }

  return (
    <fieldset className={styles.section} data-look={look} data-path={at?.id} aria-label={title}>
      <div className={styles.head}>
        <Heading className={styles.heading}>
          <button type="button" aria-expanded={open} data-fold onClick={toggle}>
            <ChevronRight aria-hidden />
            <span className="truncate">{title}</span>
          </button>
        </Heading>
        <span className={styles.summary}>{!open && props.summary}</span>
        {!open && <FindingCount findings={findings} />}
        {props.actions}
      </div>
      {open && (
        <div className={styles.body} onFocus={() => setOpen(true)}>
          {at && <OwnFindings at={at} />}
          <Grid>{props.children}</Grid>
        </div>
      )}
    </fieldset>
  );
}
