import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findGenerator } from './generators.ts';
import { readParameters } from './live.ts';
import { parseCommand } from './parse-command.ts';
import { startsAsCommand } from './program.ts';
import { writeCommand } from './write-command.ts';

const objectOf = (command) => parseCommand(command).objects[0];
const parametersOf = (command) => readParameters(objectOf(command)).parameters;
const write = (name, parameters) => writeCommand(findGenerator(name), parameters);

// The objects are those of kubectl 1.34.3 with --dry-run=client, less empty fields.
test('run, with a Service', () => {
  const labels = { a: 'b' };
  const container = {
    name: 'web',
    image: 'x',
    ports: [{ containerPort: 80 }],
    securityContext: { privileged: true },
  };
  const command =
    'kubectl -n shop run web --image x --port=80 -l a=b --expose --privileged --annotations=c=d,e=f';
  expect(parseCommand(command).objects).toEqual([
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'web', namespace: 'shop', labels, annotations: { c: 'd,e=f' } },
      spec: { containers: [container], dnsPolicy: 'ClusterFirst', restartPolicy: 'Always' },
    },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: 'web', namespace: 'shop', labels },
      spec: { selector: labels, ports: [{ port: 80, protocol: 'TCP', targetPort: 80 }] },
    },
  ]);
});

test('create deployment', () => {
  const labels = { app: 'web' };
  const containers = [
    { name: 'app', image: 'r.io:5000/x/app:1', ports: [{ containerPort: 80 }] },
    { name: 'b', image: 'b' },
  ];
  expect(
    objectOf('kubectl create deploy web --image=r.io:5000/x/app:1,b --port=0x50 -r010'),
  ).toEqual({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'web', labels },
    spec: {
      replicas: 8,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    },
  });
});

test('create job and cronjob', () => {
  const job = (restartPolicy) => ({
    template: {
      spec: { containers: [{ name: 'a', image: 'x', command: ['date'] }], restartPolicy },
    },
  });
  const head = { apiVersion: 'batch/v1', metadata: { name: 'a' } };
  expect(objectOf('kubectl create job a --image=x -- date')).toEqual({
    ...head,
    kind: 'Job',
    spec: job('Never'),
  });
  expect(objectOf('kubectl create cj a --image=x --schedule="* * * * *" -- date')).toEqual({
    ...head,
    kind: 'CronJob',
    spec: {
      schedule: '* * * * *',
      jobTemplate: { metadata: { name: 'a' }, spec: job('OnFailure') },
    },
  });
});

test.each([
  ['--replicas=2', 'apps/v1 Deployment'],
  ['--schedule=@daily', 'batch/v1 CronJob'],
  ['--generator=run/v1', 'v1 ReplicationController'],
  ['--restart=OnFailure', 'v1 Pod'],
])('run %s makes %s', (flag, expected) => {
  const { apiVersion, kind } = objectOf(`kubectl run a --image=x ${flag}`);
  expect([apiVersion, kind]).toEqual(expected.split(' '));
});

test.each([
  ['$ kubectl run a \\\r\n  --image=x \\\n  -- b', ['b'], 0],
  ['# try it\nsudo kubectl run -it --rm a b --image=x --dry-run=client -oyaml -- c', ['b', 'c'], 0],
  [
    'k run a --image=x -- sh -c \'a | b > "$(C)"\' "\\$d" \\;',
    ['sh', '-c', 'a | b > "$(C)"', '$d', ';'],
    0,
  ],
  ['kubectl run a --image=x -- b > pod.yaml', ['b'], 1],
  ['kubectl run a --image=x -- b# 2>&1 | less', ['b#'], 1],
  ['kubectl run a --image=x -- $HOME $(date -u)', ['$HOME', '$(date -u)'], 1],
])('the words of %j', (command, args, notes) => {
  expect(parametersOf(command)).toMatchObject({ name: 'a', image: 'x', args });
  expect(parseCommand(command).notes).toHaveLength(notes);
});

