import { clone, type Json, type JsonObject, setOwn } from '../../src/core/base/json.ts';
import { analyze, type AnalyzeOptions } from '../../src/core/index.ts';
import { stringify } from '../../src/core/yaml/write.ts';

const labels = { app: 'web' };
const selector = { matchLabels: labels };
const template = (more?: JsonObject) => ({
  metadata: { labels },
  spec: { containers: [{ name: 'web', image: 'nginx:1.27' }], ...more },
});

export const nested = (more?: JsonObject) => ({
  metadata: { labels },
  spec: { selector, template: template(), ...more },
});

const SPECS = {
  CloneSet: { selector, template: template() },
  StatefulSet: { selector, template: template() },
  DaemonSet: { selector, template: template() },
  BroadcastJob: { template: template({ restartPolicy: 'Never' }) },
  UnitedDeployment: {
    replicas: 4,
    selector,
    template: { statefulSetTemplate: nested() },
    topology: { subsets: [{ name: 'a' }, { name: 'b' }] },
  },
  SidecarSet: { selector, containers: [{ name: 'log', image: 'fluent-bit:3' }] },
  Deployment: { selector, template: template() },
  Pod: template().spec,
};

export const KRUISE_KINDS = [
  'CloneSet',
  'StatefulSet',
  'DaemonSet',
  'BroadcastJob',
  'UnitedDeployment',
  'SidecarSet',
] as const;

const API_VERSIONS: Record<string, string> = {
  StatefulSet: 'apps.kruise.io/v1beta1',
  Deployment: 'apps/v1',
  Pod: 'v1',
};

/** Short names for the long paths. A path is under `spec`, unless it starts with a slash. */
export function pathOf(dotted: string): (string | number)[] {
  const long = dotted
    .replace(/^container\b/, 'pod.containers.0')
    .replace(/^pod\b/, 'template.spec')
    .replace(/^RU\b/, 'updateStrategy.rollingUpdate')
    .replace(/^subsets\b/, 'topology.subsets');
  const keys = (long.startsWith('/') ? long.slice(1) : `spec.${long}`).split('.');
  return keys.map((key) => (/^\d+$/.test(key) ? Number(key) : key));
}

export type Changes = Record<string, Json | undefined>;

/** A small valid object of a kind, with some values set; `undefined` removes one. */
export function sample(kind: keyof typeof SPECS, changes: Changes = {}): string {
  const apiVersion = API_VERSIONS[kind] ?? 'apps.kruise.io/v1alpha1';
  const object = clone<JsonObject>({
    apiVersion,
    kind,
    metadata: { name: 'web', labels },
    spec: SPECS[kind],
  });
  for (const [dotted, value] of Object.entries(changes)) {
    const path = pathOf(dotted).map(String);
    const parent = path.slice(0, -1).reduce((at, key) => (at[key] ??= {}) as JsonObject, object);
    setOwn(parent, path.at(-1) ?? '', structuredClone(value));
  }
  return stringify(object);
}

/** The answer for the first of the texts. */
export async function reviewed(texts: string | string[], options?: AnalyzeOptions) {
  const text = [texts].flat().join('---\n');
  const { documents, diagnostics } = await analyze(text, options);
  const [first] = documents;
  const findings = diagnostics
    .filter(({ document, hint }) => document === 0 && !hint)
    .map((finding) => ({ ...finding, token: text.slice(finding.range.start, finding.range.end) }));
  const errors = first?.errors.map(
    ({ field, reason }) => `${field} ${reason.replace('FieldValue', '')}`,
  );
  return { ...first, errors: [...new Set(errors)].sort(), findings, diagnostics };
}
