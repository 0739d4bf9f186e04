import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { type JsonObject, valueAt } from '../../../src/core/base/json.ts';
import { HABITS } from '../../../src/core/update/server-side/managers.ts';
import { readDocument } from '../../../src/core/yaml/read.ts';
import { ApiServer } from '../api-server.ts';
import { openControlPlane } from '../control-plane.ts';
import { SETTLING_MILLISECONDS } from '../custom/trial.ts';
import { Random } from '../fuzz/random.ts';
import { patched, toJson } from '../manifests.ts';
import { isAccepted, leavesOf } from '../verdict.ts';
import {
  type Definition,
  type Event,
  randomDefinition,
  randomScenario,
  type Scenario,
} from './scenario.ts';
import { ANSWERS_FILE, digested, disagreement, type Question } from './trial.ts';

const MOST_DISAGREEING = 0.002;
const CASES_PER_DEFINITION = 25;
const LONGEST_RECORD = 2600;

async function installDefinitions(server: ApiServer, seed: number, count: number) {
  const installed: Definition[] = [];
  for (let index = 0; installed.length < count; index++) {
    const group = `g${index}.s${seed}.p${process.pid}.example.com`;
    const definition = randomDefinition(group, new Random(~seed, index));
    if (await server.store(definition.manifest, 'create')) installed.push(definition);
  }
  await sleep(SETTLING_MILLISECONDS);
  return installed;
}

async function play(event: Event, { applier, manifest }: Scenario, server: ApiServer) {
  switch (event.type) {
    case 'create':
    case 'client-side':
      return server.store(event.manifest, event.type === 'create' ? 'create' : 'apply');
    case 'our apply':
      return server.applyAs(event.manifest, HABITS[applier].manager, { force: true });
    case 'their apply':
      return server.applyAs(event.manifest, 'operator', { force: true });
    case 'scale':
      return server.scale(manifest, event.replicas);
    case 'edit': {
      const live = await server.get(manifest);
      return live && server.replace(event.change(live));
    }
  }
}

/** Gives nothing where the history leaves no object, or one without managers: that looks like one got without them, and reads unchecked. */
async function askServer(scenario: Scenario, server: ApiServer) {
  const { applier, manifest, history, definition } = scenario;
  const inDefault = (object: JsonObject | undefined) =>
    object && readDocument(server.inDefault(toJson(object))).objects[0]?.value;
  for (const event of history) await play(event, scenario, server);
  const live = await server.get(manifest);
  if (history.length > 0 && !valueAt(live, ['metadata', 'managedFields'])) {
    if (live) await server.remove(manifest);
    return undefined;
  }
  const { manager, forces: force } = HABITS[applier];
  // kubectl sends the namespace, and the server copies it into the last applied manifest.
  const sent = patched(manifest, {
    'metadata.namespace': valueAt(live, ['metadata', 'namespace']) ?? null,
  });
  const theirs = await server.applyAs(sent, manager, { force, dryRun: true });
  if (history[0]?.type === 'client-side' && isAccepted(theirs)) {
    if (!server.applyWithKubectl(manifest)) theirs.refusal = 'kubectl refused it.';
    const after = inDefault(await server.get(manifest));
    theirs.stored = leavesOf(after);
    // A takeover is two updates, which we predict as one.
    const before = Number(valueAt(live, ['metadata', 'generation']));
    if (theirs.stored['metadata.generation'] === before + 2)
      theirs.stored['metadata.generation'] = before + 1;
  }
  // Only a dry run keeps it.
  if (!live) delete theirs.stored['metadata.selfLink'];
  if (live) await server.remove(manifest);
  const question: Question = { applier, manifest, baseline: inDefault(live), definition };
  return { question, theirs };
}

/** Compares server-side apply with a real server, after other managers and earlier applies. */
export async function serverSide(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: String(randomInt(1e9)) },
      count: { type: 'string', default: '1000' },
      record: { type: 'boolean' },
      kubeconfig: { type: 'string' },
    },
  });
  const [seed, count] = [Number(values.seed), Number(values.count)];
  const server = await ApiServer.open(await openControlPlane({}, values.kubeconfig));
  const definitions = await installDefinitions(server, seed, count / CASES_PER_DEFINITION);
  const tally = { accepted: 0, conflicts: 0, custom: 0, takeovers: 0, disagree: 0, falseAlarms: 0 };
  const records: string[] = [];
  for (let index = 0; index < count; index++) {
    const random = new Random(seed, index);
    let scenario, asked;
    while (!scenario || !asked) {
      scenario = randomScenario(definitions, `web-${process.pid}-${index}`, random);
      asked = await askServer(scenario, server);
    }
    const { question, theirs } = asked;
    if (isAccepted(theirs)) tally.accepted++;
    if (theirs.errors.join().includes('Conflict')) tally.conflicts++;
    if (question.definition) tally.custom++;
    if (scenario.history[0]?.type === 'client-side') tally.takeovers++;
    records.push(toJson({ ...question, theirs: digested(theirs) }));
    const found = await disagreement(question, theirs);
    if (!found) continue;
    tally.disagree++;
    if (found.type === 'false alarm') tally.falseAlarms++;
    console.log(
      `Case ${index}: ${found.type}: ${found.detail}\n  asked: ${toJson({ ...question, theirs })}`,
    );
  }
  for (const { manifest } of definitions) await server.remove(manifest);
  server.close();
  if (values.record) {
    const short = records.filter(({ length }) => length <= LONGEST_RECORD);
    fs.writeFileSync(ANSWERS_FILE, `${short.join('\n')}\n`);
  }
  console.log(`Seed ${seed}, ${count} server-side applies:`, tally);
  if (tally.falseAlarms > 0 || tally.disagree > count * MOST_DISAGREEING) process.exitCode = 1;
}
