import { gzipSync } from 'fflate';
import { createTar } from 'nanotar';
import { describe, expect, test } from 'vitest';
import { applySplices } from '../base/text.ts';
import { createAnalyzer } from '../index.ts';
import { fileOf } from '../render/file-bytes.ts';
import { CHART, filesOf, renderShop, SHOP, targetOf } from './fixtures/shop.ts';
import { valuesReference } from './values/reference.ts';
import { treeOf } from '../render/memory-tree.ts';

const OURS = /^(?:UnreadValue|NumberWithExponent|ChangesOnUpgrade|StandIn)$/;

async function diagnose(more) {
  const texts = { ...SHOP, ...more };
  const { diagnostics } = await createAnalyzer().analyze(filesOf(texts), {
    targets: [targetOf(texts)],
  });
  return diagnostics
    .filter(({ source, reason }) => source !== 'advice' || OURS.test(reason))
    .map((one) => ({ ...one, marked: texts[one.file].slice(one.range.start, one.range.end) }));
}

const places = async (more) =>
  (await diagnose(more)).map(({ source, file, marked }) => `${source} ${file} ${marked}`);
const edited = (file, from, to) => ({ [`shop/${file}`]: SHOP[`shop/${file}`].replace(from, to) });
const configMap = (data) => ({
  'shop/templates/map.yaml': `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: ${data}\n`,
});

describe('a finding sits on the value that caused it', () => {
  test.each([
    ['nothing', '', []],
    ['an action', 'replicaCount: -1', ['-1']],
    ['merge and toYaml', 'podAnnotations: {port: 9102}', ['9102']],
    ['a key', 'podAnnotations: {"a b": x}', ['"a b"']],
    ['a map laid over the defaults', 'resources: {requests: {memory: lots}}', ['lots']],
    [
      'include, dict, tpl and a list after a fixed item',
      'extraEnv: [{name: A, value: "{{ .Release.Name }}"}, {name: "B=", value: b}]',
      ['"B="'],
    ],
    ['a missing field', 'extraEnv:\n  - value: a\n', ['value: a']],
    ['default', 'global: {tolerations: [{operator: Exists, effect: Never}]}', ['Never']],
    ['printf and trunc', 'suffix: _A', ['_A']],
    ['CRLF and a byte-order mark', '\ufeff# a\r\nreplicaCount: -1\r\n', ['-1']],
    ['a later document', 'replicaCount: 2\n---\nreplicaCount: -1\n', ['-1']],
  ])('through %s', async (_way, values, marked) => {
    const errors = (await places({ 'mine.yaml': values })).map((place) =>
      place.replace(/^\w+ /, ''),
    );
    expect(errors).toEqual(marked.map((text) => `mine.yaml ${text}`));
  });

  test('through fromYaml, into a subchart by a global', async () => {
    expect(
      await places({
        'mine.yaml': 'global: {port: 70000}',
        'shop/charts/db/Chart.yaml': CHART.replace('shop', 'db'),
        'shop/charts/db/templates/_a.tpl':
          '{{ define "spec" }}ports: [{port: {{ .Values.global.port }}, targetPort: 1}]{{ end }}',
        'shop/charts/db/templates/a.yaml':
          'apiVersion: v1\nkind: Service\nmetadata: {name: db}\nspec: {{ include "spec" . | fromYaml | toJson }}',
      }),
    ).toEqual(['error mine.yaml 70000']);
  });

  test('or else on the default, or the template', async () => {
    expect(await places(edited('values.yaml', '100m', 'some'))).toEqual([
      'error shop/values.yaml some',
    ]);
    expect(await places(edited('templates/deployment.yaml', '8080', '80800'))).toEqual([
      'error shop/templates/deployment.yaml 80800',
    ]);
    expect(await places(configMap('{{ add 1 2 }}'))).toEqual([
      'error shop/templates/map.yaml {{ add 1 2 }}',
    ]);
  });
});

