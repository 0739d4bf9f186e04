import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { openControlPlane } from '../control-plane.ts';
import { ANSWERS_FILE, disagreement } from './compare.ts';
import { RealScheduler } from './real-scheduler.ts';
import { randomScenario } from './scenario.ts';

const OPTIONS = {
  seed: { type: 'string' },
  count: { type: 'string', default: '300' },
  record: { type: 'boolean' },
} as const;

/** Puts seeded scenarios to the real kube-scheduler. It always starts a control plane of its own. */
export async function scheduler(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: OPTIONS });
  const [seed, count] = [Number(values.seed ?? randomInt(1_000_000)), Number(values.count)];
  const plane = await openControlPlane({});
  const real = new RealScheduler(plane);
  const stop = await real.start();

  const lines: string[] = [];
  let [agreed, decisions] = [0, 0];
  for (let index = 0; index < count; index++) {
    const scenario = randomScenario(seed, index);
    const answer = await real.ask(scenario);
    const fault = await disagreement(scenario, answer);
    if (fault) console.log(`Scenario ${index}, ${fault}\n${JSON.stringify(scenario)}\n`);
    else agreed++;
    decisions += answer.flat().length;
    lines.push(`${JSON.stringify({ seed, index, answer })}\n`);
  }
  stop();
  plane.stop();

  if (values.record) fs.writeFileSync(ANSWERS_FILE, lines.join(''));
  console.log(`Seed ${seed}: ${agreed} of ${count} scenarios agree (${decisions} decisions).`);
  if (agreed < count) process.exitCode = 1;
}
