import { groupBy, sum } from '../../../../src/core/base/collections.ts';
import { REQUIRED } from '../../../../src/core/base/well-known.ts';
import { REVISION_ANNOTATION } from '../../../../src/core/scheduling/fields.ts';
import type { ObjectMeta, Pod } from '../../../../src/core/schema/generated/types.ts';
import type { Kinds, Watched } from './watched.ts';

/** The start of the name of a copy that the scheduler is asked about. */
export const TWIN = 'twin-';

export const appOf = ({ metadata }: Pod) => metadata.labels?.app ?? '';
export const isDeleted = ({ metadata }: Pod) => Boolean(metadata.deletionTimestamp);
export const conditionOf = ({ status }: Pod, name: string) =>
  status.conditions?.find(({ type }) => type === name)?.status;
export const isReady = (pod: Pod) => conditionOf(pod, 'Ready') === 'True';

/** The node that a DaemonSet made a pod for. */
export const homeOf = ({ spec }: Pod) =>
  spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms?.[0]?.matchFields?.[0]?.values?.[0];

const ownerOf = ({ metadata }: { metadata: ObjectMeta }) => metadata.ownerReferences?.[0];

/** What the server holds of one scenario. */
export class View {
  private readonly watched: Watched;
  private readonly id: string;

  constructor(watched: Watched, id: string) {
    this.watched = watched;
    this.id = id;
  }

  list<K extends keyof Kinds>(kind: K): Kinds[K][] {
    return this.watched.list(this.id, kind);
  }

  pods(): Pod[] {
    return this.list('Pod').filter(({ metadata }) => !metadata.name?.startsWith(TWIN));
  }

  current({ metadata: { uid } }: Pod): Pod | undefined {
    return this.list('Pod').find(({ metadata }) => metadata.uid === uid);
  }

  isOutdated(pod: Pod): boolean {
    const { kind, name } = ownerOf(pod) ?? {};
    const labels = pod.metadata.labels ?? {};
    const isOwner = ({ metadata }: { metadata: ObjectMeta }) => metadata.name === name;
    if (kind === 'StatefulSet') {
      const latest = this.list(kind).find(isOwner)?.status?.updateRevision;
      return labels['controller-revision-hash'] !== latest;
    }
    if (kind === 'DaemonSet') {
      const { annotations } = this.list(kind).find(isOwner)?.metadata ?? {};
      const latest = annotations?.['deprecated.daemonset.template.generation'];
      return labels['pod-template-generation'] !== latest;
    }
    const sets = this.list('ReplicaSet').filter((set) => ownerOf(set)?.name === appOf(pod));
    const numberOf = (set?: Kinds['ReplicaSet']) =>
      Number(set?.metadata.annotations?.[REVISION_ANNOTATION]);
    return numberOf(sets.find(isOwner)) < Math.max(...sets.map(numberOf));
  }

  /** Whether each controller's status shows that it has seen the objects as they are. */
  isCaughtUp(): boolean {
    type Observer = { metadata: ObjectMeta; status?: { observedGeneration?: unknown } };
    const hasSeen = ({ metadata, status }: Observer) =>
      status?.observedGeneration === metadata.generation;
    const podsOf = ({ metadata }: Observer) =>
      this.pods().filter((pod) => ownerOf(pod)?.uid === metadata.uid);
    const tally = (pods: Pod[]) => `${pods.length} ${pods.filter(isReady).length}`;
    const told = ({ replicas = 0, availableReplicas = 0 } = {}) =>
      `${replicas} ${availableReplicas}`;
    const active = (pods: Pod[]) => pods.filter((pod) => !isDeleted(pod));

    const sets = this.list('ReplicaSet');
    const isSummed = (deployment: Kinds['Deployment']) => {
      const own = sets.filter((set) => ownerOf(set)?.uid === deployment.metadata.uid);
      const pods = active(own.flatMap(podsOf));
      const wanted = sum(own, ({ spec }) => spec.replicas ?? 0);
      return own.length > 0 && wanted === pods.length && told(deployment.status) === tally(pods);
    };
    const isGuarding = ({ metadata, status }: Kinds['PodDisruptionBudget']) =>
      status?.currentHealthy ===
      active(this.pods()).filter((pod) => appOf(pod) === metadata.name && isReady(pod)).length;
    const isOnEachNode = (daemons: Kinds['DaemonSet']) => {
      const { desiredNumberScheduled, currentNumberScheduled, numberMisscheduled } =
        daemons.status ?? {};
      const byNode = [...groupBy(podsOf(daemons), homeOf).values()];
      const isDoubled = (pods: Pod[]) => active(pods).filter(isReady).length > 1;
      const isSingle = numberMisscheduled === 0 && byNode.every(({ length }) => length === 1);
      return (
        currentNumberScheduled === desiredNumberScheduled &&
        byNode.length === currentNumberScheduled + numberMisscheduled &&
        !byNode.some(isDoubled) &&
        (!isSingle || daemons.status?.numberReady === podsOf(daemons).filter(isReady).length)
      );
    };
    return (
      sets.every((set) => hasSeen(set) && told(set.status) === tally(active(podsOf(set)))) &&
      this.list('Deployment').every((one) => hasSeen(one) && isSummed(one)) &&
      this.list('StatefulSet').every(
        (one) => hasSeen(one) && told(one.status) === tally(podsOf(one)),
      ) &&
      this.list('DaemonSet').every((one) => hasSeen(one) && isOnEachNode(one)) &&
      this.list('PodDisruptionBudget').every((one) => hasSeen(one) && isGuarding(one)) &&
      this.list('PersistentVolumeClaim').every(
        ({ spec, status }) =>
          !spec.storageClassName?.endsWith('at-once') || status.phase === 'Bound',
      )
    );
  }
}
