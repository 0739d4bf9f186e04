import { expect, test } from './support/designer.ts';

const namespace = (name: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
const spec = { type: 'object', properties: { flavour: { type: 'string', enum: ['mint'] } } };
const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
const DEFINITION = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'widgets.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [{ name: 'v1', served: true, storage: true, schema }],
  },
};
const SNAPSHOT = JSON.stringify({
  manifestDesignerCluster: 1,
  name: 'prod',
  takenAt: new Date(Date.now() - 3.5 * 86_400_000).toISOString(),
  version: 'v1.33.4',
  listed: ['APIs', 'Namespace'],
  leftOut: { Pod: 'Listing is not allowed.' },
  apis: { v1: ['Namespace', 'Service'], 'apps/v1': ['Deployment'], 'example.com/v1': ['Widget'] },
  objects: {
    CustomResourceDefinition: [DEFINITION],
    Namespace: ['default', 'shop', 'payroll'].map(namespace),
  },
});
const widget = (home: string) =>
  `apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w\n  namespace: ${home}\nspec: {}\n`;

test('a snapshot decides verdicts and forms, lasts, and goes into a link in part', async ({
  designer,
  page,
  freshBrowser,
}) => {
  await designer.open(`${widget('shop')}---\n${widget('shpo')}`);
  const dialog = await designer.openCluster();
  const give = (text: string) =>
    dialog
      .getByLabel('Snapshot file')
      .setInputFiles({ name: 'c.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  await give(SNAPSHOT.slice(0, 200));
  await expect(dialog).toContainText('c.json is damaged or cut short');
  await give(SNAPSHOT);
  await expect(dialog).toContainText('prod (v1.33.4), as it was 3 days ago');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(designer.form.getByLabel('Flavour')).toBeVisible();

  await designer.saved();
  await page.reload();
  const rejected = 'Kubernetes 1.33 would reject 1 of 2 objects';
  await expect(designer.verdict).toHaveText(rejected);
  await expect(designer.problems).toContainText('no Namespace “shpo”. Did you mean “shop”?');
  await expect(page.getByRole('button', { name: /^Cluster…/ })).toContainText('prod, 3 days ago');

  const other = await freshBrowser(await designer.share());
  await expect(other.verdict).toHaveText(rejected);
  expect(JSON.stringify(await other.workspace())).not.toContain('payroll');

  await page.keyboard.press('Escape');
  await (await designer.openCluster()).getByRole('button', { name: 'Paste from kubectl' }).click();
  await page.getByLabel('Output of kubectl get').fill(JSON.stringify(namespace('shpo')));
  await page.getByRole('button', { name: 'Add to the cluster' }).click();
  await expect(designer.verdict).toHaveText('Kubernetes 1.33 would accept 2 objects');

  await (await designer.openCluster()).getByRole('button', { name: 'Forget it' }).click();
  await expect(designer.verdict).toContainText('No errors found in 2 objects');
  await page.keyboard.press('Escape');
  await designer.pick({ 'cluster.json': SNAPSHOT });
  await expect(designer.verdict).toHaveText(rejected);
});

test('the settings file names a snapshot among the files', async ({ designer }) => {
  await designer.pick({
    '.manifest-designer.yaml': 'cluster:\n  snapshot: cluster.json\n',
    'cluster.json': SNAPSHOT,
    'widget.yaml': widget('shop'),
  });
  await expect(designer.verdict).toHaveText('Kubernetes 1.33 would accept 1 object');
});
