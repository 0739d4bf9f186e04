import { expect, test } from 'vitest';
import { builtInSchema } from '../schema/built-in.ts';
import { completeExpression } from './expressions.ts';

const POLICY = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules: [{apiGroups: [apps], resources: [deployments]}]
  variables: [{name: pod, expression: object.spec.template.spec}]
  validations:
    - `;

/** `‸` is the cursor. */
function offered(line) {
  const text = POLICY + line.replace('‸', '');
  const completions = completeExpression(text, POLICY.length + line.indexOf('‸'), builtInSchema);
  return completions?.map(({ label, range }) => `${text.slice(range.start, range.end)}>${label}`);
}

test.each([
  ['expression: ‸', '>object'],
  ['expression: object.spec.re‸pl <= 5', 'repl>replicas'],
  ['expression: "has(oldObject.?metadata.‸)"', '>labels'],
  ['expression: >\n        true &&\n        params.‸', '>data'],
  ['expression: request.userInfo.‸', '>username'],
  ['expression: variables.‸', '>pod'],
  ['expression: variables.pod.containers.‸', '>all'],
  ['expression: variables.pod.containers[0].image.‸', '>startsWith'],
  ['expression: variables.pod.containers.all(c, c.?ports.orValue([]).all(p, p.‸', '>hostPort'],
  ['messageExpression: namespaceObject.metadata.‸', '>name'],
])('%s offers %s', (line, wanted) => {
  expect(offered(line)).toContain(wanted);
});

test('nothing is offered in a string, and other fields are left to the schema', () => {
  expect(offered("expression: object.kind == 'object.‸'")).toEqual([]);
  expect(offered('message: object.‸')).toBeUndefined();
});
