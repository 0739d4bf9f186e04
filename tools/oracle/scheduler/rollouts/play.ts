// Plays one scenario. The controllers and the scheduler decide; this stands in for the kubelets and
// the provisioner, and lets pods reach the scheduler one at a time so that the outcome is repeatable.
import { setTimeout as sleep } from 'node:timers/promises';
import { compareInTurn } from '../../../../src/core/base/collections.ts';
import { type JsonObject, mapOf, stringAt } from '../../../../src/core/base/json.ts';
import { ZONE } from '../../../../src/core/scheduling/cluster.ts';
import { keep, PLACEMENT_FIELDS, SELECTED_NODE } from '../../../../src/core/scheduling/fields.ts';
import { CLOSED, EVICTING } from '../../../../src/core/scheduling/node-rules.ts';
import type { Pod } from '../../../../src/core/schema/generated/types.ts';
import { type Answer, lineOf } from './compare.ts';
import type { RealCluster } from './real-cluster.ts';
import {
  type Manifest,
  PRIORITY_CLASSES,
  PROVISIONER,
  type Scenario,
  volumeIn,
} from './scenario.ts';
import { appOf, conditionOf, homeOf, isDeleted, isReady, TWIN, View } from './view.ts';
import { urlOf } from './watched.ts';

const PATIENCE_MS = 120_000;
const POLL_MS = 15;
const FIRST_START = Date.UTC(2020, 0);
const WORKLOADS = ['Deployment', 'StatefulSet', 'DaemonSet'] as const;

const ownerKindOf = ({ metadata }: Pod) => metadata.ownerReferences?.[0]?.kind;
const startOf = ({ status }: Pod) => Date.parse(status.startTime ?? '');
const claimOf = ({ spec }: Pod) => spec.volumes?.[0]?.persistentVolumeClaim?.claimName;

export class Play {
  private readonly cluster: RealCluster;
  private readonly scenario: Scenario;
  private readonly view: View;
  /** How long nothing must change before the controllers count as done. */
  private readonly quietMs: number;
  private readonly down = new Set<string | undefined>();
  private readonly provisioned = new Set<string>();
  private readonly refusals = new Set<string>();
  private readonly readied: string[] = [];
  private order: string[] = [];
  private turns = 0;

  constructor(cluster: RealCluster, scenario: Scenario, quietMs: number) {
    this.cluster = cluster;
    this.scenario = scenario;
    this.view = new View(cluster.watched, scenario.id);
    this.quietMs = quietMs;
  }

  async run(): Promise<Answer> {
    const { id, setting, history, applied, down } = this.scenario;
    await this.cluster.send('POST', urlOf('Namespace'), { metadata: { name: id } });
    const stored = await Promise.all(setting.map((object) => this.create(object)));
    for (const step of history.filter(({ length }) => length > 0)) {
      await this.apply(step);
      // ReplicaSets are ordered by their creation times, which are in whole seconds.
      await sleep(1000);
    }
    const snapshot = this.snapshot(stored);
    const ran = new Set(
      this.view.pods().flatMap(({ metadata, spec }) => (spec.nodeName ? [metadata.uid] : [])),
    );
    await this.apply(applied);
    const answer = { snapshot, applied: this.outcome(ran) };
    if (down.length > 0) await this.fail(down);
    return { ...answer, afterOutage: this.outcome(ran) };
  }

  async clear(): Promise<void> {
    const { id, setting } = this.scenario;
    const { send } = this.cluster;
    for (const kind of [
      ...WORKLOADS,
      'ReplicaSet',
      'PodDisruptionBudget',
      'Pod',
      'PersistentVolumeClaim',
    ]) {
      await send('DELETE', `${urlOf(kind, id)}?gracePeriodSeconds=0`);
    }
    for (const { kind, metadata } of setting) {
      if (kind === 'Node') await send('DELETE', urlOf(kind, undefined, metadata.name));
    }
    for (const { metadata } of this.view.list('PersistentVolume')) {
      await send('DELETE', urlOf('PersistentVolume', undefined, metadata.name));
    }
  }

  private async create(object: { kind: string; metadata: { namespace?: string } }) {
    const text = await this.cluster.send(
      'POST',
      urlOf(object.kind, object.metadata.namespace),
      object,
    );
    return JSON.parse(text) as JsonObject & Pod & { kind: string };
  }

  private snapshot(setting: (JsonObject & { kind: string })[]): JsonObject[] {
    const changing = [
      ...WORKLOADS,
      'ReplicaSet',
      'PersistentVolumeClaim',
      'PersistentVolume',
    ] as const;
    const fixed = setting.filter(({ kind }) => !kind.startsWith('PersistentVolume'));
    const current = [
      ...changing.flatMap((kind): object[] => this.view.list(kind)),
      ...this.view.pods(),
    ];
    const all = JSON.parse(
      JSON.stringify([...fixed, ...PRIORITY_CLASSES, ...current]),
    ) as Manifest[];
    return all.map((object) =>
      mapOf(
        keep(object, { apiVersion: true, kind: true, ...PLACEMENT_FIELDS[object.kind]?.fields }),
      ),
    );
  }

