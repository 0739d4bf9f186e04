import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applySplices } from '../base/text.ts';
import { analyze } from '../index.ts';
import { builtInSchema, loadSchema } from '../schema/built-in.ts';
import { complete } from './complete.ts';
import { acceptingKeys } from './completion.ts';
import { placeOf } from './place.ts';

/** `‸` is the cursor. */
function completions(marked, schema = builtInSchema) {
  const place = placeOf(marked.replace('‸', ''), marked.indexOf('‸'));
  return place ? complete(place, { schema, objects: () => [], names: () => [] }) : [];
}

const labels = (marked, schema?) => completions(marked, schema).map(({ label }) => label);

function accept(marked, label) {
  const { range, snippet } = completions(marked).find((one) => one.label === label);
  return applySplices(marked.replace('‸', ''), [{ ...range, text: snippet }]);
}

const HEAD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n';
const pod = (spec) => `${HEAD}spec:\n${spec}`;
const container = (lines) => pod(`  containers:\n    - name: web\n${lines}`);

describe.each([
  ['LF', (text) => text],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte-order mark', (text) => `\ufeff${text}`],
  ['a separator', (text) => `---\n${text}`],
  ['a List', (text) => `apiVersion: v1\nkind: List\nitems:\n- ${text.replaceAll('\n', '\n  ')}`],
])('with %s', (_name, saved) => {
  test.each([
    ['an empty line', container('      ‸\n')],
    ['a begun word', container('      ima‸\n      tty: true\n')],
    ['a key with its colon', container('      im‸g: nginx\n')],
    ['a half-typed line above', container('      comm\n      ‸\n')],
    ['an open quote below', container('      ‸\n      workingDir: "/a\n')],
    ['an open list above', container('      args: [a,\n      ‸\n')],
    ['a stray indent below', container('      ‸\n     tty: true\n')],
    ['a tab below', container('      ‸\n\tx: 1\n')],
    ['flow style', pod('  containers: [{name: web, ‸}]\n')],
    ['open flow style', pod('  containers: [{name: web, im‸\n  hostPID: true\n')],
    ['flow style over lines', pod('  containers: [{\n    name: web,\n    ‸\n    tty: true}]\n')],
  ])('a container’s missing fields are offered at %s', (_case, text) => {
    const offered = labels(saved(text));
    expect(offered[0]).toBe('image');
    expect(offered).toContain('volumeMounts');
    expect(offered).not.toContain('name');
  });

  test.each(['‸', 'If‸', '"‸"', '"If‸', 'Al‸ways # why'])('choices are offered at %s', (value) => {
    const offered = labels(saved(container(`      imagePullPolicy: ${value}\n`)));
    expect(offered.sort()).toEqual(['Always', 'IfNotPresent', 'Never']);
  });
});

test.each([
  ['a comment', container('      # ‸\n')],
  ['a block of text', container('      args:\n        - |\n          ‸\n')],
  ['an unknown field', container('      nope:\n        ‸\n')],
  ['a free value', container('      image: nginx:‸\n')],
  ['a free list item', container('      args:\n        - ‸\n')],
])('nothing is offered in %s', (_case, text) => {
  expect(labels(text)).toEqual([]);
});

test.each([
  ['      ‸', 'tty', '      tty: $0'],
  ['      tty: ‸', 'true', '      tty: true'],
  ['      res‸', 'resources', '      resources:\n        $0'],
  ['      ‸', 'env', '      env:\n        - name: $1\n          value: $2'],
  ['      ports:\n        ‸', 'containerPort', '      ports:\n        - containerPort: $0'],
  ['      env:\n      - ‸', 'name, value', '      env:\n      - name: $1\n        value: $2'],
  ['    ‸', 'name, image', '    - name: $1\n      image: $2'],
  ['      im‸g: x', 'image', '      image: x'],
  ['      resources: {‸}', 'limits', '      resources: {limits: {$0\\}}'],
])('at %j, %s writes %j', (typed, label, written) => {
  expect(accept(container(`${typed}\n`), label)).toBe(container(`${written}\n`));
});

test.each([
  [container('      ima‸'), 'ima', ['Enter', 'Tab']],
  [container('      image‸'), 'image', ['Enter', 'Tab']],
  [container('      ‸'), '', []],
  [container('      imagePullPolicy: Nev‸'), 'Nev', ['Enter', 'Tab']],
  [container('      imagePullPolicy: never‸'), 'never', ['Tab']],
  [pod('  volumes:\n  - hostPath:\n      type: Directory‸'), 'Directory', []],
  ['apiVersion: apps/v1‸', 'apps/v1', []],
  ['apiVersion: apps/v1\nkind: Dep‸', 'Dep', ['Enter', 'Tab']],
  ['kind: Certificate‸', 'Certificate', ['Tab']],
])('case %#: the keys that take a suggestion', (text, word, keys) => {
  expect(completions(text)).not.toEqual([]);
  expect(acceptingKeys(word, completions(text))).toEqual(keys);
});

test('snippets follow the document’s indentation', () => {
  expect(accept(pod('  containers:\n  - name: a\n  ‸'), 'volumes')).toBe(
    pod('  containers:\n  - name: a\n  volumes:\n  - name: $0'),
  );
});

test('JSON stays JSON', () => {
  const json = (inner) => `{"apiVersion": "v1", "kind": "Pod", "spec": {${inner}}}`;
  expect(accept(json('"nodeN‸"'), 'nodeName')).toBe(json('"nodeName": "$0"'));
  expect(accept(json('"restartPolicy": ‸'), 'Never')).toBe(json('"restartPolicy": "Never"'));
});

test('apiVersion and kind narrow each other', () => {
  expect(labels('apiVersion: batch/v1\nkind: ‸').sort()).toEqual(['CronJob', 'Job']);
  expect(labels('apiVersion: ‸\nkind: Ingress')).toEqual(['networking.k8s.io/v1']);
  expect(accept('kind: Dep‸\n', 'Deployment')).toBe('kind: Deployment\napiVersion: apps/v1\n');
});

test('fields are those of the chosen version', async () => {
  expect(labels(pod('  ‸'))).toContain('hostnameOverride');
  expect(labels(pod('  ‸'), await loadSchema('1.31'))).not.toContain('hostnameOverride');
});

test.each(['Deployment', 'Service', 'CronJob', 'StatefulSet', 'Ingress', 'ConfigMap'])(
  'the skeleton of a %s is accepted',
  async (kind) => {
    const text = accept('---\n‸\n', kind).replaceAll(/\$\{1:(.*?)\}|\\(.)/g, '$1$2');
    expect((await analyze(text)).documents).toMatchObject([{ kind, verdict: 'accepted' }]);
  },
);

test('any cut of a manifest completes without a fault, on the cursor’s own line', () => {
  const whole = container(
    '      env: [{name: "A", value: \'b\'}]\n      args:\n      - &x |\n        a\n',
  );
  const offset = fc.nat(whole.length);
  fc.assert(
    fc.property(offset, offset, offset, (from, to, cursor) => {
      const text = whole.slice(0, from) + whole.slice(Math.max(from, to));
      const at = Math.min(cursor, text.length);
      for (const { range } of completions(`${text.slice(0, at)}‸${text.slice(at)}`)) {
        expect(range.start <= at && at <= range.end).toBe(true);
        expect(text.slice(range.start, range.end)).not.toContain('\n');
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});
