import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseCron } from '../base/cron.ts';
import { valueAt } from '../base/json.ts';
import { applySplices } from '../base/text.ts';
import { parseCommand } from '../generate/parse-command.ts';
import { analyze, createAnalyzer } from '../index.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { editDocument } from '../yaml/edit.ts';
import { readDocument } from '../yaml/read.ts';
import { stringify } from '../yaml/write.ts';
import { companionFor, COMPANIONS } from './companions.ts';
import { convertKind } from './convert.ts';
import { fillFrom } from './fill.ts';
import { keyOrder } from './key-order.ts';
import { followName, followOwnNames, followPodLabels, followVolume } from './linked.ts';
import { copyOf } from './copy.ts';
import { newObject } from './new-object.ts';
import { nextRuns, runsAtClockChanges } from './next-runs.ts';
import { WORKLOAD_KINDS, workloadKindOf } from '../schema/kinds.ts';

const read = (text) => readDocument(text).objects[0].value;

function edited(text, intents, options = {}) {
  const { splices, refused } = editDocument(text, 0, intents, { order: keyOrder, ...options });
  expect(refused).toBeUndefined();
  return applySplices(text, splices);
}

function convert(text, kind) {
  const object = read(text);
  const to = workloadKindOf({ kind });
  const { intents, ...rest } = convertKind(object, workloadKindOf(object), to, builtInSchema);
  return { text: edited(text, intents, { rescueAbove: 'spec' }), ...rest };
}

async function complaints(text) {
  const { documents } = await analyze(text);
  return documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
}

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 3 # at peak
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
        version: v1
    spec:
      # The only container.
      containers:
        - name: web
          image: nginx # pinned elsewhere
          ports:
            - { name: http, containerPort: 8080 }
            - { containerPort: 53, protocol: UDP }
          livenessProbe:
            tcpSocket: { port: http }
          volumeMounts:
            - { name: files, mountPath: /a }
            - { name: files, mountPath: /b }
      volumes:
        - name: files
          configMap: { name: files, defaultMode: 0644 }
`;
const POD_SPEC = ['spec', 'template', 'spec'];

describe('changing the kind', () => {
  test.each(['Pod', 'CronJob', 'DaemonSet'])('to a %s keeps every comment, once', async (kind) => {
    const lines = DEPLOYMENT.replace(/ *#.*/g, '').trimEnd().split('\n');
    const commented = lines
      .map((line, at) => `# above ${at}.\r\n${line} # beside ${at}.\r\n`)
      .join('');
    const { text } = convert(commented, kind);
    const commentsOf = (yaml) => yaml.match(/(above|beside) \d+\./g).sort();
    expect(commentsOf(text)).toEqual(commentsOf(commented));
    expect(text).toMatch(/^# replicas: 3 # beside 6\.\r$/m);
    expect(text).not.toMatch(/[^\r]\n/);
    expect(await complaints(text)).toEqual([]);
  });

  test.each(['Pod', 'Deployment', 'CronJob'])(
    'to a %s keeps the first pod’s claims',
    async (kind) => {
      const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
      const set = edited(convert(DEPLOYMENT, 'StatefulSet').text, [
        {
          op: 'set',
          path: ['spec', 'volumeClaimTemplates'],
          value: [{ metadata: { name: 'data' }, spec }],
        },
        {
          op: 'set',
          path: [...POD_SPEC, 'containers', 0, 'volumeMounts', 0, 'name'],
          value: 'data',
        },
      ]);
      const { text, claims } = convert(set, kind);
      expect(text).toContain('claimName: data-web-0');
      expect(claims).toMatchObject([{ metadata: { name: 'data-web-0', namespace: 'shop' }, spec }]);
      expect(await complaints(`${text}---\n${stringify(claims[0])}`)).toEqual([]);
    },
  );

  const kinds = WORKLOAD_KINDS.filter((one) => builtInSchema.kind(one.apiVersion, one.kind));
  const pairs = kinds.flatMap((from) => kinds.map((to) => [from.kind, to.kind]));

  test.each(pairs)('%s to %s is accepted, and keeps the pod as written', async (from, to) => {
    const { text } = convert(convert(DEPLOYMENT, from).text, to);
    expect(read(text).kind).toBe(to);
    expect(await complaints(text)).toEqual([]);
    for (const kept of [
      '# The only container.',
      'nginx # pinned elsewhere',
      'defaultMode: 0644',
      'version: v1',
    ]) {
      expect(text).toContain(kept);
    }
  });

  test('settings stay where the new kind has them, and the others are named', () => {
    const { text, dropped } = convert(DEPLOYMENT, 'StatefulSet');
    const expected = DEPLOYMENT.replace('Deployment', 'StatefulSet');
    expect(text).toBe(expected.replace('  strategy:\n    type: Recreate\n', ''));
    expect(dropped).toEqual(['strategy']);
  });

  test('a Job takes its settings into a CronJob and back', () => {
    const job = `apiVersion: batch/v1
kind: Job
metadata:
  name: a
spec:
  backoffLimit: 2 # flaky
  template:
    spec:
      restartPolicy: OnFailure
      containers: [{ name: a, image: a }]
`;
    const cron = convert(job, 'CronJob').text;
    expect(valueAt(read(cron), ['spec', 'jobTemplate', 'spec'])).toEqual(read(job).spec);
    expect(convert(cron, 'Job')).toMatchObject({ text: job, dropped: ['schedule'] });
  });

  test('a field that neither kind knows survives', () => {
    const text = DEPLOYMENT.replace('  strategy:', '  replicass: 4\n  strategy:');
    expect(convert(text, 'DaemonSet').text).toContain('replicass: 4');
  });

  test('a namesake in another API group is not converted', () => {
    expect(
      workloadKindOf({ apiVersion: 'batch.volcano.sh/v1alpha1', kind: 'Job' }),
    ).toBeUndefined();
  });
});

