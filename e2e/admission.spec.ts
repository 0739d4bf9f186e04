import { expect, test } from './support/designer.ts';
import { field, group } from './support/form.ts';

const TEAM = `apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
  namespace: shop
spec:
  hard:
    requests.cpu: "2"
    limits.memory: 4Gi
    pods: "10"
---
apiVersion: v1
kind: LimitRange
metadata:
  name: modest
  namespace: shop
spec:
  limits:
    - type: Container
      default: {cpu: 500m, memory: 256Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 6
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: nginx:1.27
`;

test('pods that a quota would refuse are a failure, until they fit', async ({ designer }) => {
  const { form, outline, problems, verdict } = designer;
  const bar = verdict.locator('..');
  await designer.open(TEAM);
  await expect(verdict).toContainText('pods of 1 workload would be refused');
  await expect(bar).toHaveAttribute('data-tone', 'error');
  await expect(problems).toContainText('Only 4 of its 6 pods can be created');
  await expect(outline.getByLabel('Pods refused')).toBeVisible();

  const usage = group(form, 'ResourceQuota team');
  await designer.select('Namespace shop');
  await expect(usage.getByRole('row', { name: 'requests.cpu' })).toContainText('2 of 2');
  await expect(usage).toContainText('1 object would not fit');

  await designer.select('Deployment web');
  await designer.expectMarked('error').toEqual(['6']);
  await field(form, 'Replicas').fill('2');
  await expect(bar).toHaveAttribute('data-tone', 'success');
  await designer.select('Namespace shop');
  await expect(usage.getByRole('row', { name: 'limits.memory' })).toContainText('512Mi of 4Gi');
});
