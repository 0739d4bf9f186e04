// What a repository's settings file may hold. Reading, completion and hover all follow this.
import { LEVELS } from '../admission/pod-security/policy.ts';
import { PLUGINS } from '../plugins.ts';
import type { Field, Shape, StructShape } from '../schema/shape.ts';
import { UPDATE_MODES } from '../update/try-out.ts';

type Row = [shape: Shape, description: string];

const text: Shape = { type: 'string' };
const switches: Shape = { type: 'map', value: { type: 'boolean' } };
const oneOf = (choices: readonly string[]): Shape => ({ type: 'string', choices });
const listOf = (item: Shape): Shape => ({ type: 'list', item });

function struct(name: string, rows: Record<string, Row>, required?: string): StructShape {
  const fields = Object.entries(rows).map(([key, [shape, description]]): [string, Field] => [
    key,
    { name: key, shape, description, presence: 'plain', required: key === required },
  ]);
  return { type: 'struct', name, fields: new Map(fields), alwaysPresent: [] };
}

const pluginRows = PLUGINS.flatMap(({ title, choice, gates }) => {
  const rows: [string, Row][] = [];
  if (choice) rows.push([choice.option, [oneOf(Object.keys(choice.values)), `${choice.label}.`]]);
  if (gates) rows.push([gates.option, [switches, `Feature gates of ${title} to switch.`]]);
  return rows;
});

const CLUSTER = struct('Cluster', {
  version: [text, 'The Kubernetes version to check against.'],
  snapshot: [text, 'A file that manifest-designer snapshot has written.'],
  gates: [switches, 'Feature gates that differ from the defaults.'],
  podSecurity: [oneOf(LEVELS), 'The Pod Security level of namespaces whose labels do not say.'],
  serviceRanges: [listOf(text), 'The ranges that cluster IPs come from, such as 10.96.0.0/12.'],
  update: [oneOf(UPDATE_MODES), 'How updates are sent to the cluster.'],
  ...Object.fromEntries(pluginRows),
});

const TARGET = struct(
  'Target',
  {
    path: [text, 'The folder of a chart or kustomization.'],
    name: [text, 'What tells it from others with that path, such as prod.'],
    values: [listOf(text), 'The chart’s values files. The last one wins.'],
    release: [text, 'The name of the chart’s release.'],
    namespace: [text, 'The namespace that the chart is installed in.'],
  },
  'path',
);

export const SETTINGS_SHAPE = struct('Settings', {
  cluster: [CLUSTER, 'What verdicts assume about the cluster.'],
  targets: [listOf(TARGET), 'Charts with their values, and bases to check on their own.'],
  exclude: [listOf(text), 'Files and folders to leave out, written as in .gitignore.'],
  silence: [listOf(text), 'Advice to leave out: a rule, or Rule:Kind/name for one object.'],
});
