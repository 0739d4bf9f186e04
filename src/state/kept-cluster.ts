import { memoByObject, memoByText } from '../core/base/memo.ts';
import { SNAPSHOT } from '../core/scheduling/choice.ts';
import type { KindId } from '../core/schema/table.ts';
import type { ClusterSummary } from '../core/snapshot/snapshot.ts';
import { CLUSTER_REVISION } from '../persist/last-used.ts';
import { refreshAnalysis, useAnalysis } from './analysis.ts';
import { withProgress } from './progress.ts';
import { runQuery } from './query.ts';
import { changeSettings, useWorkspace } from './store.ts';

/** Keeps a snapshot or what kubectl printed, for all workspaces. With neither, it forgets the cluster. */
export function keepCluster(source: File | string | undefined, adds = false): Promise<void> {
  return withProgress('Reading the cluster…', async () => {
    const revision = `${Date.now()}-${Math.random()}`;
    await runQuery('keepCluster', { source, adds, revision });
    if (source === undefined) localStorage.removeItem(CLUSTER_REVISION);
    else localStorage.setItem(CLUSTER_REVISION, revision);
    // Whoever gives a cluster wants it used here, and a snapshot says which version it runs.
    const { snapshot, version, cluster, placeIn } = useWorkspace.getState().workspace.settings;
    if (source !== undefined && snapshot) changeSettings({ snapshot: undefined });
    await refreshAnalysis();
    const hasNodes = source !== undefined && useAnalysis.getState().cluster?.counts.Node;
    if (hasNodes && (cluster ?? placeIn)) changeSettings({ placeIn: SNAPSHOT });
    if (version && !adds && useAnalysis.getState().cluster?.minor)
      changeSettings({ version: undefined });
  });
}

const definitionsIn = memoByObject((_cluster: ClusterSummary) =>
  memoByText((text) => {
    const [apiVersion, kind = ''] = text.split(' ');
    return runQuery('clusterDefinitions', apiVersion ? { apiVersion, kind } : undefined);
  }),
);

/** The definition of one kind, or the names of all. Each is fetched from the worker once. */
export const clusterDefinitions = (cluster: ClusterSummary, only?: KindId) =>
  definitionsIn(cluster)(only ? `${only.apiVersion} ${only.kind}` : '');
