import { expect, test } from './support/designer.ts';

const SETTINGS = '.manifest-designer.yaml';

test('the settings file decides the verdict, and has findings and completion', async ({
  designer,
  page,
}) => {
  await designer.pick({
    [SETTINGS]: 'cluster:\n  version: 1.32\n  podSecurity: restricted\nexclude: [old.yaml]\n',
    'pod.yaml':
      'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: a}]}\n',
    'old.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: Old}\n',
  });
  const verdict = page.getByRole('status', { name: 'Verdict' });
  await expect(verdict).toHaveText('Kubernetes 1.32 would reject 1 object');

  await page.getByRole('button', { name: /^Cluster…/ }).click();
  await expect(page.getByRole('radio', { name: 'restricted' })).toBeChecked();
  await expect(page.getByRole('radio', { name: 'baseline' })).toBeDisabled();
  await page.getByRole('button', { name: `Set in ${SETTINGS}` }).click();

  await designer.type(['Control+End'], 'silenc');
  await expect(page.getByRole('listbox', { name: 'Suggest' })).toContainText('silence');
  await designer.type(['Escape'], ': []');
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText('mean silence?');
  await expect(verdict).toContainText('The settings file has errors');
});
