import { readFileSync } from 'node:fs';
import { expect, test } from './support/designer.ts';
import { button, group } from './support/form.ts';

const SHOP = readFileSync(new URL('fixtures/map.yaml', import.meta.url), 'utf8');

test('the map follows the outline and the keys, leads to fields and rules, and exports', async ({
  designer,
  page,
}) => {
  const map = page.getByRole('region', { name: 'Map' });
  const stop = (name: string) => map.getByRole('button', { name: new RegExp(`^${name}`) });
  const selectedRow = designer.outline.locator('[aria-current=true]');
  await designer.open(SHOP);
  await designer.command('Map');
  await expect(stop('ConfigMap <script>')).toHaveAccessibleName(/Rejected/);

  await designer.select('Service storefront');
  await expect(stop('Service storefront')).toHaveAttribute('aria-current', 'true');
  await map.getByRole('application').focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(selectedRow).toContainText('Deployment storefront');

  await stop('Ingress shop sends to Service ordrs, Broken').click();
  await expect(map).toContainText('Did you mean “orders”?');
  const before = await stop('Deployment orders').boundingBox();
  await stop('Go to its field').click();
  await page.keyboard.type('x');
  await expect(stop('Service xordrs')).toBeVisible();
  expect((await stop('Deployment orders').boundingBox()).x).toBe(before.x);
  expect((await stop('Deployment orders').boundingBox()).y).toBe(before.y);

  await stop('Deployment storefront calls Service orders, Blocked').click();
  await stop('only-storefront, ingress rule 1').click();
  await expect(selectedRow).toContainText('only-storefront');

  const downloading = page.waitForEvent('download');
  await stop('Download as SVG').click();
  const svg = readFileSync(await (await downloading).path(), 'utf8');
  expect(svg).not.toMatch(/var\(|class=/);
  const read = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, 'image/svg+xml');
    return {
      text: root.documentElement.textContent,
      foreign: root.querySelectorAll('script, parsererror').length,
    };
  }, svg);
  expect(read).toEqual({ text: expect.stringContaining('<script>alert(1)</script>&'), foreign: 0 });

  await stop('Namespace default').click();
  await expect(stop('Namespace default')).toHaveAccessibleName(/2 broken or blocked/);
  await page.keyboard.press('Enter');
  await expect(stop('Service orders,')).toBeVisible();
});

test('a form lists what its object uses, and a rename shows as broken there and on the map', async ({
  designer,
  page,
}) => {
  const { form } = designer;
  await designer.open(SHOP);
  await designer.select('Deployment storefront');
  await button(form, 'Uses and used by').click();
  await expect(group(form, 'Uses')).toContainText('No ingress rule of only-storefront allows');
  await button(group(form, 'Uses'), 'ConfigMap settings').click();
  await expect(group(form, 'Used by')).toContainText('Deployment storefront');

  await form.getByRole('textbox', { name: 'Name', exact: true }).first().fill('knobs');
  await expect(group(form, 'Used by')).toContainText('Nothing here refers to it.');
  await designer.command('Map');
  await expect(page.getByRole('button', { name: /^ConfigMap settings.*Broken/ })).toBeVisible();
});
