import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ANSWERS_FILE, disagreement } from './compare.ts';
import { randomScenario } from './scenario.ts';

const recorded = fs
  .readFileSync(ANSWERS_FILE, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(recorded)(
  'scenario $index is placed as kube-scheduler placed it',
  async ({ seed, index, answer }) => {
    expect(await disagreement(randomScenario(seed, index), answer)).toBeUndefined();
  },
);
