import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { listZip, makeZip } from '../src/features/files/zip.ts';
import { expect, test } from './support/designer.ts';
import { configMap, configMaps } from './support/manifests.ts';

const MIB = 2 ** 20;
const names = async (designer) => (await designer.workspace()).files.map(({ name }) => name);
const zipOf = async (files: Record<string, string>) =>
  Buffer.from(
    await (
      await makeZip(Object.entries(files).map(([name, text]) => ({ name, text })))
    ).arrayBuffer(),
  );

test('files as people save them get the clean verdict, and UTF-8 comes out as it went in', async ({
  designer,
}) => {
  const text = `\uFEFF${configMap('a', '# é\n').replaceAll('\n', '\r\n')}`;
  await designer.pick({
    'a.yaml': text,
    'le.yaml': Buffer.from(text.replace(': a', ': b'), 'utf16le'),
    'be.yaml': Buffer.from(text.replace(': a', ': c'), 'utf16le').swap16(),
    'latin.yaml': Buffer.from(text.slice(1), 'latin1'),
  });
  await expect(designer.verdict).toHaveText(/would accept 3 objects$/);
  await expect(designer.alert).toContainText('latin.yaml is not UTF-8 text');
  const { name, bytes } = await designer.download(() =>
    designer.choose('Export', 'Download this file'),
  );
  expect({ name, bytes }).toEqual({ name: 'a.yaml', bytes: Buffer.from(text) });
});

const FOLDER = {
  'shop/map.yaml': `\uFEFF${configMap('a')}`,
  'shop/kustomization.yaml': 'resources: [map.yaml]\npatches:\n- path: patch.yaml\n',
  'shop/patch.yaml': configMap('a', 'data: {$patch: replace, b: c}\n'),
  'shop/values.yaml': 'replicas: 1\n',
  'shop/package.json': '{}',
  'shop/.git/a.yaml': configMap('b'),
  'shop/README.md': 'kind: words',
};
const KEPT = ['shop/kustomization.yaml', 'shop/map.yaml', 'shop/patch.yaml', 'shop/values.yaml'];

for (const how of ['picked', 'dropped']) {
  test(`a ${how} folder opens, with other files left alone`, async ({
    designer,
    page,
    context,
  }, info) => {
    for (const [name, text] of Object.entries(FOLDER)) {
      await mkdir(path.dirname(info.outputPath(name)), { recursive: true });
      await writeFile(info.outputPath(name), text);
    }
    const folder = info.outputPath('shop');
    if (how === 'picked') await page.getByLabel('Open folder').setInputFiles(folder);
    else {
      const devtools = await context.newCDPSession(page);
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
        await devtools.send('Input.dispatchDragEvent', { type, x: 1100, y: 300, data });
      }
    }
    await expect.poll(() => names(designer)).toEqual(KEPT);
    await expect(designer.verdict).toHaveText(/would accept 1 object(;|$)/);
    await expect(designer.form.getByRole('heading', { level: 2 })).toContainText('ConfigMap');
    await designer.command('shop/kustomization.yaml');
    await expect(designer.form).toContainText('Kustomization');
  });
}

test('a zip opens, and an exported zip opens the same', async ({ designer, freshBrowser }) => {
  await designer.pick({ 'shop.zip': await zipOf(FOLDER) });
  await expect.poll(async () => (await names(designer)).sort()).toEqual(KEPT);
  expect(await designer.text('shop/map.yaml')).toBe(FOLDER['shop/map.yaml']);
  const { name, bytes } = await designer.download(() => designer.choose('Export', 'zip'));
  const other = await freshBrowser('./');
  await other.pick({ [name]: bytes });
  await expect.poll(() => other.workspace()).toEqual(await designer.workspace());
  await other.pick({ 'cut.zip': bytes.subarray(0, 100) });
  await expect(other.alert).toContainText('cut.zip is damaged');
});

test('a hidden folder with overlays, a chart and odd files comes back from an export', async ({
  designer,
  page,
}, info) => {
  const needed = {
    'app/kustomization.yaml': 'resources: [map.yaml]\nsecretGenerator: [{name: s, envs: [.env]}]\n',
    'app/map.yaml': configMap('a'),
    'app/.env': 'A=b\n',
    'chart/Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n',
    'chart/files/logo.png': Buffer.from([0x89, 0x50, 0, 0xff]),
    'chart/templates/_helpers.tpl': '{{ define "name" }}b{{ end }}',
    'chart/templates/map.yaml': configMap('{{ include "name" . }}'),
    'plain.yaml': configMap('c'),
  };
  const unneeded = {
    'big.json': `{"rows": "${'x'.repeat(12 * MIB)}"}`,
    'latin.json': Buffer.from('{"name": "é"}', 'latin1'),
    'notes.md': 'Words',
    'skaffold.yaml': 'apiVersion: skaffold/v3\nkind: Config\n',
  };
  for (const [name, content] of Object.entries({ ...needed, ...unneeded })) {
    await mkdir(path.dirname(info.outputPath('.k8s', name)), { recursive: true });
    await writeFile(info.outputPath('.k8s', name), content);
  }
  await page.getByLabel('Open folder').setInputFiles(info.outputPath('.k8s'));
  await page.getByRole('button', { name: 'List them' }).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText(
    Object.keys(unneeded).map((name) => `.k8s/${name}`),
  );
  await page.keyboard.press('Escape');
  await expect(designer.verdict).toContainText('would accept');
  await designer.saved();
  await page.reload();

  const zip = await designer.download(() => designer.choose('Export', 'zip'));
  const entries = await listZip(zip.name, new Uint8Array(zip.bytes));
  const exported = entries.map(async ({ foundAt, read }) => [foundAt, Buffer.from(await read())]);
  expect(Object.fromEntries(await Promise.all(exported))).toEqual(
    Object.fromEntries(Object.entries(needed).map(([name, one]) => [name, Buffer.from(one)])),
  );

  await designer.command('plain.yaml');
  // Safari allows copying only while it handles the click.
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => {
      document.body.dataset.copied = `${window.event?.type}: ${text}`;
    };
  });
  await designer.choose('Export', 'kubectl apply');
  await expect(page.locator('body')).toHaveAttribute(
    'data-copied',
    `click: kubectl apply -f - <<'EOF'\n${configMap('c')}EOF\n`,
  );
  await expect(page.getByText(/leaves out .*kustomization.yaml and .*Chart.yaml/)).toBeVisible();
  await designer.command('logo.png');
  await expect(page.getByText('kept and exported byte for byte')).toBeVisible();
});

