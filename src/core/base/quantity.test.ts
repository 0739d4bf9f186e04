import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze } from '../index.ts';

async function storedAs(amount) {
  const spec = { hard: { 'requests.storage': amount } };
  const quota = { apiVersion: 'v1', kind: 'ResourceQuota', metadata: { name: 'a' }, spec };
  const [{ verdict, stored }] = (await analyze(JSON.stringify(quota))).documents;
  return verdict === 'accepted' ? stored.spec.hard['requests.storage'] : undefined;
}

// As kube-apiserver 1.34.3 stores or refuses them.
test.each([
  ['1000m', '1'],
  ['0.5', '500m'],
  ['1024Mi', '1Gi'],
  ['1.5Gi', '1536Mi'],
  ['1000k', '1M'],
  ['12e3', '12e3'],
  ['0.0001', '1m'],
  ['1K', undefined],
  ['1 Gi', undefined],
  ['1gi', undefined],
])('%s', async (amount, stored) => {
  expect(await storedAs(amount)).toBe(stored);
});

test('any text is refused, or stored in a form that is then stable', async () => {
  const amounts = fc.oneof(
    fc.stringMatching(/^[+-]?\d{0,22}(\.\d{0,12})?([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d{1,2})?$/),
    fc.string(),
  );
  const isStable = fc.asyncProperty(amounts, async (amount) => {
    const stored = await storedAs(amount);
    if (stored !== undefined) expect(await storedAs(stored)).toBe(stored);
  });
  await fc.assert(isStable, { seed: 7, numRuns: 500 });
});
