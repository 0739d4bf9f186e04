import { spawn } from 'node:child_process';
import path from 'node:path';
import readline from 'node:readline';
import type { ControlPlane } from '../control-plane.ts';
import { type Answer, firstBest, type Totals } from './compare.ts';
import { APPS, namespaceObjects, NAMESPACES, podOf, type Scenario, SERVICE } from './scenario.ts';

const PATIENCE_MS = 60_000;
const HASH = 'pod-template-hash';

type Pod = ReturnType<typeof podOf>;

const podsIn = (namespace: string) => `/api/v1/namespaces/${namespace}/pods`;
const logName = ({ metadata }: Pod) => `pod="${metadata.namespace}/${metadata.name}"`;

/** No controller runs, so this stands in for a Deployment's, and only lends its selector. */
function replicaSetOf(app: string) {
  const labels = { app, [HASH]: `${app}-current` };
  const template = { metadata: { labels }, spec: { containers: [{ name: app, image: app }] } };
  return { metadata: { name: app }, spec: { selector: { matchLabels: labels }, template } };
}

function replicaOf({ kind, template }: Scenario['workloads'][number], name: string): Pod {
  const pod = podOf(template, name);
  if (kind === 'Job') return pod;
  const { app } = template.metadata.labels;
  const owner = {
    apiVersion: 'apps/v1',
    kind: 'ReplicaSet',
    name: app,
    uid: app,
    controller: true,
  };
  const labels = { ...pod.metadata.labels, [HASH]: `${app}-current` };
  Object.assign(pod.metadata, { labels, ownerReferences: [owner] });
  return pod;
}

/** Runs kube-scheduler against a control plane of its own, and reads its decisions from its log. */
export class RealScheduler {
  private readonly plane: ControlPlane;
  private readonly listeners = new Set<(line: string) => void>();
  private pods = 0;

  constructor(plane: ControlPlane) {
    this.plane = plane;
  }

  /** Creates what all scenarios share first, as the log does not tell when the scheduler has seen it. */
  async start(): Promise<() => void> {
    for (const namespace of namespaceObjects())
      await this.send('POST', '/api/v1/namespaces', namespace);
    for (const namespace of Object.keys(NAMESPACES)) {
      const url = `/apis/apps/v1/namespaces/${namespace}/replicasets`;
      for (const app of APPS) await this.send('POST', url, replicaSetOf(app));
    }
    await this.send('POST', `/api/v1/namespaces/${SERVICE.metadata.namespace}/services`, SERVICE);

    const flags = [
      `--kubeconfig=${this.plane.kubeconfig}`,
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=1000',
      '--kube-api-burst=1000',
      '--vmodule=schedule_one=10,eventhandlers=10',
    ];
    const child = spawn(path.join(this.plane.bin, 'kube-scheduler'), flags, {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    readline.createInterface({ input: child.stderr }).on('line', (line) => {
      for (const listener of this.listeners) listener(line);
    });
    const stop = () => void child.kill('SIGKILL');
    process.once('exit', stop);
    return stop;
  }

  async ask({ nodes, running, workloads }: Scenario): Promise<Answer> {
    const names = nodes.map(({ metadata }) => metadata.name);
    const nodeEvent = (verb: string, name: string) => `"${verb} event for node" node="${name}"`;
    await Promise.all(
      nodes.map((node) =>
        this.sendAndAwait(nodeEvent('Add', node.metadata.name), 'POST', '/api/v1/nodes', node),
      ),
    );
    const bound = running.map((template) => podOf(template, this.newName(), template.node));
    await Promise.all(bound.map((pod) => this.addBound(pod)));

    const answer: Answer = [];
    let isStuck = false;
    for (const workload of workloads) {
      if (isStuck) break;
      const replicas: Totals[] = [];
      answer.push(replicas);
      while (replicas.length < workload.replicas && !isStuck) {
        const totals = await this.decide(replicaOf(workload, this.newName()), names);
        replicas.push(totals);
        const nodeName = names[firstBest(totals)];
        isStuck = nodeName === undefined;
        if (isStuck) break;
        // It breaks ties at random, so the replica is put where a fixed tie-break would put it.
        const pod = replicaOf(workload, this.newName());
        pod.spec.nodeName = nodeName;
        bound.push(pod);
        await this.addBound(pod);
      }
    }

    await Promise.all(bound.map((pod) => this.removeBound(pod)));
    await Promise.all(
      names.map((name) =>
        this.sendAndAwait(nodeEvent('Delete', name), 'DELETE', `/api/v1/nodes/${name}`),
      ),
    );
    return answer;
  }

  /** Submits a pod, reads how the nodes scored, and takes the pod away again. */
  private async decide(pod: Pod, nodes: string[]): Promise<Totals> {
    const scores = new Map<string, number>();
    const collect = (line: string) => {
      const found = /final score for pod" (pod="\S+") node="(\S+)" score=(\d+)/.exec(line);
      if (found?.[1] === logName(pod)) scores.set(found[2] ?? '', Number(found[3]));
    };
    this.listeners.add(collect);
    const outcome = this.logged(
      `"Successfully bound pod to node" ${logName(pod)}`,
      `"Unable to schedule pod; no fit; waiting" ${logName(pod)}`,
    );
    await this.send('POST', podsIn(pod.metadata.namespace), pod);
    const chosen = / node="(\S+)"/.exec(await outcome)?.[1];
    this.listeners.delete(collect);

    if (chosen === undefined) {
      await this.remove(pod, `"Delete event for unscheduled pod" ${logName(pod)}`);
      return nodes.map(() => null);
    }
    await this.removeBound(pod);
    if (scores.size === 0) scores.set(chosen, 0);
    if (scores.get(chosen) !== Math.max(...scores.values())) {
      throw new Error(`The scheduler chose ${chosen}, which is not among its top scores.`);
    }
    return nodes.map((node) => scores.get(node) ?? null);
  }

  private newName(): string {
    return `pod-${this.pods++}`;
  }

  private addBound(pod: Pod): Promise<void> {
    const event = `"Add event for scheduled pod" ${logName(pod)}`;
    return this.sendAndAwait(event, 'POST', podsIn(pod.metadata.namespace), pod);
  }

  private removeBound(pod: Pod): Promise<void> {
    return this.remove(pod, `"Delete event for scheduled pod" ${logName(pod)}`);
  }

  private remove({ metadata }: Pod, event: string): Promise<void> {
    return this.sendAndAwait(event, 'DELETE', `${podsIn(metadata.namespace)}/${metadata.name}`);
  }

  private async sendAndAwait(event: string, method: string, url: string, object?: object) {
    await Promise.all([this.logged(event), this.send(method, url, object)]);
  }

  private async send(method: string, url: string, object?: object): Promise<void> {
    const query = method === 'DELETE' ? '?gracePeriodSeconds=0' : '';
    const { status, text } = await this.plane.request(method, url + query, JSON.stringify(object));
    if (status >= 300) throw new Error(`${method} ${url}: ${text}`);
  }

  /** The next line of the log that holds one of these. */
  private logged(...events: string[]): Promise<string> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => reject(new Error(`The log never said ${events[0]}.`)),
        PATIENCE_MS,
      );
      const listener = (line: string) => {
        if (!events.some((event) => line.includes(event))) return;
        clearTimeout(timer);
        this.listeners.delete(listener);
        resolve(line);
      };
      this.listeners.add(listener);
    });
  }
}
