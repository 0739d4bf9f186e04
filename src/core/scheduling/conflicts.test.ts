import { expect, test } from 'vitest';
import { findConflicts } from './conflicts.ts';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const HOST = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';

/** `zone In a b` */
function all(...conditions: string[]) {
  const matchExpressions = conditions.map((condition) => {
    const [key, operator, ...values] = condition.split(' ');
    return { key, operator, values };
  });
  return { matchExpressions };
}

const nodes = (nodeSelectorTerms, preference?) => ({
  affinity: {
    nodeAffinity: {
      [REQUIRED]: { nodeSelectorTerms },
      [PREFERRED]: preference && [{ weight: 1, preference }],
    },
  },
});

const about = (app, topologyKey) => ({ labelSelector: { matchLabels: { app } }, topologyKey });
const pods = (sought, avoided) => ({
  affinity: { podAffinity: { [REQUIRED]: [sought] }, podAntiAffinity: { [REQUIRED]: [avoided] } },
});
const spread = (app) => ({
  topologySpreadConstraints: [
    { ...about(app, ZONE), maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' },
  ],
});

test.each([
  [nodes([all('zone In a b', 'zone NotIn a')]), []],
  [nodes([all('zone In a', 'zone In b')]), ['contradict each other']],
  [nodes([all('gpu DoesNotExist', 'gpu Exists')]), ['contradict each other']],
  [nodes([all('cores Gt 3', 'cores Lt 5')]), []],
  [nodes([all('cores Gt 3', 'cores Lt 4')]), ['contradict each other']],
  [nodes([all('zone In', 'zone In b')]), []],
  [nodes([all()]), ['matches no node']],
  [
    { ...nodes([all('zone In a')]), nodeSelector: { zone: 'b' } },
    ['contradicts the node selector'],
  ],
  [nodes([all('zone In a', 'gpu Exists'), all('zone In b')]), []],
  [nodes([all('zone In a', 'gpu Exists'), all('zone In a b')]), ['node rule 2 already allows']],
  [nodes([all('zone In a'), all('zone In a')]), ['node rule 1 already allows']],
  [nodes([all('zone In a b')], all('zone In a')), []],
  [nodes([all('zone In a')], all('zone In b')), ['exclude every node']],
  [nodes([all('zone In a')], all('zone Exists')), ['every node that the required rules allow']],
  [pods(about('db', ZONE), about('db', HOST)), []],
  [
    pods(about('db', HOST), about('db', ZONE)),
    ['contradicts the anti-affinity', 'contradicts the affinity'],
  ],
  [pods({ topologyKey: HOST }, { topologyKey: HOST }), ['No node can meet', 'No effect']],
  [
    pods({ ...about('db', HOST), matchLabelKeys: ['tenant'] }, about('api', HOST)),
    ['tenant has no effect'],
  ],
  [
    {
      tolerations: [
        { key: 'gpu', value: 'a' },
        { key: 'gpu', value: 'b' },
      ],
    },
    [],
  ],
  [
    { tolerations: [{ key: 'gpu', value: 'a' }, { operator: 'Exists' }] },
    ['toleration 2 already covers'],
  ],
  [spread('web'), []],
  [spread('db'), ['does not select this workload']],
  [{ ...spread('web'), nodeSelector: { [ZONE]: 'a' } }, ['allow only one zone']],
  [
    { ...spread('web'), ...pods(about('web', ZONE), about('db', HOST)) },
    ['keeps these pods in one zone'],
  ],
])('case %#: %j', (spec, expected) => {
  const messages = findConflicts(spec, { app: 'web' }).map(({ message }) => message);
  expect(messages).toEqual(expected.map((part) => expect.stringContaining(part)));
});