describe('values that must agree', () => {
  const follow = (follower, intent, text = DEPLOYMENT) =>
    edited(text, [intent, ...follower(intent, read(text))]);
  const label = (key) => ['spec', 'template', 'metadata', 'labels', key];

  test('the selector follows the labels that it shares with the pods, and no others', () => {
    expect(follow(followPodLabels, { op: 'set', path: label('app'), value: 'api' })).toBe(
      DEPLOYMENT.replaceAll('app: web', 'app: api'),
    );
    expect(follow(followPodLabels, { op: 'rename', path: label('app'), key: 'tier' })).toBe(
      DEPLOYMENT.replaceAll('app: web', 'tier: web'),
    );
    expect(follow(followPodLabels, { op: 'set', path: label('version'), value: 'v2' })).toBe(
      DEPLOYMENT.replace('version: v1', 'version: v2'),
    );
  });

  test('what spreads the pods follows their label', () => {
    const selector = 'labelSelector: {matchLabels: {app: web}}';
    const text = `${DEPLOYMENT}      topologySpreadConstraints: [{${selector}}]
      affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{${selector}}]}}
`;
    expect(follow(followPodLabels, { op: 'set', path: label('app'), value: 'api' }, text)).toBe(
      text.replaceAll('app: web', 'app: api'),
    );
  });

  test('a variable follows its container, when the workload is renamed or filled', () => {
    const reading = (name) => `apiVersion: v1
kind: Pod
metadata: {name: ${name}, labels: {run: ${name}}}
spec:
  containers:
    - name: ${name}
      image: a
      env: [{name: A, valueFrom: {resourceFieldRef: {containerName: ${name}, resource: limits.cpu}}}]
`;
    const [before, after] = [reading('web'), reading('api')];
    const rename = { op: 'set', path: ['metadata', 'name'], value: 'api' };
    expect(follow(followName, rename, before)).toBe(after);
    const made = read(after.replace(/ +env:.*/, ''));
    expect(edited(before, fillFrom(read(before), made, builtInSchema).intents)).toBe(after);
  });

  test('a copy has labels of its own, which follow its first renaming', () => {
    const service = {
      kind: 'Service',
      metadata: { namespace: 'shop' },
      spec: { selector: { version: 'v1' } },
    };
    const copied = (...others) =>
      edited(DEPLOYMENT, copyOf(read(DEPLOYMENT), [read(DEPLOYMENT), ...others]));
    const rename = { op: 'set', path: ['metadata', 'name'], value: 'api' };
    expect(follow(followName, rename, copied())).toBe(
      DEPLOYMENT.replaceAll('app: web', 'app: api').replace('name: web', 'name: api'),
    );
    expect(copied(service)).toContain('version: web-2');
  });

  test('mounts follow their volume', () => {
    const volume = [...POD_SPEC, 'volumes', 0];
    expect(follow(followVolume, { op: 'set', path: [...volume, 'name'], value: 'etc' })).toBe(
      DEPLOYMENT.replaceAll('name: files, mountPath', 'name: etc, mountPath').replace(
        '- name: files',
        '- name: etc',
      ),
    );
    expect(follow(followVolume, { op: 'remove', path: volume, keep: 0 })).toBe(
      DEPLOYMENT.slice(0, DEPLOYMENT.indexOf('          volumeMounts')),
    );
  });

  test('mounts stay when another volume has the same name', () => {
    const twice = `${DEPLOYMENT}        - name: files\n`;
    const path = [...POD_SPEC, 'volumes', 1];
    expect(follow(followVolume, { op: 'remove', path }, twice)).toBe(DEPLOYMENT);
  });

  test.each(['livenessProbe:', 'lifecycle:\n           preStop:'])(
    '%j follows a port’s name',
    (user) => {
      const text = DEPLOYMENT.replace('livenessProbe:', user);
      const path = [...POD_SPEC, 'containers', 0, 'ports', 0, 'name'];
      expect(follow(followOwnNames, { op: 'set', path, value: 'web' }, text)).toBe(
        text.replaceAll('http', 'web'),
      );
    },
  );
});

