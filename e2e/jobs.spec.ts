import { expect, test } from './support/designer.ts';
import { button, chooseFromMenu, field } from './support/form.ts';
import { configMap } from './support/manifests.ts';

test('an added workload takes its new name everywhere', async ({ designer }) => {
  await designer.command('add StatefulSet');
  await expect(field(designer.form, 'Name')).toHaveValue('app');
  await expect(field(designer.form, 'Name')).toBeFocused();
  await designer.page.keyboard.type('db');
  await designer.expectText().toMatch(/name: db\n[^]*app: db\n[^]*- name: db\n/);
  expect(await designer.text()).not.toMatch(/: app$/m);
  await button(designer.form, 'Expose').click();
  await designer.expectText().toMatch(/serviceName: db\n[^]*name: db\nspec:\n  clusterIP: None\n/);
  await expect(designer.verdict).toContainText('accept 4 objects');
});

test('a Namespace goes first in its file, and its form sets Pod Security', async ({ designer }) => {
  const pod =
    'apiVersion: v1\r\nkind: Pod\r\nmetadata: {name: web, namespace: shop}\r\nspec: {containers: [{name: a, image: a}]}\r\n';
  await designer.open(pod);
  await designer.command('add Namespace');
  await field(designer.form, 'Refuse pods below').selectOption('restricted');
  const labels = '  labels:\r\n    pod-security.kubernetes.io/enforce: restricted\r\n';
  await designer
    .expectText()
    .toBe(
      `apiVersion: v1\r\nkind: Namespace\r\nmetadata:\r\n  name: shop\r\n${labels}---\r\n${pod}`,
    );
  await expect(designer.verdict).toContainText('reject 1 of 2');
});

test('an object is duplicated with its comments, and deleted', async ({ designer }) => {
  const original = configMap('a', '# why\ndata: {}\n');
  await designer.open(original);
  await designer.choose('Object actions', 'Duplicate object');
  await designer.expectText().toBe(`${original}---\n${configMap('a-2', '# why\ndata: {}\n')}`);
  await designer.command('Delete object');
  await designer.expectText().toBe(original);
  await designer.command('Delete object');
  await chooseFromMenu(designer.form, 'Choose a kind', 'Secret');
  await designer.expectText().toContain('kind: Secret');
});

test('time zones are suggested by the names that the server knows', async ({ designer, page }) => {
  await designer.choose('New', 'Nightly job');
  await field(designer.form, 'Time zone').clear();
  await page.keyboard.type('kolk');
  await page.getByRole('option', { name: 'Asia/Kolkata' }).click();
  await expect(designer.form).toContainText('At 03:30, Asia/Kolkata time.');
});

test('an old Pod is not Pending for its beta label, and its seccomp annotation moves', async ({
  designer,
  page,
}) => {
  await designer.open(`apiVersion: v1
kind: Pod
metadata:
  name: old
  annotations:
    seccomp.security.alpha.kubernetes.io/pod: docker/default
spec:
  nodeSelector: {beta.kubernetes.io/os: linux}
  containers: [{name: a, image: a}]
`);
  await designer.problems.getByRole('button', { name: 'Move it to seccompProfile' }).click();
  await designer
    .expectText()
    .toMatch(/name: old\nspec:[^]*seccompProfile:\n +type: RuntimeDefault/);
  await designer.command('Placement');
  await expect(page.getByRole('region', { name: 'Placement' })).toContainText('1 pod placed');
});

test('“Collapse all” also folds the panel that a finding opened', async ({ designer }) => {
  const { form, problems } = designer;
  await designer.open(configMap('a', '  labels: {app: "not valid"}\n'));
  await problems.getByRole('button', { name: 'ConfigMap a' }).click();
  await expect(button(form, 'Metadata')).toHaveAttribute('aria-expanded', 'true');
  await button(form, 'Expand all').click();
  await button(form, 'Collapse all').click();
  await expect(button(form, 'Metadata')).toHaveAttribute('aria-expanded', 'false');
});
