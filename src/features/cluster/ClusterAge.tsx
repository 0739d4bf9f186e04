import { useEffect, useState } from 'react';
import { ageOf } from '../../core/snapshot/age.ts';
import type { ClusterSummary } from '../../core/snapshot/snapshot.ts';

const MINUTE = 60_000;

export function ClusterAge({ cluster }: { cluster: ClusterSummary }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={cluster.takenAt} title={new Date(cluster.takenAt).toLocaleString()}>
      {ageOf(cluster, now)}
    </time>
  );
}