describe('new objects', () => {
  test('an Ingress routes to the Service of the selected workload', () => {
    const service = (name, app) => ({
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name, namespace: 'shop' },
      spec: { selector: { app } },
    });
    const backendAmong = (...existing) =>
      newObject(
        { apiVersion: 'networking.k8s.io/v1', kind: 'Ingress' },
        read(DEPLOYMENT),
        existing,
        builtInSchema,
      ).spec.rules[0].http.paths[0].backend.service;
    expect(backendAmong(service('db', 'db'), service('front', 'web')).name).toBe('front');
    expect(backendAmong(service('db', 'db'))).toEqual({ name: 'web', port: { number: 8080 } });
  });

  test('a Service selects by the stable labels, and takes every port', () => {
    const existing = [{ kind: 'Service', metadata: { name: 'web', namespace: 'shop' } }];
    expect(companionFor(COMPANIONS[0], read(DEPLOYMENT), existing)).toEqual({
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: 'web-2', namespace: 'shop' },
      spec: {
        selector: { app: 'web' },
        ports: [
          { name: 'http', port: 8080, targetPort: 'http' },
          { name: 'port-53', port: 53, targetPort: 53, protocol: 'UDP' },
        ],
      },
    });
  });

  test.each([
    { written: undefined, taken: [], name: 'web', clusterIP: 'None', set: 'web' },
    { written: undefined, taken: ['web'], name: 'web-2', clusterIP: 'None', set: 'web-2' },
    { written: 'peers', taken: [], name: 'peers', clusterIP: 'None', set: undefined },
    { written: 'peers', taken: ['peers'], name: 'web', clusterIP: undefined, set: undefined },
  ])('a StatefulSet with serviceName $written, beside $taken, gets Service $name', (row) => {
    const set = read(convert(DEPLOYMENT, 'StatefulSet').text);
    set.spec.serviceName = row.written;
    const existing = row.taken.map((name) => ({
      kind: 'Service',
      metadata: { name, namespace: 'shop' },
    }));
    const [service] = COMPANIONS;
    const { made, change } = service.join(set, companionFor(service, set, existing), existing);
    expect([made.metadata.name, made.spec.clusterIP, change?.intents[0].value]).toEqual([
      row.name,
      row.clusterIP,
      row.set,
    ]);
  });

  const others = [
    'ConfigMap',
    'Secret',
    'PersistentVolumeClaim',
    'NetworkPolicy',
    'ServiceAccount',
    'Role',
    'RoleBinding',
    'Namespace',
  ];
  const ids = [...WORKLOAD_KINDS, ...COMPANIONS].filter(({ apiVersion, kind }) =>
    builtInSchema.kind(apiVersion, kind),
  );
  test.each([...ids, ...builtInSchema.kinds().filter(({ kind }) => others.includes(kind))])(
    'a new $kind is accepted, alone or beside a workload',
    async (id) => {
      for (const existing of [[], [read(DEPLOYMENT)]]) {
        const object = newObject(id, existing[0], existing, builtInSchema);
        expect(object.kind).toBe(id.kind);
        expect(await complaints(stringify(object))).toEqual([]);
      }
    },
  );

  const folder = new URL('../../features/add/starting-points/', import.meta.url);
  test.each(readdirSync(folder))(
    'the starting point %s draws no finding but hints',
    async (name) => {
      const files = readdirSync(new URL(name, folder), { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.yaml'))
        .map((file) => ({
          name: file,
          text: readFileSync(new URL(`${name}/${file}`, folder), 'utf8'),
        }));
      const { diagnostics, documents } = await createAnalyzer().analyze(files);
      expect(documents).not.toEqual([]);
      expect(
        diagnostics
          .filter(({ hint, source }) => !hint && source !== 'unchecked')
          .map(({ message }) => message),
      ).toEqual([]);
    },
  );

  test('a command fills the parameters, and leaves the rest as written', () => {
    const [made] = parseCommand(
      'kubectl create deployment api --image=api:2 --replicas=5 --port=8080 -n prod',
    ).objects;
    const text = edited(DEPLOYMENT, fillFrom(read(DEPLOYMENT), made, builtInSchema).intents);
    expect(read(text)).toMatchObject({
      metadata: { name: 'api', namespace: 'prod' },
      spec: { selector: { matchLabels: { app: 'api' } }, strategy: { type: 'Recreate' } },
    });
    for (const line of [
      'replicas: 5 # at peak',
      'image: api:2 # pinned elsewhere',
      'defaultMode: 0644',
    ]) {
      expect(text).toContain(line);
    }
  });
});

