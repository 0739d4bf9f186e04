import { expect, test } from 'vitest';
import { makeShareable } from './shareable.ts';

const secret = (a, b) =>
  `# note\napiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  a: ${a} # other\n  b: ${b}\n`;
const pool = {
  name: 'gke-pool-1a2b3c4d-x9z8',
  labels: { token: 'five' },
  taints: [],
  allocatable: {},
};
const original = {
  name: 'https://me:six@example.com',
  workspace: {
    files: [{ name: 'a.yaml', text: secret('one', 'two') }],
    settings: {
      baselines: ['{"kind": "Secret", "data": {"a": "three"}}', 'stringData:\n a: four\n b'],
      cluster: { name: 'mine', pools: [pool] },
    },
  },
};

test('lists exactly what is left out of files, baselines and other settings', async () => {
  const shareable = await makeShareable(original);
  expect(shareable.withheld.map(({ where, text }) => [where, text])).toEqual([
    ['a.yaml:6', 'one'],
    ['a.yaml:7', 'two'],
    ['a.yaml', '# note\n# other'],
    ['Baseline 1', '"three"'],
    ['Baseline 2:1', 'stringData:\n a: four\n b'],
    ['Settings', 'six'],
    ['Settings', '"five"'],
  ]);
  expect(JSON.stringify(shareable.snapshotWith(new Set()))).not.toMatch(
    /one|two|three|four|five|six/,
  );
  expect(shareable.snapshotWith(new Set(shareable.withheld))).toEqual(original);
});

test('puts back one value and no other', async () => {
  const shareable = await makeShareable(original);
  const { files } = shareable.snapshotWith(new Set([shareable.withheld[1]])).workspace;
  expect(files[0].text).toBe(secret('LEFT-OUT-OF-LINK', 'two').replaceAll(/#.*/g, '#'));
});

test('a Secret’s password also stays out where nothing else gives it away', async () => {
  const text = `kind: Secret\ndata: {password: ${btoa('hunter2')}}`;
  const files = [
    { name: 'a.yaml', text },
    { name: 'b.yaml', text: 'kind: Pod\nargs: [app, hunter2]' },
  ];
  const shareable = await makeShareable({ name: '', workspace: { files, settings: {} } });
  expect(shareable.snapshotWith(new Set()).workspace.files[1].text).toBe(
    'kind: Pod\nargs: [app, LEFT-OUT-OF-LINK]',
  );
});
