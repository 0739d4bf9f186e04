import { expect, test } from 'vitest';
import { disagreement, readRecording } from './compare.ts';
import { randomScenario } from './scenario.ts';

test.each(readRecording())(
  'scenario $index ends as it did with the real controllers and scheduler',
  async ({ seed, index, attempt, answer }) => {
    expect(await disagreement(randomScenario(seed, index, attempt), answer)).toBeUndefined();
  },
);
