import { type Designer, expect, test } from './support/designer.ts';
import { button, field } from './support/form.ts';

const deployment = (name: string, image: string) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  selector:
    matchLabels: {app: ${name}}
  template:
    metadata:
      labels: {app: ${name}, team: ${name}-crew}
    spec:
      containers:
      - name: main
        image: ${image}
`;

const patch = (name: string, spec: string) =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: ${name}\nspec:\n  ${spec}\n`;

const overlay = (name: string, rest = '') => `namePrefix: ${name}-
resources:
- ../../base
secretGenerator:
- name: login
  literals: [password=${name}-hunter2]
${rest}`;

const SHOP = {
  'shop/base/kustomization.yaml': 'resources:\n- api.yaml\n- web.yaml\n',
  'shop/base/api.yaml': deployment('api', 'example.com/api:1.0'),
  'shop/base/web.yaml': deployment('web', 'nginx:1.27'),
  'shop/overlays/dev/kustomization.yaml': overlay('dev'),
  'shop/overlays/prod/kustomization.yaml': overlay(
    'prod',
    'images:\n- name: nginx\n  newTag: "1.28"\npatches:\n- path: scale.yaml\n',
  ),
  'shop/overlays/prod/scale.yaml': `${patch('web', 'replicas: 5')}---\n${patch('api', 'replicas: 3')}`,
};

const picker = ({ page }: Designer) => page.getByRole('button', { name: /^Target: / });
const heading = ({ form }: Designer) => form.getByRole('heading', { level: 2 }).first();
const row = ({ outline }: Designer, name: string | RegExp) =>
  outline.locator('[data-row]').and(outline.getByRole('button', { name }));

function expectShown({ page }: Designer) {
  return expect.poll(async () => {
    const selection = await page.evaluate(() => window.manifestDesigner.selection());
    return selection?.shown ?? selection?.file;
  });
}

async function chooseTarget(designer: Designer, query: string) {
  await picker(designer).click();
  await designer.page.getByRole('combobox', { name: 'Target', exact: true }).fill(query);
  await designer.page.keyboard.press('Enter');
  await expect(picker(designer)).toContainText(query);
}

async function openShop(designer: Designer) {
  await expect(picker(designer)).toBeHidden();
  await designer.pick(SHOP);
  await expect(heading(designer)).toHaveText('Deployment dev-api');
}

test('the tree and the picker lead through a repository', async ({ designer, page }) => {
  await openShop(designer);
  await designer.select('Deployment dev-web');
  await chooseTarget(designer, 'prod');
  await expect(heading(designer)).toHaveText('Deployment prod-web');
  await expect(field(designer.form, 'Image').first()).toHaveValue('nginx:1.28');

  await row(designer, 'prod-web').focus();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await expect(row(designer, /^prod/)).toBeFocused();
  await expect(row(designer, 'prod-web')).toBeHidden();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(heading(designer)).toHaveText('Deployment prod-api');

  const search = page.getByRole('searchbox', { name: 'Search objects' });
  await search.fill('nginx:1.27');
  await expect(row(designer, 'Deployment')).toHaveText(['Deployment dev-web']);
  await search.fill('team=api-crew');
  await expect(row(designer, 'Deployment')).toHaveText([/dev-api/, /prod-api/]);
  await designer.select('Deployment dev-api');
  await search.clear();

  await chooseTarget(designer, 'base');
  await expect(heading(designer)).toHaveText('Deployment api');
  await designer.saved();
  await page.reload();
  await expect(heading(designer)).toHaveText('Deployment api');
  await designer.command('remove this target');
  await expect(heading(designer)).toHaveText('Deployment dev-api');
});

