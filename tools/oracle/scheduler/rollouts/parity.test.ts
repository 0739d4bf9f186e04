import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ANSWERS_FILE, disagreement } from './compare.ts';
import { randomScenario } from './scenario.ts';

const recorded = String(gunzipSync(fs.readFileSync(ANSWERS_FILE)))
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(recorded)(
  'scenario $index ends as it did with the real controllers and scheduler',
  async ({ seed, index, attempt, answer }) => {
    expect(await disagreement(randomScenario(seed, index, attempt), answer)).toBeUndefined();
  },
);
