import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { stringAt } from '../../../src/core/base/json.ts';
import { ApiServer } from '../api-server.ts';
import { openControlPlane } from '../control-plane.ts';
import { isAccepted } from '../verdict.ts';
import { Random } from './random.ts';
import { type Failure, report } from './report.ts';
import { BASES, randomTrial, runTrial, type Trial } from './trial.ts';

const CONNECTIONS = 4;

function readOptions(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: String(randomInt(1e9)) },
      count: { type: 'string', default: '2000' },
      kinds: { type: 'string' },
      version: { type: 'string' },
      gates: { type: 'string' },
      updates: { type: 'boolean' },
      apply: { type: 'boolean' },
      'max-percent': { type: 'string', default: '0.1' },
      show: { type: 'string', default: '15' },
      kubeconfig: { type: 'string' },
    },
  });
  const kinds = values.kinds?.split(',');
  const bases = BASES.filter((base) => !kinds || kinds.includes(stringAt(base, ['kind']) ?? ''));
  if (bases.length === 0) throw new Error(`No base manifest has one of the kinds ${values.kinds}.`);
  const switches = values.gates?.split(',').map((gate) => gate.split('=')) ?? [];
  const gates = Object.fromEntries(switches.map(([gate = '', on]) => [gate, on !== 'false']));
  const number = (name: 'seed' | 'count' | 'show' | 'max-percent') => {
    if (!(Number(values[name]) >= 0)) throw new Error(`--${name} takes a number.`);
    return Number(values[name]);
  };
  return {
    bases,
    seed: number('seed'),
    count: number('count'),
    shown: number('show'),
    maxPercent: number('max-percent'),
    mode: values.apply ? 'apply' : values.updates ? 'replace' : 'create',
    settings: { version: values.version, gates },
    kubeconfig: values.kubeconfig,
  } as const;
}

/** Asks the core and a real server about generated cases, and prints where they disagree. */
export async function fuzz(args: string[]): Promise<void> {
  const { bases, seed, count, shown, maxPercent, mode, settings, kubeconfig } = readOptions(args);
  const server = await ApiServer.open(await openControlPlane(settings, kubeconfig));
  // Stored Services take turns, as two would claim the same addresses and ports.
  let serviceTurn: Promise<unknown> = Promise.resolve();
  function run(trial: Trial) {
    const now = () => runTrial(trial, server, settings);
    if (trial.start.kind !== 'Service' || mode === 'create') return now();
    const outcome = serviceTurn.then(now);
    serviceTurn = outcome;
    return outcome;
  }

  const failures: Failure[] = [];
  let [next, accepted] = [0, 0];
  async function work(): Promise<void> {
    while (next < count) {
      const random = new Random(seed, next++);
      let trial, outcome;
      while (!trial || !outcome) outcome = await run((trial = randomTrial(bases, mode, random)));
      const { theirs, disagreement } = outcome;
      if (isAccepted(theirs)) accepted++;
      if (disagreement) failures.push({ trial, theirs, disagreement });
    }
  }
  const started = performance.now();
  await Promise.all(Array.from({ length: CONNECTIONS }, work));
  const seconds = Math.round((performance.now() - started) / 1000);
  await report(failures, shown, run);
  server.close();

  const alarms = failures.filter(({ disagreement }) => disagreement.type === 'false alarm').length;
  const percent = (100 * failures.length) / count;
  console.log(
    `${mode}, seed ${seed}: ${failures.length} of ${count} disagree (${percent.toFixed(3)}%), ` +
      `${alarms} false alarms. The server accepted ${accepted}. ${seconds} s.`,
  );
  if (alarms > 0 || percent > maxPercent) process.exitCode = 1;
}
