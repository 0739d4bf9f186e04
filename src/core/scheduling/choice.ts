import type { ClusterModel } from './cluster.ts';
import { DEFAULT_CLUSTER, SAMPLE_CLUSTERS } from './samples.ts';

export const SNAPSHOT = 'snapshot';

export interface ClusterChoice {
  /** The nodes that the user built. They are kept while others are assumed. */
  cluster?: ClusterModel;
  /** What placement assumes in their place: a sample, by its name, or `snapshot`. */
  placeIn?: string;
}

/** With no choice made, the user's own cluster comes before any sample. */
export function chosenCluster(
  { cluster, placeIn }: ClusterChoice,
  snapshotHasNodes: boolean,
): ClusterModel | typeof SNAPSHOT {
  const sample = SAMPLE_CLUSTERS.find(({ name }) => name === placeIn);
  if (sample) return sample;
  if (snapshotHasNodes && (placeIn === SNAPSHOT || !cluster)) return SNAPSHOT;
  return cluster ?? DEFAULT_CLUSTER;
}
