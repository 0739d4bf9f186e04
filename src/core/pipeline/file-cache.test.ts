import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAnalyzer } from '../index.ts';

const configMap = (name) => `---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const DOCUMENTS = [...['a', 'b', 'c', 'Bad'].map(configMap), '---\n', '---\nbroken: [\n'];

test('after any edits, an analyzer answers as a new one does', async () => {
  const text = fc.array(fc.constantFrom(...DOCUMENTS)).map((documents) => documents.join(''));
  const files = fc.array(fc.record({ name: fc.constantFrom('x', 'y'), text }), { maxLength: 3 });
  const agrees = fc.asyncProperty(fc.array(files), async (revisions) => {
    const analyzer = createAnalyzer();
    for (const revision of revisions) {
      expect(await analyzer.analyze(revision)).toEqual(await createAnalyzer().analyze(revision));
    }
  });
  await fc.assert(agrees, { seed: 3, numRuns: 150 });
});

test('documents that an edit only moves are not read again', async () => {
  const analyzer = createAnalyzer();
  const written = async (...names) => {
    const text = names.map(configMap).join('');
    const { documents } = await analyzer.analyze([{ name: 'x', text }]);
    return Object.fromEntries(documents.map((one) => [one.name, one.written]));
  };
  const before = await written('a', 'b', 'c', 'd');
  const after = await written('a', 'c', 'new', 'b', 'd');
  for (const name of 'abcd') expect(after[name]).toBe(before[name]);
});
