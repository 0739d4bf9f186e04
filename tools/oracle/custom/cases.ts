import fs from 'node:fs';
import type { Json, JsonObject } from '../../../src/core/base/json.ts';
import { type Patch, patched, readYaml } from '../manifests.ts';
import { isAccepted, leavesOf, type Verdict } from '../verdict.ts';
import { costTrial } from './expressions.ts';
import { definitionOf, type Submission, type Trial, widgetOf } from './trial.ts';

interface Case {
  /** The schema of `spec`. */
  schema?: JsonObject;
  /** Changes the definition. A path may start at `version` or at `root`, its schema. */
  set?: Patch;
  /** Each gets a field of its own with `schema`, and each value goes into all of them. */
  rules?: string[];
  /** Values of `spec` to create. */
  values?: Json[];
  /** Pairs of a stored and a new value of `spec`. */
  updates?: [Json, Json][];
  /** Top-level fields of objects to create. */
  objects?: JsonObject[];
}

/** The server's answer for the definition, then one for each submission. */
export type Answers = Record<string, Partial<Verdict>[]>;

const FILES = ['schemas', 'rules', 'definitions'];
export const ANSWERS_FILE = new URL('answers.jsonl', import.meta.url);

const fieldsFor = (rules: string[], make: (rule: string) => Json) =>
  Object.fromEntries(rules.map((rule, index) => [`r${index}`, make(rule)]));

/** A rule that is false reads Forbidden, and one that fails reads Invalid. */
function ruleSchema(rules: string[], schema: JsonObject): JsonObject {
  const properties = fieldsFor(rules, (rule) => ({
    ...schema,
    'x-kubernetes-validations': [{ rule, reason: 'FieldValueForbidden' }],
  }));
  return { type: 'object', properties };
}

const expand = (path: string) =>
  path
    .replace(/^root\b/, 'version.schema.openAPIV3Schema')
    .replace(/^version\b/, 'spec.versions[0]');

function trialOf(name: string, item: Case): Trial {
  const {
    schema = { type: 'string' },
    set = {},
    rules,
    values = [],
    updates = [],
    objects = [],
  } = item;
  const group = `${name.toLowerCase().replace(/[^a-z\d]+/g, '-')}.example.com`;
  const patch = Object.fromEntries(Object.entries(set).map(([path, to]) => [expand(path), to]));
  const widget = (value: Json) =>
    widgetOf(group, { spec: rules ? fieldsFor(rules, () => value) : value });
  const submissions: Submission[] = [
    ...values.map((value) => ({ manifest: widget(value) })),
    ...updates.map(([old, value]) => ({ manifest: widget(value), previous: widget(old) })),
    ...objects.map((fields) => ({ manifest: widgetOf(group, fields) })),
  ];
  const definition = patched(
    definitionOf(group, rules ? ruleSchema(rules, schema) : schema),
    patch,
  );
  return { name, definition, submissions };
}

const entriesIn = <Entry>(file: string) =>
  Object.entries(readYaml<Record<string, Entry>>(new URL(`${file}.yaml`, import.meta.url)));

export const writtenTrials = (): Trial[] => [
  ...FILES.flatMap(entriesIn<Case>).map(([name, item]) => trialOf(name, item)),
  ...entriesIn<number>('costs').map(costTrial),
];

export function readAnswers(): Answers {
  const lines = fs.readFileSync(ANSWERS_FILE, 'utf8').trim().split('\n');
  return Object.fromEntries(lines.map((line) => JSON.parse(line) as [string, Answers[string]]));
}

/** What was sent for each of a trial's answers. */
export const sentIn = ({ definition, submissions }: Trial) => [
  definition,
  ...submissions.map(({ manifest }) => manifest),
];

/** Keeps of the stored object only what differs from what was sent. Null: not stored. */
export function toAnswer(verdict: Verdict, sent: JsonObject | undefined): Partial<Verdict> {
  const { errors, refusal, warnings, stored } = verdict;
  if (!isAccepted(verdict)) return refusal ? { refusal: refusal.slice(0, 80) } : { errors };
  const written = leavesOf(sent);
  const changed = Object.keys({ ...written, ...stored }).filter(
    (key) => written[key] !== stored[key],
  );
  return { warnings, stored: Object.fromEntries(changed.map((key) => [key, stored[key] ?? null])) };
}

export function toVerdict(answer: Partial<Verdict>, sent: JsonObject): Verdict {
  const leaves = Object.entries({ ...leavesOf(sent), ...answer.stored });
  const stored = Object.fromEntries(leaves.filter(([, value]) => value !== null));
  return { errors: [], warnings: [], ...answer, stored };
}