describe('where Helm fails', () => {
  test('a template error sits on its line, with the chain of includes', async () => {
    const [fault, ...rest] = await diagnose({ 'mine.yaml': 'image: null' });
    expect(rest).toEqual([]);
    expect(fault).toMatchObject({
      source: 'error',
      file: 'shop/templates/_helpers.tpl',
      marked: '.Values.image.registry',
    });
    expect(fault.message).toBe(
      '.Values.image is not set, so it has no registry. Reached from shop/templates/deployment.yaml:17.',
    );
  });

  test.each([
    [configMap('{{ qoute 1 }}'), 'error shop/templates/map.yaml qoute'],
    [configMap('{{ if 1 }}'), 'error shop/templates/map.yaml {{ if 1 }}'],
    [
      { ...configMap('{{ tpl .Values.password . }}'), 'mine.yaml': 'password: "{{ .a.b }}"' },
      'error mine.yaml "{{ .a.b }}"',
    ],
    [
      { ...configMap('{{ .Values.password }}'), 'mine.yaml': 'password: "b: c"' },
      'error mine.yaml "b: c"',
    ],
    [{ 'mine.yaml': '- a' }, 'error mine.yaml -'],
    [
      {
        'mine.yaml': 'replicaCount: 9',
        'shop/values.schema.json': '{"properties": {"replicaCount": {"maximum": 5}}}',
      },
      'error mine.yaml 9',
    ],
    [
      { 'shop/values.schema.json': '{"$ref": "https://example.com/schema.json"}' },
      'unchecked shop/values.schema.json ',
    ],
  ])('%j', async (more, place) => {
    expect(await places(more)).toEqual([place]);
  });

  test('a missing dependency leaves the rest shown, and says what to run', async () => {
    const more = { 'shop/Chart.yaml': `${CHART}dependencies:\n  - name: redis\n` };
    expect(await diagnose(more)).toMatchObject([
      {
        source: 'unchecked',
        marked: 'redis',
        message: expect.stringContaining('helm dependency build'),
      },
    ]);
    expect(renderShop({ ...SHOP, ...more }).objects).toHaveLength(2);
  });
});

describe('what differs in the cluster', () => {
  test('a random value is stable, and marked', async () => {
    const more = configMap('{{ randAlphaNum 12 | quote }}');
    expect(await diagnose(more)).toMatchObject([{ reason: 'ChangesOnUpgrade', field: 'data.a' }]);
    const [first, second] = [0, 1].map(() => renderShop({ ...SHOP, ...more }).print());
    expect(first).toMatch(/a: "standin\w{5}"/);
    expect(second).toBe(first);
  });

  test('lookup makes unchecked what it decides, and no more', async () => {
    const found = '(lookup "v1" "ConfigMap" "" "a").data';
    const more = configMap(`{{ ${found} | default (randAlpha 5) }}\n  b: 1`);
    const findings = (await diagnose(more)).filter(({ source }) => source !== 'advice');
    expect(findings.map(({ source, path }) => `${source} ${path.join('.')}`).sort()).toEqual([
      'error data.b',
      'unchecked data.a',
    ]);
    expect(
      await diagnose({ 'shop/templates/a.yaml': `{{ if ${found} }}kind: Pod{{ end }}` }),
    ).toMatchObject([{ source: 'unchecked', reason: 'Lookup' }]);
  });

  test('a stand-in for a certificate is not judged', async () => {
    const secret = `{{ $ca := genCA "a" 1 }}apiVersion: v1\nkind: Secret\ntype: kubernetes.io/tls\nmetadata: {name: tls}
data:\n  tls.crt: {{ b64enc $ca.Cert }}\n  tls.key: {{ b64enc $ca.Key }}`;
    const sources = (await diagnose({ 'shop/templates/a.yaml': secret })).map(
      ({ source }) => source,
    );
    expect(new Set(sources)).toEqual(new Set(['unchecked', 'advice']));
  });
});