  private outcome(ran: ReadonlySet<string | undefined>): string[] {
    const lines = this.view.pods().map((pod) => {
      const { uid, name } = pod.metadata;
      return lineOf({
        workload: appOf(pod),
        name: ran.has(uid) || ownerKindOf(pod) === 'StatefulSet' ? name : undefined,
        node: pod.spec.nodeName,
        isNew: !ran.has(uid),
        isOutdated: this.view.isOutdated(pod),
        isReady: isReady(pod),
        isDeleted: isDeleted(pod),
      });
    });
    return lines.sort();
  }

  private async apply(manifests: readonly Manifest[]): Promise<void> {
    this.order = manifests.map(({ metadata }) => metadata.name);
    for (const manifest of manifests) {
      const { kind, metadata } = manifest;
      const all = WORKLOADS.flatMap((one) => this.view.list(one).map((found) => found.metadata));
      const live = all.find(({ name }) => name === metadata.name);
      const replacement = {
        ...manifest,
        metadata: { ...metadata, annotations: live?.annotations },
      };
      if (live)
        await this.cluster.send('PUT', urlOf(kind, metadata.namespace, metadata.name), replacement);
      else await this.create(manifest);
    }
    await this.until(
      () => WORKLOADS.flatMap((kind): object[] => this.view.list(kind)).length >= manifests.length,
    );
    await this.settle();
  }

  /** What the node controller does about nodes that stop answering. */
  private async fail(nodes: readonly string[]): Promise<void> {
    const taints = [CLOSED, { ...EVICTING, timeAdded: new Date().toISOString() }];
    for (const node of nodes) this.down.add(node);
    await Promise.all(
      nodes.map((node) =>
        this.cluster.send('PATCH', urlOf('Node', undefined, node), { spec: { taints } }),
      ),
    );
    const there = () => this.view.pods().filter(({ spec }) => this.down.has(spec.nodeName));
    const isDue = ({ spec }: Pod) =>
      spec.tolerations?.some(
        ({ key, tolerationSeconds }) => key === EVICTING.key && tolerationSeconds === 0,
      );
    await this.until(() => there().filter(isDue).every(isDeleted));
    for (const pod of there()) {
      await this.setStatus(pod, { conditions: [{ type: 'Ready', status: 'False' }] });
    }
    this.refusals.clear();
    await this.settle();
  }

  private async settle(): Promise<void> {
    do {
      do await this.awaitControllers();
      while (await this.schedule());
    } while ((await this.finishStopping()) || (await this.finishStarting()));
  }

  private async awaitControllers(): Promise<void> {
    const since = Date.now();
    const lastChange = () => Math.max(since, this.cluster.watched.changedAt(this.scenario.id));
    await this.until(() => Date.now() - lastChange() > this.quietMs && this.view.isCaughtUp());
  }

  /** One pass over the Pending pods, or up to a preemption. True if any got a node. */
  private async schedule(): Promise<boolean> {
    const placeOf = (pod: Pod) => [
      -(pod.spec.priority ?? 0),
      Number(ownerKindOf(pod) !== 'DaemonSet'),
      this.rankOf(pod),
      Number(!this.view.isOutdated(pod)),
      ownerKindOf(pod) === 'StatefulSet' ? Number(pod.metadata.name?.at(-1)) : 0,
      Number(homeOf(pod)?.at(-1) ?? 0),
    ];
    const queue = this.view.pods().filter((pod) => !pod.spec.nodeName && !isDeleted(pod));
    let isChanged = false;
    for (const pod of queue.sort((a, b) => compareInTurn(placeOf(a), placeOf(b)))) {
      const placed = this.view.pods().filter(({ spec }) => spec.nodeName);
      const question = JSON.stringify([
        pod.metadata.labels,
        pod.spec,
        placed.map((one) => [one.metadata.uid, isDeleted(one)]),
      ]);
      if (this.refusals.has(question)) continue;
      const { node, hasPreempted } = await this.ask(pod);
      if (!node) this.refusals.add(question);
      else await this.bind(pod, node);
      if (hasPreempted) return true;
      isChanged ||= node !== undefined;
    }
    return isChanged;
  }

  /** The applied workloads in their order, then the others by kind and name. */
  private rankOf(pod: Pod): number {
    const applied = this.order.indexOf(appOf(pod));
    const kind = ['DaemonSet', 'ReplicaSet', 'StatefulSet'].indexOf(ownerKindOf(pod) ?? '');
    return applied >= 0 ? applied : 10 * (kind + 1) + Number(appOf(pod).at(-1));
  }

