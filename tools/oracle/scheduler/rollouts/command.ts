import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import pLimit from 'p-limit';
import { ANSWERS_FILE, disagreement } from './compare.ts';
import { Play } from './play.ts';
import { startCluster } from './real-cluster.ts';
import { randomScenario } from './scenario.ts';

const OPTIONS = {
  seed: { type: 'string' },
  count: { type: 'string', default: '300' },
  parallel: { type: 'string', default: '20' },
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
    return { fault, attempt, line: `${JSON.stringify({ seed, index, attempt, answer })}\n` };
  }

  const indexes = Array.from({ length: count }, (_, index) => index);
  const results = await pLimit(Number(values.parallel)).map(indexes, (index) => play(index));
  if (values.record)
    fs.writeFileSync(ANSWERS_FILE, gzipSync(results.map(({ line }) => line).join('')));
  const agreed = results.filter(({ fault }) => !fault);
  const atOnce = agreed.filter(({ attempt }) => attempt === 0).length;
  console.log(
    `Seed ${seed}: ${agreed.length} of ${count} scenarios agree, ${atOnce} at the first play.`,
  );
  // This ends the programs that were started.
  process.exit(agreed.length < count ? 1 : 0);
}
