import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scenarioOf } from './scenario.ts';
import { ANSWERS_FILE, askCore, digestOf, RECORDED } from './trial.ts';

// After a change to the scenarios, run: npm run oracle -- diff --record
const answers = fs.readFileSync(ANSWERS_FILE, 'utf8').trimEnd().split('\n');

test.each([...answers.entries()])('change %i is what kubectl diff lists', async (index, line) => {
  const ours = await askCore(scenarioOf(RECORDED.seed, index));
  expect(ours.map(digestOf)).toEqual(JSON.parse(line));
});
