import { expect, test } from './support/designer.ts';

const configMap = (metadata, data) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings${metadata}}\ndata: {${data}}\n`;

test('a baseline is pasted, applied or replaced, shown and removed', async ({ designer, page }) => {
  const changes = page.getByRole('region', { name: 'Changes' });
  await designer.open(configMap('', 'colour: red'));
  await page.getByRole('tab', { name: 'Changes' }).click();
  await changes.getByRole('button', { name: 'Paste a baseline…' }).click();

  const text = page.getByRole('textbox', { name: 'Baseline YAML' });
  await text.fill('kind: ConfigMap\ndata: [\n');
  await page.getByRole('button', { name: 'Set baseline' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Line');
  await text.fill(configMap('', '').replace('settings', 'other'));
  await page.getByRole('button', { name: 'Set baseline' }).click();
  await expect(designer.alert).toContainText('no manifest here matches ConfigMap other');
  await designer.undo();
  await changes.getByRole('button', { name: 'Paste a baseline…' }).click();
  await text.fill(configMap(', namespace: shop, uid: a1', 'colour: blue, size: large'));
  await page.getByRole('button', { name: 'Set baseline' }).click();

  await expect(changes).toContainText(/− colour: blue\s*\+ colour: red/);
  await expect(changes).toContainText('they stay');
  await changes.getByRole('combobox', { name: 'Update with' }).selectOption('replace');
  await expect(changes).toContainText('− size: large');
  await expect(changes).not.toContainText('they stay');

  await changes.getByRole('button', { name: 'Baseline', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Show baselines…' }).click();
  await page.getByRole('button', { name: 'Remove ConfigMap shop/settings' }).click();
  await page.keyboard.press('Escape');
  await expect(changes).toContainText('checked as a new object');
  await designer.undo();
  await expect(changes).toContainText('+ colour: red');
});

test('a baseline comes from a file, and a long value shows only its changed lines', async ({
  designer,
  page,
}) => {
  const lines = Array.from({ length: 30 }, (_, index) => `line ${index}`).join('\\n');
  await designer.open(configMap('', `conf: "${lines.replace('line 15', 'edited')}"`));
  await page.getByRole('tab', { name: 'Changes' }).click();
  await page.getByRole('button', { name: 'Paste a baseline…' }).click();
  const buffer = Buffer.from(`\uFEFF${configMap('', `conf: "${lines}"`)}`.replaceAll('\n', '\r\n'));
  await page
    .getByLabel('File to read')
    .setInputFiles({ name: 'old.yaml', mimeType: 'text/yaml', buffer });

  const changes = page.getByRole('region', { name: 'Changes' });
  await expect(changes).toContainText(/−\s+line 15\s*\+\s+edited/);
  await expect(changes).not.toContainText('line 5');
});
