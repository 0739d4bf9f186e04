import { setTimeout as sleep } from 'node:timers/promises';
import {
  itemsAt,
  type JsonObject,
  keysOf,
  stringAt,
  valueAt,
} from '../../../src/core/base/json.ts';
import { identityOf } from '../../../src/core/schema/identity.ts';
import type { ApiServer } from '../api-server.ts';
import type { ControlPlane } from '../control-plane.ts';
import { toJson } from '../manifests.ts';
import type { Verdict } from '../verdict.ts';
import type { Scenario } from './scenario.ts';
import { isWorkload, wantedPods } from './trial.ts';

/** Admission and the controllers read caches, which follow a change by about this many milliseconds. */
const CACHE_LAG = 250;
/** A controller that has been refused and makes no pod for this long is taken to be done. */
const QUIET = 1500;
/** The server takes up policies once a second, and the schemas that they merge by every five. */
const POLICY_LAG = 6000;

export async function until(what: string, isDone: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + 120_000;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(100);
  }
}

/** A server with its default plugins and its controllers. */
export class RealCluster {
  private readonly plane: ControlPlane;
  private readonly server: ApiServer;

  constructor(plane: ControlPlane, server: ApiServer) {
    this.plane = plane;
    this.server = server;
  }

  private async read(namespace: string, path: string): Promise<JsonObject> {
    const { text } = await this.plane.request('GET', `/api/v1/namespaces/${namespace}/${path}`);
    return JSON.parse(text) as JsonObject;
  }

  private async create(object: JsonObject): Promise<void> {
    if (!(await this.server.store(object, 'create')))
      throw new Error(`The server refused ${toJson(object)}.`);
  }

  /** They stay: once no policy uses a kind of parameter, the server stops watching it for good. */
  async enforce(policies: readonly JsonObject[]): Promise<void> {
    for (const one of policies) await this.create(one);
    await sleep(POLICY_LAG);
  }

  async withClasses<T>(classes: readonly JsonObject[], work: () => Promise<T>): Promise<T> {
    for (const one of classes) await this.create(one);
    const result = await work();
    for (const one of classes) await this.server.remove(one);
    return result;
  }

  async prepare({ namespace, rules: [home = {}, ...rules] }: Scenario): Promise<void> {
    await this.create(home);
    for (const path of ['serviceaccounts/default', 'configmaps/kube-root-ca.crt'])
      await until(path, async () => (await this.read(namespace, path)).kind !== 'Status');
    for (const rule of rules) {
      const { kind, name } = identityOf(rule);
      if (kind === 'ResourceQuota') await sleep(CACHE_LAG);
      await this.create(rule);
      if (kind !== 'ResourceQuota') continue;
      await until(`the quota in ${namespace}`, async () => {
        const quota = await this.read(namespace, `resourcequotas/${name}`);
        const used = keysOf(valueAt(quota, ['status', 'used']));
        return used.length === keysOf(valueAt(quota, ['spec', 'hard'])).length;
      });
    }
    await sleep(CACHE_LAG);
  }

  /** The answer to each submission, or none where the object that it replaces was refused. */
  async answers(scenario: Scenario): Promise<(Verdict | undefined)[]> {
    await this.prepare(scenario);
    const live = new Map<JsonObject, JsonObject | undefined>();
    for (const object of scenario.existing)
      live.set(object, await this.server.store(object, 'create'));
    await sleep(CACHE_LAG);
    const verdicts = [];
    for (const { manifest: sent, previous } of scenario.submissions) {
      const old = previous && live.get(previous);
      if (!previous) verdicts.push(await this.server.dryCreate(sent));
      else verdicts.push(old && (await this.server.dryReplace(sent, old)));
    }
    // Node ports are few.
    for (const object of scenario.existing)
      if (object.kind === 'Service') await this.server.remove(object);
    return verdicts;
  }

  /** How many pods each workload gets, when each is created once the one before has all that it can. */
  async podCounts(scenario: Scenario): Promise<number[]> {
    await this.prepare(scenario);
    const counts = [];
    for (const object of scenario.existing) {
      const isStored = await this.server.store(object, 'create');
      if (isWorkload(object)) counts.push(isStored ? await this.settle(object, scenario) : 0);
    }
    return counts;
  }

  private async settle(workload: JsonObject, scenario: Scenario): Promise<number> {
    const { namespace, name } = identityOf(workload);
    const wanted = wantedPods(workload, scenario);
    let [made, since] = [0, Date.now()];
    await until(`the pods of ${namespace}/${name}`, async () => {
      const { length } = itemsAt(await this.read(namespace, `pods?labelSelector=app=${name}`), [
        'items',
      ]);
      if (length === wanted) made = wanted;
      if (length === wanted) return true;
      const warnings = await this.read(namespace, 'events?fieldSelector=type=Warning');
      const isRefused = itemsAt(warnings, ['items']).some(
        (event) =>
          stringAt(event, ['involvedObject', 'name'])?.startsWith(name) &&
          stringAt(event, ['reason'])?.includes('Create'),
      );
      // A refused ControllerRevision leaves no event.
      const patience = isRefused ? QUIET : 10 * QUIET;
      if (length !== made) [made, since] = [length, Date.now()];
      await sleep(CACHE_LAG);
      return Date.now() - since > patience;
    });
    return made;
  }
}
