import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ANSWERS_FILE, CASES_FILE, digestOf, ourBuild } from './compare.ts';
import { randomOverlays } from './random-overlays.ts';

const { written, seed, seeded } = JSON.parse(fs.readFileSync(ANSWERS_FILE, 'utf8'));

test.each(Object.entries(parse(fs.readFileSync(CASES_FILE, 'utf8'))))(
  'as kustomize: %s',
  (name, texts) => {
    expect(ourBuild(texts).objects).toEqual(written[name]);
  },
);

test('seeded overlays build, or fail, as they did in kustomize', () => {
  const ours = seeded.map((_digest, index) =>
    digestOf(ourBuild(randomOverlays(seed, index)).objects),
  );
  expect(ours).toEqual(seeded);
}, 30_000);
