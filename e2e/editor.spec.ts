import { readFileSync } from 'node:fs';
import { expect, test, type Designer } from './support/designer.ts';

const POD = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  volumes:
    - name: cache
      emptyDir: {}
  containers:
    - name: web
      image: nginx:1.27
      ports:
        - name: http
          containerPort: 80
`;
const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: x}\n';

const suggestion = ({ page }: Designer, label: string) =>
  page.locator('.suggest-widget.visible .monaco-list-row').filter({
    has: page.locator('.label-name').getByText(label, { exact: true }),
  });

/** Types, waits for `label`, and takes it. Before a word is begun, nothing is highlighted. */
async function completeAs(designer: Designer, typed: string, label: string) {
  await designer.page.keyboard.type(typed);
  await expect(suggestion(designer, label).first()).toBeVisible();
  if (!/\w$/.test(typed)) await designer.page.keyboard.press('ArrowDown');
  await expect(suggestion(designer, label).first()).toHaveClass(/focused/);
  await designer.page.keyboard.press('Enter');
}

const hover = ({ page }: Designer) => page.locator('.monaco-hover:visible');
const lines = ({ page }: Designer) => page.locator('.view-lines');

async function pointAt(designer: Designer, word: string) {
  await lines(designer).getByText(word, { exact: true }).first().hover();
}

test('an empty file becomes a workload, named once', async ({ designer, page }) => {
  await designer.open(POD);
  await designer.type(['Control+a', 'Delete']);
  await completeAs(designer, 'Deplo', 'Deployment');
  await page.keyboard.type('shop');
  await designer.expectText().toContain('matchLabels:\n      app: shop\n');
  await expect(designer.verdict).toContainText('accept');
});

for (const [name, eol] of [
  ['LF', '\n'],
  ['CRLF', '\r\n'],
]) {
  test(`fields, choices and names complete, with ${name}`, async ({ designer, page }) => {
    const text = `${SECRET}---\n${POD}`;
    await designer.open(text.replaceAll('\n', eol));
    await designer.type(['Control+End'], '      ');
    await completeAs(designer, 'imagePu', 'imagePullPolicy');
    await completeAs(designer, 'Nev', 'Never');
    await page.keyboard.press('Enter');
    await completeAs(designer, 'volumeMo', 'volumeMounts');
    await completeAs(designer, '', 'cache');
    await page.keyboard.press('Tab');
    await page.keyboard.type('/cache');
    const added =
      '      imagePullPolicy: Never\n      volumeMounts:\n        - name: cache\n          mountPath: /cache';
    await designer.expectText().toBe((text + added).replaceAll('\n', eol));
  });
}

/** Types a text line by line, and reaches each line's indentation with Tab and Backspace. */
async function typeOut(designer: Designer, text: string) {
  const { page } = designer;
  for (const line of text.split('\n').slice(0, -1)) {
    const indent = async () => (await designer.text()).split('\n').at(-1).length;
    const wanted = line ? line.search(/\S/) : await indent();
    while ((await indent()) > wanted) await page.keyboard.press('Backspace');
    for (let at = await indent(); at < wanted; at += 2) await page.keyboard.press('Tab');
    await page.keyboard.type(line.trimStart().slice(0, -1));
    // A person is slower than the list of suggestions.
    await page.keyboard.type(line.slice(-1), { delay: 150 });
    await page.keyboard.press('Enter');
  }
}

test('manifests that are typed key by key come out as typed', async ({ designer }) => {
  const text = readFileSync('e2e/fixtures/typed.yaml', 'utf8');
  await designer.open(POD);
  await designer.type(['Control+a', 'Delete']);
  await typeOut(designer, text);
  expect((await designer.text()).trimEnd()).toBe(text.trimEnd());
});

test('in a snippet, suggestions go on, Tab keeps a value and Enter ends the line', async ({
  designer,
  page,
}) => {
  const head = 'apiVersion: v1\nkind: Pod\n';
  await designer.open(head);
  await designer.type(['Control+End']);
  await completeAs(designer, 'spe', 'spec');
  await page.keyboard.type('web');
  await page.keyboard.press('Tab');
  await page.keyboard.type('nginx\n');
  await completeAs(designer, 'por', 'ports');
  await page.keyboard.type('80\n');
  await designer.type(['Backspace', 'Backspace']);
  await completeAs(designer, 'volumes', 'volumes');
  await designer.type([], 'cache-big');
  await designer.type(['ArrowUp', 'ArrowUp', 'End', 'Enter', 'Backspace']);
  await completeAs(designer, 'volumeMo', 'volumeMounts');
  await page.keyboard.type('cache');
  await expect(suggestion(designer, 'cache-big')).toBeVisible();
  await page.keyboard.press('Tab');
  await page.keyboard.type('/c');
  await designer.expectText().toContain('- name: cache\n      mountPath: /c\n');

  await designer.type(['Control+a', 'Delete']);
  await completeAs(designer, 'Deplo', 'Deployment');
  await page.keyboard.type('shop\nnamespace: a');
  await designer.expectText().toContain('  name: shop\n  namespace: a\n');
  expect((await designer.text()).match(/namespace/g)).toHaveLength(1);
});

test('a Secret and its keys complete in flow style', async ({ designer }) => {
  await designer.open(
    `${SECRET}---\n${POD}      env:\n        - name: A\n          valueFrom: {secretKeyRef: {}}`,
  );
  await designer.type(['Control+End', 'ArrowLeft', 'ArrowLeft'], 'name: ');
  await completeAs(designer, '', 'db');
  await completeAs(designer, ', key: ', 'password');
  await designer.expectText().toContain('valueFrom: {secretKeyRef: {name: db, key: password}}');
});

for (const [typed, label] of [
  ['      livenessProbe: {tcpSocket: {port: ', 'http'],
  ['  topologySpreadConstraints: [{topologyKey: ', 'topology.kubernetes.io/zone'],
  ['  nodeSelector: {kubernetes.io/arch: ', 'arm64'],
  ['  nodeSelector: {', 'kubernetes.io/os'],
  ['  imagePullSecrets: [{name: ', 'db'],
]) {
  test(`${label} is offered after ${typed.trim()}`, async ({ designer }) => {
    await designer.open(`${SECRET}---\n${POD}${typed}`);
    await designer.type(['Control+End', 'Control+Space']);
    await expect(suggestion(designer, label)).toBeVisible();
  });
}

test('hover gives type, default, description and findings', async ({ designer }) => {
  await designer.open(`${POD}      imagePullPolicy: Never\n      imagePulPolicy: Never\n`);
  await pointAt(designer, 'imagePullPolicy');
  await expect(hover(designer)).toContainText('Default: IfNotPresent');
  await expect(hover(designer)).toContainText('Image pull policy.');
  await designer.page.mouse.move(0, 0);
  await designer.expectMarked('error').toEqual(['imagePulPolicy']);
  await pointAt(designer, 'imagePulPolicy');
  await expect(hover(designer)).toContainText('There is no field');
});

test('a form’s label explains its field', async ({ designer }) => {
  const label = designer.form.locator('label').getByText('Image', { exact: true }).first();
  await label.hover();
  await expect(label).toHaveAttribute('title', /Container image name/);
});

test('a custom kind completes, and its description stays text', async ({ designer }) => {
  const description = '**big** <img src=x> [a](https://example.com) `b` $(zap)';
  const size = { type: 'string', enum: ['small', 'large'], description };
  const openAPIV3Schema = { type: 'object', properties: { size } };
  const definition = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'things.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Thing', plural: 'things' },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
  await designer.open(`---\n${JSON.stringify(definition)}\n---\n`);
  await expect(designer.outline).toContainText('things.example.com');
  await designer.type(['Control+End'], 'kind: ');
  await designer.page.keyboard.type('Thin');
  await expect(suggestion(designer, 'Thing')).toBeVisible();
  await designer.page.keyboard.press('Tab');
  await designer.page.keyboard.press('Enter');
  await completeAs(designer, 'siz', 'size');
  await completeAs(designer, 'la', 'large');
  await pointAt(designer, 'size');
  await expect(hover(designer)).toContainText(description);
  await expect(hover(designer).locator('img, a')).toHaveCount(0);
});

for (const [name, wrong, title, right] of [
  ['a slip', '      workingdir: /a\n', 'Rename to workingDir', '      workingDir: /a\n'],
  ['a level', '      hostPID: true\n', 'Move it under spec', '\n  hostPID: true\n'],
  ['a number', '      env: [{name: A, value: 1}]\n', 'uote', 'value: "1"'],
  ['a quantity', '      resources: {limits: {memory: 1GB}}\n', '1G', 'memory: 1G'],
  ['a mount', '      volumeMounts: [{name: logs, mountPath: /l}]\n', 'Add', '    - name: logs\n'],
]) {
  test(`the keyboard finds and fixes ${name}`, async ({ designer, page }) => {
    await designer.open(POD + wrong);
    await designer.type(['F8']);
    await expect(hover(designer)).toContainText('Rejected');
    await page.keyboard.press('Control+.');
    await expect(page.locator('.action-widget .focused')).toContainText(title);
    await page.keyboard.press('Enter');
    await designer.expectText().toContain(right);
    await expect(designer.verdict).toContainText('accept');
    await designer.undo();
    await designer.expectText().toBe(POD + wrong);
  });
}

test('a file of old manifests is migrated at once, but for what needs a choice', async ({
  designer,
}) => {
  const [old, migrated] = ['old', 'migrated'].map((name) =>
    readFileSync(`src/core/migrate/fixtures/${name}.yaml`, 'utf8').split('---\n'),
  );
  await designer.open(old.join('---\n'));
  await designer.type(['Control+Alt+.']);
  const expected = old.map((text, i) => (text.includes('name: unsafe') ? text : migrated[i]));
  await designer.expectText().toBe(expected.join('---\n'));
});

test('F12 goes to the object that a name refers to', async ({ designer }) => {
  await designer.open(`${SECRET}---\n${POD}  imagePullSecrets:\n    - name: db`);
  await designer.type(['Control+End', 'F12']);
  await expect(designer.form.getByRole('heading').first()).toContainText('Secret');
});

test('a name that is retyped in the editor leaves a finding with a fix', async ({
  designer,
  page,
}) => {
  const map = (name) =>
    `apiVersion: v1\nkind: ConfigMap\ndata: {mode: x}\nmetadata:\n  name: ${name}`;
  const pod = (name) => `${POD}  volumes: [{name: v, configMap: {name: ${name}}}]\n---\n`;
  await designer.open(pod('db') + map('db'));
  await designer.type(['Control+End', 'Backspace', 'Backspace'], 'flags');
  await expect(designer.problems).toContainText('ConfigMap “db” is now “flags”.');
  await designer.problems.getByRole('button', { name: 'Update the reference' }).click();
  await designer.expectText().toBe(pod('flags') + map('flags'));
  await designer.undo();
  await page.getByRole('button', { name: 'Leave references alone' }).click();
  await expect(designer.problems).not.toContainText('is now');
});

test('Enter, comments, several cursors, find and folding work', async ({ designer, page }) => {
  await designer.open(`${POD}    - name: two`);
  await designer.type(['Control+End', 'Enter'], '# note');
  await designer.expectText().toContain('    - name: two\n      # note');
  await designer.type(['Control+/']);
  await designer.expectText().toContain('\n      note');
  await designer.type(['Control+Home', 'Control+f']);
  await page.keyboard.type('web');
  await expect(page.locator('.find-widget')).toContainText('1 of 2');
  await page.keyboard.press('Alt+Enter');
  await page.keyboard.type('shop');
  await designer.expectText().toMatch(/name: shop\n[^]*name: shop\n/);
  await designer.type(['Escape', 'Escape', 'Control+End', 'Control+Shift+[']);
  await expect(lines(designer)).not.toContainText('note');
});

test('Kruise’s kinds complete', async ({ designer }) => {
  await designer.open('apiVersion: apps.kruise.io/v1alpha1\nkind: CloneSet\nspec:\n  ');
  await designer.type(['Control+End']);
  await completeAs(designer, 'scaleSt', 'scaleStrategy');
  await expect(suggestion(designer, 'podsToDelete')).toBeVisible();
});

test('edits that follow each other within a frame leave the colours in order', async ({
  designer,
  page,
}) => {
  await designer.open('a: 1\n\nb: 2');
  await page.evaluate(() => navigator.clipboard.writeText('pasted'));
  await designer.saved();
  // A busy page has no idle time, in which Monaco would colour what was pasted.
  await page.evaluate(() => void (window.requestIdleCallback = () => 0));
  await designer.type(['Control+Home', 'ArrowDown', 'Control+v', 'Home', 'Backspace']);
  await designer.expectText().toBe('a: 1pasted\nb: 2');
  await designer.undo();
  await designer.undo();
  await designer.saved();
  await page.getByRole('button', { name: 'Redo' }).evaluate((redo) => [redo.click(), redo.click()]);
  await expect(lines(designer)).toContainText('1pasted');
  await designer.saved();
});
