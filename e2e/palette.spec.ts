import { expect, test } from './support/designer.ts';
import { configMap, configMaps } from './support/manifests.ts';

const search = ({ page }) => page.getByRole('combobox', { name: 'Command or object' });

test('the palette opens from inside the editor, and gives the keyboard back', async ({
  designer,
  page,
}) => {
  const before = await designer.text();
  await designer.type(['Control+End', 'Control+k']);
  await expect(search(designer)).toBeFocused();
  await page.keyboard.type('no such thing');
  await expect(page.getByRole('dialog')).toContainText('No command, object or file matches.');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await expect(designer.editor).toBeFocused();
  await page.keyboard.type('# why?');
  await designer.expectText().toBe(`${before}# why?`);
});

test('the palette goes to any object or file', async ({ designer, page }) => {
  await designer.open(configMaps(200), 'many.yaml');
  await designer.open(configMap('needle'), 'other.yaml');
  await expect(designer.verdict).toContainText('201 objects');
  await designer.command('many.yaml');
  await expect(page.getByRole('main').getByText('many.yaml')).toHaveCount(2);
  await designer.command('config NEEDLE');
  await expect(designer.form.getByRole('heading', { level: 2 })).toHaveText('ConfigMap needle');
  await expect(designer.editor).toBeFocused();
});

test('the palette switches tab and version, adds objects, undoes and renames', async ({
  designer,
  page,
}) => {
  await designer.command('placement');
  await expect(page.getByRole('region', { name: 'Placement' })).toBeVisible();
  await designer.command('1.31');
  await expect(designer.verdict).toHaveText('Kubernetes 1.31 would accept 2 objects');
  await designer.command('add secret');
  await designer.expectText().toContain('kind: Secret');
  await designer.command('undo');
  await designer.expectText().not.toContain('kind: Secret');
  await designer.command('rename file');
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill('shop.yaml');
  await page.keyboard.press('Enter');
  await designer.expectText('shop.yaml').toContain('kind: Deployment');
  const { name } = await designer.download(() => designer.command('zip'));
  expect(name).toBe('Example.zip');
  await Promise.all([page.waitForEvent('filechooser'), designer.command('open files')]);
  await designer.command('share');
  await expect(page.getByRole('textbox', { name: 'Link' })).toBeVisible();
});

test('the arrow keys and the mouse choose among the matches', async ({ designer, page }) => {
  await page.getByRole('button', { name: 'Commands' }).click();
  await search(designer).fill('web');
  await search(designer).press('ArrowDown');
  await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText(
    'Service web',
  );
  await page.getByRole('option', { name: /^Web service/ }).click();
  await designer.expectText('shop.yaml').toContain('kind: Ingress');
});

test('the palette offers every item of the menus', async ({ designer, page }) => {
  const labels = new Set<string>();
  for (const menu of ['New', 'Open', 'Export', 'Add object']) {
    await page.getByRole('button', { name: menu, exact: true }).click();
    await expect(page.getByRole('menuitem').nth(1)).toBeVisible();
    for (const text of await page.getByRole('menuitem').allInnerTexts())
      labels.add(text.split('\n')[0]);
    await page.keyboard.press('Escape');
  }
  await page.keyboard.press('Control+k');
  for (const label of labels) {
    await search(designer).fill(label);
    await expect(
      page.getByRole('dialog').getByRole('option', { name: label }).first(),
    ).toBeVisible();
  }
});

test('the page and the editor follow the chosen theme, or else the system', async ({
  designer,
  page,
}) => {
  async function expectBackground(colour: string) {
    await expect(page.locator('body')).toHaveCSS('background-color', colour);
    await expect(page.getByRole('code')).toHaveCSS('background-color', colour);
  }
  const [light, dark] = ['rgb(255, 255, 255)', 'rgb(22, 24, 29)'];
  await expectBackground(light);
  await designer.command('dark');
  await expectBackground(dark);
  await page.reload();
  await expectBackground(dark);
  await page.getByRole('button', { name: 'Theme' }).click();
  await expect(page.getByRole('menuitemradio', { name: 'Dark' })).toBeChecked();
  await page.getByRole('menuitemradio', { name: 'System' }).click();
  await expectBackground(light);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectBackground(dark);
});

test('a question mark lists the shortcuts, except while typing', async ({ designer, page }) => {
  await page.getByRole('textbox', { name: 'Image' }).press('?');
  await designer.expectText().toContain('?');
  await designer.select('Service web');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Undo');
});

test('long work shows progress, and no stale verdict', async ({ designer, page, context }) => {
  // Holding back the code for custom resources makes the check as slow as need be.
  await expect(page.getByRole('textbox', { name: 'Image' })).toBeVisible();
  await designer.open(configMap('first'), 'first.yaml');
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await context.route('**/*.js', (route) => released.then(() => route.continue()));
  await designer.open('apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n');
  await expect(page.getByRole('progressbar', { name: 'Checking objects…' })).toBeVisible();
  await expect(designer.verdict).toHaveText('Checking…');
  release();
  await expect(designer.verdict).toContainText('would reject 1 of 2 objects');
  await expect(page.getByRole('progressbar')).toBeHidden();
});
