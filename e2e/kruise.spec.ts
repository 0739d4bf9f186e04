import { Designer, expect, test } from './support/designer.ts';
import { button, chooseFromMenu, field, group, unfold } from './support/form.ts';

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 10
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: nginx:1.27 # pinned
`;

const CLONE_SET = DEPLOYMENT.replace('apps/v1', 'apps.kruise.io/v1alpha1').replace(
  'Deployment',
  'CloneSet',
);

test('the code for Kruise and for policies loads only for a workspace with their kinds', async ({
  page,
}) => {
  const designer = new Designer(page);
  const scripts: string[] = [];
  page.context().on('request', (request) => {
    if (request.serviceWorker() || !request.url().endsWith('.js')) return;
    scripts.push(request.url());
  });
  // One word each from the schemas, the defaults, the rules, the injector and the panels.
  const words = [
    'weightPriority',
    'ColdUpgrade',
    'sets this label itself',
    'IS_INJECTED',
    'Drain first',
  ];
  // And from the policies' schema and their rules.
  const policyWords = ['resourcesOversell', 'PolicyOrder'];
  const loaded = async () => {
    const texts = scripts.map(async (url) => (await page.request.get(url)).text());
    const code = (await Promise.all(texts)).join('\n');
    return [...words, ...policyWords].filter((word) => code.includes(word));
  };

  await designer.goto();
  await designer.open(DEPLOYMENT);
  await expect(designer.verdict).toContainText('accept');
  await expect(field(designer.form, 'Image')).toHaveValue('nginx:1.27');
  expect(scripts.length).toBeGreaterThan(1);
  expect(await loaded()).toEqual([]);

  await field(designer.form, 'Kind').selectOption('CloneSet');
  await unfold(designer.form, 'Rollout');
  await expect.poll(loaded).toEqual(expect.arrayContaining(words));

  await designer.rewrite(
    'apiVersion: policy.kcloudlabs.io/v1alpha1\nkind: OverridePolicy\nmetadata: {name: p}\n',
  );
  await expect.poll(loaded).toEqual([...words, ...policyWords]);
});

test('a CloneSet’s update strategy is edited in its panel', async ({ designer }) => {
  await designer.open(CLONE_SET);
  const rollout = await unfold(designer.form, 'Rollout');
  await expect(rollout).toContainText('2 of 10 pods');
  await field(rollout, 'Update pods').selectOption('InPlaceOnly');
  await field(rollout, 'Drain first (s)').fill('5');
  await field(rollout, 'Max surge').fill('1');
  await expect(rollout).toContainText('InPlaceOnly never starts extra pods');
  await field(rollout, 'Max surge').fill('');
  const strategy =
    '  updateStrategy:\n    type: InPlaceOnly\n    inPlaceUpdateStrategy:\n      gracePeriodSeconds: 5\n';
  await designer.expectText().toBe(CLONE_SET.replace('  template:', `${strategy}  template:`));
});

test('an Advanced StatefulSet that updates in place gets its readiness gate', async ({
  designer,
}) => {
  await designer.open(DEPLOYMENT);
  await field(designer.form, 'Kind').selectOption('Advanced StatefulSet');
  await designer.expectText().toContain('apps.kruise.io/v1beta1');
  await field(await unfold(designer.form, 'Rollout'), 'Update pods').selectOption(
    'InPlaceIfPossible',
  );
  await designer.expectText().toContain('conditionType: InPlaceUpdateReady');
  await expect(designer.verdict).toContainText('accept');
});

test('a Deployment is spread over subsets, and comes back as it was', async ({ designer }) => {
  const { form } = designer;
  await designer.open(DEPLOYMENT);
  await field(form, 'Kind').selectOption('UnitedDeployment');
  const subsets = group(form, 'Subsets');
  await expect(subsets).toContainText('zone-a gets 5 pods, zone-b gets 5 pods.');
  await button(subsets, 'zone-a').click();
  await field(subsets, 'Pods').fill('30%');
  await expect(subsets).toContainText('zone-a gets 3 pods, zone-b gets 7 pods.');
  await expect(designer.verdict).toContainText('accept');
  await field(form, 'Kind').selectOption('Deployment');
  await designer.expectText().toBe(DEPLOYMENT);
});

test('a new SidecarSet targets the selected workload, whose pod gets the sidecar', async ({
  designer,
}) => {
  const { page, form } = designer;
  await designer.open(CLONE_SET);
  await chooseFromMenu(page.locator('body'), 'Add object', 'SidecarSet');
  await field(await unfold(form, 'Containers'), 'Position').selectOption('AfterAppContainer');
  await designer.expectText().toContain('podInjectPolicy: AfterAppContainer');

  await designer.select('CloneSet web');
  await page.getByRole('tab', { name: 'Stored' }).click();
  await page.getByRole('radio', { name: 'Its pod' }).check();
  await expect(page.getByRole('button', { name: 'SidecarSet sidecars' }).first()).toBeVisible();
});
