// The objects of an application, with each setting filled in by its caller.
import type { App } from './app.ts';

/** A setting's value, or a template's way to it. */
export type Setting = (name: keyof App) => unknown;

const object = (apiVersion: string, kind: string, name: unknown, rest: object) => ({
  apiVersion,
  kind,
  metadata: { name },
  ...rest,
});

const pod = (name: string, image: unknown, restartPolicy?: string) => ({
  metadata: { labels: { app: name } },
  spec: { restartPolicy, containers: [{ name, image }] },
});

const storage = (size: unknown) => ({
  accessModes: ['ReadWriteOnce'],
  storageClassName: 'growing',
  resources: { requests: { storage: size } },
});

export const podSettings = (at: Setting) => ({
  nodeSelector: at('nodeSelector'),
  tolerations: at('tolerations'),
  securityContext: at('securityContext'),
});

export const containerSettings = (at: Setting) => ({
  imagePullPolicy: at('pullPolicy'),
  args: at('args'),
  env: at('env'),
  resources: at('resources'),
  readinessProbe: at('probe'),
});

export const deployment = (at: Setting, spec: object, podSpec: object, annotations?: object) =>
  object('apps/v1', 'Deployment', 'web', {
    spec: {
      ...spec,
      strategy: at('strategy'),
      selector: { matchLabels: { app: at('selector') } },
      template: { metadata: { labels: { app: at('selector') }, annotations }, spec: podSpec },
    },
  });

export const WEB = {
  name: 'web',
  ports: [{ name: 'http', containerPort: 80 }],
  envFrom: [{ configMapRef: { name: 'settings' } }, { secretRef: { name: 'login' } }],
};

export const service = (at: Setting) =>
  object('v1', 'Service', 'web', {
    spec: {
      type: at('serviceType'),
      sessionAffinity: at('affinity'),
      selector: { app: at('selector') },
      ports: at('servicePorts'),
    },
  });

/** Each is there while the setting of its name is. */
export const optionalObjects = (at: Setting) => ({
  claim: object('v1', 'PersistentVolumeClaim', at('claim'), { spec: storage(at('size')) }),
  database: object('apps/v1', 'StatefulSet', at('database'), {
    spec: {
      replicas: at('databaseReplicas'),
      persistentVolumeClaimRetentionPolicy: at('retention'),
      selector: { matchLabels: { app: 'db' } },
      template: pod('db', 'postgres:17'),
      volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: storage(at('databaseSize')) }],
    },
  }),
  schedule: object('batch/v1', 'CronJob', 'report', {
    spec: {
      schedule: at('schedule'),
      jobTemplate: { spec: { template: pod('report', 'busybox:1', 'Never') } },
    },
  }),
  migration: object('batch/v1', 'Job', 'migrate', {
    spec: { template: pod('migrate', at('migration'), 'Never') },
  }),
  verbs: object('rbac.authorization.k8s.io/v1', 'Role', 'reader', {
    rules: [{ apiGroups: [''], resources: ['pods'], verbs: at('verbs') }],
  }),
  hosts: object('networking.k8s.io/v1', 'Ingress', 'web', {
    spec: {
      defaultBackend: { service: { name: 'web', port: { name: 'http' } } },
      tls: [{ hosts: at('hosts') }],
    },
  }),
  widget: object('example.com/v1', 'Widget', 'widget', { spec: at('widget') }),
});

const widget = {
  type: 'object',
  properties: {
    size: { type: 'integer', default: 3 },
    parts: { type: 'array', items: { type: 'string' } },
  },
};

/** What the cluster holds before any application. */
export const GROUND = [
  object('storage.k8s.io/v1', 'StorageClass', 'growing', {
    provisioner: 'example.com/disk',
    allowVolumeExpansion: true,
  }),
  object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.example.com', {
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', properties: { spec: widget } } },
        },
      ],
    },
  }),
];
