// A seeded change to an overlay or a chart.
import { Random } from '../fuzz/random.ts';
import { toYaml } from '../manifests.ts';
import { type App, changedApp, randomApp } from './app.ts';
import {
  containerSettings,
  deployment,
  optionalObjects,
  podSettings,
  service,
  type Setting,
  WEB,
} from './objects.ts';

export type Texts = Record<string, string>;

export interface Scenario {
  renderer: 'kustomize' | 'helm';
  update: 'apply' | 'server-side';
  namespace: string;
  /** The target is the folder `app`. */
  before: Texts;
  after: Texts;
}

function overlay(app: App, namespace: string): Texts {
  const at: Setting = (name) => app[name] ?? undefined;
  const web = deployment(at, {}, { containers: [{ ...WEB, image: 'nginx' }] });
  const optional = Object.entries(optionalObjects(at)).filter(([name]) => at(name as keyof App));
  const base = Object.entries({ web, service: service(at), ...Object.fromEntries(optional) });
  const containers = [{ name: 'web', ...containerSettings(at) }, app.sidecar ?? []].flat();
  const patch = { ...web, spec: { template: { spec: { ...podSettings(at), containers } } } };
  const kustomization = {
    namespace,
    resources: ['../base'],
    patches: [{ path: 'web.yaml' }],
    images: [{ name: 'nginx', newTag: app.tag }],
    replicas: app.replicas === null ? undefined : [{ name: 'web', count: app.replicas }],
    labels: app.team ? [{ pairs: { team: app.team }, includeTemplates: true }] : undefined,
    configMapGenerator: [{ name: 'settings', literals: [`level=${app.level}`] }],
    secretGenerator: [
      {
        name: 'login',
        type: at('secretType'),
        literals: [`password=${app.password}`],
        options: { disableNameSuffixHash: true },
      },
    ],
  };
  return {
    ...Object.fromEntries(base.map(([name, value]) => [`base/${name}.yaml`, toYaml(value)])),
    'base/kustomization.yaml': toYaml({ resources: base.map(([name]) => `${name}.yaml`) }),
    'app/kustomization.yaml': toYaml(kustomization),
    'app/web.yaml': toYaml(patch),
  };
}

const marked: Setting = (name) => `@${name}@`;

/** A field is written only while its value is set. */
const template = (object: object) =>
  toYaml(object)
    .replaceAll(
      /^( *)(\w+): ["']@(\w+)@["']$/gm,
      (_line, margin: string, key: string, name: string) =>
        [
          `{{- if not (kindIs "invalid" .Values.${name}) }}`,
          `${margin}${key}: {{- toYaml .Values.${name} | nindent ${margin.length + 2} }}`,
          '{{- end }}',
        ].join('\n'),
    )
    .replaceAll(/["']@(\w+)@["']/g, '{{ toJson .Values.$1 }}')
    .replace(/^( *)- SIDECAR$/m, '{{- with .Values.sidecar }}\n$1- {{ toJson . }}\n{{- end }}');

function chart(app: App): Texts {
  const container = { ...WEB, image: 'nginx:{{ .Values.tag }}', ...containerSettings(marked) };
  const checksum = { checksum: '{{ toJson .Values.level | sha256sum }}' };
  const podSpec = { ...podSettings(marked), containers: [container, 'SIDECAR'] };
  const web = deployment(marked, { replicas: marked('replicas') }, podSpec, checksum);
  const metadata = (name: string) => ({ name, labels: { app: 'web', team: marked('team') } });
  const always = {
    web,
    service: service(marked),
    settings: {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: metadata('settings'),
      data: { level: marked('level') },
    },
    login: {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: metadata('login'),
      type: marked('secretType'),
      data: { password: '{{ b64enc .Values.password }}' },
    },
  };
  const templates = [
    ...Object.entries(always).map(([name, object]) => [name, template(object)]),
    ...Object.entries(optionalObjects(marked)).map(([name, object]) => [
      name,
      `{{- if not (kindIs "invalid" .Values.${name}) }}\n${template(object)}{{- end }}\n`,
    ]),
  ];
  return {
    'app/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n',
    'app/values.yaml': toYaml(
      Object.fromEntries(Object.entries(app).filter(([, one]) => one !== null)),
    ),
    ...Object.fromEntries(templates.map(([name, text]) => [`app/templates/${name}.yaml`, text])),
  };
}

export function scenarioOf(
  seed: number,
  index: number,
  update: Scenario['update'] = 'apply',
): Scenario {
  const random = new Random(seed, index);
  const app = randomApp(random);
  const namespace = `case-${index}`;
  const [renderer, write] =
    index % 2 ? (['helm', chart] as const) : (['kustomize', overlay] as const);
  const [before, after] = [write(app, namespace), write(changedApp(app, random), namespace)];
  return { renderer, update, namespace, before, after };
}
