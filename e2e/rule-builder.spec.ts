import { expect, test } from './support/designer.ts';
import { button, chooseFromMenu, field, group } from './support/form.ts';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - {name: web, image: 'nginx:1.27'}
`;

test('a policy is built with forms, and each rule shows what it does', async ({
  designer,
  page,
}) => {
  const { form } = designer;
  await designer.open(WEB);
  await chooseFromMenu(page.locator('body'), 'Add object', 'ClusterOverridePolicy');
  await expect(form).toContainText('The policy matches Deployment web, but its webhook');
  await button(form, 'Add the label').click();
  await field(group(form, 'Rule 1'), 'Value').fill('shop');
  await expect(group(form, 'Matches 1 object')).toContainText('team: shop');

  await button(form, 'Add a policy for the pods').click();
  await expect(form.getByRole('heading', { level: 2 })).toContainText('web-pods');
  await button(form, 'Add the label').click();
  const first = group(form, 'Rule 1');
  await field(first, 'Taint').fill('gpu');
  await expect(group(first, 'Pods of Deployment web')).toContainText('key: gpu');

  await chooseFromMenu(form, 'Add rule', 'Affinity');
  await expect(group(group(form, 'Rule 2'), 'Pods of Deployment web')).toContainText('zone-a');

  await button(first, 'Add toleration').click();
  await expect(designer.verdict).toContainText('reject 1 of 3');
  await button(first, 'Use one rule for each').click();
  await expect(designer.verdict).toContainText('accept 3 objects');
});
