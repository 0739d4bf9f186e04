import { Designer, expect, test } from './support/designer.ts';
import { button, field, group, unfold } from './support/form.ts';

const SHOP = `# The shop's front end
apiVersion: v1
kind: Service
metadata: { name: shop }
spec:
  selector: { app: shop }
  ports: [{ port: 80 }]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: -2 # one for each zone
  selector:
    matchLabels: &labels
      app: shop
  template:
    metadata:
      labels: *labels
    spec:
      containers:
      - name: shop
        image: "nginx:1.27"
`;

test('from a file, through an error and the forms, to a link', async ({
  designer,
  page,
  freshBrowser,
}) => {
  await designer.open(SHOP);
  await expect(designer.verdict).toContainText('would reject 1 of 2 objects');
  await designer.expectMarked('error').toEqual(['-2']);

  await designer.problems.getByRole('button', { name: /^Rejected/ }).click();
  await designer.form.getByLabel('Replicas', { exact: true }).first().fill('2');
  await designer.expectText().toBe(SHOP.replace('-2', '2'));
  const scheduling = await unfold(designer.form, 'Scheduling');
  await button(scheduling, 'Add node rule').click();
  await field(group(scheduling, 'Condition 1'), 'Key').fill('kubernetes.io/arch');
  await field(group(scheduling, 'Condition 1'), 'Values').fill('amd64,');
  await page.keyboard.press('Escape');
  await designer.expectText().toMatch(/nodeAffinity:[^]*amd64/);
  await expect(designer.verdict).toContainText('would accept 2 objects');

  const other = await freshBrowser(await designer.share());
  expect(await other.text()).toBe(await designer.text());
  await expect(other.verdict).toContainText('would accept 2 objects');
  await expect(other.form.getByRole('textbox', { name: 'Image' }).first()).toHaveValue(
    'nginx:1.27',
  );
});

test('the form and the editor share one undo history', async ({ designer, page }) => {
  await designer.open(SHOP);
  await designer.type(['Control+End'], '# typed');
  const image = designer.form.getByRole('textbox', { name: 'Image' }).first();
  await image.fill('nginx:1.28');
  await designer.expectText().toBe(`${SHOP.replace('1.27', '1.28')}# typed`);
  await page.keyboard.press('Control+z');
  await expect(image).toHaveValue('nginx:1.27');
  await designer.expectText().toBe(`${SHOP}# typed`);
  await page.keyboard.press('Control+z');
  await designer.expectText().not.toContain('# typed');
});

test('a panel that fails leaves the text and the verdict working', async ({ page, errors }) => {
  await page.route(/form-panels.*\.js/, (route) => route.abort());
  const designer = new Designer(page);
  await designer.goto();
  await expect(designer.form).toContainText('This part of the page could not load');
  await designer.type(['Control+End'], 'typo: 1');
  await expect(designer.verdict).toContainText('would reject 1 of 2 objects');
  errors.length = 0;
});
