import type { ClusterSummary } from '../../core/snapshot/snapshot.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import { ClusterAge } from './ClusterAge.tsx';
import styles from './OwnCluster.module.css';

export default function ClusterBadge({ cluster }: { cluster: ClusterSummary }) {
  return (
    <Badge tone="accent">
      <span className={styles.badge} title={cluster.name}>
        <span className="truncate">{cluster.name.replace(/.*\//, '')}</span>,{' '}
        <ClusterAge cluster={cluster} />
      </span>
    </Badge>
  );
}