  /** Gives the scheduler a copy of the pod, which its owner does not know as its own. */
  private async ask({ metadata: { namespace, labels, ownerReferences }, spec }: Pod) {
    const metadata = {
      name: `${TWIN}${this.turns++}`,
      namespace,
      labels,
      ownerReferences: ownerReferences?.map((owner) => ({ ...owner, uid: 'other' })),
    };
    const copy = { kind: 'Pod', metadata, spec: { ...spec, schedulerName: undefined } };
    const twin = await this.create(copy);
    const now = () => this.view.current(twin) ?? twin;
    await this.until(() => conditionOf(now(), 'PodScheduled') !== undefined);
    const nominated = now().spec.nodeName ? undefined : now().status.nominatedNodeName;
    if (nominated) {
      const leaving = this.view
        .pods()
        .filter((pod) => isDeleted(pod) && pod.spec.nodeName === nominated);
      const victims = leaving.filter((pod) => conditionOf(pod, 'DisruptionTarget'));
      await Promise.all((victims.length > 0 ? victims : leaving).map((pod) => this.finish(pod)));
      await this.until(() => now().spec.nodeName !== undefined);
    }
    const node = now().spec.nodeName;
    await this.finish(twin);
    return { node, hasPreempted: nominated !== undefined };
  }

  private async bind(pod: Pod, node: string): Promise<void> {
    const { name, namespace } = pod.metadata;
    const binding = { metadata: { name }, target: { name: node } };
    await this.cluster.send('POST', `${urlOf('Pod', namespace, name)}/binding`, binding);
    await this.setStatus(pod, {
      startTime: new Date(FIRST_START + 1000 * this.turns).toISOString(),
    });
    await this.until(() => this.view.current(pod)?.status.startTime !== undefined);
  }

  private async finishStopping(): Promise<boolean> {
    const stopping = this.view
      .pods()
      .filter((pod) => isDeleted(pod) && !this.down.has(pod.spec.nodeName));
    await Promise.all(stopping.map((pod) => this.finish(pod)));
    return stopping.length > 0;
  }

  /** A pod does not start while its disk is on another node. In an update, pods start one by one. */
  private async finishStarting(): Promise<boolean> {
    const pods = this.view.pods();
    const placed = pods.filter(({ spec }) => spec.nodeName).sort((a, b) => startOf(a) - startOf(b));
    const hasDisk = (pod: Pod) => {
      const users = claimOf(pod)
        ? placed.filter((other) => claimOf(other) === claimOf(pod))
        : [pod];
      return (users.find(isReady) ?? users[0])?.spec.nodeName === pod.spec.nodeName;
    };
    const able = placed.filter(
      (pod) => !isReady(pod) && !this.down.has(pod.spec.nodeName) && hasDisk(pod),
    );
    const isUpdating = (app: string) =>
      pods.some((pod) => appOf(pod) === app && this.view.isOutdated(pod));
    const starting = able.filter(
      (pod) => !isUpdating(appOf(pod)) || able.find((other) => appOf(other) === appOf(pod)) === pod,
    );
    for (const pod of starting) {
      // A ReplicaSet compares how long pods have been ready by the powers of two of nanoseconds.
      const earlier = this.readied.filter((app) => app === appOf(pod)).length;
      const lastTransitionTime = new Date(
        Date.now() - (1.5 * 2 ** (59 - earlier)) / 1e6,
      ).toISOString();
      this.readied.push(appOf(pod));
      const conditions = [{ type: 'Ready', status: 'True', lastTransitionTime }];
      await this.setStatus(pod, { phase: 'Running', conditions });
    }
    await this.until(() =>
      starting.every((pod) => isReady(this.view.current(pod) ?? pod) || !this.view.current(pod)),
    );
    return starting.length > 0;
  }

  private async finish(pod: Pod): Promise<void> {
    const { namespace, name } = pod.metadata;
    await this.cluster.send('DELETE', `${urlOf('Pod', namespace, name)}?gracePeriodSeconds=0`);
    await this.until(() => !this.view.current(pod));
  }

  private setStatus({ metadata }: Pod, status: object): Promise<string> {
    return this.cluster.send('PATCH', `${urlOf('Pod', metadata.namespace, metadata.name)}/status`, {
      status,
    });
  }

  /** Makes a disk for each claim that asks: in the zone of the chosen node, or else of its class. */
  private async provision(): Promise<void> {
    const { id, setting } = this.scenario;
    const named = (name?: string) => setting.find(({ metadata }) => metadata.name === name);
    for (const { metadata, spec } of this.view.list('PersistentVolumeClaim')) {
      const { name = '', uid = '', annotations = {} } = metadata;
      const isAsked = annotations['volume.kubernetes.io/storage-provisioner'] === PROVISIONER;
      if (!isAsked || this.provisioned.has(name)) continue;
      this.provisioned.add(name);
      const { accessModes = [], storageClassName = '' } = spec;
      const allowed = ['allowedTopologies', 0, 'matchLabelExpressions', 0, 'values', 0];
      const zone =
        named(annotations[SELECTED_NODE])?.metadata.labels?.[ZONE] ??
        stringAt(named(storageClassName), allowed);
      const claimRef = { namespace: id, name, uid };
      const made = { capacity: { storage: '1Gi' }, accessModes, storageClassName, claimRef };
      await this.cluster.send(
        'POST',
        urlOf('PersistentVolume'),
        volumeIn(zone ?? '', `${id}-${name}`, made),
      );
    }
  }

  private async until(isSo: () => boolean): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    while (!isSo()) {
      if (Date.now() > deadline) throw new Error(`It never came true that ${isSo.toString()}`);
      await this.provision();
      await sleep(POLL_MS);
    }
  }
}
