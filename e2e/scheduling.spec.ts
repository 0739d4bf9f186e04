import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from './support/designer.ts';
import { field, group } from './support/form.ts';
import {
  chooseCluster,
  fillCondition,
  openPlacement,
  openScheduling,
  pasteCluster,
  press,
} from './support/scheduling.ts';

const ZONE = 'topology.kubernetes.io/zone';

const workload = (
  name: string,
  replicas: number,
  podSpec = '',
  type = 'apps/v1\nkind: Deployment',
) => `apiVersion: ${type}
metadata:
  name: ${name}
spec:
  replicas: ${replicas}
  selector:
    matchLabels: {app: ${name}}
  template:
    metadata:
      labels: {app: ${name}}
    spec:
      containers:
        - name: ${name}
          image: ${name}:1.0
          resources:
            requests: {cpu: 500m, memory: 1Gi}
${podSpec}`;

const SHOP = `# The shop front.
${workload('web', 3, '          ports:\n            - name: http-remote-write\n              containerPort: 80\n')}---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports:
    - port: 80
---
${workload('cache', 2)}`;

const RULES = `      nodeSelector:
        pool: general
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: ${ZONE} # close to the database
                    operator: In
                    values: [zone-a, zone-b]
                futureField: kept
`;

test('a server error is fixed in the form, a rule is added, and a link shows the same', async ({
  designer,
  freshBrowser,
}) => {
  await designer.open(SHOP);
  await designer.expectMarked('error').toEqual(['http-remote-write']);
  await designer.select('Deployment web');
  await press(designer.form, 'Containers');
  await field(designer.form, 'Port name').fill('http');
  await expect(designer.verdict).toContainText('accept');
  await designer.expectMarked('error').toEqual([]);

  await openPlacement(designer);
  await chooseCluster(designer, 'Mixed architectures');
  const form = await openScheduling(designer);
  await press(form, 'Add node rule');
  await fillCondition(group(form, 'Condition 1'), 'kubernetes.io/arch', 'arm64');
  await expect(form).toContainText('3 pods on 3 nodes');

  const other = await freshBrowser(await designer.share());
  expect(await other.workspace()).toEqual(await designer.workspace());
  await expect(other.verdict).toHaveText(await designer.verdict.innerText());
  const rule = group(await openScheduling(other), 'Node rule 1');
  await expect(rule).toContainText('Must run on nodes where architecture is arm64.');
  await expect(rule).toContainText('3 of 6 nodes match');
});

test('a rule of an unknown kind changes strength and keeps its comments and unknown fields', async ({
  designer,
}) => {
  const text = workload('canary', 2, RULES, 'argoproj.io/v1alpha1\nkind: Rollout');
  await designer.open(text);
  const form = await openScheduling(designer);
  await expect(group(form, 'Node rule 1')).toContainText('4 of 6 nodes match');
  await press(form, 'Preferred');
  await expect(form).toContainText('Prefers nodes where zone is zone-a or zone-b.');
  const preferred = await designer.text();
  expect(preferred).not.toContain('required');
  for (const kept of ['pool: general', '# close to the database', 'futureField: kept']) {
    expect(preferred).toContain(kept);
  }
  await press(form, 'Required');
  await designer.expectText().toBe(text);
});

test('a contradiction is named, and the last condition takes its rule along', async ({
  designer,
}) => {
  const text = workload('web', 2, '      nodeSelector:\n        pool: general\n');
  await designer.open(text);
  const form = await openScheduling(designer);
  await press(form, 'Add node rule');
  await fillCondition(group(form, 'Condition 1'), 'pool', 'gpu');
  await expect(form).toContainText('It contradicts the node selector on pool');
  await expect(form).toContainText('2 of 2 pods Pending');
  await press(form, 'Remove condition 1');
  await designer.expectText().toBe(text);
});

test('a zone goes down, and nodes are explored by keyboard', async ({ designer, page }) => {
  await designer.open(workload('web', 3));
  const placement = await openPlacement(designer);
  await press(placement, 'Take all of zone-a down');
  await expect(group(placement, 'Outage')).toContainText(
    '2 of 3 pods survive, and 1 starts again elsewhere',
  );
  await press(placement, 'Bring all back');

  await designer.choose('Group by zone', 'pool');
  await placement.getByRole('button', { name: 'general-1', exact: true }).focus();
  await page.keyboard.press('End');
  await expect(placement.getByRole('table', { name: 'Score by plugin' })).toContainText(
    'Free room',
  );
});

test('edited nodes are checked, and a rollout that would get stuck is named', async ({
  designer,
  page,
}) => {
  await designer.open(workload('web', 3));
  const placement = await openPlacement(designer);
  await chooseCluster(designer, 'Edit nodes');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Nodes', { exact: true }).fill('3');
  await dialog.getByLabel('CPU').fill('half');
  await press(dialog, 'Use these nodes');
  await expect(dialog).toContainText('Use an amount such as');
  await dialog.getByLabel('CPU').fill('600m');
  await press(dialog, 'Use these nodes');
  await press(group(placement, 'Rollout'), 'Why?');
  await expect(placement).toContainText(
    'The pod requests 500m CPU, and the node has 100m of 600m free.',
  );
  await expect(designer.verdict).toContainText('accept');
});

