import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { readDocument } from '../../src/core/yaml/read.ts';
import { splitDocuments } from '../../src/core/yaml/split.ts';
import { sentIn, writtenTrials } from '../oracle/custom/cases.ts';
import { Random } from '../oracle/fuzz/random.ts';
import { readBases } from '../oracle/manifests.ts';
import { Session } from './session.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const STEPS = Number(process.env.FUZZ_RUNS ?? 120);
const STEPS_A_SESSION = 8;

function objectsIn(path) {
  const text = readFileSync(new URL(path, import.meta.url), 'utf8');
  return splitDocuments(text).flatMap(({ start, end }) =>
    readDocument(text.slice(start, end)).objects.map(({ value }) => value),
  );
}

const bases = [...readBases().values()];
const fleet = objectsIn('samples.yaml');
const removed = objectsIn('../../src/core/migrate/fixtures/old.yaml');
const trials = writtenTrials().map(sentIn);

const STARTS = {
  'built-in kinds': (random) => [random.pick(bases), random.pick(bases)],
  'Kruise and policies': (random) => fleet.filter(() => random.percent(50)),
  'removed versions': (random) => [random.pick(removed)],
  'custom resources': (random) => random.pick(trials).slice(0, 3),
};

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
