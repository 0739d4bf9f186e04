import { describe, expect, test } from 'vitest';
import { analyze, applyFix } from '../../index.ts';
import { place } from '../../scheduling/place.ts';
import { DEFAULT_CLUSTER } from '../../scheduling/samples.ts';

/** Nothing can be said about any of this, under Pod Security "restricted" too. */
const CLEAN = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  minReadySeconds: 700
  progressDeadlineSeconds: 900
  selector:
    matchLabels: {app: web, v: "1"}
  template:
    metadata:
      labels: {v: "1", app: web}
    spec:
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: "7", emptyDir: {}}]
      containers:
        - name: web
          image: nginx:1.27
          ports: [{name: http, containerPort: 8080}, {name: more, containerPort: 81}]
          env: [{name: A, valueFrom: {secretKeyRef: {name: web, key: a}}}]
          volumeMounts: [{mountPath: /a, name: "7"}]
          readinessProbe: {tcpSocket: {port: http}}
          resources: {requests: {memory: 256Mi}, limits: {memory: 512Mi}}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web,  v: "1"}
  ports: [{name: a, port: 80, targetPort: 8080}, {name: b, port: 81, targetPort: more}]
---
apiVersion: v1
kind: Secret
metadata: {name: web}
data: {a: YQ==, b: Yg==}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  minAvailable: 1
  selector: {matchLabels: {app: web}}
`;

const found = async (text) => (await analyze(text, { podSecurity: 'restricted' })).diagnostics;
const reasonsIn = async (text) => (await found(text)).map(({ reason }) => reason);

test.each([
  ['512Mi', '512MB'],
  ['512Mi', '1KB'],
  ['512Mi', 'lots'],
  ['{requests: {memory: 256Mi}, limits: {memory: 512Mi}}', '{requests: {memory: 1GB}}'],
  ['replicas: 3', 'replicas: three'],
  ['900', '"900"'],
  ['{v: "1", app', '{v: 1, app'],
  ['{v: "1", app: web}', '[v, app]'],
  ['{app: web,  v: "1"}', '{app: web, v: 1}'],
  ['runAsNonRoot: true', 'runAsNonRoot: "true"'],
  ['runAsNonRoot: true', 'runAsNonRoot: sure'],
  ['[ALL]', 'ALL'],
  ['{type: RuntimeDefault}', 'RuntimeDefault'],
  ['{name: "7", empty', '{name: 7, empty'],
  ['[{name: "7", emptyDir: {}}]', '{name: "7", emptyDir: {}}'],
  ['containerPort: 8080', 'containerPort: "8080"'],
  ['containerPort: 8080', 'containerPort: http'],
  ['name: more', 'name: [more]'],
  ['{tcpSocket: {port: http}}', 'http'],
  ['{app: web}}', '{app: web}}\n  unhealthyPodEvictionPolicy: [a]'],
  ['      volumes:', '      tolerations: [{key: a, tolerationSeconds: 1, effect: 7}]\n$&'],
  ['YQ==', 'plain!'],
])('%s written as %s is one error', async (right, wrong) => {
  expect(await reasonsIn(CLEAN)).toEqual([]);
  expect(await reasonsIn(CLEAN.replace(right, wrong))).toEqual(['WrongType']);
});

test.each(['volumes', 'limits', 'runAsNonRoot', 'labels'])(
  '%s misspelt is one error',
  async (key) => {
    expect(await reasonsIn(CLEAN.replace(`${key}:`, `${key}z:`))).toEqual(['UnknownField']);
  },
);

test.each(['512MB', 'lots'])('what does not hang on %s is still said', async (amount) => {
  const text = CLEAN.replace('512Mi', amount)
    .replace('name: more', 'name: More')
    .replace('allowPrivilegeEscalation: false', 'allowPrivilegeEscalation: true');
  expect(await reasonsIn(text)).toEqual([
    'FieldValueInvalid',
    'WrongType',
    'PodSecurity: allowPrivilegeEscalation != false',
    'UnknownTargetPort',
  ]);
});

test('an annotation is not checked against containers that did not decode', async () => {
  const annotations = '{container.apparmor.security.beta.kubernetes.io/a: runtime/default}';
  const text = `apiVersion: v1\nkind: Pod\nmetadata: {name: a, annotations: ${annotations}}\nspec: {containers: a}\n`;
  expect(await reasonsIn(text)).toEqual(['WrongType']);
});

test('a workload with such a value is not placed, and so not Pending', async () => {
  const text = CLEAN.replace('      volumes:', '      nodeSelector: {gpu: true}\n$&');
  const { workloads } = place((await analyze(text)).documents, DEFAULT_CLUSTER);
  expect(workloads).toMatchObject([{ unread: true, nodes: [], pending: 0 }]);
});

describe('“Make it a list”', () => {
  const pod = (lines) =>
    `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n    - name: a\n      image: a:1\n      ${lines}\n`;
  async function fixed(text) {
    const { documents, diagnostics } = await analyze(text);
    const { fixes } = diagnostics.find(({ reason }) => reason === 'WrongType');
    return applyFix(text, documents[0], fixes[0]);
  }

  test.each([
    [
      'env: {A: b, B: 1.10, C: yes, D: }',
      [
        { name: 'A', value: 'b' },
        { name: 'B', value: '1.10' },
        { name: 'C', value: 'yes' },
        { name: 'D', value: '' },
      ],
    ],
    ['env: {name: A, value: b}', [{ name: 'A', value: 'b' }]],
    ['ports: {http: {containerPort: 80}}', [{ name: 'http', containerPort: 80 }]],
    [
      `command: nginx -g 'daemon off;' --at=$(PORT)`,
      ['nginx', '-g', 'daemon off;', '--at=$(PORT)'],
    ],
    ['command: migrate && serve $PORT', ['sh', '-c', 'migrate && serve $PORT']],
    ['args: --port 80', ['--port', '80']],
    ['args: 1.10', ['1.10']],
    ['args: echo hi\n      command: [sh, -c]', ['echo hi']],
  ])('%j', async (lines, expected) => {
    const [{ errors, written }] = (await analyze(await fixed(pod(lines)))).documents;
    expect(written.spec.containers[0][lines.split(':')[0]]).toEqual(expected);
    expect(errors).toEqual([]);
  });

  test.each([
    'A: b # one\n        # two\n        C: d',
    'name: A # one\n        # two\n        value: b',
  ])('keeps the comments of %j', async (lines) => {
    const text = await fixed(pod(`env: # top\n        ${lines}`));
    expect(text.match(/#.*/g)).toEqual(['# top', '# one', '# two']);
  });
});
