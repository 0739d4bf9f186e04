import { expect, test } from './support/designer.ts';

const shop = (replicas: number, tag: string, password: string) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: main
        image: nginx:${tag}
        resources: {requests: {cpu: 250m}}
---
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {word: ${password}}
`;

const CLAIM = `---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
`;

test('reviews edits against the files as opened, and leads to their sources', async ({
  designer,
  page,
}) => {
  await designer.pick({
    'base/app.yaml': shop(2, '1.27', 'marmalade') + CLAIM,
    'base/kustomization.yaml': 'resources: [app.yaml]\n',
    'prod/kustomization.yaml': 'namespace: prod\nresources: [../base]\n',
    'test/kustomization.yaml': 'namespace: test\nresources: [../base]\n',
  });
  await expect(designer.verdict).toContainText('6 objects');
  const open = page.getByRole('button', { name: 'Review', exact: true });
  await expect(open).toBeHidden();
  await designer.command('base/app.yaml');
  const edited = shop(3, '1.28', 'quincejelly');
  await page.evaluate((text) => navigator.clipboard.writeText(text), edited);
  await designer.type(['Control+a', 'Control+v']);
  await designer.expectText('base/app.yaml').toBe(edited);
  await designer.command('test/kustomization.yaml');
  await open.click();

  const dialog = page.getByRole('dialog', { name: 'Review changes' });
  await expect(dialog.getByRole('status', { name: 'Summary' })).toHaveText(
    'Destroys the data of 2 objects. 4 objects changed, 2 removed. Pods of 2 workloads restart or stop.',
  );
  await expect(
    dialog.getByRole('heading', { level: 2 }).filter({ hasText: /data|Pods/ }),
  ).toHaveText(['Destroys data', 'Pods']);
  await dialog
    .getByRole('button', { name: /PersistentVolumeClaim data prod and test/ })
    .first()
    .focus();
  await page.keyboard.press('End');
  await expect(dialog).toContainText('(hidden, differs)');
  await expect(dialog).not.toContainText(/marmalade|quincejelly/);
  await dialog.getByRole('button', { name: /nginx:1.28/ }).click();
  await expect(dialog).toBeHidden();
  await expect(page.locator('.view-lines')).toContainText('nginx:1.28');
});

test('reviews against baselines, and says when a side cannot be read', async ({
  designer,
  page,
}) => {
  await designer.open(shop(2, '1.27', 'marmalade') + CLAIM);
  await designer.command('Keep every object as its baseline');
  await designer.rewrite(`${shop(2, '1.27', 'marmalade') + CLAIM}\t{`);
  await designer.command('Review changes');
  const dialog = page.getByRole('dialog', { name: 'Review changes' });
  const summary = dialog.getByRole('status', { name: 'Summary' });
  await expect(summary).toHaveText('1 target could not be compared in full.');
  await dialog.getByRole('combobox', { name: 'Other side' }).selectOption('baselines');
  await expect(dialog).toContainText('starting from the baselines');
  await expect(summary).toHaveText('1 target could not be compared in full.');
});
