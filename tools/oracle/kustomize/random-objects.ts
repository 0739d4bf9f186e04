import type { Json, JsonObject } from '../../../src/core/base/json.ts';
import { stringify } from '../../../src/core/yaml/write.ts';
import type { Random } from '../fuzz/random.ts';

export const NAMES = ['web', 'api', 'db'];
export const NAMESPACES = ['shop', 'default', 'ops'];
export const IMAGES = [
  'nginx',
  'nginx:1.27',
  'example.com:5000/api:v1',
  'redis@sha256:abc',
  'redis:7@sha256:abc',
];

const PLAIN = [
  'a',
  'b',
  '1',
  'true',
  '',
  'x:y:z',
  '$(HOST)',
  'at $(PORT) $$',
  'two\nlines\n',
  3,
  true,
  'a/b',
];

/** Text between « and » is written just so, whatever it then reads as. */
const SCALARS: Json[] = [
  ...PLAIN,
  ...['yes', '1.10', '0x1F', '2024-01-05', "'quoted'", '"7"', 'null', '~', '', '010'].map(
    (text) => `«${text}»`,
  ),
];

export const toYaml = (value: Json) =>
  stringify(value).replace(/"?«(.*?)»"?/g, (_all, text: string) => text.replaceAll('\\"', '"'));

/** Makes objects that are alike enough for patches, references and selectors to find each other. */
export class RandomObjects {
  private readonly random: Random;

  constructor(random: Random) {
    this.random = random;
  }

  maybe<T>(chance: number, make: () => T): T | undefined {
    return this.random.percent(chance) ? make() : undefined;
  }

  some<T>(most: number, make: () => T): T[] {
    return Array.from({ length: 1 + this.random.below(most) }, make);
  }

  name = () => this.random.pick(NAMES);
  scalar = () => this.random.pick(SCALARS);

  pairs(value: () => Json = this.scalar): JsonObject {
    return Object.fromEntries(
      this.some(2, () => [this.random.pick(['app', 'tier', 'a.b/c']), value()]),
    );
  }

  /** Now and then an item repeats another's key, as real lists do. */
  private keyed(key: string, values: readonly Json[], item: () => JsonObject): JsonObject[] {
    const keys = this.some(3, () => this.random.pick(values));
    return (this.random.percent(10) ? keys : [...new Set(keys)]).map((value) => ({
      [key]: value,
      ...item(),
    }));
  }

  private ports = (key: string) =>
    this.keyed(key, [80, 53, 443], () => ({
      protocol: this.maybe(40, () => this.random.pick(['TCP', 'UDP'])),
      name: this.maybe(60, this.name),
    }));

  private containers = () =>
    this.keyed('name', NAMES, () => ({
      image: this.maybe(90, () => this.random.pick(IMAGES)),
      args: this.maybe(30, () =>
        this.some(2, () => this.random.pick(['-v', '--to=$(HOST)', '$(PORT)'])),
      ),
      ports: this.maybe(40, () => this.ports('containerPort')),
      env: this.maybe(60, () =>
        this.keyed('name', ['A', 'B', 'AB'], () =>
          this.random.percent(70)
            ? { value: this.scalar() }
            : {
                valueFrom: {
                  [this.random.pick(['configMapKeyRef', 'secretKeyRef'])]: {
                    name: this.name(),
                    key: 'a',
                  },
                },
              },
        ),
      ),
      envFrom: this.maybe(20, () => [{ configMapRef: { name: this.name() } }]),
      resources: this.maybe(30, () => ({ limits: { cpu: this.random.pick([1, '2', '100m']) } })),
    }));

  private podSpec = () => ({
    serviceAccountName: this.maybe(30, this.name),
    containers: this.containers(),
    initContainers: this.maybe(15, this.containers),
    tolerations: this.maybe(20, () => [{ key: this.name() }]),
    volumes: this.maybe(40, () =>
      this.keyed('name', NAMES, () =>
        this.random.pick([
          { emptyDir: {} },
          { configMap: { name: this.name() } },
          { secret: { secretName: this.name() } },
        ]),
      ),
    ),
  });

