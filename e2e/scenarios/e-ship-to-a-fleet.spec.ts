import { expect, test } from '../support/designer.ts';
import { button, field, group } from '../support/form.ts';

const FLEET = `apiVersion: apps.kruise.io/v1alpha1
kind: CloneSet
metadata:
  name: web
  labels:
    kinitiras.kcloudlabs.io/webhook: enabled
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: nginx:1.27
          ports:
            - containerPort: 80
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports:
    - port: 80
---
apiVersion: apps.kruise.io/v1alpha1
kind: SidecarSet
metadata:
  name: logs
spec:
  selector:
    matchLabels: {app: web}
  containers:
    - name: shipper
      image: fluent-bit:3.1
---
apiVersion: policy.kcloudlabs.io/v1alpha1
kind: ClusterOverridePolicy
metadata:
  name: fleet
  labels:
    kinitiras.kcloudlabs.io/webhook: enabled
spec:
  resourceSelectors:
    - apiVersion: apps.kruise.io/v1alpha1
      kind: CloneSet
  overrideRules:
    - overriders:
        template: {type: labels, operation: add, path: team, value: {string: shop}}
    - overriders:
        template:
          type: tolerations
          operation: add
          tolerations:
            - {key: spot, operator: Exists}
---
apiVersion: v1
kind: Pod
metadata:
  name: probe
spec:
  serviceAccountName: prober
  containers:
    - name: probe
      image: busybox:1.37
`;

test('E. Ship to a fleet', async ({ designer, page }) => {
  const stored = page.getByRole('region', { name: 'Stored object' });
  const credit = (author) => stored.getByRole('button', { name: author }).first();
  // Stored draws only the rows in view.
  await page.setViewportSize({ width: 1440, height: 2600 });
  await designer.open(FLEET);
  await expect(designer.verdict).toContainText('accept 5 objects');

  await designer.select('CloneSet web');
  await page.getByRole('tab', { name: 'Stored' }).click();
  await expect(credit('Kruise default')).toBeVisible();
  await expect(stored).toContainText('team: shop');
  await expect(credit('ClusterOverridePolicy fleet, rule 1')).toBeVisible();
  await expect(stored).not.toContainText('spot');

  await expect(designer.problems).toContainText('This has no effect on a CloneSet');
  await expect(designer.problems).not.toContainText('Service web');
  await designer.select('ClusterOverridePolicy fleet');
  await button(designer.form, 'Rule 2').click();
  const rule = group(designer.form, 'Rule 2');
  await expect(rule).toContainText('The rule leaves it as it is.');
  await rule.getByRole('button', { name: /^Use a patch/ }).click();
  await expect(group(rule, 'CloneSet web')).toContainText('key: spot');
  await expect(designer.problems).not.toContainText('no effect');

  await designer.select('CloneSet web');
  await expect(credit('ClusterOverridePolicy fleet, rule 2')).toBeVisible();
  await stored.getByText('Its pod').click();
  await expect(stored).toContainText('name: shipper');
  await expect(credit('SidecarSet logs')).toBeVisible();

  await designer.select('Pod probe');
  await page.getByRole('tab', { name: 'Static pod' }).click();
  const preview = page.getByRole('region', { name: 'Static pod' });
  await field(preview, 'Node name').fill('edge-7');
  await expect(preview.getByRole('status', { name: 'On the node' })).toContainText(
    'default/probe-edge-7',
  );
  await expect(
    preview.getByRole('button', { name: /cannot refer to a ServiceAccount/ }),
  ).toContainText('serviceAccountName');
});
