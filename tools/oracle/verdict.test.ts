import { expect, test } from 'vitest';
import { compare, leavesOf } from './verdict.ts';

const verdict = (parts) => ({ errors: [], warnings: [], stored: {}, ...parts });
const invalid = { errors: ['spec.a Invalid'] };

test.each([
  [{}, invalid, 'false alarm'],
  [invalid, {}, 'missed'],
  [{ refusal: '400' }, {}, 'missed'],
  [{ refusal: '400' }, invalid, undefined],
  [invalid, { errors: ['spec.a Required'] }, 'errors'],
  [invalid, { errors: ['spec.a Invalid', 'spec.b Invalid'] }, 'errors'],
  [{ warnings: ['spec.a'] }, { warnings: ['spec.b'] }, 'warnings'],
  [{ warnings: ['spec.a'] }, { warnings: ['spec.a', 'spec.a'] }, 'warnings'],
  [{ warnings: [''] }, { warnings: ['spec.b'] }, undefined],
  [{ stored: { a: 1 } }, { stored: { a: '1' } }, 'stored'],
  [{}, { stored: { a: 1 } }, 'stored'],
])('the server says %j and we say %j: %s', (theirs, ours, type) => {
  expect(compare(verdict(theirs), verdict(ours))?.type).toBe(type);
});

test('only what a cluster assigns is left out of a stored object', () => {
  const service = (clusterIP) => ({
    kind: 'Service',
    metadata: { name: 'web', uid: '1', labels: { uid: 'a' } },
    spec: { clusterIP, ports: [{ port: 80, nodePort: 30080 }], selector: {} },
    status: { a: 1 },
  });
  const kept = {
    kind: 'Service',
    'metadata.name': 'web',
    'metadata.labels.uid': 'a',
    'spec.ports[0].port': 80,
  };
  expect(leavesOf(service('10.96.0.9'))).toEqual(kept);
  expect(leavesOf(service('None'))).toEqual({ ...kept, 'spec.clusterIP': 'None' });
});
