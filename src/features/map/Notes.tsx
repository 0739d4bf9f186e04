import { Ban, ShieldCheck, ShieldQuestion, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Note } from '../../core/map/notes.ts';
import styles from './Notes.module.css';
import type { Reveal } from '../../state/reveal.ts';

export const MARKS = {
  broken: { Icon: Unlink, tone: 'error', word: 'Broken' },
  blocked: { Icon: Ban, tone: 'error', word: 'Blocked' },
  unknown: { Icon: ShieldQuestion, tone: 'unchecked', word: 'Depends on the cluster' },
  allowed: { Icon: ShieldCheck, tone: 'success', word: 'Allowed' },
};

export const markOf = ({ fault, policy }: Note) => (fault ? 'broken' : policy?.outcome);

type Go = (place: Reveal) => void;

export function PlaceLink({ to, go, children }: { to: Reveal; go: Go; children: ReactNode }) {
  return (
    <button type="button" className={styles.link} onClick={() => go({ id: to.id, path: to.path })}>
      {children}
    </button>
  );
}

/** Why a link is broken, or what the network policies answer, with the way to their rules. */
export function Answer({ note, go }: { note: Note; go: Go }) {
  const mark = markOf(note);
  if (!mark) return null;
  const { Icon, tone, word } = MARKS[mark];
  const rules = note.fault ? [] : (note.policy?.rules ?? []);
  return (
    <p className={styles.answer} data-tone={tone}>
      <Icon aria-label={word} />
      <span>
        {note.fault ?? note.policy?.explanation}
        {rules.map((rule) => (
          <PlaceLink key={rule.label} to={rule} go={go}>
            {rule.label}
          </PlaceLink>
        ))}
      </span>
    </p>
  );
}
