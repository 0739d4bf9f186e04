import type { ClusterChoice } from '../../core/scheduling/choice.ts';
import { ZONE } from '../../core/scheduling/cluster.ts';
import { showPlacement } from '../../state/cluster.ts';
import { createViewStore } from '../../state/layout.ts';
import { changeSettings } from '../../state/store.ts';
import type { Scene, ShownPod, Subject } from '../../worker/placement.ts';
import type { QueryOutput } from '../../worker/queries.ts';

export type Overview = QueryOutput<'placement'>;
export type Tile = Overview['nodes'][number];
export type Workload = Overview['workloads'][number];
export type Explanation = NonNullable<QueryOutput<'placementVerdicts'>>;
export type Verdict = Explanation['nodes'][number];

/** What the user is looking at. It is no part of the workspace, so it is not saved or undone. */
interface View {
  groupBy: string;
  scene: Scene;
  /** The pod whose fate is explained. With a node but no pod, it is the selected object's next. */
  subject?: Subject;
  node?: string;
  /** What is typed in the search for a pod, while that is open. */
  search?: string;
}

const HEALTHY: Scene = { down: [] };

export const useView = createViewStore<View>({ groupBy: ZONE, scene: HEALTHY });

export const select = (subject: Subject | undefined, node?: string) =>
  useView.setState({ subject, node });

export const selectPod = ({ workload, key, node }: ShownPod) =>
  select({ workload, pod: key }, node);

export const selectNode = (node: string | undefined) => useView.setState({ node });

export const findPods = (search: string | undefined) =>
  useView.setState({ subject: undefined, node: undefined, search });

export function changeScene(changes: Partial<Scene>): void {
  useView.setState(({ scene }) => ({ scene: { ...scene, ...changes } }));
}

export function setDown(names: readonly string[], isDown: boolean): void {
  const changed = new Set(names);
  const others = useView.getState().scene.down.filter((name) => !changed.has(name));
  changeScene({ down: isDown ? [...others, ...names] : others });
}

/** Makes another cluster the one that pods are placed in, and shows the result. */
export function assume(choice: ClusterChoice): void {
  changeSettings(choice);
  useView.setState({ scene: HEALTHY });
  findPods(undefined);
  showPlacement();
}
