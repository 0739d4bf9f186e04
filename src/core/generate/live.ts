// Keeps parameters and a hand-edited object in step, in both directions.
import type { Intent } from '../base/intent.ts';
import {
  clone,
  deepEqual,
  isEmpty,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  mapOf,
  own,
  setOwn,
  stringAt,
  valueAt,
} from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { diffIntents } from '../yaml/diff.ts';
import { build, withDefaults } from './generate.ts';
import { type Generator, generatorOf, type Parameters, takes } from './generators.ts';
import { isEnvName, type ParameterError } from './values.ts';

function textOf(value: Json | undefined): string | undefined {
  return value === undefined || typeof value === 'object' ? undefined : String(value);
}

function pairsOf(map: Json | undefined): string {
  return Object.entries(mapOf(map))
    .map(([key, value]) => [key, textOf(value) ?? ''])
    .filter((pair) => !/[,=]/.test(pair.join('')))
    .map((pair) => pair.join('='))
    .join(',');
}

/** A variable as `NAME=value`, unless it takes its value from elsewhere. */
function envEntry(variable: Json): string | undefined {
  const name = stringAt(variable, ['name']) ?? '';
  if (!isEnvName(name) || valueAt(variable, ['valueFrom']) !== undefined) return undefined;
  return `${name}=${textOf(valueAt(variable, ['value'])) ?? ''}`;
}

/** The generator for an object's kind and apiVersion, and the parameters that its first container shows. */
export function readParameters(
  object: JsonObject,
): { generator: Generator; parameters: Parameters } | undefined {
  const generator = generatorOf(object);
  if (!generator) return undefined;
  const template = valueAt(object, podTemplatePath(object) ?? []);
  const inContainer = (...path: Path) => valueAt(template, ['spec', 'containers', 0, ...path]);
  const flag = (isSet: boolean) => (isSet ? 'true' : undefined);
  const name = textOf(valueAt(object, ['metadata', 'name']));
  const labels = pairsOf(valueAt(template, ['metadata', 'labels']));
  const isCommand = itemsOf(inContainer('command')).length > 0;
  const stdin = inContainer('stdin') === true;

  const all: Parameters = {
    name,
    image: textOf(inContainer('image')),
    replicas: textOf(valueAt(object, ['spec', 'replicas'])),
    schedule: textOf(valueAt(object, ['spec', 'schedule'])),
    restart: textOf(valueAt(template, ['spec', 'restartPolicy'])),
    port: textOf(inContainer('ports', 0, 'containerPort')),
    hostport: textOf(inContainer('ports', 0, 'hostPort')),
    env: itemsOf(inContainer('env')).flatMap((variable) => envEntry(variable) ?? []),
    labels: labels === `run=${name}` ? undefined : labels,
    args: ['command', 'args'].flatMap((key) =>
      itemsOf(inContainer(key)).map((word) => textOf(word) ?? ''),
    ),
    command: flag(isCommand),
    requests: pairsOf(inContainer('resources', 'requests')),
    limits: pairsOf(inContainer('resources', 'limits')),
    'image-pull-policy': textOf(inContainer('imagePullPolicy')),
    serviceaccount: textOf(valueAt(template, ['spec', 'serviceAccountName'])),
    tty: flag(inContainer('tty') === true),
    stdin: flag(stdin),
    'leave-stdin-open': flag(stdin && inContainer('stdinOnce') !== true),
  };
  const shown = Object.entries(all).filter(
    ([key, value]) => value?.length && takes(generator, key),
  );
  return { generator, parameters: Object.fromEntries(shown) };
}

type Value = Json | undefined;

/** Variables that parameters cannot express stay, each after the one that it followed. */
function mergeEnv(written: Json[], before: Json[], after: Json[]): Json[] {
  const isUnchanged = new Map(written.map((variable) => [envEntry(variable), variable]));
  const merged = after.map((variable) => [isUnchanged.get(envEntry(variable)) ?? variable]);
  const leading: Json[] = [];
  const places = new Map(after.map((variable, index) => [stringAt(variable, ['name']), index]));
  let place = -1;
  for (const variable of written) {
    if (envEntry(variable) === undefined) (merged[place] ?? leading).push(variable);
    else {
      const renamedTo = before.length === after.length ? place + 1 : place;
      place = places.get(stringAt(variable, ['name'])) ?? Math.min(renamedTo, after.length - 1);
    }
  }
  return [...leading, ...merged.flat()];
}

