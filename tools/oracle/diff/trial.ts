// Both answers in one form: a line for each object, with the values that leave and those that come.
import { hash } from 'node:crypto';
import { isObject, type Json } from '../../../src/core/base/json.ts';
import { diff, type ObjectImpact } from '../../../src/core/index.ts';
import { toJson, toYaml } from '../manifests.ts';
import { GROUND } from './objects.ts';
import type { Scenario, Texts } from './scenario.ts';

export const ANSWERS_FILE = new URL('answers.jsonl', import.meta.url);
export const RECORDED = { seed: 1, count: 200 };

/** The server counts these up, or picks them itself. */
const SERVERS_OWN = /^metadata\.(generation|resourceVersion)$|\.nodePort$/;

function leaves(value: Json | undefined, field: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => leaves(item, `${field}[]`));
  if (!isObject(value))
    return value === undefined || SERVERS_OWN.test(field) ? [] : [`${field}=${toJson(value)}`];
  return Object.entries(value).flatMap(([key, child]) =>
    leaves(child, field ? `${field}.${key}` : key),
  );
}

type Difference = { field: string; before?: Json; after?: Json };

/** kubectl masks a Secret's values as we do, but in its own words. */
export function changedLine(title: string, differences: readonly Difference[]): string {
  const gone = differences.flatMap(({ field, before }) => leaves(before, field));
  const come = differences
    .flatMap(({ field, after }) => leaves(after, field))
    .filter((leaf) => !gone.includes(leaf) || !gone.splice(gone.indexOf(leaf), 1));
  const signed = [...gone.map((leaf) => `-${leaf}`), ...come.map((leaf) => `+${leaf}`)];
  const masked = signed.map((leaf) => leaf.replace(/=.*(\*\*\*|\(hidden).*/, ''));
  return `changed ${title}: ${masked.sort().join(' ')}`;
}

function lineOf({ type, kind, name, refusals, changes }: ObjectImpact): string {
  const title = `${kind} ${name}`;
  if (refusals.length > 0) return `refused ${title}`;
  if (type !== 'changed') return `${type} ${title}`;
  const differences = changes
    .filter((change) => change.type !== 'reordered')
    .map((change) => ({ ...change, field: change.field.replaceAll(/\[\d+\]/g, '[]') }));
  return changedLine(title, differences);
}

export async function askCore(scenario: Scenario): Promise<string[]> {
  const { renderer, update, namespace, before, after } = scenario;
  const ground = { name: 'ground.yaml', text: GROUND.map(toYaml).join('---\n') };
  const filesOf = (texts: Texts) => [
    ground,
    ...Object.entries(texts).map(([name, text]) => ({ name, text })),
  ];
  const targets = renderer === 'helm' ? [{ id: 'app', renderer, folder: 'app', namespace }] : [];
  const impact = await diff(filesOf(before), filesOf(after), { targets, update });
  return impact.targets
    .flatMap(({ gaps, objects }) => [...gaps.map(({ message }) => message), ...objects.map(lineOf)])
    .sort();
}

export const digestOf = (line: string) =>
  line.replace(/(?<=: ).*/s, (fields) => hash('sha1', fields).slice(0, 6));
