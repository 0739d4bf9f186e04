import { expect, test } from 'vitest';
import { analyze, createAnalyzer } from '../../index.ts';

/** A manifest whose JSON, as kubectl writes it, has exactly this many bytes. */
function manifestOf(bytes, filler = 'a', bytesEach = 1) {
  const around = (text) =>
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'PodTemplate',
      metadata: { name: 'a', namespace: 'default' },
      template: { spec: { containers: [{ name: 'a', image: 'a', args: [text] }] } },
    });
  const room = bytes - around('').length;
  return around(filler.repeat(room / bytesEach) + 'a'.repeat(room % bytesEach));
}

async function answerTo(text, options) {
  const { documents, diagnostics } = await analyze(text, options);
  return [documents[0].verdict, ...diagnostics.flatMap(({ hint, reason }) => (hint ? [] : reason))];
}

// Each size was sent to Kubernetes 1.34.3 with kubectl.
test.each([
  [262_078, 'apply', ['accepted']],
  [262_079, 'apply', ['unchecked', 'TooLargeToApply']],
  [1_572_000, 'replace', ['accepted']],
  [1_573_500, 'replace', ['unchecked', 'TooLargeToStore']],
  [3_145_727, 'replace', ['unchecked', 'TooLargeToStore']],
  [3_145_728, 'replace', ['rejected', 'RequestEntityTooLarge']],
])('a new object of %d bytes, with %s', async (bytes, update, expected) => {
  expect(await answerTo(manifestOf(bytes), { update })).toEqual(expected);
});

test('a request is measured as it is sent, with its escapes', async () => {
  const verdictAt = async (bytes) =>
    (await answerTo(manifestOf(bytes, '<', 6), { update: 'replace' }))[0];
  expect(await verdictAt(3_145_727)).toBe('accepted');
  expect(await verdictAt(3_145_728)).toBe('rejected');
});

test('aliases that stand for gigabytes are refused without being spelled out', async () => {
  const args = `[&a ${'a'.repeat(1e6)}${', *a'.repeat(5000)}]`;
  const text = `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{args: ${args}}]}`;
  const [files, options] = [[{ name: '', text }], { baselines: [text] }];
  const analyzer = createAnalyzer();
  const [object] = (await analyzer.analyze(files, options)).documents;
  expect(object.errors).toEqual([{ field: '', reason: 'RequestEntityTooLarge' }]);
  expect(await analyzer.originsIn(files, options, object)).toBeUndefined();
});

test.each([
  [1000, 1000],
  [1001, 1000],
])('of %d unknown fields, %d are reported', async (written, reported) => {
  const fields = Array.from({ length: written }, (_, index) => `field${index}: 1\n`).join('');
  const { diagnostics } = await analyze(
    `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n${fields}`,
  );
  expect(diagnostics).toHaveLength(reported);
});
