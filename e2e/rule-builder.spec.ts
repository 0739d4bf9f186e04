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

  await chooseFromMenu(form, 'Add rule', 'Toleration');
  const second = group(form, 'Rule 2');
  await field(second, 'Taint').fill('gpu');
  await expect(group(second, 'Deployment web')).toContainText('key: gpu');

  await chooseFromMenu(form, 'Add rule', 'Affinity');
  const third = group(form, 'Rule 3');
  await expect(group(third, 'Node rule 1')).toBeVisible();
  await field(third, 'Operation').selectOption('add');
  await expect(group(third, 'Deployment web')).toContainText('the request is denied');
  await expect(designer.verdict).toContainText('reject 1 of 2');
});
