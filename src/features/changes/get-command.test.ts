import { expect, test } from 'vitest';
import { getCommand } from './get-command.ts';

test.each([
  ['Deployment', 'web', 'shop', 'kubectl get deployment web -n shop -o yaml --show-managed-fields'],
  [
    'ClusterRole',
    'system:view',
    '',
    'kubectl get clusterrole system:view -o yaml --show-managed-fields',
  ],
  ['Pod', '$(echo a)', '--all', 'kubectl get pod -o yaml --show-managed-fields'],
  ['Pod; echo a', 'web', '', 'kubectl get all -o yaml --show-managed-fields'],
])('%s %s in “%s” is fetched with %s', (kind, name, namespace, command) => {
  expect(getCommand({ kind, name, namespace })).toBe(command);
});