test('a workspace file opens with a byte-order mark, and its whole name names its zip', async ({
  designer,
}) => {
  const workspace = { files: [{ name: 'a.yaml', text: configMap('a') }], settings: {} };
  const saved = JSON.stringify({ manifestDesigner: 1, name: 'shop/prod', workspace });
  await designer.pick({ 'a.designer.json': `\uFEFF${saved}` });
  await designer.expectText('a.yaml').toBe(configMap('a'));
  const { name } = await designer.download(() => designer.choose('Export', 'zip'));
  expect(name).toBe('shop-prod.zip');
});

test('the form of a Secret that SOPS encrypted is read-only, and says why', async ({
  designer,
}) => {
  const value = 'ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]';
  const rest = `data:\n  password: ${value}\nsops:\n  mac: ${value}\n`;
  await designer.open(configMap('db', rest).replace('ConfigMap', 'Secret'));
  await expect(designer.verdict).toContainText('unchecked');
  await expect(designer.form).toContainText('encrypted with SOPS');
  await expect(designer.form.getByRole('textbox', { name: 'Name' }).first()).not.toBeEditable();
});

test('files are pasted, added, renamed and deleted, with undo', async ({ designer, page }) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), configMap('a'));
  await page.keyboard.press('Control+v');
  await designer.expectText('pasted.yaml').toBe(configMap('a'));
  await page.getByRole('button', { name: 'Add file' }).click();
  await expect(designer.editor).toBeFocused();

  await designer.choose('Actions for untitled.yaml', 'Rename');
  const name = page.getByRole('dialog').getByRole('textbox', { name: 'Name' });
  await name.fill('pasted.yaml');
  await name.press('Enter');
  await expect(designer.alert).toContainText('already a file');
  await name.fill('base/');
  await name.press('Enter');
  await expect(designer.alert).toContainText('name of the file');
  await name.fill('b.yaml');
  await name.press('Enter');
  await designer.choose('Actions for pasted.yaml', 'Delete');
  await expect.poll(() => names(designer)).toEqual(['b.yaml']);
  await designer.undo();
  await designer.undo();
  expect(await names(designer)).toEqual(['pasted.yaml', 'untitled.yaml']);
  await designer.choose('Export', 'kubectl apply');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(`kubectl apply -f - <<'EOF'\n${configMap('a')}EOF\n`);
});

test('a file of the same name is replaced only on request', async ({ designer, page }) => {
  await designer.open(configMap('a'));
  await designer.pick({ 'test.yaml': configMap('b') });
  await page.getByRole('button', { name: 'Keep both' }).click();
  await designer.expectText('test-2.yaml').toBe(configMap('b'));
  await designer.pick({ 'test.yaml': configMap('c') });
  await page.getByRole('button', { name: 'Replace', exact: true }).click();
  await designer.expectText().toBe(configMap('c'));
});

test.describe('limits', () => {
  const sized = (name: string, bytes: number) =>
    configMap(name).padEnd(bytes, `# ${'x'.repeat(97)}\n`);
  const sizes = (page) =>
    page.evaluate(() => window.manifestDesigner.workspace().files.map(({ text }) => text.length));

  test('a file holds 10 MiB, and a workspace 50', async ({ designer, page }) => {
    const full = (name: string) => sized(name, 10 * MIB);
    await designer.pick({ 'a.zip': await zipOf({ 'a.yaml': sized('a', 10 * MIB + 1) }) });
    await expect(designer.alert).toContainText('a.yaml is over the limit of 10 MiB');
    await page.getByRole('button', { name: 'Dismiss' }).click();
    await designer.expectText().toContain('kind: Deployment');

    const files = Object.fromEntries(
      ['a', 'b', 'c', 'd', 'e'].map((name) => [`${name}.yaml`, full(name)]),
    );
    await designer.pick({ 'all.zip': await zipOf(files) });
    await expect(designer.verdict).toContainText('5 objects');
    await designer.type([], '#');
    await expect(designer.alert).toContainText('10 MiB for a file');
    await designer.pick({ 'f.yaml': '#' });
    await expect(designer.alert.last()).toContainText('50 MiB for a workspace');
    expect(await sizes(page)).toEqual(Array(5).fill(10 * MIB));
  });

  test('a workspace holds 20,000 objects', async ({ designer, page }) => {
    await designer.pick({ 'a.yaml': configMaps(20_000) });
    await expect(designer.verdict).toContainText('20,000 objects');
    await designer.pick({ 'b.yaml': configMap('one-more') });
    await expect(designer.alert).toContainText('20,000 objects');
    expect(await sizes(page)).toHaveLength(1);
  });
});
