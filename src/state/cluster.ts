import { useEffect } from 'react';
import { create } from 'zustand';
import { memoByObject } from '../core/base/memo.ts';
import { chosenCluster, SNAPSHOT } from '../core/scheduling/choice.ts';
import { type ClusterModel, type Footprint, nodesOf } from '../core/scheduling/cluster.ts';
import type { ClusterSummary } from '../core/snapshot/snapshot.ts';
import { useAnalysis } from './analysis.ts';
import { bringToFront } from './layout.ts';
import { runQuery } from './query.ts';
import { useWorkspace } from './store.ts';

/** As much of a cluster as the page holds. */
export interface ClusterOutline extends Omit<ClusterModel, 'pods'> {
  pods?: readonly Pick<Footprint, 'labels'>[];
}

const NOT_LOADED: ClusterOutline = { name: 'Your cluster', pools: [] };

const useOutline = create<{ of?: ClusterSummary; outline?: ClusterOutline }>(() => ({}));

function loadOutline(of: ClusterSummary | undefined): void {
  if (useOutline.getState().of === of) return;
  useOutline.setState({ of });
  runQuery('snapshotOutline', undefined).then(
    (outline) => useOutline.setState({ outline }),
    // Placement reports the same failure, and the next to ask tries again.
    () => useOutline.setState({ of: undefined }),
  );
}

/** The snapshot, if it has nodes. */
export const useOwnCluster = () =>
  useAnalysis(({ cluster }) => (cluster?.counts.Node ? cluster : undefined));

export function useClusterChoice() {
  const hasNodes = useOwnCluster() !== undefined;
  return useWorkspace(({ workspace }) => chosenCluster(workspace.settings, hasNodes));
}

/** The cluster that placement assumes. */
export function useCluster(): ClusterOutline {
  const [summary, chosen] = [useOwnCluster(), useClusterChoice()];
  const outline = useOutline((state) => state.outline);
  useEffect(() => {
    if (chosen === SNAPSHOT) loadOutline(summary);
  }, [chosen, summary]);
  return chosen === SNAPSHOT ? (outline ?? NOT_LOADED) : chosen;
}

export function currentCluster(): ClusterOutline {
  const { cluster: summary } = useAnalysis.getState();
  const { settings } = useWorkspace.getState().workspace;
  const chosen = chosenCluster(settings, Boolean(summary?.counts.Node));
  if (chosen !== SNAPSHOT) return chosen;
  loadOutline(summary);
  return useOutline.getState().outline ?? NOT_LOADED;
}

const nodesOnce = memoByObject(nodesOf);

export const useNodes = () => nodesOnce(useCluster());
export const currentNodes = () => nodesOnce(currentCluster());

export interface Highlight {
  /** The rule, as a sentence. */
  rule: string;
  nodes: ReadonlySet<string>;
}

/** The nodes that match the rule under the pointer, or else the one that has the keyboard. */
export const useHighlight = create<{ hovered?: Highlight; focused?: Highlight }>(() => ({}));

export const showPlacement = () => bringToFront('placement');
