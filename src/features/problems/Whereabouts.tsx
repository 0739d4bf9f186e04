import { FileText, Layers } from 'lucide-react';
import { count, listOf } from '../../core/base/wording.ts';
import { baseNameOf } from '../../core/render/paths.ts';
import { nameOfTarget, shortPath } from '../../state/targets.ts';
import { PathLabel } from '../../ui/lists/PathLabel.tsx';
import styles from './Problems.module.css';

const MOST_NAMED = 3;

interface WhereaboutsProps {
  file: string;
  /** Absent for a plain file. */
  targets?: readonly string[];
}

/** The file that a problem sits in, and the targets that have it. */
export default function Whereabouts({ file, targets = [] }: WhereaboutsProps) {
  const names = targets.map(nameOfTarget);
  const short = names.map(baseNameOf);
  const areNamed = short.length <= MOST_NAMED && new Set(short).size === short.length;
  return (
    <small
      className={styles.whereabouts}
      title={[file, ...names.map((name) => `in ${name}`)].join('\n')}
    >
      <FileText aria-hidden />
      <PathLabel path={shortPath(file)} />{' '}
      {names.length > 0 && (
        <span className={styles.targets}>
          <Layers aria-label="in" />{' '}
          <span className="truncate">
            {areNamed ? listOf(short, 'and') : count(names.length, 'target')}
          </span>
        </span>
      )}
    </small>
  );
}
