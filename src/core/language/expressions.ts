// Completion inside the CEL expressions of an admission policy.
import {
  childOf,
  itemsAt,
  itemsOf,
  type JsonObject,
  mapOf,
  stringAt,
  stringOf,
} from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { SIGNATURES } from '../cel/check/signatures.ts';
import { show, type Type } from '../cel/check/types.ts';
import { MACROS } from '../cel/macros.ts';
import { conditionEnvironment } from '../kinds/extension/policy-environment.ts';
import { regularPlural } from '../schema/plural.ts';
import type { Field, Shape } from '../schema/shape.ts';
import { groupOf, type Schema } from '../schema/table.ts';
import type { YamlNode } from '../yaml/node.ts';
import { parsePiece } from '../yaml/parse/piece.ts';
import { orUnreadable } from '../yaml/parse/reader.ts';
import type { Completion } from './completion.ts';
import { typeName } from './fields.ts';
import { CURSOR } from './place.ts';

/** What we know of a value: its place in a kind, or its CEL type. */
type Known = Shape | Type;

interface Member {
  name: string;
  known: Known[];
  field?: Field;
}

const CHAIN = String.raw`[A-Za-z_]\w*(?:\.\??\w+|\[[^[\]]*\]|\.orValue\([^()]*\))*`;
const LOOP = new RegExp(
  String.raw`(?<![\w.])(${CHAIN})\.(?:${Object.keys(MACROS).join('|')})\(\s*(\w+)\s*,`,
  'g',
);
const BEFORE_DOT = new RegExp(String.raw`(?<![\w.])(${CHAIN})\.\??$`);
const WHOLE = new RegExp(`^${CHAIN}$`);
const STEP = /\.orValue\([^()]*\)|\[[^[\]]*\]|\w+/g;

/** Loops further back than this are not followed. */
const LONGEST_LEAD = 2000;

function membersOf(known: Known): Member[] {
  if ('parts' in known)
    return Array.from(known.fields ?? [], ([name, { type }]) => ({ name, known: [type] }));
  if (known.type !== 'struct') return [];
  return Array.from(known.fields.values(), (field) => ({
    name: field.name,
    known: [field.shape],
    field,
  }));
}

function itemOf(known: Known): Known[] {
  if ('parts' in known) return known.parts.slice(-1);
  if (known.type === 'list') return [known.item];
  return known.type === 'map' ? [known.value] : [];
}

const celNameOf = (known: Known) =>
  'parts' in known ? known.name : known.type.replace(/^quantity$/, 'string');

function methodsOf(known: Known): string[] {
  const name = celNameOf(known);
  const methods = [...SIGNATURES.values()]
    .flat()
    .filter((one) => one.name.startsWith('.') && one.takes[0]?.name === name)
    .map((one) => one.name.slice(1));
  return name === 'list' || name === 'map' ? [...Object.keys(MACROS), ...methods] : methods;
}

function follow(chain: string, scope: ReadonlyMap<string, Known[]>): Known[] {
  const [root = '', ...steps] = chain.match(STEP) ?? [];
  const start = root === 'variables' ? `variables.${steps.shift()}` : root;
  return steps.reduce(
    (holders, step) => {
      if (step.startsWith('.')) return holders;
      if (step.startsWith('[')) return holders.flatMap(itemOf);
      return holders.flatMap(membersOf).flatMap(({ name, known }) => (name === step ? known : []));
    },
    scope.get(start) ?? [],
  );
}

function matchedShapes(policy: JsonObject, schema: Schema): Shape[] {
  const rules = itemsAt(policy, ['spec', 'matchConstraints', 'resourceRules']);
  const isMatched = (apiVersion: string, kind: string) =>
    rules.some(
      (rule) =>
        itemsOf(childOf(rule, 'resources')).includes(regularPlural(kind)) &&
        itemsOf(childOf(rule, 'apiGroups')).some(
          (group) => group === '*' || group === groupOf(apiVersion),
        ),
    );
  return schema
    .kinds()
    .flatMap(
      ({ apiVersion, kind }) =>
        (isMatched(apiVersion, kind) && schema.kind(apiVersion, kind)?.shape) || [],
    );
}

