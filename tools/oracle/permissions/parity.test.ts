import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ANSWERS_FILE, ourAnswers, RECORDED, scenario } from './scenario.ts';

// After a change to the scenarios, run: npm run oracle -- permissions --record
const recorded = JSON.parse(fs.readFileSync(ANSWERS_FILE, 'utf8'));

test.each([...recorded.entries()])('the access reviews of scenario %i', async (index, theirs) => {
  expect(await ourAnswers(scenario(RECORDED.seed, index))).toBe(theirs);
});
