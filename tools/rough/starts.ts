import { readFileSync } from 'node:fs';
import type { JsonObject } from '../../src/core/base/json.ts';
import { readDocument } from '../../src/core/yaml/read.ts';
import { splitDocuments } from '../../src/core/yaml/split.ts';
import { sentIn, writtenTrials } from '../oracle/custom/cases.ts';
import type { Random } from '../oracle/fuzz/random.ts';
import { readBases } from '../oracle/manifests.ts';

function objectsIn(path: string): JsonObject[] {
  const text = readFileSync(new URL(path, import.meta.url), 'utf8');
  return splitDocuments(text).flatMap(({ start, end }) =>
    readDocument(text.slice(start, end)).objects.map(({ value }) => value),
  );
}

const bases = [...readBases().values()];
const fleet = objectsIn('samples.yaml');
const removed = objectsIn('../../src/core/migrate/fixtures/old.yaml');
const trials = writtenTrials().map(sentIn);

/** Objects to mistreat together, by what they are. */
export const STARTS: Record<string, (random: Random) => JsonObject[]> = {
  'built-in kinds': (random) => [random.pick(bases), random.pick(bases)],
  'Kruise and policies': (random) => fleet.filter(() => random.percent(50)),
  'removed versions': (random) => [random.pick(removed)],
  'custom resources': (random) => random.pick(trials).slice(0, 3),
};
