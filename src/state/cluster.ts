import { create } from 'zustand';
import { memoByObject } from '../core/base/memo.ts';
import { type ClusterNode, nodesOf } from '../core/scheduling/cluster.ts';
import { DEFAULT_CLUSTER } from '../core/scheduling/samples.ts';
import { bringToFront } from './layout.ts';
import { useWorkspace, type WorkspaceState } from './store.ts';

const clusterIn = ({ workspace }: WorkspaceState) => workspace.settings.cluster ?? DEFAULT_CLUSTER;

const nodesOnce = memoByObject(nodesOf);
const nodesIn = (state: WorkspaceState): readonly ClusterNode[] => nodesOnce(clusterIn(state));

/** The cluster that placement assumes. */
export const useCluster = () => useWorkspace(clusterIn);
export const currentCluster = () => clusterIn(useWorkspace.getState());

export const useNodes = () => useWorkspace(nodesIn);
export const currentNodes = () => nodesIn(useWorkspace.getState());

export interface Highlight {
  /** The rule, as a sentence. */
  rule: string;
  nodes: ReadonlySet<string>;
}

/** The nodes that match the rule under the pointer, or else the one that has the keyboard. */
export const useHighlight = create<{ hovered?: Highlight; focused?: Highlight }>(() => ({}));

export const showPlacement = () => bringToFront('placement');
