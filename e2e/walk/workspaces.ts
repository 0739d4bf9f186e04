import { readFileSync } from 'node:fs';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const startingPoint = (name: string) => read(`src/features/add/starting-points/${name}.yaml`);

const ANCHORS = `# The shop's front. Größe: 大 😀
apiVersion: apps/v1
kind: Deployment
metadata:
    name: front   # short
    labels: &labels {app: front, "tier": 'web'}
spec:
    selector:
        matchLabels: *labels
    template:
        metadata:
            labels:
                <<: *labels
                track: stable
        spec:
            containers:
            - &main
              name: main
              image: nginx:1.27
              command:
              - sh
              - |
                echo "ready"

                exec nginx
              ports: [{name: http-remote-write, containerPort: 0x50}]
            # The same again.
            - <<: *main
              name: second
            volumes:
            - {name: scratch, emptyDir: {}}
`;

const LIST = `apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Pod
  metadata: {name: one, labels: &labels {app: one}}
  spec:
    containers:
    - name: one # only
      image: busybox
- apiVersion: v1
  kind: Service
  metadata: {name: one}
  spec: {selector: *labels, ports: [{port: 80}]}
- {apiVersion: v1, kind: Secret, metadata: {name: one}, data: {key: dmFsdWU=}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: one}, data: {__proto__: a, constructor: b}}`;

const POD = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'json' },
  spec: { containers: [{ name: 'main', image: 'redis:7', env: [{ name: 'A', value: 'é' }] }] },
};

const startingFiles = (folder: string, names: string[]) =>
  Object.fromEntries(names.map((name) => [`${name}.yaml`, startingPoint(`${folder}/${name}`)]));

/** Three overlays of one base, with patches, generators and a component. */
const OVERLAYS = {
  ...startingFiles('overlays', [
    'base/kustomization',
    'base/web',
    'overlays/production/kustomization',
    'overlays/production/web',
    'overlays/staging/kustomization',
  ]),
  'components/debug/kustomization.yaml': `apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: Deployment}
  patch: |-
    - op: add
      path: /spec/template/spec/containers/0/args
      value: [--verbose]
`,
  'overlays/preview/kustomization.yaml': `# One for each branch.
namePrefix: preview-
resources: [../../base, job.yaml]
components: [../../components/debug]
labels:
- pairs: {stage: preview}
  includeSelectors: true
secretGenerator:
- {name: login, literals: [word=marmalade]}
`.replaceAll('\n', '\r\n'),
  'overlays/preview/job.yaml': startingPoint('nightly-job/report'),
};

const CHART = {
  ...startingFiles('chart', [
    'web/Chart',
    'web/values',
    'web/templates/deployment',
    'web/templates/service',
  ]),
  'web/templates/settings.yaml': `{{- range $name, $data := .Values.settings }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ printf "%s-%s" $.Release.Name $name }}
data: {{ toYaml $data | nindent 2 }}
{{- end }}
`,
  'web/values-prod.yaml': `replicas: 3 # at least\r\nsettings:\r\n  shop: {MODE: fast}\r\n`,
  'web/values-test.yaml': `image: {tag: "1.28"}\ntolerations:\n- key: spot\n  operator: Exists`,
};

/** Files as people save them. A walk opens one set, and may paste pieces of any. */
export const WORKSPACES: Record<string, Record<string, string>> = {
  'odd YAML': {
    'anchors.yaml': `\uFEFF${ANCHORS.replaceAll('\n', '\r\n')}`,
    'list.yaml': LIST,
    'pod.json': JSON.stringify(POD, undefined, '\t'),
  },
  'starting points': {
    'web.yaml': startingPoint('web-service/shop').replaceAll('\n', '\r\n'),
    'store.yaml': `\uFEFF${startingPoint('stateful-store/store')}`,
    'job.yaml': startingPoint('nightly-job/report').trimEnd(),
  },
  'a fleet': { 'fleet.yaml': read('tools/rough/samples.yaml'), 'anchors.yaml': ANCHORS },
  overlays: OVERLAYS,
  'a chart': CHART,
};