/** The names that the expression at `path` can use, after `lead`. A policy's own are `variables.NAME`. */
function scopeOf(policy: JsonObject, path: Path, lead: string, schema: Schema) {
  const declared = Object.entries(conditionEnvironment(undefined).variables);
  const scope = new Map<string, Known[]>(declared.map(([name, { type }]) => [name, [type]]));
  const shapes = matchedShapes(policy, schema);
  scope.set('object', shapes).set('oldObject', shapes);
  const { apiVersion, kind } = mapOf(childOf(policy.spec, 'paramKind'));
  if (kind)
    scope.set('params', [schema.kind(stringOf(apiVersion), stringOf(kind))?.shape ?? []].flat());
  const visible =
    path[1] === 'variables' ? Number(path[2]) : path[1] === 'matchConditions' ? 0 : undefined;
  for (const variable of itemsAt(policy, ['spec', 'variables']).slice(0, visible)) {
    const source = stringAt(variable, ['expression'])?.trim() ?? '';
    scope.set('variables', []);
    scope.set(
      `variables.${stringAt(variable, ['name'])}`,
      WHOLE.test(source) ? follow(source, scope) : [],
    );
  }
  for (const [, range = '', name = ''] of lead.matchAll(LOOP)) {
    const lists = follow(range, scope).filter((known) => celNameOf(known) === 'list');
    scope.set(name, lists.flatMap(itemOf));
  }
  return scope;
}

function findExpression(node: YamlNode, path: Path): { path: Path; source: string } | undefined {
  if (node.kind === 'alias') return undefined;
  if (node.kind === 'scalar') {
    const source = stringOf(node.value);
    return /expression$/i.test(String(path.at(-1))) && source.includes(CURSOR)
      ? { path, source }
      : undefined;
  }
  const children =
    node.kind === 'list'
      ? [...node.items.entries()]
      : node.entries.map((one) => [one.name, one.node] as const);
  return children.map(([key, child]) => findExpression(child, [...path, key])).find(Boolean);
}

/** Absent unless the offset is in an expression of the admission policy that `text` holds. */
export function completeExpression(
  text: string,
  offset: number,
  schema: Schema,
): Completion[] | undefined {
  const root = orUnreadable(() =>
    parsePiece(text.slice(0, offset) + CURSOR + text.slice(offset)),
  )?.[0]?.node;
  const policy = mapOf(root?.value);
  const found =
    root && stringOf(policy.kind).endsWith('AdmissionPolicy') && findExpression(root, []);
  if (!found) return undefined;
  const before = found.source.slice(0, found.source.indexOf(CURSOR));
  // Inside a string there is nothing to offer.
  if (/["']/.test(before.replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g, ''))) return [];
  const [lead = '', word = ''] = before.slice(-LONGEST_LEAD).split(/(?<!\w)(\w+)$/);
  const tail = /^\w*/.exec(text.slice(offset))?.[0] ?? '';
  const range = { start: offset - word.length, end: offset + tail.length };
  const offer = (label: string, more?: Partial<Completion>): Completion => ({
    type: 'name',
    label,
    snippet: label,
    range,
    ...more,
  });

  const scope = scopeOf(policy, found.path, lead, schema);
  const names = [...scope.keys()];
  if (!/\.\??$/.test(lead))
    return /^\d/.test(word)
      ? []
      : names.filter((name) => !name.includes('.')).map((name) => offer(name));
  const chain = BEFORE_DOT.exec(lead)?.[1] ?? '';
  if (chain === 'variables')
    return names.flatMap((name) => name.split('.').slice(1)).map((name) => offer(name));
  const holders = follow(chain, scope);
  const members = new Map(holders.flatMap(membersOf).map((member) => [member.name, member]));
  return [
    ...Array.from(members.values(), ({ name, known: [first], field }) =>
      offer(name, { field, detail: first && ('parts' in first ? show(first) : typeName(first)) }),
    ),
    ...Array.from(new Set(holders.flatMap(methodsOf)), (name) =>
      offer(name, { snippet: `${name}($0)`, detail: 'function' }),
    ),
  ];
}
