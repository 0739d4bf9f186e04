import { test } from 'vitest';
import { Random } from '../oracle/fuzz/random.ts';
import { Session } from './session.ts';
import { STARTS } from './starts.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const STEPS = Number(process.env.FUZZ_RUNS ?? 120);
const STEPS_A_SESSION = 8;

test.each(Object.entries(STARTS))(
  'no mistreatment of %s breaks a promise',
  async (_name, samplesFrom) => {
    for (let index = 0; index * STEPS_A_SESSION < STEPS; index++) {
      const random = new Random(SEED, index);
      const session = new Session(samplesFrom(random), random);
      try {
        for (let step = 0; step < STEPS_A_SESSION; step++) await session.step();
      } catch (cause) {
        throw new Error(`${JSON.stringify(session.options)}\n${session.text}`, { cause });
      }
    }
  },
  60_000 + STEPS * 100,
);
