// How origins pass through functions. What has no rule is worked out from all its arguments.
import { memoByText } from '../../base/memo.ts';
import type { Key } from '../../base/path.ts';
import { spend } from '../go/budget.ts';
import { stringify } from '../go/format.ts';
import { Dict, integerOf, isTrue, type Value } from '../go/value.ts';
import { childOf, keysIn, type Members } from './members.ts';
import { type Origin, weakened, withLinks } from './origin.ts';
import {
  afterReplacing,
  aligned,
  distinctLinks,
  parsed,
  serialised,
  type Traced,
} from './text-rules.ts';

type Rule = (args: readonly Traced[], result: Value, members: Members) => Origin | undefined;

const NONE: Traced = [undefined, undefined];
const originsOf = (args: readonly Traced[]) => args.map(([, origin]) => origin);
const keyOf = ([value]: Traced): Key =>
  typeof value === 'string' ? value : Number(integerOf(value));

/** For a value that was taken after others were passed over. */
export const chosen = (origin: Origin | undefined, passed: readonly (Origin | undefined)[]) =>
  withLinks(origin, weakened(passed, 'tested'));

function follow(start: Traced, keys: readonly Traced[], members: Members): Traced {
  return keys
    .map(keyOf)
    .reduce(
      ([value, origin], key): Traced => [childOf(value, key), members.of(value, origin, key)],
      start,
    );
}

function membersIn([value, origin]: Traced, members: Members): Traced[] {
  return keysIn(value).map((key) => [childOf(value, key), members.of(value, origin, key, true)]);
}

function leavesIn(traced: Traced, members: Members): (Origin | undefined)[] {
  spend(2);
  return [traced[1], ...membersIn(traced, members).flatMap((member) => leavesIn(member, members))];
}

const derived: Rule = (args, _result, members) => ({
  links: weakened(
    args.flatMap((traced) => leavesIn(traced, members)),
    'from',
  ),
});

const firstTrue: Rule = (args) => {
  const index = args.findIndex(([value]) => isTrue(value));
  return chosen(args.at(index)?.[1], originsOf(args.slice(0, index)));
};

function copied([value, origin]: Traced, members: Members): Origin | undefined {
  if (keysIn(value).length === 0) return origin;
  const member = (key: Key) =>
    copied([childOf(value, key), members.of(value, origin, key)], members);
  return { links: [], ...origin, member };
}

/** Finds each item of the result among the arguments, or their items. */
const rearranged: Rule = (args, result, members) => {
  const candidates = args.flatMap((traced) => [...membersIn(traced, members), traced]);
  const known = new Map(candidates.toReversed());
  if (!Array.isArray(result)) return known.get(result);
  for (const [index, item] of result.entries()) members.record(result, index, known.get(item));
  return {
    links: [],
    spans: weakened(originsOf(args), 'tested').map((link) => ({ start: 0, end: 0, link })),
  };
};

function noteMerged(target: Value, [source, origin]: Traced, members: Members): void {
  if (!(source instanceof Dict && target instanceof Dict) || source.entries === target.entries)
    return;
  for (const key of keysIn(source)) {
    const [now, given] = [childOf(target, key), childOf(source, key)];
    const member = members.of(source, origin, key);
    spend(2);
    if (now === given) members.record(target, key, member);
    else if (now instanceof Dict) noteMerged(now, [given, member], members);
  }
}

const merged =
  (overwrites: boolean): Rule =>
  ([[, origin] = NONE, ...sources], result, members) => {
    for (const source of overwrites ? sources : sources.toReversed())
      noteMerged(result, source, members);
    const whole = sources.map(([, one]) => one && { links: one.links });
    const spans = distinctLinks([origin, ...originsOf(sources)].flatMap((one) => one?.spans ?? []));
    return chosen({ links: [], ...origin, spans }, overwrites ? whole.toReversed() : whole);
  };

const indented =
  (lead: number): Rule =>
  ([[spaces] = NONE, text = NONE]) =>
    afterReplacing(text, '\n', '\n'.padEnd(Number(spaces) + 1), Number(spaces) + lead);

const RULE_TABLE: Readonly<Record<string, Rule>> = {
  default: ([fallback = NONE, value = NONE], result, members) =>
    firstTrue([value, fallback], result, members),
  coalesce: firstTrue,
  ternary: ([ifTrue, ifFalse, [test, origin] = NONE]) =>
    chosen((test ? ifTrue : ifFalse)?.[1], [origin]),
  required: (args) => args[1]?.[1],
  'index get': ([container = NONE, ...keys], _result, members) =>
    follow(container, keys, members)[1],
  hasKey: ([map = NONE, ...keys], _result, members) =>
    chosen(undefined, [follow(map, keys, members)[1]]),
  dig: (args, _result, members) => {
    const [value, origin] = follow(args.at(-1) ?? NONE, args.slice(0, -2), members);
    return value === undefined ? chosen(args.at(-2)?.[1], [origin]) : origin;
  },
  dict: (args, result, members) => {
    for (let index = 0; index < args.length; index += 2) {
      members.record(result, stringify(args[index]?.[0]), args[index + 1]?.[1]);
    }
    return undefined;
  },
  set: ([map = NONE, key = NONE, value = NONE], result, members) => {
    members.record(result, keyOf(key), value[1]);
    return map[1];
  },
  'list tuple': (args, result, members) => {
    for (const [index, [, origin]] of args.entries()) members.record(result, index, origin);
    return undefined;
  },
  'unset AsMap': ([map]) => map?.[1],
  'deepCopy omit pick': ([value = NONE], _result, members) => copied(value, members),
  merge: merged(false),
  mergeOverwrite: merged(true),
  'append push prepend concat compact uniq without rest initial reverse slice sortAlpha first last pluck values toStrings':
    rearranged,
  indent: indented(0),
  nindent: indented(1),
  replace: ([[old] = NONE, [added] = NONE, text = NONE]) =>
    afterReplacing(text, stringify(old), stringify(added)),
  'print println quote squote cat toString trim lower int int64 float64 atoi': (args, result) =>
    aligned(stringify(result), args),
  printf: (args, result) => chosen(aligned(stringify(result), args.slice(1)), [args[0]?.[1]]),
  'trunc substr trimAll trimPrefix trimSuffix': (args, result) =>
    aligned(stringify(result), args.slice(-1)),
  join: ([, list = NONE], result, members) =>
    chosen(aligned(stringify(result), Array.isArray(list[0]) ? membersIn(list, members) : [list]), [
      list[1],
    ]),
  'toYaml toYamlPretty toJson toPrettyJson toRawJson': ([value = NONE], result, members) =>
    serialised(stringify(result), value, members),
  'fromYaml fromYamlArray fromJson fromJsonArray': ([text = NONE]) => parsed(text),
  // They look at a list or map without going through it.
  'not empty len kindIs kindOf typeIs typeIsLike typeOf eq ne keys all any': (args) => ({
    links: weakened(originsOf(args), 'from'),
  }),
};

const RULES = new Map(
  Object.entries(RULE_TABLE).flatMap(([names, rule]) =>
    names.split(' ').map((name) => [name, rule] as const),
  ),
);

export const ruleFor = memoByText((name) => {
  const plain = name.replace(/^must(.)/, (_all, initial: string) => initial.toLowerCase());
  return RULES.get(plain) ?? derived;
});
