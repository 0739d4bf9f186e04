import { describe, expect, test } from 'vitest';
import { applyIntents } from '../../yaml/edit.ts';
import {
  applying,
  cpu,
  origin,
  reading,
  run,
  taint,
  tolerate,
  tolerating,
} from './fixtures/run.ts';
import {
  configMap,
  labelling,
  pod,
  policy,
  template,
  textOf,
  workload,
} from './fixtures/workspace.ts';

const a = taint('a');

describe('selection', () => {
  const subject = pod(
    { nodeName: 'n', priority: 5 },
    { labels: { a: '1' }, annotations: { 'x.io/y': 'z' } },
  );
  const field = (name, operator, value?) => ({
    fieldSelector: { matchExpressions: [{ field: name, operator, value }] },
  });
  test.each([
    [{}, true],
    [{ apiVersion: 'v2' }, false],
    [{ namespace: 'default' }, true],
    [{ namespace: 'other' }, false],
    [{ name: 'web', labelSelector: { matchLabels: { a: '2' } } }, true],
    [{ name: 'db' }, false],
    [{ labelSelector: { matchLabels: { a: '1' } }, ...field('spec.nodeName', 'In', ['m']) }, false],
    [{ labelSelector: { matchExpressions: [{ key: 'z', operator: 'NotIn' }] } }, false],
    [
      {
        fieldSelector: {
          matchFields: { 'metadata.annotations.x.io/y': 'z', 'metadata.namespace': 'default' },
        },
      },
      true,
    ],
    [field('spec.hostname', 'NotIn', ['']), false],
    [field('spec.hostname', 'DoesNotExist'), true],
    [field('spec.nodeName', 'Exists'), true],
    [field('spec.priority', 'Exists'), false],
    [field('spec.containers.0.image', 'DoesNotExist'), false],
  ])('%j matches: %s', async (selector, matches) => {
    const selectors = [
      { apiVersion: 'v1', kind: 'Service' },
      { apiVersion: 'v1', kind: 'Pod', ...selector },
    ];
    const { at } = await run([subject, policy([labelling('hit', 'y')], { selectors })]);
    expect(at('metadata.labels.hit')).toBe(matches ? 'y' : undefined);
  });

  test('cluster policies go first, by name, and each kind is matched before its own edits', async () => {
    const seeing = [{ apiVersion: 'v1', kind: 'Pod', labelSelector: { matchLabels: { k: 'b' } } }];
    const { at } = await run([
      pod(),
      policy([labelling('second', 'y')], { name: 'a', namespace: 'default', selectors: seeing }),
      policy([labelling('same', 'y')], { name: 'c', selectors: seeing }),
      policy([labelling('k', 'x'), labelling('k', 'b')], { name: 'b' }),
      policy([labelling('k', 'a')], { name: 'a', selectors: [] }),
    ]);
    expect(at('metadata.labels')).toEqual({ k: 'b', second: 'y' });
  });

  test('an OverridePolicy leaves alone what has no namespace', async () => {
    const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'n' } };
    const { at } = await run([
      namespace,
      policy([labelling('k', 'v')], { namespace: 'n', selectors: [] }),
    ]);
    expect(at('metadata.labels.k')).toBeUndefined();
  });

  test('a rule for UPDATE runs only with a baseline, which it can read', async () => {
    const objects = [
      configMap('s', { v: 'new' }),
      policy([reading({ from: 'old', path: '/data/v' })], { selectors: [], on: ['UPDATE'] }),
    ];
    expect((await run(objects)).at('metadata.annotations')).toBeUndefined();
    const { at } = await run(objects, { baselines: [textOf(configMap('s', { v: 'old' }))] });
    expect(at('metadata.annotations.k')).toBe('old');
  });
});

