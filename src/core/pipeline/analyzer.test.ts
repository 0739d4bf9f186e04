import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAnalyzer } from '../index.ts';

const configMap = (name) => `---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const DOCUMENTS = [...['a', 'b', 'c', 'Bad'].map(configMap), '---\n', '---\nbroken: [\n'];

async function answersAsNew(revisions) {
  const analyzer = createAnalyzer();
  for (const revision of revisions) {
    expect(await analyzer.analyze(revision)).toEqual(await createAnalyzer().analyze(revision));
  }
}

test('after any edits, an analyzer answers as a new one does', async () => {
  const text = fc.array(fc.constantFrom(...DOCUMENTS)).map((documents) => documents.join(''));
  const files = fc.array(fc.record({ name: fc.constantFrom('x', 'y'), text }), { maxLength: 3 });
  await fc.assert(fc.asyncProperty(fc.array(files), answersAsNew), { seed: 3, numRuns: 150 });
});

const namespace = (name, labels) =>
  `---\napiVersion: v1\nkind: Namespace\nmetadata: {name: ${name}, labels: {${labels}}}\n`;
const enforce = (level) => `pod-security.kubernetes.io/enforce: ${level}`;
const sidecarSet = (name, image, scope = '') => `---
apiVersion: apps.kruise.io/v1alpha1
kind: SidecarSet
metadata: {name: ${name}}
spec: {selector: {matchLabels: {app: a}}, containers: [{name: side, image: ${image}}], ${scope}}
`;
const POD = 'metadata: {name: a, labels: {app: a}}, spec: {containers: [{name: a, image: a}]}';
const workloads = (namespace) =>
  [
    `apiVersion: v1, kind: Pod, ${POD.replace('name: a', `name: a, namespace: ${namespace}`)}`,
    ...['apps/v1, kind: Deployment', 'apps.kruise.io/v1alpha1, kind: CloneSet'].map(
      (type) =>
        `apiVersion: ${type}, metadata: {name: a, namespace: ${namespace}}, spec: {selector: {matchLabels: {app: a}}, template: {${POD}}}`,
    ),
  ]
    .map((object) => `---\n{${object}}\n`)
    .join('');

test('so it does after any edits to Namespaces and SidecarSets', async () => {
  const scoped = 'namespaceSelector: {matchLabels: {mesh: a}}';
  const admission = fc.subarray([
    ...['default', 'shop'].flatMap((name) =>
      ['', 'mesh: a', enforce('restricted')].map((labels) => namespace(name, labels)),
    ),
    sidecarSet('a', 'one'),
    sidecarSet('a', 'two', scoped),
    sidecarSet('b', 'three'),
  ]);
  const files = admission.map((documents) => [
    { name: 'x', text: documents.join('') },
    { name: 'y', text: workloads('null') + workloads('shop') },
  ]);
  await fc.assert(fc.asyncProperty(fc.array(files), answersAsNew), { seed: 3, numRuns: 20 });
});

test('an edit to a Namespace leaves the answers for other namespaces alone', async () => {
  const analyzer = createAnalyzer();
  const stored = async (level) => {
    const text = workloads('shop') + namespace('other', enforce(level));
    return (await analyzer.analyze([{ name: 'x', text }])).documents[1].stored;
  };
  expect(await stored('baseline')).toBe(await stored('restricted'));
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

test.each([
  [`---\n...\n${configMap('a')}`, ['accepted']],
  [`--- # a\r\n# b\r\n... # c\r\n${configMap('a')}`, ['accepted']],
  [`${configMap('a')}---\n...\n`, ['accepted', 'rejected']],
  [`\n---\n...\n${configMap('a')}`, ['rejected', 'accepted']],
])(
  'as for kubectl, only a file’s first document may be empty markers: %j',
  async (text, verdicts) => {
    const { documents } = await createAnalyzer().analyze([{ name: 'x', text }]);
    expect(documents.map(({ verdict }) => verdict)).toEqual(verdicts);
  },
);
