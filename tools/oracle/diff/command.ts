import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { addTo } from '../../../src/core/base/collections.ts';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import { startControlPlane } from '../control-plane.ts';
import { GROUND } from './objects.ts';
import { askKubectl, kubectl } from './real-diff.ts';
import { scenarioOf } from './scenario.ts';
import { ANSWERS_FILE, askCore, digestOf, RECORDED } from './trial.ts';

/** Compares `diff` with real `kubectl diff`, on seeded changes to overlays and charts. */
export async function diff(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: String(randomInt(1e9)) },
      count: { type: 'string', default: '200' },
      'server-side': { type: 'boolean' },
      record: { type: 'boolean' },
    },
  });
  const { seed, count } = values.record
    ? RECORDED
    : { seed: Number(values.seed), count: Number(values.count) };
  const plane = await startControlPlane(DEFAULT_VERSION, [], 'serviceaccount');
  kubectl(plane, ['apply'], GROUND);
  kubectl(plane, ['wait', '--for=condition=Established'], GROUND.slice(-1));

  const [tally, answers] = [new Map([['disagree', 0]]), new Array<string>()];
  for (let index = 0; index < count; index++) {
    const scenario = scenarioOf(
      seed,
      index,
      values['server-side'] && !values.record ? 'server-side' : 'apply',
    );
    const [theirs, ours] = [await askKubectl(plane, scenario), await askCore(scenario)];
    answers.push(`${JSON.stringify(theirs.map(digestOf))}\n`);
    for (const line of theirs) addTo(tally, line.split(' ', 1).join(), 1);
    if (theirs.join('\n') === ours.join('\n')) continue;
    addTo(tally, 'disagree', 1);
    console.log(`Case ${index}, ${scenario.renderer}:`);
    for (const line of theirs) if (!ours.includes(line)) console.log(`  kubectl: ${line}`);
    for (const line of ours) if (!theirs.includes(line)) console.log(`  ours:    ${line}`);
  }
  plane.stop();
  if (values.record) fs.writeFileSync(ANSWERS_FILE, answers.join(''));
  console.log(`Seed ${seed}, ${count} changes.`, Object.fromEntries(tally));
  if (tally.get('disagree')) process.exitCode = 1;
}
