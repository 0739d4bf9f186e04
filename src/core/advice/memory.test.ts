import { expect, test } from 'vitest';
import { createInspector } from '../pipeline/analyzer.ts';
import { edited } from '../yaml/fixtures/edited.ts';
import { ReferenceMemory } from './broken.ts';

const configMap = (metadata, data = 'mode: x') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {${metadata}}\ndata: {${data}}\n`;

const deployment = ({ metadata = 'name: web', app = 'web', reads = 'settings' } = {}) => `
apiVersion: apps/v1
kind: Deployment
metadata: {${metadata}}
spec:
  selector: {matchLabels: {app: ${app}}}
  template:
    metadata: {labels: {app: ${app}}}
    spec:
      containers:
        - {name: a, image: a, env: [{name: A, valueFrom: {configMapKeyRef: {name: ${reads}, key: mode}}}]}
`;

const SERVICE =
  'apiVersion: v1\nkind: Service\nmetadata: {name: front}\nspec: {selector: {app: web}, ports: [{port: 80}]}\n';

/** A workspace as the page's worker sees it: one revision after another. */
async function opened(first) {
  let [inspector, memory, texts] = [createInspector(), new ReferenceMemory([]), {}];
  let found = [];
  async function change(changes, isTyping = false) {
    texts = { ...texts, ...changes };
    memory.isTyping = isTyping;
    const files = Object.entries(texts).map(([name, text]) => ({ name, text }));
    const { diagnostics } = await inspector.inspect(files, {}, memory);
    found = diagnostics.filter(({ source, hint }) => source === 'advice' && !hint);
    return found.map(({ message }) => message);
  }
  expect(await change(first)).toEqual([]);
  return {
    change,
    fix: () => {
      const [{ file, fixes }] = found;
      return change({ [file]: edited(texts[file], fixes[0].intents) });
    },
    reload: () => {
      inspector = createInspector();
      memory = new ReferenceMemory(JSON.parse(JSON.stringify(memory.formerNames)));
      return change({});
    },
  };
}

const APP = { map: configMap('name: settings'), web: deployment(), service: SERVICE };
const nowCalled = (name) => [`ConfigMap “settings” is now “${name}”.`];

test('a rename stands through a reload, and through undoing its fix or itself', async () => {
  const { change, fix, reload } = await opened(APP);
  const renamed = { map: configMap('name: flags') };
  expect(await change(renamed)).toEqual(nowCalled('flags'));
  expect(await reload()).toEqual(nowCalled('flags'));
  expect(await fix()).toEqual([]);
  expect(await change({ web: APP.web })).toEqual(nowCalled('flags'));
  expect(await change({ map: APP.map })).toEqual([]);
  expect(await change(renamed)).toEqual(nowCalled('flags'));
});

test('a name is followed while it is cleared, unreadable and retyped', async () => {
  const { change, fix } = await opened(APP);
  expect(await change({ map: configMap('name: "sett') })).toEqual([]);
  expect(await change({ map: configMap('') })).toEqual(['ConfigMap “settings” has lost its name.']);
  await change({ map: configMap('name: [') });
  expect(await change({ map: configMap('name: f') })).toEqual(nowCalled('f'));
  await change({ map: configMap('name: flags', '') });
  expect(await change({ map: configMap('name: flags', 'level: x') })).toEqual([
    ...nowCalled('flags'),
    'The key “mode” of ConfigMap flags is now “level”.',
  ]);
  await fix();
  expect(await fix()).toEqual([]);
});

test('a name that typing only passes through is not remembered', async () => {
  const { change } = await opened({ ...APP, map: configMap('name: x') });
  await change({ map: configMap('name: settings') });
  expect(await change({ map: configMap('name: settings-of-another') }, true)).toEqual([]);
});

test('a slip is reported once', async () => {
  const { change } = await opened(APP);
  expect(await change({ map: configMap('name: setings') })).toEqual(nowCalled('setings'));
  expect(await change({ map: APP.map, web: deployment({ app: 'webb' }) })).toEqual([
    'This selected the pods of Deployment web, whose labels have changed.',
  ]);
});

test('either end may move to another namespace', async () => {
  const { change, fix } = await opened(APP);
  expect(await change({ map: configMap('name: settings, namespace: shop') })).toEqual([
    'ConfigMap settings is in the namespace “shop”, and this Deployment is in “default”.',
  ]);
  expect(await fix()).toEqual([
    'Deployment web is in the namespace “shop”, and this Service is in “default”.',
  ]);
  expect(await fix()).toEqual([]);
  expect(await change({ web: deployment({ metadata: 'name: web, namespace: x' }) })).toEqual([
    'ConfigMap settings is in the namespace “shop”, and this Deployment is in “x”.',
    'Deployment web is in the namespace “x”, and this Service is in “shop”.',
  ]);
});

test('in an overlay, a name that is no longer rewritten is missed', async () => {
  const { change } = await opened({
    'base/kustomization.yaml': 'resources: [map.yaml, web.yaml]\n',
    'base/map.yaml': APP.map,
    'base/web.yaml': APP.web,
    'prod/kustomization.yaml': 'namePrefix: prod-\nresources: [../base]\n',
  });
  expect(await change({ 'base/map.yaml': configMap('name: flags') })).toEqual(
    nowCalled('prod-flags'),
  );
  expect(await change({ 'base/web.yaml': deployment({ reads: 'flags' }) })).toEqual([]);
});

test('a deleted object is missed by what found it, and by nothing else', async () => {
  const { change } = await opened(APP);
  expect(await change({ map: '' })).toEqual([
    expect.stringMatching(/^ConfigMap settings is no longer/),
  ]);
  expect(await change({ other: APP.map })).toEqual([]);
  expect(await change({ web: deployment({ reads: 'of-the-cluster' }) })).toEqual([]);

  const pasted = await opened({ all: APP.map });
  expect(await pasted.change({ all: APP.web })).toEqual([]);
});
