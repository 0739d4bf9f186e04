import { expect, test } from '../support/designer.ts';
import { button, field } from '../support/form.ts';

// Tall enough for the editor to show both objects.
test.use({ viewport: { width: 1440, height: 1400 } });

test('B. From kubectl run to a link', async ({ designer, page, freshBrowser }) => {
  const { form, problems, verdict } = designer;
  await designer.open('# Metrics\n');
  await designer.choose('Add object', 'From a kubectl command');
  await page
    .getByRole('textbox', { name: 'kubectl command' })
    .fill('kubectl run metrics --image=prom/prometheus:v3.5.0 --port=9090 --labels=app=metrics');
  await page.getByRole('button', { name: 'Add as a new object' }).click();
  await designer.expectText().toContain('kind: Pod');
  await field(form, 'Kind').selectOption('Deployment');
  await designer.expectText().toContain('kind: Deployment');
  await button(form, 'Expose').click();
  await expect(verdict).toHaveText('Kubernetes 1.34 would accept 2 objects');

  const broken = (await designer.text())
    .replace(/( +)- containerPort: 9090/, '$&\n$1  name: http-remote-write')
    .replace(/(kind: Service[^]*?name: )metrics/, '$1foo_bar')
    .replace(/(matchLabels:\s+app: )metrics/, '$1metrcis');
  await designer.rewrite(broken);
  await expect(verdict).toContainText('would reject 2 objects');
  await designer.expectMarked('error').toEqual(['metrcis', 'http-remote-write', 'foo_bar']);

  await problems.getByRole('button', { name: 'Change to foo-bar' }).click();
  await expect(verdict).toContainText('would reject 1 of 2');
  await problems.getByRole('button', { name: /^Change to http-remote/ }).click();
  await expect(problems).not.toContainText('http-remote');
  await problems.getByRole('button', { name: 'Change to metrics' }).click();
  await expect(verdict).toHaveText('Kubernetes 1.34 would accept 2 objects');

  const cluster = await designer.openCluster();
  await cluster.getByRole('radio', { name: 'restricted' }).check();
  await cluster.getByRole('button', { name: 'Done' }).click();
  await expect(problems).toContainText('The Deployment is accepted, but its pods will not start.');
  await expect(verdict).toContainText('4 warnings');
  await problems.getByRole('button', { name: 'Make it restricted' }).first().click();
  await expect(verdict).toHaveText('Kubernetes 1.34 would accept 2 objects');
  await designer.expectText().toContain('runAsNonRoot: true');
  await expect(problems).toContainText('readiness');

  const other = await freshBrowser(await designer.share());
  await page.keyboard.press('Escape');
  expect(await other.workspace()).toEqual(await designer.workspace());
  await expect(other.page.getByRole('button', { name: 'Cluster… restricted' })).toBeVisible();
  await expect(other.verdict).toHaveText('Kubernetes 1.34 would accept 2 objects');
  await expect(other.problems).toHaveText((await problems.textContent()) ?? '');
});
