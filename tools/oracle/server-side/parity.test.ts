import fs from 'node:fs';
import { expect, test } from 'vitest';
import { readDocument } from '../../../src/core/yaml/read.ts';
import { ANSWERS_FILE, disagreement } from './trial.ts';

// To record again: npm run oracle -- server-side --count 500 --record
const lines = fs.readFileSync(ANSWERS_FILE, 'utf8').trimEnd().split('\n');

test.each([...lines.entries()])('server-side apply %i', async (_index, line) => {
  const { theirs, ...question } = readDocument(line).objects[0].value;
  expect(await disagreement(question, theirs)).toBeUndefined();
});
