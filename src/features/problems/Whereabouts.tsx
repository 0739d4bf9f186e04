import { FileText, Layers } from 'lucide-react';
import { someOf } from '../../core/base/wording.ts';
import { baseNameOf } from '../../core/render/paths.ts';
import { nameOfTarget } from '../../state/targets.ts';
import { PathLabel } from '../../ui/PathLabel.tsx';
import styles from './Problems.module.css';

/** The file that a problem sits in, and the targets that have it. */
export default function Whereabouts({
  file,
  targets,
}: {
  file: string;
  targets: readonly string[];
}) {
  const names = targets.map(nameOfTarget);
  const short = names.map(baseNameOf);
  const areDistinct = new Set(short).size === short.length;
  return (
    <small className={styles.whereabouts} title={`${file}\n\n${names.join('\n')}`}>
      <FileText aria-hidden />
      <PathLabel path={file} /> <Layers aria-label="in" />{' '}
      <span className="truncate">{areDistinct ? someOf(short) : `${names.length} targets`}</span>
    </small>
  );
}
