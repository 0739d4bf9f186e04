import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { openCluster } from '../../../src/cli/kubectl.ts';
import { type JsonObject, stringAt } from '../../../src/core/base/json.ts';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import {
  type AnalyzedDocument,
  type Cause,
  createAnalyzer,
  readSnapshot,
} from '../../../src/core/index.ts';
import { isDefinition } from '../../../src/core/schema/identity.ts';
import { printSnapshot } from '../../../src/core/snapshot/format.ts';
import { takeSnapshot } from '../../../src/core/snapshot/take.ts';
import { CONTROLLERS } from '../admission/command.ts';
import { RealCluster, until } from '../admission/real-cluster.ts';
import { CASES_PER_SCENARIO, type Submission } from '../admission/scenario.ts';
import { comparable } from '../admission/trial.ts';
import { ApiServer } from '../api-server.ts';
import { type ControlPlane, MUTATING_POLICIES, startControlPlane } from '../control-plane.ts';
import { toJson } from '../manifests.ts';
import { compare, isAccepted, ourVerdict, type Verdict } from '../verdict.ts';
import { INSTALLED, PLANTED, type Tenant, tenant } from './cluster.ts';

const MOST_PERCENT = 0.2;

/** As the command does, with the kubectl and the kubeconfig of this server alone. */
async function snapshotOf({ bin, kubeconfig }: ControlPlane): Promise<string> {
  const cache = `${kubeconfig}-cache`;
  Object.assign(process.env, { PATH: bin, KUBECONFIG: kubeconfig, KUBECACHEDIR: cache });
  return printSnapshot(await takeSnapshot(await openCluster(undefined)));
}

async function install(plane: ControlPlane, server: ApiServer, tenants: readonly Tenant[]) {
  const cluster = new RealCluster(plane, server);
  for (const one of tenants[0]?.classes ?? []) await server.store(one, 'create');
  const live = new Map<JsonObject, JsonObject | undefined>();
  await Promise.all(
    tenants.map(async (one) => {
      await server.store(one.definition, 'create');
      await cluster.prepare(one);
      for (const object of one.existing) live.set(object, await server.store(object, 'create'));
      await server.replace(one.namespaceObject);
    }),
  );
  for (const one of INSTALLED) {
    if (!(await server.store(one, 'create'))) throw new Error(`The server refused ${toJson(one)}.`);
    if (!isDefinition(one)) continue;
    const api = `/apis/${stringAt(one, ['spec', 'group'])}/v1`;
    await until(api, async () => (await plane.request('GET', api)).status === 200);
  }
  await cluster.enforce(tenants.flatMap(({ policies }) => policies));
  return live;
}

const refusing = (refusal: string): Verdict => ({ errors: [], refusal, warnings: [], stored: {} });

function ask(server: ApiServer, { manifest }: Submission, old?: JsonObject) {
  return (old ? server.dryReplace(manifest, old) : server.dryCreate(manifest)).catch(
    (error: Error) => {
      if (error.message.startsWith('The server has no')) return refusing(error.message);
      throw error;
    },
  );
}

const isSecurity = ({ reason }: Cause) => reason.startsWith('PodSecurity');

/** The server sends all of Pod Security's warnings as one, and does not ask it about an invalid pod. */
function asOneAnswer({ errors, warnings, ...document }: AnalyzedDocument): AnalyzedDocument {
  const others = errors.filter((one) => !isSecurity(one));
  const security = warnings.filter(isSecurity).map((one) => ({ ...one, field: '' }));
  return {
    ...document,
    errors: others.length > 0 ? others : errors,
    warnings: [...warnings.filter((one) => !isSecurity(one)), ...security.slice(0, 1)],
  };
}

/** Takes a snapshot of a real cluster, and compares the verdicts under it with that cluster's dry runs. */
export async function snapshot(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: String(randomInt(1e9)) },
      count: { type: 'string', default: '2000' },
      save: { type: 'string' },
    },
  });
  const [seed, count] = [Number(values.seed), Number(values.count)];
  // A few submissions update an object that was refused, and so cannot be sent.
  const length = Math.ceil((1.1 * count) / CASES_PER_SCENARIO);
  const tenants = Array.from({ length }, (_, index) => tenant(seed, index));
  const plane = await startControlPlane(DEFAULT_VERSION, MUTATING_POLICIES, CONTROLLERS);
  const server = await ApiServer.open(plane);
  const live = await install(plane, server, tenants);
  const text = await snapshotOf(plane);
  if (values.save) fs.writeFileSync(values.save, text);
  const leaks = [...new Set(text.match(PLANTED))];
  const options = { snapshot: readSnapshot(text), update: 'replace' as const };

  const analyzer = createAnalyzer({ client: 'http' });
  const tally = { asked: 0, refused: 0, warned: 0, disagree: 0, unchecked: 0 };
  const submissions = tenants
    .flatMap((one) => one.submissions)
    .filter(({ previous }) => !previous || live.get(previous));
  for (const submission of submissions.slice(0, count)) {
    const { manifest, previous } = submission;
    const theirs = await ask(server, submission, previous && live.get(previous));
    const { documents, diagnostics } = await analyzer.analyze(
      [{ name: 'sent', text: toJson(manifest) }],
      { ...options, baselines: previous && [toJson(previous)] },
    );
    const [ours] = documents;
    if (!ours) throw new Error('The core found no object.');
    const found = compare(comparable(theirs), comparable(ourVerdict(asOneAnswer(ours))));
    const doubt =
      ours.verdict === 'unchecked' && diagnostics.find((one) => one.source === 'unchecked');
    tally.asked++;
    tally.refused += Number(!isAccepted(theirs));
    tally.warned += Number(theirs.warnings.length > 0);
    if (found) tally.disagree++;
    else if (doubt) tally.unchecked++;
    const fault = found ? `${found.type}: ${found.detail}` : doubt && doubt.message;
    if (fault) console.log(`${fault}\n  sent: ${toJson(submission)}`);
  }
  server.close();
  console.log(`Seed ${seed}.`, tally, { leaks });
  const percent = (100 * (tally.disagree + tally.unchecked)) / tally.asked;
  if (percent > MOST_PERCENT || leaks.length > 0) process.exitCode = 1;
}
