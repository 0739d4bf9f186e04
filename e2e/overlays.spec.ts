import { type Designer, expect, test } from './support/designer.ts';
import { button, field, group, unfold } from './support/form.ts';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1 # enough to try it
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        ports:
        - containerPort: 80
        envFrom:
        - configMapRef: {name: settings}
`;

const BASE = 'shop/base/kustomization.yaml';
const PROD = 'shop/overlays/prod/kustomization.yaml';
const PATCH = 'shop/overlays/prod/deployment-web-patch.yaml';
const SHOP = {
  [BASE]: 'resources:\n- web.yaml\nconfigMapGenerator:\n- name: settings\n  files: [app.ini]\n',
  'shop/base/app.ini': 'mode=slow\n',
  'shop/base/web.yaml': WEB,
  [PROD]: 'namespace: shop\nnamePrefix: prod-\nresources:\n- ../../base\n',
  'shop/overlays/test/kustomization.yaml':
    'resources:\n- ../../base\nreplicas:\n- {name: web, count: 2}\n',
};

const heading = ({ form }: Designer) => form.getByRole('heading', { level: 2 }).first();

async function filesOf(designer: Designer) {
  const { files } = await designer.workspace();
  return Object.fromEntries(files.map(({ name, text }) => [name, text]));
}

const expectFiles = (designer: Designer) => expect.poll(() => filesOf(designer));

async function openShop(designer: Designer, files = SHOP) {
  await designer.pick(files);
  await expect(heading(designer)).toHaveText('Deployment prod-web');
}

async function retype({ form, page }: Designer, name: string, text: string) {
  await field(form, name).fill('');
  await page.keyboard.type(text);
  await expect(field(form, name)).toHaveValue(text);
}

test('edits go to the overlay, and taking them back leaves no trace', async ({
  designer,
  page,
}) => {
  const { form } = designer;
  await openShop(designer);
  await expect(form.getByRole('status', { name: 'Where edits go' })).toHaveText(
    'Edits go to overlays/prod',
  );
  await retype(designer, 'Replicas', '12');
  await retype(designer, 'Image', 'nginx:1.28');
  await retype(designer, 'Port', '8080');
  await expectFiles(designer).toEqual({
    ...SHOP,
    [PROD]: `${SHOP[PROD]}images:\n- name: nginx\n  newTag: "1.28"\nreplicas:\n- name: web\n  count: 12\npatches:\n- path: deployment-web-patch.yaml\n`,
    [PATCH]: expect.stringContaining('containerPort: 8080'),
  });

  await designer.saved();
  await page.reload();
  await retype(designer, 'Port', '80');
  await retype(designer, 'Image', 'nginx:1.27');
  await retype(designer, 'Replicas', '1');
  await expectFiles(designer).toEqual(SHOP);
  await expect(heading(designer)).toHaveText('Deployment prod-web');

  await designer.choose('Export', 'dry-run');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe('kubectl apply --dry-run=server -k ./shop/overlays/prod\n');
});

test('the switch sends edits to the base, and a refusal leads to its line', async ({
  designer,
  page,
}) => {
  const { form } = designer;
  await openShop(designer);
  await form.getByRole('switch', { name: 'Edit the base, shared with test' }).check();
  await retype(designer, 'Replicas', '3');
  const edited = { ...SHOP, 'shop/base/web.yaml': WEB.replace('replicas: 1', 'replicas: 3') };
  await expectFiles(designer).toEqual(edited);

  // The other overlay scales it by its name.
  await retype(designer, 'Name', 'prod-api');
  await expect(form.getByRole('alert')).toContainText('shop/overlays/test would no longer build');
  await page.keyboard.press('Tab');
  await expect(field(form, 'Name')).toHaveValue('prod-web');
  await expectFiles(designer).toEqual(edited);
  await page.getByRole('button', { name: 'Show the line' }).click();
  await expect(page.locator('.view-lines')).toContainText('count: 2');
});

test('a slip in the base is mended there', async ({ designer, page }) => {
  await openShop(designer, {
    ...SHOP,
    'shop/base/web.yaml': WEB.replace('ports:', 'imagePullPolicy: always\n        ports:'),
  });
  const mended = {
    ...SHOP,
    'shop/base/web.yaml': WEB.replace('ports:', 'imagePullPolicy: Always\n        ports:'),
  };
  await designer.problems
    .getByRole('button', { name: /Always/ })
    .last()
    .click();
  await expectFiles(designer).toEqual(mended);
  await expect(page.getByText('Fixed in the base, and so also for overlays/test.')).toBeVisible();
  await designer.undo();
  await expect(designer.verdict).toContainText('reject');
  await designer.command('Fix all safe');
  await expectFiles(designer).toEqual(mended);
});

test('objects and files come and go with their listing', async ({ designer, page }) => {
  await openShop(designer);
  await retype(designer, 'Replicas', '4');
  await button(designer.form, 'Expose').click();
  await expect(heading(designer)).toHaveText('Service prod-web');
  await designer
    .expectText('shop/overlays/prod/service-web.yaml')
    .toMatch(/^metadata:\n {2}name: web\n(?! {2}namespace)/m);
  await designer.expectText(PROD).toContain('- ../../base\n- service-web.yaml\n');
  await designer.command('Rename file');
  await page.getByRole('dialog').getByRole('textbox').fill('shop/overlays/prod/net/web.yaml');
  await page.keyboard.press('Enter');
  await designer.expectText(PROD).toContain('- ../../base\n- net/web.yaml\n');
  await expect(heading(designer)).toHaveText('Service prod-web');
  await designer.choose('Object actions', 'Delete');

  await designer.select('Deployment prod-web');
  await designer.choose('Object actions', 'Duplicate');
  await expect(heading(designer)).toHaveText('Deployment prod-web-2');
  await designer
    .expectText('shop/overlays/prod/deployment-web-2.yaml')
    .toContain('name: settings\n');
  await designer.command('Delete file');
  await expect(heading(designer)).toHaveText('Kustomization shop/overlays/prod');

  await designer.select('Deployment prod-web');
  const before = await filesOf(designer);
  await designer.choose('Object actions', 'Delete');
  await expectFiles(designer).toEqual({
    ...SHOP,
    [PROD]: `${SHOP[PROD]}patches:\n- path: deployment-web-patch.yaml\n`,
    [PATCH]: '$patch: delete\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n',
  });
  await designer.undo();
  await expectFiles(designer).toEqual(before);
});

test('a plain folder becomes a base, whose overlay has a form and completion', async ({
  designer,
  page,
}) => {
  const { form } = designer;
  await designer.pick({ 'my shop/web.yaml': WEB });
  await designer.choose('New', 'New overlay');
  await field(page.getByRole('dialog'), 'Environment').pressSequentially('prod');
  await page.keyboard.press('Enter');
  const head = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n';
  const prod = 'my shop/overlays/prod/kustomization.yaml';
  await expectFiles(designer).toEqual({
    'my shop/base/web.yaml': WEB,
    'my shop/base/kustomization.yaml': `${head}resources:\n- web.yaml\n`,
    [prod]: `${head}resources:\n- ../../base\n`,
  });

  await expect(heading(designer)).toHaveText('Kustomization my shop/overlays/prod');
  await retype(designer, 'Namespace', 'live');
  await button(await unfold(form, 'Replicas'), 'Add replica count').click();
  await page.keyboard.type('wev');
  await button(group(form, 'Replica count 1'), 'Change to web').click();
  const scaled = `${head}namespace: live\nresources:\n- ../../base\nreplicas:\n- name: web\n  count: 1\n`;
  await designer.expectText(prod).toBe(scaled);

  const take = async (typed: string, label: string) => {
    await page.keyboard.type(typed);
    await expect(page.locator('.suggest-widget.visible .label-name').first()).toHaveText(label);
    await page.keyboard.press('Tab');
  };
  await designer.type(['Control+End']);
  await take('images', 'images');
  await take('nam', 'name');
  await take('ng', 'nginx');
  await designer.expectText(prod).toBe(`${scaled}images:\n- name: nginx`);
  await page.locator('.view-lines').getByText('namespace', { exact: true }).hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('every namespaced object');

  await designer.choose('Export', 'kubectl apply');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe("kubectl apply -k './my shop/overlays/prod'\n");
});

test('a generated value keeps the keyboard, and Flux’s folder has a command until Flux adds to it', async ({
  designer,
  page,
}) => {
  const flux = `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: shop, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./overlays/prod
  sourceRef: {kind: GitRepository, name: flux-system}
`;
  const literals = SHOP[BASE].replace('files: [app.ini]', 'literals: [z=1, m=2, a=3]');
  await openShop(designer, { ...SHOP, [BASE]: literals, 'shop/flux.yaml': flux });
  await designer.select('ConfigMap prod-settings');
  await group(designer.form, 'Entry 2').getByRole('textbox').last().fill('');
  await page.keyboard.type('456');
  await designer.expectText(PROD).toContain('  behavior: merge\n  literals:\n  - m=456\n');
  await expect(page.getByText('That also changes Deployment prod-web.')).toBeVisible();
  await designer.form.getByRole('switch').check();
  await group(designer.form, 'Entry 1').getByRole('textbox').last().fill('7');
  await expect(page.getByText(/kustomization.yaml overrides the base here/)).toBeVisible();

  await designer.choose('Export', 'kubectl apply');
  await expect(page.getByText('Copied the command')).toBeVisible();
  await designer.command('flux.yaml');
  await designer.type(['Control+End'], '  targetNamespace: live');
  await designer.command('Deployment prod-web');
  await expect(field(designer.form, 'Namespace')).toHaveValue('live');
  await designer.choose('Export', 'kubectl apply');
  await expect(designer.alert).toContainText('adds settings that kubectl would leave out');
});
