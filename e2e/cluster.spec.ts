import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/designer.ts';

const POD = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostnameOverride: web.example.com
  containers:
    - name: web
      image: nginx:1.27
`;

const SERVICE = `apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  clusterIP: 10.96.0.50
  ports:
    - port: 80
`;

test('the version changes the verdict, is labelled, and is one undo step', async ({
  designer,
  page,
}) => {
  await designer.open(POD);
  await designer.chooseVersion('1.33');
  await expect(designer.verdict).toHaveText('Kubernetes 1.33 would reject 1 object');
  await designer.chooseVersion('1.36 from source');
  await expect(designer.verdict).toHaveText('Kubernetes 1.36 (from source) would accept 1 object');
  await expect(page.getByRole('button', { name: 'Kubernetes 1.36 from source' })).toBeVisible();
  await designer.undo();
  await expect(designer.verdict).toContainText('1.33');
});

test('gates can be found and switched, unless locked', async ({ designer, page }) => {
  await designer.open(POD);
  await expect(designer.problems).toContainText('HostnameOverride is off');
  const dialog = await designer.openCluster();
  await expect(dialog.getByRole('checkbox')).toHaveCount(0);
  await dialog.getByRole('button', { name: 'Feature gates' }).click();
  const gate = (name) => dialog.getByRole('checkbox', { name, exact: true });
  await expect(gate('SidecarContainers')).toBeDisabled();
  await expect(gate('SidecarContainers')).toHaveAccessibleDescription(/Locked on/);
  await expect(gate('EmptyDirVolumeMode')).toHaveAccessibleDescription(/Not in 1.34/);
  await expect(gate('PodGenerations')).toHaveCount(0);

  await dialog.getByRole('textbox', { name: 'Search gates' }).fill('full host');
  await expect(dialog.getByRole('checkbox')).toHaveCount(1);
  await gate('HostnameOverride').check();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Cluster… 1 gate' })).toBeFocused();
  await expect(designer.problems).not.toContainText('HostnameOverride is off');

  await designer.openCluster();
  await expect(dialog.getByRole('checkbox').first()).toHaveAccessibleName('HostnameOverride');
  await dialog.getByRole('button', { name: 'OpenKruise' }).click();
  await dialog.getByRole('combobox', { name: 'Kruise version' }).selectOption('0.7');
  expect((await designer.workspace()).settings).toEqual({
    gates: { HostnameOverride: true },
    kruise: '0.7',
  });
  await dialog.getByRole('button', { name: 'Reset to defaults' }).click();
  expect((await designer.workspace()).settings).toEqual({});
});

test('a Service range is applied once it is finished, and never a faulty one', async ({
  designer,
  page,
}) => {
  await designer.open(SERVICE);
  await expect(designer.verdict).toContainText('1 unchecked');
  const dialog = await designer.openCluster();
  await dialog.getByRole('button', { name: 'Service addresses' }).click();
  const ranges = dialog.getByRole('textbox', { name: 'Service address ranges' });
  await ranges.pressSequentially('10.0.0.0/16, 10.96.0.0/12');
  await expect(ranges).toHaveAccessibleDescription(/one Service range for each IP family/);
  expect((await designer.workspace()).settings.serviceRanges).toBeUndefined();
  await ranges.fill('10.1.0.0/16');
  await ranges.press('Enter');
  await ranges.fill('10.96.0.0');
  await expect(ranges).toHaveAccessibleDescription(/Not applied.*not a Service range/);
  await page.keyboard.press('Escape');
  await expect(designer.alert).toContainText('Service addresses are unchanged');
  expect((await designer.workspace()).settings.serviceRanges).toEqual(['10.1.0.0/16']);
  await designer.openCluster();
  await ranges.fill('10.0.0.0/16');
  await page.keyboard.press('Escape');
  await expect(designer.verdict).toContainText('would reject');
  await expect
    .poll(async () => (await designer.workspace()).settings.serviceRanges)
    .toEqual(['10.0.0.0/16']);
});

test('the dialog leads to the nodes', async ({ designer, page }) => {
  const dialog = await designer.openCluster();
  await dialog.getByRole('button', { name: 'Edit nodes' }).click();
  await expect(page.getByRole('dialog', { name: /nodes/i })).toBeVisible();
});

test('two versions are compared, and a difference leads to its place', async ({
  designer,
  page,
}) => {
  await designer.open(`${SERVICE}---\n${POD}`);
  const dialog = await designer.compareVersions();
  const pod = dialog.getByRole('region', { name: 'Pod web' });
  await expect(pod).toContainText(/Only in 1.34.*drops this.*Stored value.*web.example.com/);
  await dialog.getByRole('combobox', { name: 'To' }).selectOption('1.34');
  await expect(dialog).toContainText('No differences found');
  await dialog.getByRole('combobox', { name: 'To' }).selectOption('1.33');
  await expect(dialog.getByRole('status')).toHaveText(
    '1 of 2 objects differs; 1 newly rejected in 1.33',
  );
  await pod.getByRole('button', { name: /Only in 1.33/ }).click();
  await expect(page.getByRole('heading', { name: 'Pod web' })).toBeVisible();
  await expect(designer.verdict).toContainText('1.34');
});

test('a Pod is previewed as a static pod, and its URL is never fetched', async ({
  designer,
  page,
}) => {
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await page.setViewportSize({ width: 1024, height: 768 });
  await expect(page.getByRole('tab', { name: 'Static pod' })).toHaveCount(0);
  await designer.open(POD);
  await page.getByRole('tab', { name: 'Static pod' }).click();
  const preview = page.getByRole('region', { name: 'Static pod' });
  const outcome = preview.getByRole('status', { name: 'On the node' });
  await preview.getByRole('textbox', { name: 'Node name' }).fill('edge-7');
  await preview.getByRole('textbox', { name: 'Namespace' }).fill('shop');
  await expect(outcome).toHaveText('The node would run shop/web-edge-7.');
  await expect(preview).toContainText(/[0-9a-f]{32} illustrative/);
  await expect(preview).toContainText('effect: NoExecute');

  await preview.getByRole('combobox', { name: 'Source' }).selectOption('URL');
  await preview.getByRole('textbox', { name: 'URL' }).fill(`${page.url()}never-fetched.yaml`);
  await expect(preview).not.toContainText('effect: NoExecute');
  await designer.expectText().toBe(POD);

  await designer.rewrite(`${POD}  serviceAccountName: builder\n`);
  await expect(outcome).toHaveText('The node would refuse shop/web-edge-7.');
  const finding = preview.getByRole('button', { name: 'cannot refer to a ServiceAccount' });
  await expect(finding).toBeInViewport({ ratio: 1 });
  await finding.click();
  await expect(designer.editor).toBeFocused();
  await designer.rewrite(SERVICE);
  await expect(outcome).toContainText('Not a Pod');
  expect(requests.filter((url) => url.includes('never-fetched'))).toEqual([]);
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing in these views, in ${colorScheme}`, async ({ designer, page }) => {
    const faultsIn = async (selector) =>
      (await new AxeBuilder({ page }).include(selector).analyze()).violations.map(({ id }) => id);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await designer.open(POD);
    await page.getByRole('tab', { name: 'Static pod' }).click();
    await expect(page.getByText('illustrative')).toBeVisible();
    expect(await faultsIn('section[aria-label="Static pod"]')).toEqual([]);

    const dialog = await designer.openCluster();
    for (const name of ['Service addresses', 'Feature gates', 'OpenKruise']) {
      await dialog.getByRole('button', { name }).click();
    }
    expect(await faultsIn('[role=dialog]')).toEqual([]);
    await page.keyboard.press('Escape');

    await expect(await designer.compareVersions()).toContainText('Stored value');
    expect(await faultsIn('[role=dialog]')).toEqual([]);
  });
}