describe('traps of reach', () => {
  test('“*” never matches', async () => {
    const { at, reasons } = await applying(pod(), labelling('k', 'v'), ['*']);
    expect([at('metadata.labels'), reasons]).toEqual([undefined, ['PolicyOperation']]);
  });

  test('an OverridePolicy applies in every namespace', async () => {
    const { at, reasons } = await run([
      pod(),
      policy([labelling('k', 'v')], { namespace: 'other' }),
    ]);
    expect([at('metadata.labels.k'), reasons]).toEqual(['v', ['PolicyEveryNamespace']]);
  });

  test('add repeats on an update', async () => {
    const { at, reasons } = await run([pod(), policy([tolerate('add', a)])], {
      baselines: [textOf(pod())],
    });
    expect([at('spec.tolerations'), reasons]).toEqual([[a, a], ['PolicyRepeats']]);
  });

  test.each([
    [12, []],
    [13, ['PolicyOrder']],
  ])('the order of %i rules', async (length, expected) => {
    const { reasons } = await run([
      pod(),
      policy(Array.from({ length }, () => labelling('k', 'v'))),
    ]);
    expect(reasons).toEqual(expected);
  });

  const stock = { policyScope: undefined };
  const labels = { 'kinitiras.kcloudlabs.io/webhook': 'enabled' };

  test('by default only labelled objects are seen', async () => {
    const rules = { ...policy([labelling('k', 'v')]), metadata: { name: 'p', labels } };
    const { at, own, reasons } = await run([pod(), rules], stock);
    expect([at('metadata.labels'), reasons]).toEqual([undefined, ['PolicyWebhookLabel']]);
    const fixed = await run([applyIntents(pod(), own[0].fixes[0].intents), rules], stock);
    expect([fixed.at('metadata.labels.k'), fixed.reasons]).toEqual(['v', []]);
  });

  test('a policy without the label runs its patches, but not its templates', async () => {
    const plaintext = [{ op: 'add', path: '/spec/hostname', value: 'h' }];
    const [subject, rules] = [pod({}, { labels }), policy([{ ...labelling('k', 'v'), plaintext }])];
    const { at, advice, reasons } = await run([subject, rules], stock);
    expect([at('metadata.labels'), at('spec.hostname'), reasons]).toEqual([
      labels,
      'h',
      ['PolicyUnlabelled'],
    ]);
    const fixed = await run([subject, applyIntents(rules, advice[0].fixes[0].intents)], stock);
    expect([fixed.at('metadata.labels.k'), fixed.reasons]).toEqual(['v', []]);
  });

  test('nor does the webhook refuse it', async () => {
    const { documents } = await run([pod(), policy([labelling('k', '"')])], stock);
    expect(documents[1].verdict).toBe('accepted');
  });

  test('a policy is never applied to a policy', async () => {
    const rule = template('resources', 'add', { resources: { limits: cpu(1) } });
    const { documents } = await run([
      pod(),
      policy([rule, labelling('k', 'v')], { selectors: [] }),
    ]);
    expect([documents[1].verdict, documents[1].stored.metadata.labels]).toEqual([
      'accepted',
      undefined,
    ]);
  });
});

test.each([
  [{ plaintext: [{ path: '/a' }] }, 'FieldValueRequired'],
  [template('label', 'add'), 'FieldValueNotSupported'],
  [template('resources', 'add', { resources: { limits: cpu('lots') } }), 'FieldValueInvalid'],
  [
    origin('tolerations', 'add', { tolerations: [taint('a', { value: 'v' })] }),
    'FieldValueInvalid',
  ],
  [
    { origin: [{ type: 'resourceRequirements' }, { type: 'resourceOversell' }] },
    'FieldValueInvalid',
  ],
])('a policy with %j is refused, and changes nothing', async (rule, reason) => {
  const { documents } = await run([pod(), policy([labelling('k', 'v'), rule])]);
  expect(documents[1].errors.map((error) => error.reason)).toEqual([reason]);
  expect(documents[0].stored.metadata.labels).toBeUndefined();
});

test.each([
  { cue: 'patches: []' },
  labelling('k', '\\(object.kind)'),
  reading({ from: 'http', path: 'body.a', http: { url: 'https://example.invalid' } }),
  reading({
    from: 'k8s',
    path: 'data.v',
    k8s: { apiVersion: 'v1', kind: 'ConfigMap', name: 'absent' },
  }),
])('%j leaves Pods, and workloads, partly checked', async (rule) => {
  for (const object of [pod(), workload()]) {
    const { verdict, own } = await run([object, policy([rule])]);
    expect([verdict, own[0].message]).toEqual([
      'unchecked',
      expect.stringContaining('Partly checked'),
    ]);
  }
});

test('references find owners, and objects by name or label', async () => {
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'boss', uid: '1' }];
  const subject = pod({}, { ownerReferences, labels: { team: 'red' } });
  const others = [
    configMap('boss', { v: 'owner' }),
    configMap('web', { v: 'name' }),
    configMap('x', { v: 'label' }, { labels: { of: 'red' } }),
  ];
  const k8s = (rest) => ({
    from: 'k8s',
    k8s: { apiVersion: 'v1', kind: 'ConfigMap', namespace: '{{metadata.namespace}}', ...rest },
  });
  const sources = {
    owner: { from: 'owner' },
    name: k8s({ name: '{{metadata.name}}' }),
    label: k8s({ labelSelector: { matchLabels: { of: '{{metadata.labels.team}}' } } }),
  };
  for (const [expected, source] of Object.entries(sources)) {
    const { at } = await run([
      subject,
      policy([reading({ ...source, path: 'data.v' })]),
      ...others,
    ]);
    expect(at('metadata.annotations.k')).toBe(expected);
  }
});

test('an error that a rule caused names it, and others stay on their own tokens', async () => {
  const subject = tolerating(taint('bad key'));
  const { own } = await run([
    subject,
    policy([tolerate('add', a), labelling('k', 'no good')], { on: ['CREATE'] }),
  ]);
  const caused = own.find(({ by }) => by);
  const mine = own.find(({ by }) => !by);
  expect(caused.by.place.path).toEqual(['spec', 'overrideRules', 1]);
  expect(textOf(subject).slice(mine.range.start, mine.range.end)).toBe('bad key');
});

test('Pod Security and placement see what a policy does to a workload’s pods', async () => {
  const rule = origin('hostNetwork', 'replace', { hostNetwork: true });
  const { verdict, own, documents } = await run([workload(), policy([rule])], {
    podSecurity: 'baseline',
  });
  expect([verdict, documents[0].pod.spec.hostNetwork]).toEqual(['accepted', true]);
  expect(own.map(({ reason, by }) => [reason, by.label])).toEqual([
    ['PodsRefused', 'ClusterOverridePolicy p, rule 1'],
  ]);
});
