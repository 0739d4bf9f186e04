import fs from 'node:fs';
import { expect, test } from 'vitest';
import { createAnalyzer } from '../../../src/core/index.ts';
import { ANSWERS, CASES, mutates, objectsOf, textOf } from './cases.ts';

const recorded = JSON.parse(fs.readFileSync(ANSWERS, 'utf8'));
const analyzer = createAnalyzer({ client: 'http' });
const options = { defaultAdmission: false, gates: { MutatingAdmissionPolicy: true } };

async function answerTo(specs) {
  const { context, pod } = objectsOf(specs, 'shop');
  const files = [{ name: 'all.yaml', text: textOf([...context, pod]) }];
  const { documents } = await analyzer.analyze(files, options);
  const causes = documents.slice(0, -1).flatMap(({ errors }) => errors);
  const errors = [...new Set(causes.map(({ field, reason }) => `${field} ${reason}`))].sort();
  if (errors.length > 0) return { errors };
  if (documents.some(({ verdict }) => verdict === 'unchecked')) return 'unchecked';
  const { verdict, warnings, stored } = documents.at(-1);
  if (verdict === 'rejected') return { denied: true };
  const kept = mutates(specs) ? { labels: stored.metadata.labels, spec: stored.spec } : undefined;
  return { warnings: warnings.length, stored: kept };
}

test.each(CASES)('%s', async (name, specs) => {
  expect(await answerTo(specs)).toEqual(recorded[name]);
});