describe('advice', () => {
  test.each([
    [
      'replicacount: 2',
      'No template reads “replicacount”, so it has no effect. Did you mean replicaCount?',
    ],
    ['image: {tags: a}', 'No template reads “image.tags”, so it has no effect. Did you mean tag?'],
    [
      'ingress: {classname: a}',
      'No template reads “ingress.classname”, so it has no effect. Did you mean className?',
    ],
    [
      'repository: a',
      'No template reads “repository”, so it has no effect. The chart has image.repository.',
    ],
    ['ingress: {className: a, annotations: {any: b}}', undefined],
    ['resources: {limits: {cpu: 1}}', undefined],
    ['shared: &shared {a: b}\npodAnnotations: *shared', undefined],
    ['mine: a\nextraEnv: [{name: A, value: "{{ .Values.mine }}"}]', undefined],
  ])('on the key in %j', async (values, message) => {
    expect((await diagnose({ 'mine.yaml': values })).map((one) => one.message)).toEqual(
      message ? [message] : [],
    );
  });

  test('renames a near miss', async () => {
    const text = 'image:\n  tags: a # mine\n';
    const [finding] = await diagnose({ 'mine.yaml': text });
    expect(applySplices(text, finding.fixes[0].splices)).toBe('image:\n  tag: a # mine\n');
  });

  test('on a large number that becomes text, but not on one that stays a number', async () => {
    const values = { 'mine.yaml': 'limit: 21000000\nreplicaCount: 1000000' };
    expect(await diagnose({ ...values, ...configMap('{{ quote .Values.limit }}') })).toMatchObject([
      { file: 'mine.yaml', marked: '21000000', message: expect.stringContaining('2.1e+07') },
    ]);
  });
});

test('a packed subchart renders with its definitions, and its faults sit on the archive', async () => {
  const definition =
    'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: a}';
  const texts = {
    'db/Chart.yaml': CHART.replace('shop', 'db'),
    'db/crds/a.yaml': definition,
    'db/templates/a.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: A}',
  };
  const packed = fileOf(
    'shop/charts/db-1.0.0.tgz',
    gzipSync(createTar(filesOf(texts).map(({ name, text }) => ({ name, data: text })))),
  );
  const { documents } = await createAnalyzer().analyze([...filesOf(SHOP), packed]);
  expect(
    documents
      .filter(({ verdict }) => verdict === 'rejected')
      .map(({ kind, file }) => `${kind} ${file}`),
  ).toEqual([`CustomResourceDefinition ${packed.name}`, `Namespace ${packed.name}`]);
  expect(await places({ [packed.name]: 'no archive' })).toEqual([`error ${packed.name} `]);
});

test('the keys of a chart, and the objects that one affects', () => {
  const schema =
    '{"properties": {"size": {"enum": ["s"], "type": "string", "description": "How large."}}}';
  const reference = valuesReference(
    'shop',
    treeOf(filesOf({ ...SHOP, 'shop/values.schema.json': schema })),
  );
  expect(reference.keysAt(['ingress'])).toEqual(['enabled', 'annotations', 'className']);
  expect(reference.describe(['replicaCount'])).toMatchObject({
    default: 1,
    description: 'How many pods run.',
  });
  expect(reference.describe(['size'])).toMatchObject({
    description: 'How large.',
    types: ['string'],
    choices: ['s'],
  });

  const shop = renderShop({ ...SHOP, 'mine.yaml': 'password: a' });
  const kinds = (...key) => shop.reachOf('mine.yaml', key).objects.map(({ kind }) => kind);
  expect([kinds('image'), kinds('password'), kinds('ingress', 'enabled'), kinds('nope')]).toEqual([
    ['Deployment'],
    ['Secret'],
    ['ServiceAccount'],
    [],
  ]);
});
