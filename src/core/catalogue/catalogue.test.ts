import { GROUPS } from '#catalogue';
import { describe, expect, test } from 'vitest';
import { analyze, createAnalyzer } from '../index.ts';
import { summarize, tally } from '../pipeline/findings/summary.ts';
import { shapeAt } from '../schema/shape.ts';
import { apiVersionsOf, groupWith, loadDescribed } from './schemas.ts';

const object = (apiVersion, kind, spec, name = 'web') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}}\nspec: ${spec}\n`;
const git = (spec) => object('source.toolkit.fluxcd.io/v1', 'GitRepository', spec);
const valid = 'url: "https://example.com/a", interval: 1m';

async function findingsIn(text) {
  const { diagnostics } = await analyze(text);
  return diagnostics.filter(({ reason, hint }) => reason !== 'SchemaOnly' && !hint);
}
const brief = ({ source, reason, field }) => `${source} ${reason} ${field}`;

describe('what the release of the catalogue would refuse', () => {
  test.each([
    [`{${valid}, suspend: "yes"}`, 'FieldValueTypeInvalid spec.suspend'],
    [`{${valid}, ref: main}`, 'FieldValueTypeInvalid spec.ref'],
    [`{${valid}, ref: {tag: 1.5}}`, 'FieldValueTypeInvalid spec.ref.tag'],
    ['{interval: 1m}', 'FieldValueRequired spec.url'],
    ['{interval: 1m, url: null}', 'FieldValueRequired spec.url'],
    ['{url: u, intervall: 1m}', 'UnknownField spec.intervall'],
    ['{url: u, intevral: 1m}', 'UnknownField spec.intevral'],
    [`{${valid}, secret_ref: {name: a}}`, 'UnknownField spec.secret_ref'],
    [`{${valid}, provider: GitHub}`, 'FieldValueNotSupported spec.provider'],
  ])('%s is one error that names the release', async (spec, expected) => {
    const found = await findingsIn(git(spec));
    expect(found.map(brief)).toEqual([`error ${expected}`]);
    expect(found[0].message).toContain('Flux 2.8');
  });

  test('a count is a whole number', async () => {
    const text = object(
      'keda.sh/v1alpha1',
      'ScaledObject',
      '{scaleTargetRef: {name: a}, triggers: [], maxReplicaCount: 1.5}',
    );
    expect((await findingsIn(text)).map(brief)).toEqual([
      'error FieldValueTypeInvalid spec.maxReplicaCount',
    ]);
  });

  test('the metadata gets the rules of the server', async () => {
    const text = git(`{${valid}}`).replace('name: web', 'name: Web, lables: {}');
    expect((await findingsIn(text)).map(brief).sort()).toEqual([
      'error FieldValueInvalid metadata.name',
      'error UnknownField metadata.lables',
    ]);
  });
});

describe('what another release may take', () => {
  test.each([
    [`{${valid}, mirror: true}`, 'spec.mirror'],
    [`{${valid}, provider: gitlab}`, 'spec.provider'],
    [`{${valid}, secretRefs: [{name: a}]}`, 'spec.secretRefs'],
    [`{${valid}, intervals: 1m}`, 'spec.intervals'],
    [`{${valid}, branch: main}`, 'spec.branch'],
  ])('%s is advice, with no fix that is applied unseen', async (spec, field) => {
    const found = await findingsIn(git(spec));
    expect(found.map(brief)).toEqual([`advice NotInCatalogue ${field}`]);
    expect(found[0].fixes?.some(({ safe }) => safe)).toBeFalsy();
  });

  test.each([
    git(`{${valid}, suspend: "\${PAUSED:=false}", provider: "\${HOST}", include: "\${MORE}"}`),
    git(`{${valid}, ref: null}`) + 'status: {anything: 1}\n',
    object('generators.external-secrets.io/v1alpha1', 'Password', '{digits: 4}'),
    object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', '{interval: 1h, values: {a: [1, {b: c}]}}'),
    object(
      'argoproj.io/v1alpha1',
      'Workflow',
      `{templates: [
      {name: a, steps: [[{name: b, template: c, arguments: {parameters: [{name: d, value: 1}]}}]]},
      {name: c, container: {image: "busybox:1"}}]}`,
    ),
    object(
      'networking.istio.io/v1',
      'VirtualService',
      '{http: [{fault: {abort: {percentage: {value: 0.1}}}}]}',
    ),
  ])('nothing is said of %s', async (text) => {
    expect(await findingsIn(text)).toEqual([]);
  });

  test.each([
    ['source.toolkit.fluxcd.io/v2', 'GitRepository', 'apiVersion', 'source.toolkit.fluxcd.io/v1'],
    ['source.toolkit.fluxcd.io/v1', 'GitRepostory', 'kind', 'GitRepository'],
  ])('%s %s is unknown, and not refused', async (apiVersion, kind, field, meant) => {
    const { documents, diagnostics } = await analyze(object(apiVersion, kind, '{suspend: 1}'));
    expect(documents).toMatchObject([{ verdict: 'unchecked', uncheckedAs: 'unknown' }]);
    expect(diagnostics).toMatchObject([{ field, fixes: [{ title: `Change to ${meant}` }] }]);
  });
});

const DEFINITION = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gitrepositories.source.toolkit.fluxcd.io}
spec:
  group: source.toolkit.fluxcd.io
  scope: Namespaced
  names: {kind: GitRepository, plural: gitrepositories}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
`;