test.each([
  [
    '*/20 * * * *',
    'UTC',
    '2027-01-01T23:20Z',
    ['2027-01-01T23:40', '2027-01-02T00:00', '2027-01-02T00:20'],
  ],
  [
    '0 9 * * 1-5',
    'Asia/Kolkata',
    '2027-01-01T04:00Z',
    ['2027-01-04T03:30', '2027-01-05T03:30', '2027-01-06T03:30'],
  ],
  // With both day fields set, either will do: Friday the 8th, the 13th, Friday the 15th.
  [
    '0 0 13 * 5',
    'UTC',
    '2027-01-02T00:00Z',
    ['2027-01-08T00:00', '2027-01-13T00:00', '2027-01-15T00:00'],
  ],
  // New York skips 02:30 on 14 March, and has 01:30 twice on 7 November.
  [
    '30 2 * * *',
    'America/New_York',
    '2027-03-13T00:00Z',
    ['2027-03-13T07:30', '2027-03-15T06:30', '2027-03-16T06:30'],
  ],
  [
    '30 1 * * *',
    'America/New_York',
    '2027-11-07T00:00Z',
    ['2027-11-07T05:30', '2027-11-07T06:30', '2027-11-08T06:30'],
  ],
  ['0 0 30 2 *', 'UTC', '2027-01-01T00:00Z', []],
])('the next runs of %s in %s after %s', (schedule, zone, now, expected) => {
  const runs = nextRuns(parseCron(schedule), zone, Date.parse(now), 3);
  expect(runs.map((run) => new Date(run).toISOString().slice(0, 16))).toEqual(expected);
});

// The dates are those of the time zone database.
test.each([
  ['30 2 * * *', 'Europe/Berlin', '2027-03-28T02:30Z', '2027-10-31T02:30Z'],
  ['30 1 * * *', 'America/New_York', undefined, '2027-11-07T01:30Z'],
  ['0 0 * * *', 'America/Santiago', '2027-09-05T00:00Z', undefined],
  ['30 2 * * 1-5', 'Europe/Berlin', undefined, undefined],
  ['0 3 * * *', 'Europe/Berlin', undefined, undefined],
  ['*/5 * * * *', 'Europe/Berlin', undefined, undefined],
  ['30 2 * * *', 'Asia/Tokyo', undefined, undefined],
])('%s in %s is skipped at %s and repeated at %s', (schedule, zone, ...times) => {
  const [skipped, repeated] = times.map((time) => time && Date.parse(time));
  const found = runsAtClockChanges(parseCron(schedule), zone, Date.parse('2027-01-01'));
  expect(found).toEqual({ skipped, repeated });
});
