import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import type { JsonObject } from '../../../src/core/base/json.ts';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import { readDefinition } from '../../../src/core/custom/definition.ts';
import type { Schema } from '../../../src/core/schema/openapi/schema.ts';
import { analyze } from '../../../src/core/index.ts';
import { ApiServer } from '../api-server.ts';
import { openControlPlane } from '../control-plane.ts';
import { Random } from '../fuzz/random.ts';
import { toJson } from '../manifests.ts';
import { compare, isAccepted, ourVerdict, type Verdict } from '../verdict.ts';
import { ANSWERS_FILE, sentIn, toAnswer, writtenTrials } from './cases.ts';
import { costTrial, Expressions } from './expressions.ts';
import { randomSchema, randomValue, revised } from './generate.ts';
import {
  askCore,
  askServer,
  definitionOf,
  install,
  type Submission,
  type Trial,
  widgetOf,
} from './trial.ts';

const SCHEMA_DEPTH = 3;
const OBJECTS_PER_SCHEMA = 30;

function submissionsFor(
  head: JsonObject,
  spec: Schema,
  count: number,
  random: Random,
): Submission[] {
  return Array.from({ length: count }, () => {
    const value = randomValue(spec, random, random.pick([0, 0, 2, 6]));
    if (random.percent(60)) return { manifest: { ...head, spec: value } };
    return {
      manifest: { ...head, spec: revised(value, spec, random) },
      previous: { ...head, spec: value },
    };
  });
}

function randomTrial(seed: number, index: number): Trial {
  const random = new Random(seed, index);
  const [name, schema] = [`s${seed}-${index}.example.com`, randomSchema(SCHEMA_DEPTH, random)];
  const submissions = submissionsFor(widgetOf(name, {}), schema, OBJECTS_PER_SCHEMA, random);
  return { name, definition: definitionOf(name, schema as JsonObject), submissions };
}

async function trialFromFile(file: string, seed: number, count: number): Promise<Trial> {
  const definition = (await analyze(fs.readFileSync(file, 'utf8'))).documents[0]?.written ?? {};
  const { group, names, versions } = readDefinition(definition).object.spec;
  const version = versions?.find(({ storage }) => storage);
  const head = {
    apiVersion: `${group}/${version?.name}`,
    kind: names.kind,
    metadata: { name: 'w' },
  };
  const spec = version?.schema?.openAPIV3Schema?.properties?.spec ?? {};
  return {
    name: file,
    definition,
    submissions: submissionsFor(head, spec, count, new Random(seed, 0)),
  };
}

function ruleTrials(seed: number, count: number, version: string): Trial[] {
  const expressions = new Expressions(version, new Random(seed, 0));
  return Array.from({ length: count }, () => costTrial(expressions.next()));
}

async function chooseTrials(files: string[], seed: number, count: number): Promise<Trial[]> {
  if (files.length > 0) return Promise.all(files.map((file) => trialFromFile(file, seed, count)));
  return Array.from({ length: count }, (_, index) => randomTrial(seed, index));
}

/** Compares definitions and their objects with a real server: written, generated, or from files. */
export async function custom(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      seed: { type: 'string', default: String(randomInt(1e9)) },
      count: { type: 'string', default: '100' },
      record: { type: 'boolean' },
      rules: { type: 'boolean' },
      version: { type: 'string', default: DEFAULT_VERSION },
      kubeconfig: { type: 'string' },
    },
  });
  const { version } = values;
  const [seed, count] = [Number(values.seed), Number(values.count)];
  const trials = values.record
    ? writtenTrials()
    : values.rules
      ? ruleTrials(seed, count, version)
      : await chooseTrials(positionals, seed, count);
  const server = await ApiServer.open(await openControlPlane({ version }, values.kubeconfig));
  const answers = new Map<string, Verdict[]>(trials.map(({ name }) => [name, []]));
  const tally = { asked: 0, accepted: 0, unchecked: 0, disagree: 0 };

  async function check({ name, definition }: Trial, theirs?: Verdict, submission?: Submission) {
    if (!theirs) return;
    answers.get(name)?.push(theirs);
    const { document } = await askCore(definition, submission, version);
    const disagreement = compare(theirs, ourVerdict(document));
    tally.asked++;
    if (isAccepted(theirs)) tally.accepted++;
    if (!disagreement) return;
    const isHonest = document.verdict === 'unchecked' && disagreement.type === 'missed';
    tally[isHonest ? 'unchecked' : 'disagree']++;
    const sent = submission
      ? [submission.previous?.spec, submission.manifest.spec]
      : definition.spec;
    console.log(`${name}: ${isHonest ? 'unchecked' : disagreement.type}: ${disagreement.detail}`);
    if (!values.rules) console.log(`  sent: ${toJson(sent).slice(0, 600)}`);
    for (const message of theirs.messages ?? [])
      console.log(`  server: ${message.split('\n', 1)[0]}`);
  }

  for (const trial of trials) await check(trial, await server.dryCreate(trial.definition));
  for (const trial of await install(server, trials)) {
    for (const submission of trial.submissions)
      await check(trial, await askServer(server, submission), submission);
    await server.remove(trial.definition);
  }
  server.close();

  if (values.record) {
    const lines = trials.map((trial) => {
      const sent = sentIn(trial);
      return toJson([trial.name, answers.get(trial.name)?.map((one, i) => toAnswer(one, sent[i]))]);
    });
    fs.writeFileSync(ANSWERS_FILE, `${lines.join('\n')}\n`);
  }
  console.log(values.record ? 'Recorded.' : `Seed ${values.seed}.`, tally);
  if (tally.disagree > 0) process.exitCode = 1;
}