  private workload = () => ({
    replicas: this.maybe(50, () => this.random.pick([1, 2, '2'])),
    selector: this.maybe(80, () => ({ matchLabels: { app: this.name() } })),
    template: {
      metadata: this.maybe(80, () => ({ labels: { app: this.name() } })),
      spec: this.podSpec(),
    },
  });

  private binding = () => ({
    roleRef: {
      apiGroup: 'rbac.authorization.k8s.io',
      kind: this.random.pick(['Role', 'ClusterRole']),
      name: this.name(),
    },
    subjects: this.some(2, () => ({
      kind: this.random.pick(['ServiceAccount', 'ServiceAccount', 'User']),
      name: this.random.pick([...NAMES, 'default']),
      namespace: this.maybe(70, () => this.random.pick(NAMESPACES)),
    })),
  });

  private readonly bodies: Record<string, () => JsonObject> = {
    'apps/v1 Deployment': () => ({ spec: this.workload() }),
    'apps/v1 StatefulSet': () => ({ spec: { serviceName: this.name(), ...this.workload() } }),
    'batch/v1 CronJob': () => ({
      spec: { jobTemplate: { spec: { template: { spec: this.podSpec() } } } },
    }),
    'v1 Pod': () => ({ spec: this.podSpec() }),
    'example.com/v1 Widget': () => ({
      spec: { ...this.workload(), size: this.scalar(), owner: { name: this.name() } },
    }),
    'v1 Service': () => ({
      spec: { selector: this.maybe(70, () => this.pairs()), ports: this.ports('port') },
    }),
    'v1 ConfigMap': () => ({
      data: {
        ...this.pairs(),
        config: this.maybe(30, () =>
          this.random.pick(['{"to": "x", "count": 1}', 'to: x\ncount: 1\n']),
        ),
      },
    }),
    'v1 Secret': () => ({ stringData: this.pairs() }),
    'v1 ServiceAccount': () => ({
      imagePullSecrets: this.maybe(50, () => [{ name: this.name() }]),
    }),
    'v1 Namespace': () => ({}),
    'rbac.authorization.k8s.io/v1 Role': () => ({
      rules: [{ resourceNames: this.some(2, this.name) }],
    }),
    'rbac.authorization.k8s.io/v1 ClusterRole': () => ({
      rules: [{ resourceNames: [this.name()] }],
    }),
    'rbac.authorization.k8s.io/v1 RoleBinding': this.binding,
    'rbac.authorization.k8s.io/v1 ClusterRoleBinding': this.binding,
    'autoscaling/v2 HorizontalPodAutoscaler': () => ({
      spec: { scaleTargetRef: { kind: 'Deployment', name: this.name() } },
    }),
    'networking.k8s.io/v1 Ingress': () => ({
      spec: {
        tls: [{ secretName: this.name() }],
        defaultBackend: { service: { name: this.name() } },
      },
    }),
    'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration': () => ({
      webhooks: this.keyed('name', NAMES, () => ({
        clientConfig: { service: { name: this.name(), namespace: this.random.pick(NAMESPACES) } },
      })),
    }),
  };

  /** Another of the same type and name as `like`, or a new one. */
  object(like?: JsonObject): JsonObject {
    const types = [
      ...Object.keys(this.bodies),
      'apps/v1 Deployment',
      'apps/v1 Deployment',
      'v1 Service',
    ];
    const type = like
      ? `${like.apiVersion as string} ${like.kind as string}`
      : this.random.pick(types);
    const [apiVersion, kind] = type.split(' ');
    const { name, namespace } = (like?.metadata as JsonObject | undefined) ?? {
      name: this.name(),
      namespace: this.maybe(20, () => this.random.pick(NAMESPACES)),
    };
    const metadata = {
      name,
      namespace,
      labels: this.maybe(40, () => this.pairs()),
      annotations: this.maybe(30, () => this.pairs()),
      finalizers: this.maybe(10, () => this.some(2, this.name)),
    };
    return { apiVersion, kind, metadata, ...this.bodies[type]?.() };
  }
}
