import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyze, applyFix } from '../index.ts';

const documentsIn = (name) =>
  readFileSync(new URL(`fixtures/${name}.yaml`, import.meta.url), 'utf8').split(/^---\n/m);

async function migrate(text, title = /./) {
  const { documents, diagnostics } = await analyze(text);
  const { fixes } = diagnostics.find(({ reason }) => reason === 'RemovedApiVersion');
  const fix = fixes.find((one) => title.test(one.title));
  return { text: applyFix(text, documents[0], fix), safe: fix.safe };
}

// A 1.34 server accepts each document of migrated.yaml. Those named unsafe-… change their meaning.
const migrated = documentsIn('migrated');
const cases = documentsIn('old').map((old, index) => ({
  name: /name: ([\w.-]+)/.exec(old)[1],
  old,
  expected: migrated[index],
}));

test.each(cases)('$name is migrated with its comments', async ({ name, old, expected }) => {
  expect(await migrate(old)).toEqual({ text: expected, safe: !name.startsWith('unsafe') });
  expect(expected.match(/#.*/g)?.sort()).toEqual(old.match(/#.*/g)?.sort());
  expect((await analyze(expected)).documents[0].errors).toEqual([]);
});

const named = (name) => cases.find((one) => one.name === name).old;

test('taking the new defaults is a choice of the author', async () => {
  const { text, safe } = await migrate(named('deployment'), /new defaults/);
  expect(safe).toBe(false);
  expect(text).toContain('matchLabels');
  expect(text).not.toMatch(/maxSurge|revisionHistoryLimit/);
});

test('so is naming an IngressClass', async () => {
  const { text, safe } = await migrate(named('ingress'), /ingressClassName/);
  expect(safe).toBe(false);
  expect(text).toContain('ingressClassName: nginx');
  expect(text).not.toContain('annotations');
});

test.each(['spec: 3', 'spec: [a]', 'spec: {rules: [1, null], metrics: [x], versions: [2]}'])(
  'a wrongly typed object (%s) is still refused for its version',
  async (body) => {
    for (const { old } of cases) {
      const head = old.match(/^(apiVersion|kind):.*\n/gm).join('');
      const { documents } = await analyze(`${head}${body}\n`);
      expect(documents[0].errors).toEqual([{ field: 'apiVersion', reason: 'RemovedApiVersion' }]);
    }
  },
);

const apiVersionIn = (text) => /^apiVersion: (\S+)/m.exec(text)[1];
const relabelled = cases
  .map(({ name, old, expected }) => ({
    name,
    text: old.replace(apiVersionIn(old), apiVersionIn(expected)),
  }))
  .filter(({ text }) =>
    /servicePort|metricName|targetAverage|topology:|assuredConc|^ {2}(validation|version):/m.test(
      text,
    ),
  );
const firstAutoscaler = `apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: a}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  maxReplicas: 3
  targetCPUUtilizationPercentage: 70 # busy
`;

test.each([...relabelled, { name: 'a v1 autoscaler', text: firstAutoscaler }])(
  'the old fields of $name under the new apiVersion are one problem with one fix',
  async ({ text }) => {
    const { documents, diagnostics } = await analyze(text);
    const errors = diagnostics.filter(({ source }) => source === 'error');
    expect(errors.map(({ fixes }) => fixes?.[0].title)).toEqual([
      `Rewrite for ${apiVersionIn(text)}`,
    ]);
    const fixed = applyFix(text, documents[0], errors[0].fixes[0]);
    expect(fixed.match(/#.*/g)?.sort()).toEqual(text.match(/#.*/g)?.sort());
    expect((await analyze(fixed)).documents[0].errors).toEqual([]);
  },
);

test('an old field does not overwrite the new one beside it', async () => {
  const backend = '{serviceName: old, service: {name: new, port: {number: 80}}}';
  const text = `apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: a}\nspec: {defaultBackend: ${backend}}\n`;
  const [{ fixes }] = (await analyze(text)).diagnostics;
  expect(fixes.map(({ title }) => title)).toEqual(['Remove “serviceName”']);
});
