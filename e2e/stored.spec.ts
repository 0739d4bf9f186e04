import AxeBuilder from '@axe-core/playwright';
import { expect, test, type Designer } from './support/designer.ts';

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  paused: false
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: nginx:1.27
          resources: {limits: {cpu: 0.5}}
`;

async function openStored(designer: Designer, text: string) {
  await designer.open(text);
  await designer.page.getByRole('tab', { name: 'Stored' }).click();
  const stored = designer.page.getByRole('region', { name: 'Stored object' });
  return { stored, line: (name: RegExp) => stored.getByRole('button', { name }) };
}

test('each value says where it came from, and leads there', async ({ designer, page }) => {
  const { stored, line } = await openStored(designer, DEPLOYMENT);
  await expect(line(/namespace: default\s*Server$/)).toBeVisible();
  await expect(line(/image: nginx:1.27$/)).toBeVisible();
  await expect(stored.getByRole('list', { name: 'Dropped fields' })).toContainText('spec.paused');
  await stored
    .getByRole('list', { name: 'Legend' })
    .getByRole('button', { name: 'Default' })
    .click();
  await expect(line(/Default$/).first()).toBeVisible();
  await line(/cpu: 500m\s*Rewritten, was “0.5”/).click();
  await expect(designer.editor).toBeFocused();
  await page.keyboard.type('1');
  await designer.expectText().toContain('cpu: 10.5');
});

test('a workload’s pod can be shown and copied', async ({ designer, page }) => {
  const { stored, line } = await openStored(designer, DEPLOYMENT);
  await stored.getByRole('radio', { name: 'Its pod' }).check();
  await expect(line(/kind: Pod/)).toBeVisible();
  await stored.getByRole('button', { name: 'Copy' }).click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toMatch(/^apiVersion: v1\nkind: Pod\n[^]*requests:\n +cpu: 500m/);
});

test('a long object renders only the lines in view', async ({ designer, page }) => {
  const data = `data:\n  big: |\n${'    a line of text\n'.repeat(20_000)}`;
  const text = `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: big}\n${data}`;
  const { stored, line } = await openStored(designer, text);
  await line(/apiVersion/).focus();
  await page.keyboard.press('End');
  await expect(line(/apiVersion/)).toBeHidden();
  expect(await stored.getByRole('button').count()).toBeLessThan(200);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in ${colorScheme}`, async ({ designer, page }) => {
    await page.emulateMedia({ colorScheme });
    const { line } = await openStored(designer, DEPLOYMENT);
    await expect(line(/kind: Deployment/)).toBeVisible();
    const axe = new AxeBuilder({ page }).include('[aria-label="Stored object"]');
    expect((await axe.analyze()).violations).toEqual([]);
  });
}
