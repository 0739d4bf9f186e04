import { describe, expect, test } from 'vitest';
import { fillFrom } from '../compose/fill.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { generate, GENERATORS } from '../index.ts';
import { edited } from '../yaml/fixtures/edited.ts';
import { readDocument } from '../yaml/read.ts';
import { changeParameters, readParameters } from './live.ts';
import { parseCommand } from './parse-command.ts';
import { writeCommand } from './write-command.ts';

// The values are those of kubectl 1.17.5.
const web = { name: 'web', image: 'nginx' };
const labels = { run: 'web' };
const template = (spec) => ({ metadata: { labels }, spec: { containers: [web], ...spec } });
const containerOf = (parameters) =>
  generate('job/v1', { ...web, ...parameters }).object.spec.template.spec.containers[0];

const deployment = { replicas: 2, selector: { matchLabels: labels }, template: template({}) };
const job = { template: template({ restartPolicy: 'Never' }) };
const cronJob = { schedule: '@daily', concurrencyPolicy: 'Allow', jobTemplate: { spec: job } };
const pod = {
  containers: [{ ...web, imagePullPolicy: 'IfNotPresent' }],
  restartPolicy: 'Always',
  dnsPolicy: 'ClusterFirst',
};

test.each([
  ['run-pod/v1', 'v1', 'Pod', pod],
  ['run/v1', 'v1', 'ReplicationController', { ...deployment, selector: labels }],
  ['deployment/v1beta1', 'extensions/v1beta1', 'Deployment', deployment],
  ['deployment/apps.v1beta1', 'apps/v1beta1', 'Deployment', deployment],
  ['deployment/apps.v1', 'apps/v1', 'Deployment', deployment],
  ['job/v1', 'batch/v1', 'Job', job],
  ['cronjob/v1beta1', 'batch/v1beta1', 'CronJob', cronJob],
  ['cronjob/v2alpha1', 'batch/v2alpha1', 'CronJob', cronJob],
  ['cronjob/v1', 'batch/v1', 'CronJob', cronJob],
])('%s', (name, apiVersion, kind, spec) => {
  const { object } = generate(name, { ...web, replicas: '2', schedule: '@daily' });
  expect(object).toStrictEqual({ apiVersion, kind, metadata: { name: 'web', labels }, spec });
});

test.each([
  [{ name: '', 'default-name': 'other' }, { name: 'other' }],
  [{ env: ['A=1=2', 'A='] }, { env: [{ name: 'A', value: '1=2' }, { name: 'A' }] }],
  [{ port: '+080', hostport: '4294967299' }, { ports: [{ containerPort: 80, hostPort: 3 }] }],
  [{ port: '0', hostport: '-1' }, { ports: [{ containerPort: 0 }] }],
  [
    { limits: 'cpu=2,cpu=0.5,memory=1.5Gi' },
    { resources: { limits: { cpu: '500m', memory: '1536Mi' } } },
  ],
  [
    { stdin: 'T', tty: '1' },
    { stdin: true, stdinOnce: true, tty: true },
  ],
  [{ stdin: 'true', 'leave-stdin-open': 'true' }, { stdin: true }],
  [{ args: ['a'], command: 'true' }, { command: ['a'] }],
  [{ args: ['a'] }, { args: ['a'] }],
  [{ command: 'not read without arguments', other: 'ignored' }, {}],
])('%j', (parameters, container) => {
  expect(containerOf(parameters)).toStrictEqual({ ...web, ...container });
});

test.each([
  ['image', ''],
  ['replicas', ''],
  ['replicas', ' 1'],
  ['replicas', '9223372036854775808'],
  ['args', 'a'],
  ['env', ['A']],
  ['env', ['1A=x']],
  ['env', ['..a=x']],
  ['env', ['']],
  ['labels', 'a'],
  ['labels', '=b'],
  ['labels', 'a=b=c'],
  ['labels', ['a=b']],
  ['tty', ''],
  ['stdin', 'yes'],
  ['limits', 'cpu'],
  ['limits', 'cpu='],
  ['requests', 'memory=1GB'],
  ['port', '0x50'],
  ['hostport', '80'],
])('%s cannot be %j', (parameter, value) => {
  const { errors } = generate('deployment/apps.v1', { ...web, replicas: '1', [parameter]: value });
  expect(errors.map((error) => error.parameter)).toEqual([parameter]);
});

