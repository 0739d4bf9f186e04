import { type ClusterModel, ZONE } from '../../core/scheduling/cluster.ts';
import type { Moment } from '../../core/scheduling/place.ts';
import { showPlacement } from '../../state/cluster.ts';
import { createViewStore } from '../../state/layout.ts';
import { changeSettings } from '../../state/store.ts';
import type { QueryOutput } from '../../worker/queries.ts';

export type Overview = QueryOutput<'placement'>;
export type Workload = Overview['workloads'][number] & { index: number };
export type Verdict = NonNullable<QueryOutput<'placementVerdicts'>>['nodes'][number];

/** What the user is looking at. It is no part of the workspace, so it is not saved or undone. */
interface View {
  groupBy: string;
  /** The names of the nodes that are taken down. */
  down: readonly string[];
  /** The pod whose fate is explained. With a node but no pod, it is the selected object's next. */
  pod?: { workload: string; moment: Moment };
  node?: string;
}

export const useView = createViewStore<View>({ groupBy: ZONE, down: [] });

/** Stays the same while other workloads come and go. */
export const workloadKey = ({ id, name }: Workload) => `${id}:${name}`;

export function selectPod(workload: Workload, moment: Moment, node?: string): void {
  useView.setState({ pod: { workload: workloadKey(workload), moment }, node });
}

export const selectNode = (node: string | undefined) => useView.setState({ node });

export const clearSelection = () => useView.setState({ pod: undefined, node: undefined });

export function setDown(names: readonly string[], isDown: boolean): void {
  const changed = new Set(names);
  const others = useView.getState().down.filter((name) => !changed.has(name));
  useView.setState({ down: isDown ? [...others, ...names] : others });
}

export const restoreAll = () => useView.setState({ down: [] });

/** Makes `cluster` the one that pods are placed in, and shows the result. */
export function assume(cluster: ClusterModel): void {
  changeSettings({ cluster });
  restoreAll();
  clearSelection();
  showPlacement();
}
