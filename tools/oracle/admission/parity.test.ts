import fs from 'node:fs';
import { expect, test } from 'vitest';
import { objectScenario, workloadScenario } from './scenario.ts';
import { ANSWERS_FILE, askCore, digestOf, ourPodCounts, RECORDED } from './trial.ts';

// After a change to the scenarios, run: npm run oracle -- admission --record
const { objects, pods } = JSON.parse(fs.readFileSync(ANSWERS_FILE, 'utf8'));

test.each([...objects.entries()])('the objects of scenario %i', async (index, line) => {
  const scenario = objectScenario(RECORDED.seed, index);
  const theirs = line.split(' ');
  const ours = [];
  for (const [at, submission] of scenario.submissions.entries())
    ours.push(theirs[at] === '-' ? '-' : digestOf(await askCore(scenario, submission)));
  expect(ours).toEqual(theirs);
});

test.each([...pods.entries()])('the pods of scenario %i', async (index, line) => {
  expect((await ourPodCounts(workloadScenario(RECORDED.seed, index))).join(' ')).toBe(line);
});
