import { expect, test } from 'vitest';
import { analyze } from '../index.ts';

// Each resource is the one that its project's definition names.
test.each([
  ['gateway.networking.k8s.io', 'Gateway', 'gateways'],
  ['monitoring.coreos.com', 'Prometheus', 'prometheuses'],
  ['security.istio.io', 'AuthorizationPolicy', 'authorizationpolicies'],
])('a quota counts a %s %s as %s without its definition', async (group, kind, plural) => {
  const { documents } = await analyze(`apiVersion: v1
kind: ResourceQuota
metadata: {name: none}
spec: {hard: {count/${plural}.${group}: 0}}
---
apiVersion: ${group}/v1
kind: ${kind}
metadata: {name: one}
spec: ${kind === 'Gateway' ? '{gatewayClassName: a, listeners: [{name: a, port: 80, protocol: HTTP}]}' : '{}'}
`);
  expect(documents[1].errors.map(({ reason }) => reason)).toEqual(['ResourceQuota']);
});