function mergeList(written: Json[], before: Json[], after: Json[], key: string): Json[] {
  if (key === 'env') return mergeEnv(written, before, after);
  if (key === 'args' || key === 'command') return after;
  const first = after[0] === undefined ? undefined : merge(written[0], before[0], after[0], key);
  return first === undefined ? written.slice(1) : [first, ...written.slice(1)];
}

function mergeMap(
  written: JsonObject,
  before: JsonObject,
  after: JsonObject,
  parent: string,
): JsonObject {
  const merged = { ...written };
  const isLabels = ['labels', 'matchLabels', 'selector'].includes(parent);
  for (const key of new Set([...Object.keys(after), ...Object.keys(before)])) {
    const [is, was] = [own(written, key), own(before, key)];
    // These only copy a parameter, so where they differ from it, the difference was meant.
    const isCopy = (isLabels && !isObject(was)) || (parent === 'containers' && key === 'name');
    if (isCopy && was !== undefined && textOf(is) !== was) continue;
    setOwn(merged, key, merge(is, was, own(after, key), key));
  }
  return merged;
}

/** Carries the change from `before` to `after` over to what is written. */
function merge(written: Value, before: Value, after: Value, key: string): Value {
  if (deepEqual(before, after)) return written;
  const model = after ?? before;
  if (typeof model !== 'object') return after;
  const merged = Array.isArray(model)
    ? mergeList(itemsOf(written), itemsOf(before), itemsOf(after), key)
    : mergeMap(mapOf(written), mapOf(before), mapOf(after), key);
  return isEmpty(merged) ? undefined : merged;
}

/**
 * A container runs its `command` and then its `args`, which parameters hold as one list. They are
 * merged as one, and parted again at whichever of the two is still whole.
 */
function mergeObject(object: JsonObject, before: JsonObject, after: JsonObject): Value {
  const path = [...(podTemplatePath(object) ?? []), 'spec', 'containers', 0];
  const joined = clone(object);
  const container = mapOf(valueAt(joined, path));
  const [command, args] = [itemsOf(container.command), itemsOf(container.args)];
  if (command.length === 0 || args.length === 0) return merge(object, before, after, '');
  Object.assign(container, { command: [...command, ...args], args: undefined });

  const merged = merge(joined, before, after, '');
  const result = mapOf(valueAt(merged, path));
  const words = itemsOf(result.command);
  const isSame = (a: Json[], b: Json[]) => deepEqual(a.map(textOf), b.map(textOf));
  const cut = isSame(words.slice(0, command.length), command)
    ? command.length
    : isSame(words.slice(-args.length), args) && words.length - args.length;
  if (cut && cut < words.length)
    Object.assign(result, { command: words.slice(0, cut), args: words.slice(cut) });
  return clone(merged);
}

export type Changed =
  | { intents: Intent[]; errors?: undefined }
  | { intents?: undefined; errors: ParameterError[] };

/**
 * The intents that give an object the changed parameters, and leave all else as it is written.
 * An empty or undefined value clears a parameter, even a required one.
 */
export function changeParameters(object: JsonObject, changes: Parameters): Changed {
  const current = readParameters(object);
  if (!current) {
    return {
      errors: [{ parameter: 'generator', message: 'No generator makes this kind of object.' }],
    };
  }
  const { generator, parameters } = current;
  // A Job is refused without a restart policy.
  const needsRestart = 'restart' in changes && generator.kind !== 'Pod';
  const next = withDefaults(
    { ...parameters, ...changes },
    needsRestart ? { restart: 'Never' } : {},
  );
  const before = build(generator, parameters);
  const after = build(generator, next);
  const isNew = ({ parameter }: ParameterError) =>
    parameter in changes
      ? next[parameter]?.length
      : !before.errors.some((old) => old.parameter === parameter);
  const errors = after.errors.filter(isNew);
  if (errors.length > 0) return { errors };
  return { intents: diffIntents(object, mergeObject(object, before.object, after.object)) };
}
