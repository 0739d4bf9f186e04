import { expect, test } from './support/designer.ts';
import { group } from './support/form.ts';
import { configMap } from './support/manifests.ts';

const POLICY = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: short}
spec: {policyName: short, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: short}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}
  validations:
    - expression: 5 >`;

test('an expression is completed, and its results follow', async ({ designer, page }) => {
  await designer.open([configMap('web'), configMap('settings'), POLICY].join('---\n'));
  await page.locator('.monaco-editor').first().click();
  await page.keyboard.press('ControlOrMeta+End');
  await expect(designer.form).toContainText('The cluster would refuse this policy');
  await page.keyboard.type(' object.');
  await expect(page.getByRole('option', { name: /^metadata/ })).toBeVisible();
  await page.keyboard.type('meta');
  await page.keyboard.press('Tab');
  await page.keyboard.type('.name.size()');
  const matches = group(designer.form, 'Matches 2 objects');
  await expect(group(matches, 'ConfigMap settings')).toContainText(
    '5 > object.metadata.name.size() must be true',
  );
  await expect(group(matches, 'ConfigMap web')).toContainText('passes');
});
