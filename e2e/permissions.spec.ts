import { expect, test } from './support/designer.ts';
import { button } from './support/form.ts';

const ACCOUNT = `apiVersion: v1
kind: ServiceAccount
metadata: {name: ci}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: secret-reader
  labels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}
rules:
- {apiGroups: [""], resources: [secrets], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: ci-view}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
- {kind: ServiceAccount, name: ci, namespace: default}
`;

test('an account’s rights lead to their rule, and a takeover stands out', async ({ designer }) => {
  const { form } = designer;
  await designer.open(ACCOUNT);
  await expect(form).toContainText('could take over the cluster');
  await expect(form.getByRole('row', { name: /^deployments.apps get/ })).toContainText('watch');
  await button(form, 'Takeover: get').click();
  await expect(form).toContainText('rule 1 of ClusterRole secret-reader, which view aggregates');
  await button(form, 'ClusterRole secret-reader').click();
  await expect(form.getByRole('heading', { level: 2 }).first()).toContainText('secret-reader');
});