test.each([
  ['kubectl get pods', 'kubectl run'],
  ['kubectl run --image=x', 'name'],
  ['kubectl run a', '--image'],
  ['kubectl run a --image', 'needs a value'],
  ['kubectl run a --imag=x', 'Did you mean --image?'],
  ['kubectl run a --image=x sh -c date', 'Put -- before'],
  ['kubectl run a --image="x', 'quote'],
  ['kubectl run a --image=x --expose', '--port'],
  ['kubectl run a --image=x --overrides={', 'JSON'],
  ['kubectl create job a b --image=x', 'one name'],
  ['kubectl create deployment a --image=x --env=A=1', '--env'],
])('%j is refused', (command, words) => {
  expect(parseCommand(command).error).toContain(words);
});

test.each([
  'kubectl -n shop run',
  'k run',
  'sudo -E kubectl run',
  'me@host:~$ KUBECONFIG=a /usr/bin/kubectl --context=a \\\n  --namespace shop create job',
  '# try it\n$ microk8s.kubectl run',
])('%j is taken for a command, and read', (start) => {
  expect(startsAsCommand(`${start} a --image=x`)).toBe(true);
  expect(parametersOf(`${start} a --image=x`)).toMatchObject({ name: 'a', image: 'x' });
});

test.each(['npm run build', 'kubectl exec a -- npm run x', 'sh -c kubectl run a', 'ok run a'])(
  '%j is only text',
  (text) => expect(startsAsCommand(text)).toBe(false),
);

test('a command says what it cannot carry', () => {
  const parameters = { name: 'a', image: 'x', replicas: '010', env: ['A=1'], args: ['b'] };
  expect(write('deployment/apps.v1', parameters)).toEqual({
    command: 'kubectl create deployment a --image=x --replicas=10',
    omitted: ['env', 'args'],
    legacy: false,
  });
  expect(write('run/v1', parameters)).toEqual({
    command: 'kubectl run a --generator=run/v1 --image=x --replicas=10 --env=A=1 -- b',
    omitted: [],
    legacy: true,
  });
  expect(write('run-pod/v1', { name: '--server=x', image: 'x' })).toBeUndefined();
});

const word = fc.string({
  unit: fc.constantFrom(...'ab \'"\\$`!#*~=;|&<>(){}-\n\r\t\x1bé'.split('')),
  maxLength: 8,
});

test('any content survives being written as a command and pasted', () => {
  fc.assert(
    fc.property(
      word,
      fc.array(word, { minLength: 1 }),
      fc.constantFrom('run-pod/v1', 'run/v1'),
      (text, args, name) => {
        const parameters = {
          name: `a${text}`,
          image: `x${text}`,
          env: [`A=${text}`],
          args,
          limits: 'cpu=1',
          serviceaccount: `s${text}`,
          port: '80',
          hostport: '81',
        };
        const { command } = write(name, parameters);
        expect(parametersOf(command)).toMatchObject(parameters);
        expect(parseCommand(command).notes).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test.skipIf(process.platform === 'win32')('bash passes each word on unchanged', () => {
  const args = fc.sample(word, { seed: 1, numRuns: 300 });
  const { command } = write('run-pod/v1', { name: 'a', image: 'x', args });
  const script = `kubectl() { printf '%s\\0' "$@"; }\n${command}`;
  const received = execFileSync('bash', ['-c', script], { encoding: 'utf8' }).split('\0');
  expect(received).toEqual(['run', 'a', '--image=x', '--', ...args, '']);
});

test('no text makes the parser throw', () => {
  const piece = fc.oneof(
    word,
    fc.constantFrom(
      '--image=x',
      '--',
      '-it',
      '--port',
      '--expose',
      '--overrides={"spec":1}',
      '--labels=__proto__=1',
    ),
  );
  fc.assert(
    fc.property(
      fc.constantFrom('run a', 'create deploy a', 'create cj a', ''),
      fc.array(piece),
      (verb, pieces) => {
        const { objects, error } = parseCommand(`kubectl ${verb} ${pieces.join(' ')}`);
        expect(objects ?? error).toBeTruthy();
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
