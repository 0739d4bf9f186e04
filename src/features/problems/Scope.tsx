import { Segments } from '../../ui/controls/Segments.tsx';
import styles from './Problems.module.css';
import { useIsNarrowed } from './rows.ts';

export default function Scope() {
  return (
    <Segments
      label="Problems of"
      className={styles.scope}
      choices={['All', 'This target']}
      value={useIsNarrowed() ? 'This target' : 'All'}
      onChange={(choice) => useIsNarrowed.setState(choice !== 'All')}
    />
  );
}
