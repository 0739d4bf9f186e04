import { expect, test } from 'vitest';
import { isError } from '../base/finding.ts';
import { analyze } from '../index.ts';
import { applyIntents } from '../yaml/edit.ts';
import { stringify } from '../yaml/write.ts';
import { LAST_APPLIED } from './last-applied.ts';

// The server's answers to kubectl apply are in tools/oracle/cases/apply.yaml.

function deployment(containers, metadata = {}) {
  const labels = { app: 'web' };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'web', ...metadata },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    },
  };
}

const app = { name: 'app', image: 'nginx:1.27' };
const proxy = { name: 'proxy', image: 'envoy:1' };

function live(object, applied?) {
  const annotations = applied && { [LAST_APPLIED]: JSON.stringify(applied) };
  return { ...object, metadata: { ...object.metadata, uid: '1', generation: 4, annotations } };
}

async function update(manifest, baselines, options = {}) {
  const text = stringify(manifest);
  const analysis = await analyze(text, {
    baselines: baselines.map((b) => stringify(b)),
    ...options,
  });
  const errors = analysis.diagnostics.filter(isError);
  const marked = errors.map(({ range }) => text.slice(range.start, range.end));
  return { ...analysis.documents[0], diagnostics: analysis.diagnostics, problems: errors, marked };
}

const namesIn = ({ stored }) => stored.spec.template.spec.containers.map(({ name }) => name);

test('a container that only the cluster has survives apply, but not replace', async () => {
  const baseline = live(deployment([proxy, app]), deployment([app]));
  expect(namesIn(await update(deployment([app]), [baseline]))).toEqual(['proxy', 'app']);
  expect(namesIn(await update(deployment([app]), [baseline], { update: 'replace' }))).toEqual([
    'app',
  ]);
});

test('leaving a container out removes it only if it was applied', async () => {
  const both = deployment([proxy, app]);
  expect(namesIn(await update(deployment([app]), [live(both, both)]))).toEqual(['app']);
  expect(namesIn(await update(deployment([app]), [both]))).toEqual(['app']);
  expect(namesIn(await update(deployment([app]), [live(both)]))).toEqual(['proxy', 'app']);
});

test('a finding and its fix land on the written token, though the merge moved it', async () => {
  const manifest = deployment([{ ...app, imagePullPolicy: 'always' }]);
  const { errors, marked, problems } = await update(manifest, [live(deployment([proxy, app]))]);
  expect(errors.map(({ field }) => field)).toEqual([
    'spec.template.spec.containers[1].imagePullPolicy',
  ]);
  expect(marked).toEqual(['always']);
  expect(applyIntents(manifest, problems[0].fixes[0].intents)).toEqual(
    deployment([{ ...app, imagePullPolicy: 'Always' }]),
  );
});

test('a refused value that only the baseline has can be fixed with a null', async () => {
  const set = { ...deployment([app]), kind: 'StatefulSet' };
  const onDelete = { ...set, spec: { ...set.spec, updateStrategy: { type: 'OnDelete' } } };
  const { problems, marked } = await update(onDelete, [set]);
  expect(marked).toEqual(['updateStrategy']);
  expect(problems[0].message).toContain('kubectl apply keeps');
  const fixed = applyIntents(onDelete, problems[0].fixes[0].intents);
  expect((await update(fixed, [set])).verdict).toBe('accepted');
});

test('advises where kubectl would confuse two ports', async () => {
  const withPorts = (...ports) => deployment([{ ...app, ports }]);
  const [tcp, udp] = [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }];
  const reasons = async (...ports) =>
    (await update(withPorts(...ports), [withPorts(tcp, udp)])).diagnostics.map((d) => d.reason);
  expect(await reasons(udp)).toContain('SharedMergeKey');
  expect(await reasons(tcp, udp)).not.toContain('SharedMergeKey');
});

test('a manifest with no namespace takes a sole baseline from any', async () => {
  const [shop, blog] = ['shop', 'blog'].map((namespace) => live(deployment([app], { namespace })));
  expect((await update(deployment([app]), [shop])).stored.metadata.namespace).toBe('shop');
  expect((await update(deployment([app]), [shop, blog])).baseline).toBeUndefined();
  expect((await update(deployment([app], { namespace: 'blog' }), [shop])).baseline).toBeUndefined();
});

test('a baseline in another API version leaves the object unchecked', async () => {
  const autoscaler = (apiVersion) => ({
    apiVersion,
    kind: 'HorizontalPodAutoscaler',
    metadata: { name: 'web' },
    spec: {
      maxReplicas: 3,
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
    },
  });
  const { verdict } = await update(autoscaler('autoscaling/v2'), [autoscaler('autoscaling/v1')]);
  expect(verdict).toBe('unchecked');
});

test('keys named like JavaScript internals are merged as any other', async () => {
  const configMap = (data) =>
    `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": ${data}}`;
  const { documents } = await analyze(configMap('{"__proto__": "new"}'), {
    baselines: [configMap('{"__proto__": "old", "constructor": "gone"}')],
  });
  expect(Object.entries(documents[0].stored.data)).toEqual([['__proto__', 'new']]);
});

test('in a custom kind, maps are merged and lists are replaced', async () => {
  const schema = {
    openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  };
  const definition = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'apps.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'App', plural: 'apps' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
  const custom = (spec) => ({
    apiVersion: 'example.com/v1',
    kind: 'App',
    metadata: { name: 'web' },
    spec,
  });
  const baseline = live(
    custom({ containers: [proxy, app], kept: 1, dropped: 2 }),
    custom({ dropped: 2 }),
  );
  const text = [custom({ containers: [app] }), definition]
    .map((object) => stringify(object))
    .join('---\n');
  const { documents } = await analyze(text, { baselines: [stringify(baseline)] });
  expect(documents[0].stored.spec).toEqual({ containers: [app], kept: 1 });
});

test('kubectl’s copy of a large manifest passes the limit on annotations', async () => {
  const small = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'web' } };
  const large = { ...small, data: { a: 'a'.repeat(300_000) } };
  const { errors, problems } = await update(large, [small]);
  expect(errors[0]).toEqual({ field: 'metadata.annotations', reason: 'FieldValueTooLong' });
  expect(problems[0].message).toContain('copy of the whole manifest');
  expect((await update(large, [small], { update: 'replace' })).verdict).toBe('accepted');
});

test.each([
  { names: ['a', 'b'], fixes: ['Add the limit', 'Add the limit'] },
  { names: ['a', 'a'], fixes: [] },
])(
  'a fix is offered only where apply would take it to its item: $names',
  async ({ names, fixes }) => {
    const resources = { requests: { 'example.com/gpu': 1 } };
    const manifest = deployment(names.map((name) => ({ ...app, name, resources })));
    const { problems } = await update(manifest, [live(manifest)]);
    const unlimited = problems.filter(({ reason }) => reason === 'FieldValueRequired');
    expect(unlimited).toHaveLength(2);
    expect(unlimited.flatMap((one) => one.fixes ?? []).map(({ title }) => title)).toEqual(fixes);
  },
);