test('a patch leads to its object, and a rendered line to its source', async ({
  designer,
  page,
}) => {
  await openShop(designer);
  await designer.outline.getByRole('radio', { name: 'Files' }).check();
  await designer.select('scale.yaml');
  await expect(heading(designer)).toHaveText('Deployment prod-web');
  await designer.type(['Control+End', 'ArrowUp', 'End']);
  await expect(heading(designer)).toHaveText('Deployment prod-api');

  await designer.type(['ArrowLeft'], '-');
  await designer.expectMarked('error').toEqual(['-3']);
  await expect(designer.problems.getByRole('button', { name: /^Rejected/ })).toContainText(
    /prod\/scale\.yaml\s+prod$/,
  );
  await expect(row(designer, /^overlays/).getByLabel('Rejected')).toBeVisible();
  await designer.type(['Control+Home']);
  await expect(heading(designer)).toHaveText('Deployment prod-web');
  await designer.type(['F8']);
  await expect(heading(designer)).toHaveText('Deployment prod-api');
  await designer.type(['Delete'], '[');
  await expect(designer.form).toContainText('overlays/prod would not build');
  await expect(field(designer.form, 'Replicas').first()).not.toBeEditable();
  await designer.type(['Backspace']);
  await expect(field(designer.form, 'Replicas').first()).toBeEditable();
  await designer.type(['Control+Home']);
  await expect(heading(designer)).toHaveText('Deployment prod-web');

  for (const [tab, line, file] of [
    ['Rendered', /image: nginx:1.28 images$/, 'overlays/prod/kustomization.yaml'],
    ['Rendered', /name: main$/, 'base/web.yaml'],
    ['Stored', /replicas: 5$/, 'overlays/prod/scale.yaml'],
  ] as const) {
    await page.getByRole('tab', { name: tab }).click();
    await page.getByRole('tabpanel', { name: tab }).getByRole('button', { name: line }).click();
    await expectShown(designer).toBe(`shop/${file}`);
  }
  await page.keyboard.type('1');
  await expect(field(designer.form, 'Replicas').first()).toHaveValue('15');
});

test('Changes and Placement lead to the patch that is responsible', async ({ designer, page }) => {
  await openShop(designer);
  await chooseTarget(designer, 'prod');
  await designer.command('keep this as the baseline');
  await designer.command('scale.yaml');
  await designer.type(['Control+End'], '  template: {spec: {nodeSelector: {disk: tape}}}');
  for (const [tab, links] of [
    ['Changes', [/disk: tape/]],
    ['Placement', [/^prod-api/, 'Show rule']],
  ] as const) {
    await designer.select('Deployment prod-api');
    await expectShown(designer).toBe('shop/base/api.yaml');
    await page.getByRole('tab', { name: tab }).click();
    for (const name of links)
      await page.getByRole('tabpanel', { name: tab }).getByRole('button', { name }).first().click();
    await expectShown(designer).toBe('shop/overlays/prod/scale.yaml');
  }
});

test('two targets are compared, and a change leads to what wrote it', async ({
  designer,
  page,
}) => {
  await openShop(designer);
  await button(page.getByRole('banner'), 'Compare targets').click();
  const dialog = page.getByRole('dialog', { name: 'Compare targets' });
  await expect(dialog.getByRole('status')).toHaveText('3 of 3 objects differ');
  await expect(dialog).toContainText('password: (hidden, differs)');
  await expect(dialog).not.toContainText(btoa('dev-hunter2'));
  await dialog.getByRole('button', { name: 'replicas: 3' }).click();
  await expect(heading(designer)).toHaveText('Deployment prod-api');
  await expectShown(designer).toBe('shop/overlays/prod/scale.yaml');
});

test('a chart opens on its values, where a key leads to its object', async ({ designer, page }) => {
  await designer.pick({
    'site/Chart.yaml': 'apiVersion: v2\nname: site\nversion: 1.0.0\n',
    'site/values.yaml': 'api: example.com/api:1.0\nweb: nginx:1.27',
    'site/templates/api.yaml': deployment('api', '{{ .Values.api }}'),
    'site/templates/web.yaml': deployment('web', '{{ .Values.web }}'),
  });
  await expect(heading(designer)).toHaveText('Deployment api');
  await expectShown(designer).toBe('site/values.yaml');
  await designer.type(['Control+End']);
  await expect(heading(designer)).toHaveText('Deployment web');
  await page.keyboard.type('.1');
  await page.getByRole('tab', { name: 'Rendered' }).click();
  await page.getByRole('radio', { name: 'Whole target' }).check();
  await expect(page.getByRole('button', { name: /image: \S+ defaults$/ }).first()).toContainText(
    'api:1.0',
  );
  await expect(field(designer.form, 'Image').first()).toHaveValue('nginx:1.27.1');
});

for (const [start, file] of [
  ['Kustomize overlays', 'overlays/production/kustomization.yaml'],
  ['Helm chart', 'production.yaml'],
]) {
  test(`New › ${start} is clean, and its form writes to ${file}`, async ({ designer }) => {
    await designer.choose('New', start);
    await expect(field(designer.form, 'Replicas')).toHaveValue('3');
    await expect(designer.problems.getByRole('listitem')).toHaveCount(0);
    await field(designer.form, 'Replicas').fill('4');
    await designer.expectText(file).toMatch(/(count|replicas): 4/);
  });
}