test('errors come in kubectl’s order', () => {
  const bad = {
    port: 'x',
    requests: 'x',
    limits: 'x',
    tty: 'x',
    'leave-stdin-open': 'x',
    labels: 'x',
    env: ['x'],
  };
  const order = (name) =>
    generate(name, { name: 'a', ...bad })
      .errors.map((error) => error.parameter)
      .join(' ');
  expect(order('run-pod/v1')).toBe('image env labels leave-stdin-open tty limits requests port');
  expect(order('job/v1')).toBe('image env labels tty limits requests leave-stdin-open port');
});

test.each(GENERATORS)('$name reads back every parameter', (generator) => {
  const all = {
    ...web,
    replicas: '2',
    schedule: '@daily',
    restart: 'OnFailure',
    port: '80',
    hostport: '81',
    env: ['A=1', 'B='],
    labels: 'a=b,c=',
    args: ['x'],
    command: 'true',
    requests: 'cpu=1',
    limits: 'cpu=2',
    'image-pull-policy': 'Never',
    serviceaccount: 'robot',
    tty: 'true',
    stdin: 'true',
    'leave-stdin-open': 'true',
  };
  const parameters = Object.fromEntries(generator.parameters.map(({ name }) => [name, all[name]]));
  expect(readParameters(generate(generator.name, all).object)).toEqual({ generator, parameters });
});

describe('a changed parameter leaves hand edits alone', () => {
  const text = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web, v: one}
    spec:
      containers:
      - name: main
        image: nginx # pinned
        command: [sh]
        args: [-c]
        ports: [{containerPort: 80, name: http}, {containerPort: 81}]
        env:
        - {name: A, value: a}
        - {name: B, valueFrom: {}}
        - {name: C, value: ''}
        resources:
          limits: {cpu: 0.5}
          claims: []
`;
  const object = readDocument(text).objects[0].value;
  test.each([
    [{ image: 'httpd' }, 'nginx', 'httpd'],
    [{ image: '' }, '        image: nginx # pinned\n', ''],
    [{ name: 'api' }, 'name: web', 'name: api'],
    [{ labels: 'app=web,v=two' }, 'v: one', 'v: two'],
    [{ port: '8080' }, '80,', '8080,'],
    [{ env: ['A=z', 'C='] }, 'value: a', 'value: z'],
    [{ env: ['Z=a', 'C='] }, 'name: A', 'name: Z'],
    [{ env: ['C='] }, '        - {name: A, value: a}\n', ''],
    [{ limits: 'cpu=0.5,memory=1Gi' }, '0.5}', '0.5, memory: 1Gi}'],
    [{ limits: '' }, '          limits: {cpu: 0.5}\n', ''],
    [{ command: 'false' }, 'command: [sh]\n        args: [-c]', 'args: [sh, -c]'],
    [{ args: ['sh', '-c', 'date'] }, '[-c]', '[-c, date]'],
    [{ args: ['bash', '-c'] }, '[sh]', '[bash]'],
    [{ args: ['date', '-u'] }, '[sh]\n        args: [-c]', '[date, -u]'],
    [{ args: [] }, '        command: [sh]\n        args: [-c]\n', ''],
  ])('%j', (changes, before, after) => {
    const { intents } = changeParameters(object, changes);
    expect(edited(text, intents)).toBe(text.replace(before, after));
  });

  test('a command and its arguments are shown and copied together', () => {
    const { generator, parameters } = readParameters(object);
    expect(parameters).toMatchObject({ command: 'true', args: ['sh', '-c'] });
    expect(writeCommand(generator, parameters).command).toMatch(/ -- sh -c$/);
  });

  test('filling from a command replaces both', () => {
    const [made] = parseCommand('kubectl create deploy web --image=a -- date').objects;
    const filled = edited(text, fillFrom(object, made, builtInSchema).intents);
    expect(filled).toContain('command: [date]');
    expect(filled).not.toContain('args');
  });

  test('a value that cannot be read changes nothing', () => {
    expect(changeParameters(object, { port: 'x' })).toMatchObject({
      errors: [{ parameter: 'port' }],
    });
  });
});
