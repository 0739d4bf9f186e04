import { expect, test } from './support/designer.ts';

const SOURCE = `apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: shop
spec:
  url: https://example.com/shop
  intervall: 1m
`;
const WIDGET = 'apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: other\n';

test('a Flux object has checks, a form and completion with no definition', async ({
  designer,
  page,
}) => {
  const groups = new Set<string>();
  page.on('request', (request) => {
    const [, group] = /-(\w+)-toolkit-fluxcd-io/.exec(request.url()) ?? [];
    if (group) groups.add(group);
  });
  await designer.open(`${WIDGET}---\n${SOURCE}`);
  await expect(designer.verdict).toContainText('would reject 1 of 2 objects');
  const problems = page.getByRole('region', { name: 'Problems' });
  await expect(problems).toContainText(/Flux [\d.]+ has no field “intervall”/);
  await problems.getByRole('button', { name: 'Rename to interval' }).click();
  await expect(designer.verdict).toContainText('2 unchecked (1 schema only, 1 unknown)');
  await expect(page.getByLabel('Schema only')).toHaveCount(1);

  await designer.select('GitRepository shop');
  await designer.form.getByRole('textbox', { name: 'Interval' }).fill('5m');
  await designer.expectText().toContain('  interval: 5m\n');

  await designer.type(['Control+End']);
  await page.keyboard.type('  recurseS');
  await expect(page.getByRole('option', { name: /recurseSubmodules/ })).toBeVisible();
  expect([...groups]).toEqual(['source']);
});
