// An application's settings, drawn at random, and the changes that people make to them.
import type { Json } from '../../../src/core/base/json.ts';
import type { Random } from '../fuzz/random.ts';

const env = (...names: string[]) => names.map((name) => ({ name, value: name.toLowerCase() }));
const probe = (more: object) => ({ httpGet: { path: '/', port: 'http' }, ...more });

/** Null leaves a field or an object out. Some choices only spell a default, or another choice. */
const CHOICES = {
  tag: ['1.27', '1.28', 'latest'],
  replicas: [null, 0, 1, 2, 5],
  selector: ['web', 'web', 'front'],
  pullPolicy: [null, 'IfNotPresent', 'Always'],
  args: [null, ['-v'], ['-v', '--port=80'], ['--port=80', '-v']],
  env: [
    null,
    env('A'),
    env('A', 'B'),
    env('B', 'A'),
    env('C', 'A', 'B'),
    [{ name: 'A', value: 'x' }],
  ],
  resources: [
    null,
    { requests: { cpu: '500m' } },
    { requests: { cpu: 0.5 } },
    { requests: { cpu: 1, memory: '1Gi' }, limits: { memory: '1024Mi' } },
    { limits: { cpu: '2', memory: '64Mi' } },
  ],
  probe: [
    null,
    probe({}),
    probe({ periodSeconds: 10 }),
    probe({ periodSeconds: 5 }),
    { tcpSocket: { port: 80 } },
  ],
  strategy: [
    null,
    { type: 'Recreate' },
    { type: 'RollingUpdate' },
    { rollingUpdate: { maxSurge: 1 } },
  ],
  nodeSelector: [null, { pool: 'a' }, { pool: 'b', 'kubernetes.io/os': 'linux' }],
  tolerations: [
    null,
    [{ key: 'gpu', operator: 'Exists' }],
    [
      { key: 'spot', operator: 'Exists' },
      { key: 'gpu', operator: 'Exists' },
    ],
  ],
  securityContext: [null, {}, { runAsUser: 1000 }, { runAsNonRoot: true, fsGroup: 2000 }],
  sidecar: [null, { name: 'logs', image: 'fluent-bit:3' }, { name: 'proxy', image: 'envoy' }],
  team: [null, 'red', 'blue'],
  level: ['info', 'debug', 'warn'],
  password: ['first-Pa55word', 'second-Pa55word'],
  secretType: [null, 'Opaque', 'example.com/own'],
  serviceType: [null, 'ClusterIP', 'NodePort', 'LoadBalancer'],
  servicePorts: [
    [{ name: 'http', port: 80 }],
    [{ name: 'http', port: 80, targetPort: 'http' }],
    [{ name: 'http', port: 8080, protocol: 'TCP' }],
    [
      { name: 'http', port: 80 },
      { name: 'metrics', port: 9090 },
    ],
  ],
  affinity: [null, 'None', 'ClientIP'],
  claim: [null, 'data', 'data', 'files'],
  size: ['1Gi', '1024Mi', '5Gi'],
  database: [null, 'db', 'db', 'store'],
  databaseReplicas: [1, 3],
  databaseSize: ['1Gi', '1Gi', '2Gi'],
  retention: [null, { whenDeleted: 'Delete' }, { whenScaled: 'Delete' }],
  schedule: [null, '0 * * * *', '@daily'],
  migration: [null, 'migrate:1', 'migrate:2'],
  verbs: [null, ['get'], ['get', 'list']],
  hosts: [null, ['a.example'], ['b.example'], ['a.example', 'b.example']],
  widget: [null, {}, { size: 3 }, { size: 5, parts: ['a'] }, { parts: ['b', 'a'] }],
} satisfies Record<string, Json[]>;

export type App = { [K in keyof typeof CHOICES]: (typeof CHOICES)[K][number] };

const SETTINGS = Object.entries<Json[]>(CHOICES);

export const randomApp = (random: Random) =>
  Object.fromEntries(SETTINGS.map(([name, choices]) => [name, random.pick(choices)])) as App;

export function changedApp(app: App, random: Random): App {
  const changes = Array.from({ length: 1 + random.below(6) }, () => {
    const [name, choices] = random.pick(SETTINGS);
    return [name, random.pick(choices.filter((one) => one !== app[name as keyof App]))];
  });
  return { ...app, ...Object.fromEntries(changes) };
}