test('the node editor keeps a draft, and a sample does not overwrite what was built', async ({
  designer,
  page,
}) => {
  const placement = await openPlacement(designer);
  await chooseCluster(designer, 'Edit nodes');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Nodes', { exact: true }).fill('2');
  await page.keyboard.press('Escape');
  await expect(dialog.getByRole('alert')).toContainText('You have changed these nodes');

  // Leaving this field makes a chip on a new line, while the button is being pressed.
  await dialog.getByLabel('Labels').fill(`example.com/long=${'x'.repeat(60)}`);
  await dialog
    .getByRole('button', { name: 'Use these nodes' })
    .click({ delay: 50, position: { x: 9, y: 2 } });
  await expect(placement).toContainText('Assuming: Edited cluster, 2 nodes');
  await chooseCluster(designer, 'One node');
  await chooseCluster(designer, 'Edited cluster');
  await expect(placement).toContainText('Assuming: Edited cluster, 2 nodes');
});

test('a pasted cluster shows its Pending pod, any other, and what applying changes', async ({
  designer,
  page,
}) => {
  const nodes = ['x1', 'y2'].map((end) => `gke-production-europe-default-pool-0a1b2c3d-${end}`);
  const pod = (name: string, cpu: string, nodeName?: string) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: `${name}-abc-${nodeName?.at(-1) ?? 0}`,
      namespace: 'shop',
      labels: { app: name, 'pod-template-hash': 'abc' },
      ownerReferences: [{ kind: 'ReplicaSet', name: `${name}-abc`, controller: true }],
    },
    spec: {
      nodeName,
      containers: [{ name, image: `${name}:1.0`, resources: { requests: { cpu, memory: '1Gi' } } }],
    },
  });
  const status = { allocatable: { cpu: '1', memory: '8Gi' } };
  const items = [
    ...nodes.flatMap((name) => [
      { apiVersion: 'v1', kind: 'Node', metadata: { name }, status },
      pod('web', '500m', name),
    ]),
    pod('report', '800m'),
  ];
  await designer.open(workload('web', 1));
  const placement = await openPlacement(designer);
  await pasteCluster(designer, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  await expect(group(placement, 'Namespace')).toContainText('taken to go to shop');
  await expect(placement).toContainText('Applying starts 1 and stops 1.');
  await expect(placement.getByText('c3d-y2')).toBeInViewport({ ratio: 1 });

  await placement.getByText('Now', { exact: true }).click();
  await group(placement, 'Pending').getByRole('button', { name: 'report' }).click();
  await expect(placement).toContainText(
    'The pod requests 800m CPU, and the node has 500m of 1 free.',
  );
  await press(placement, 'Find a pod');
  await page.keyboard.type('web-abc-2');
  await expect(placement.locator('[data-row]')).toHaveCount(1);
  await press(placement, 'web-abc-2 shop');
  await expect(placement).toContainText('Deployment web in shop');
});

test('a thousand nodes are not all rendered, and the last is within reach', async ({
  designer,
  page,
}) => {
  await designer.open(workload('web', 1000));
  const placement = await openPlacement(designer);
  await chooseCluster(designer, 'Edit nodes');
  await page.getByRole('dialog').getByLabel('Nodes', { exact: true }).fill('1000');
  await press(page.getByRole('dialog'), 'Use these nodes');
  await expect(placement).toContainText('1,000 pods placed');
  expect(await placement.getByRole('group', { name: /^Node / }).count()).toBeLessThan(100);
  await placement.getByRole('button', { name: 'general-1', exact: true }).focus();
  await page.keyboard.press('End');
  await expect(
    placement.getByRole('button', { name: 'general-1000', exact: true }),
  ).toBeInViewport();
  await expect(placement.getByRole('button', { name: 'Take all of zone-a down' })).toBeInViewport();
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing serious in ${colorScheme}`, async ({ designer, page }) => {
    await page.emulateMedia({ colorScheme });
    await designer.open(`${workload('web', 5, RULES)}---\n${workload('cache', 4)}`);
    const placement = await openPlacement(designer);
    await openScheduling(designer);
    for (const preset of ['One per node', 'Spread over zones', 'Next to', 'Tolerate']) {
      await designer.choose('Presets', preset);
    }
    await group(placement, 'Pending').getByRole('button').click();
    await expect(placement).toContainText('It fits on 0 of 6 nodes.');
    const { violations } = await new AxeBuilder({ page })
      .include('[aria-label="Scheduling"]')
      .include('section[aria-label="Placement"]')
      .analyze();
    expect(
      violations.filter(({ impact }) => impact === 'serious' || impact === 'critical'),
    ).toEqual([]);
  });
}