test('a real definition wins for as long as it is there', async () => {
  const analyzer = createAnalyzer();
  const verdictWith = async (...texts) => {
    const files = [git('{intervall: 1m}'), ...texts].map((text, n) => ({
      name: `${n}.yaml`,
      text,
    }));
    return (await analyzer.analyze(files)).documents[0].verdict;
  };
  expect(await verdictWith()).toBe('rejected');
  expect(await verdictWith(DEFINITION)).toBe('accepted');
  expect(await verdictWith(DEFINITION.replace('Namespaced', 'Nowhere'))).toBe('unchecked');
  expect(await verdictWith()).toBe('rejected');
});

test('schema only and unknown are counted apart, both among the unchecked', async () => {
  const texts = [git(`{${valid}}`), object('example.com/v1', 'Widget', '{}')];
  const { documents, diagnostics, targets } = await analyze(texts.join('---\n'));
  const totals = tally(documents, diagnostics, targets);
  expect(totals).toMatchObject({ accepted: 0, unchecked: 2, schemaOnly: 1, unknown: 1 });
  expect(summarize(totals, 'Kubernetes')).toContain('2 unchecked (1 schema only, 1 unknown)');
});

test('every version of every kind has a schema', async () => {
  for (const group of GROUPS) {
    const schema = await loadDescribed(group);
    expect(Object.keys(group.versions), group.name).not.toEqual([]);
    for (const kind in group.versions)
      for (const apiVersion of apiVersionsOf(group, kind))
        expect(schema.kind(apiVersion, kind)?.shape.fields.size, kind).toBeGreaterThan(3);
  }
});

test('forms get descriptions, choices, scopes and the types of Kubernetes', async () => {
  const kindOf = async (apiVersion, kind) =>
    (await loadDescribed(groupWith({ apiVersion, kind }))).kind(apiVersion, kind);
  const { shape } = await kindOf('cert-manager.io/v1', 'Certificate');
  expect(shapeAt(shape, ['spec']).fields.get('secretName').description).toMatch(
    /^Name of the Secret/,
  );
  expect(shapeAt(shape, ['spec', 'privateKey', 'algorithm']).choices).toContain('ECDSA');
  expect((await kindOf('cert-manager.io/v1', 'ClusterIssuer')).namespaced).toBe(false);
  const rollout = await kindOf('argoproj.io/v1alpha1', 'Rollout');
  expect(shapeAt(rollout.shape, ['spec', 'template', 'spec']).name).toBe('PodSpec');
});
