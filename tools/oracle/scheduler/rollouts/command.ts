import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { disagreement, readRecording, writeRecording } from './compare.ts';
import { Play } from './play.ts';
import { startCluster } from './real-cluster.ts';
import { randomScenario } from './scenario.ts';

const OPTIONS = {
  seed: { type: 'string' },
  count: { type: 'string', default: '300' },
  parallel: { type: 'string', default: '20' },
  only: { type: 'string' },
  record: { type: 'boolean' },
} as const;

/** The controllers race with each other, so a scenario that differs is played again, more slowly. */
const QUIET_MS = [150, 400, 800];

/** Plays seeded scenarios with running pods, updates, volumes and priorities on a real control plane. */
export async function rollouts(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: OPTIONS });
  const [seed, count] = [Number(values.seed ?? randomInt(1_000_000)), Number(values.count)];
  const cluster = await startCluster();

  async function play(index: number, attempt = 0) {
    const scenario = randomScenario(seed, index, attempt);
    const one = new Play(cluster, scenario, QUIET_MS[attempt] ?? 0);
    const answer = await one.run().catch((error: unknown) => String(error));
    await one.clear();
    const fault = typeof answer === 'string' ? answer : await disagreement(scenario, answer);
    if (fault) console.log(`Scenario ${index}, play ${attempt + 1}: ${fault}`);
    if (fault && attempt + 1 < QUIET_MS.length) return play(index, attempt + 1);
    return { fault, attempt, played: { seed, index, attempt, answer } };
  }

  const indexes =
    values.only?.split(',').map(Number) ?? Array.from({ length: count }, (_, index) => index);
  const results = await pLimit(Number(values.parallel)).map(indexes, (index) => play(index));
  if (values.record) {
    const kept = values.only ? readRecording().filter(({ index }) => !indexes.includes(index)) : [];
    writeRecording([...kept, ...results.map(({ played }) => played)]);
  }
  const agreed = results.filter(({ fault }) => !fault);
  const atOnce = agreed.filter(({ attempt }) => attempt === 0).length;
  console.log(
    `Seed ${seed}: ${agreed.length} of ${indexes.length} scenarios agree, ${atOnce} at the first play.`,
  );
  // This ends the programs that were started.
  process.exit(agreed.length < indexes.length ? 1 : 0);
}
