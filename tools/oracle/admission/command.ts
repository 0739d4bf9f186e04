import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { sum } from '../../../src/core/base/collections.ts';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import { ApiServer } from '../api-server.ts';
import { MUTATING_POLICIES, startControlPlane } from '../control-plane.ts';
import { toJson } from '../manifests.ts';
import { compare, isAccepted } from '../verdict.ts';
import { manifest } from './objects.ts';
import { RealCluster } from './real-cluster.ts';
import {
  CASES_PER_SCENARIO,
  objectScenario,
  type Scenario,
  workloadScenario,
  WORKLOADS_PER_SCENARIO,
} from './scenario.ts';
import {
  ANSWERS_FILE,
  askCore,
  comparable,
  digestOf,
  isWorkload,
  ourPodCounts,
  RECORDED,
  wantedPods,
} from './trial.ts';

export const CONTROLLERS =
  'serviceaccount,root-ca-cert-publisher,resourcequota,horizontalpodautoscaling,deployment,replicaset,replicationcontroller,statefulset,daemonset,job';
const SCENARIOS_AT_ONCE = 8;

const upTo = (length: number) => Array.from({ length: Math.ceil(length) }, (_, index) => index);

async function compareObjects(cluster: RealCluster, scenarios: Scenario[]) {
  const tally = { asked: 0, refused: 0, byPolicy: 0, disagree: 0, falseAlarms: 0 };
  const digests = [];
  await cluster.enforce(scenarios.flatMap(({ policies }) => policies));
  for (const scenario of scenarios) {
    const answers = await cluster.withClasses(scenario.classes, () => cluster.answers(scenario));
    digests.push(answers.map((one) => (one ? digestOf(comparable(one)) : '-')).join(' '));
    for (const [index, submission] of scenario.submissions.entries()) {
      const theirs = answers[index];
      if (!theirs) continue;
      const found = compare(comparable(theirs), await askCore(scenario, submission));
      tally.asked++;
      if (!isAccepted(theirs)) tally.refused++;
      if (/policy '/i.test(theirs.refusal ?? '')) tally.byPolicy++;
      if (!found) continue;
      tally.disagree++;
      if (found.type === 'false alarm') tally.falseAlarms++;
      console.log(`${scenario.namespace}, case ${index}: ${found.type}: ${found.detail}`);
      console.log(
        `  sent: ${toJson(submission)}\n  rules: ${toJson([...scenario.rules, ...scenario.policies])}`,
      );
    }
  }
  return { tally, digests };
}

async function compareWorkloads(cluster: RealCluster, scenarios: Scenario[]) {
  const counts: number[][] = [];
  const queue = scenarios.entries();
  const work = async () => {
    for (const [index, scenario] of queue) counts[index] = await cluster.podCounts(scenario);
  };
  await cluster.withClasses(scenarios[0]?.classes ?? [], () =>
    Promise.all(upTo(SCENARIOS_AT_ONCE).map(work)),
  );
  const tally = { asked: 0, withNone: 0, withSome: 0, disagree: 0 };
  for (const [index, scenario] of scenarios.entries()) {
    const [theirs = [], ours] = [counts[index], await ourPodCounts(scenario)];
    const wanted = scenario.existing.filter(isWorkload).map((one) => wantedPods(one, scenario));
    const wrong = sum(theirs, (made, at) => Number(made !== ours[at]));
    tally.asked += theirs.length;
    tally.withNone += sum(theirs, (made) => Number(made === 0));
    tally.withSome += sum(theirs, (made, at) => Number(made > 0 && made !== wanted[at]));
    tally.disagree += wrong;
    if (wrong === 0) continue;
    console.log(`${scenario.namespace}: ${toJson(theirs)} pods, ours ${toJson(ours)}`);
    console.log(`  sent: ${toJson([...scenario.rules, ...scenario.existing])}`);
  }
  return { tally, counts };
}

/** Compares default admission, admission policies, and the pods that fit a quota, with a real server and its controllers. */
export async function admission(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: String(randomInt(1e9)) },
      count: { type: 'string', default: '1000' },
      workloads: { type: 'string', default: '40' },
      record: { type: 'boolean' },
    },
  });
  const { record } = values;
  const { seed, objects, workloads } = record
    ? RECORDED
    : {
        seed: Number(values.seed),
        objects: Number(values.count) / CASES_PER_SCENARIO,
        workloads: Number(values.workloads) / WORKLOADS_PER_SCENARIO,
      };
  const plane = await startControlPlane(DEFAULT_VERSION, MUTATING_POLICIES, CONTROLLERS);
  const server = await ApiServer.open(plane);
  const node = manifest('v1', 'Node', 'node');
  await server.store(
    { ...node, metadata: { name: 'node', labels: { pool: 'sandbox' } } },
    'create',
  );
  const cluster = new RealCluster(plane, server);
  const scenarios = (count: number, make: typeof objectScenario) =>
    upTo(count).map((index) => make(seed, index));
  const first = await compareObjects(cluster, scenarios(objects, objectScenario));
  const second = await compareWorkloads(cluster, scenarios(workloads, workloadScenario));
  server.close();

  if (record) {
    const answers = { objects: first.digests, pods: second.counts.map((one) => one.join(' ')) };
    fs.writeFileSync(ANSWERS_FILE, `${JSON.stringify(answers, null, 2)}\n`);
  }
  console.log(`Seed ${seed}.`, { objects: first.tally, workloads: second.tally });
  if (first.tally.disagree + second.tally.disagree > 0) process.exitCode = 1;
}
