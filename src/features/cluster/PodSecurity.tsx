import { useId } from 'react';
import { type Level, LEVELS } from '../../core/admission/pod-security/policy.ts';
import { changeSettings } from '../../state/store.ts';
import styles from './Cluster.module.css';

const MEANINGS: Record<Level, string> = {
  privileged: 'Any pod may run. A new cluster starts this way.',
  baseline: 'No privileged containers, host namespaces or host paths.',
  restricted: 'Also: not as root, no capabilities, a seccomp profile.',
};

export const chooseLevel = (level: Level) =>
  changeSettings({ podSecurity: level === 'privileged' ? undefined : level });

export function PodSecurity({ level: current = 'privileged' }: { level?: Level }) {
  const id = useId();
  return (
    <fieldset className={styles.levels}>
      <legend>Pod Security</legend>
      {LEVELS.map((level) => (
        <label key={level}>
          <input
            type="radio"
            name={id}
            aria-label={level}
            aria-describedby={`${id}-${level}`}
            checked={level === current}
            onChange={() => chooseLevel(level)}
          />
          <span>{level}</span>
          <small id={`${id}-${level}`}>{MEANINGS[level]}</small>
        </label>
      ))}
      <p className={styles.hint}>
        For every namespace, unless a Namespace here has its own labels.
      </p>
    </fieldset>
  );
}
