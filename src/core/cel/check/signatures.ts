import { groupBy } from '../../base/collections.ts';
import type { GateName } from '../../base/gates.ts';
import { FORMAT_NAMES } from '../functions/named-formats.ts';
import * as price from './costs.ts';
import { type Type, type } from './types.ts';

export interface Signature {
  /** `size` for a function, `.size` for a method, whose receiver is its first argument. */
  name: string;
  takes: Type[];
  gives: Type;
  /** Without it, a call costs 1. */
  pricing?: price.Pricing;
  gate?: GateName;
}

/** In `takes → gives`, `a|b` stands for either type, and a last argument with `?` may be left out. */
type Row = [names: string, signature: string, pricing?: price.Pricing];

/** A row for each of the types, in place of `#`. */
const forEach = (types: string, [names, signature, pricing]: Row): Row[] =>
  types.split('|').map((name) => [names, signature.replaceAll('#', name), pricing]);

const NUMBER = 'int|uint|double';
const ORDERED = `${NUMBER}|bool|duration|timestamp|string|bytes`;
const CLOCK = '.getHours .getMinutes .getSeconds .getMilliseconds';
const CALENDAR = '.getFullYear .getMonth .getDate .getDayOfMonth .getDayOfWeek .getDayOfYear';

const OPERATORS: Row[] = [
  ['==', 'A A → bool', price.equal],
  ['!=', 'A A → bool', price.compare],
  ['< <= > >=', `${NUMBER} ${NUMBER} → bool`],
  ...forEach('bool|duration|timestamp', ['< <= > >=', '# # → bool']),
  ...forEach('string|bytes', ['< <= > >=', '# # → bool', price.compare]),
  ['&& ||', 'bool bool → bool', price.flat(0)],
  ['?:', 'bool A A → A', price.choose],
  ['!_', 'bool → bool'],
  ...forEach('int|double', ['-_', '# → #']),
  ...forEach(NUMBER, ['+ - * /', '# # → #']),
  ...forEach('int|uint', ['%', '# # → #']),
  ...forEach('string|bytes', ['+', '# # → #', price.addTexts]),
  ['+', 'list(A) list(A) → list(A)', price.addLists],
  ...forEach('duration|timestamp', ['+ -', '# duration → #']),
  ['+', 'duration timestamp → timestamp'],
  ['-', 'timestamp timestamp → duration'],
  ['in', 'A list(A) → bool', (_item, list) => ({ cost: list.size })],
  ['in', 'A map(A,B) → bool'],
  ['[]', 'list(A) int → A'],
  ['[]', 'map(A,B) A → B'],
  ['[?]', 'list(A) int → optional(A)'],
  ['[?]', 'map(A,B) A → optional(B)'],
  ['[] [?]', 'optional(list(A)) int → optional(A)'],
  ['[] [?]', 'optional(map(A,B)) A → optional(B)'],
];

const CONVERSIONS: Row[] = [
  ['bool', 'bool|string → bool'],
  ['bytes', 'bytes → bytes'],
  ['bytes', 'string → bytes', price.rewrite(4)],
  ['double', `${NUMBER}|string → double`],
  ['int', `${NUMBER}|string|duration|timestamp → int`],
  ['uint', `${NUMBER}|string → uint`],
  ['string', `${NUMBER}|bool|string|duration|timestamp|ip|cidr → string`],
  ['string', 'bytes → string', price.rewrite()],
  ['duration', 'duration|string|int → duration'],
  ['timestamp', 'timestamp|string|int → timestamp'],
  ['type', 'A → type(A)'],
  ['dyn', 'A → dyn'],
  [`${CALENDAR} ${CLOCK}`, 'timestamp string? → int'],
  [CLOCK, 'duration → int'],
];

const STRINGS: Row[] = [
  ['.contains', 'string string → bool', price.search],
  ['.startsWith .endsWith', 'string string → bool', price.scanSecond],
  ['matches', 'string string → bool'],
  ['.matches', 'string string → bool', price.match],
  ['.find', 'string string → string', price.find],
  ['.findAll', 'string string int? → list(string)', price.find],
  ['.charAt', 'string int → string'],
  ['.indexOf .lastIndexOf', 'string string int? → int', price.walk],
  ['.lowerAscii .upperAscii .trim', 'string → string', price.rewrite()],
  ['.substring', 'string int int? → string', price.rewrite()],
  ['.replace', 'string string string int? → string', price.replace],
  ['.split', 'string string int? → list(string)', price.split],
  ['.join', 'list(string) string? → string', price.join],
  ['.format', 'string list(dyn) → string', price.scan],
  ['strings.quote', 'string → string', price.rewrite(2, 2)],
];

const COLLECTIONS: Row[] = [
  ['size .size', 'string|bytes|list(A)|map(A,B) → int'],
  ...forEach(ORDERED, ['.isSorted', 'list(#) → bool', price.walk]),
  ...forEach(ORDERED, ['.min .max', 'list(#) → #', price.walk]),
  ...forEach(`${NUMBER}|duration`, ['.sum', 'list(#) → #', price.walk]),
  ['.indexOf .lastIndexOf', 'list(A) A → int', price.walk],
  ['sets.contains sets.intersects', 'list(A) list(A) → bool', price.pairs(1)],
  ['sets.equivalent', 'list(A) list(A) → bool', price.pairs(2)],
  ['optional.none', '→ optional(A)'],
  ['optional.of optional.ofNonZeroValue', 'A → optional(A)'],
  ['.hasValue', 'optional(A) → bool'],
  ['.value', 'optional(A) → A'],
  ['.or', 'optional(A) optional(A) → optional(A)'],
  ['.orValue', 'optional(A) A → A'],
];

const KUBERNETES: Row[] = [
  ['jsonpatch.escapeKey', 'string → string'],
  ['isURL', 'string → bool'],
  ['url', 'string → url', price.rewrite()],
  ['.getScheme .getHost .getHostname .getPort .getEscapedPath', 'url → string'],
  ['.getQuery', 'url → map(string,list(string))'],
  ['isIP isCIDR isQuantity', 'string → bool', price.scan],
  ...['ip', 'cidr', 'quantity'].map((name): Row => [name, `string → ${name}`, price.scan]),
  ['ip.isCanonical', 'string → bool', price.scanTwice],
  ['.family', 'ip → int'],
  ['.isUnspecified .isLoopback .isGlobalUnicast', 'ip → bool'],
  ['.isLinkLocalMulticast .isLinkLocalUnicast', 'ip → bool'],
  ['.containsIP', 'cidr ip → bool', price.flat(4)],
  ['.containsIP', 'cidr string → bool', price.flatAndScan(4)],
  ['.containsCIDR', 'cidr cidr → bool', price.flat(7)],
  ['.containsCIDR', 'cidr string → bool', price.flatAndScan(7)],
  ['.ip', 'cidr → ip'],
  ['.masked', 'cidr → cidr'],
  ['.prefixLength', 'cidr → int'],
  ['sign .asInteger', 'quantity → int'],
  ['.isInteger', 'quantity → bool'],
  ['.asApproximateFloat', 'quantity → double'],
  ['.add .sub', 'quantity quantity|int → quantity'],
  ['.isGreaterThan .isLessThan', 'quantity quantity → bool'],
  ['.compareTo', 'quantity quantity → int'],
];

const AUTHORIZATION: Row[] = [
  ['.path', 'authorizer string → pathCheck'],
  ['.group', 'authorizer string → groupCheck'],
  ['.serviceAccount', 'authorizer string string → authorizer'],
  ['.resource', 'groupCheck string → resourceCheck'],
  ['.subresource .namespace .name', 'resourceCheck string → resourceCheck'],
  ['.check', 'pathCheck|resourceCheck string → decision'],
  ['.allowed .errored', 'decision → bool'],
  ['.reason .error', 'decision → string'],
];

const GATED: [GateName, Row[]][] = [
  [
    'CELFormats',
    [
      [FORMAT_NAMES.map((name) => `format.${name}`).join(' '), '→ format'],
      ['format.named', 'string → optional(format)'],
      ['.validate', 'format string → optional(list(string))', price.validate],
    ],
  ],
  [
    'CELTwoVariables',
    [
      ['.first .last', 'list(A) → optional(A)'],
      ['optional.unwrap .unwrapOpt', 'list(optional(A)) → list(A)'],
    ],
  ],
  [
    'CELSemver',
    [
      ['isSemver', 'string bool? → bool', price.scan],
      ['semver', 'string bool? → semver', price.scan],
      ['.major .minor .patch', 'semver → int'],
      ['.isGreaterThan .isLessThan', 'semver semver → bool'],
      ['.compareTo', 'semver semver → int'],
    ],
  ],
];

/** What these cost without the gate CELLibrarySizes. */
export const EARLIER_PRICING = new Map([
  ['==', price.compare],
  ['url', price.scan],
]);

/** Only the last part of a type has a comma inside it. */
function readType(text: string): Type {
  const [, name = text, first, last] = /^(\w+)\((?:(\w+),)?(.+)\)$/.exec(text) ?? [];
  return type(name, ...[first, last].filter((part) => part !== undefined).map(readType));
}

function argumentLists([word, ...rest]: string[]): Type[][] {
  if (!word) return [[]];
  const choices = word.replace('?', '').split('|').map(readType);
  const lists = choices.flatMap((first) => argumentLists(rest).map((others) => [first, ...others]));
  return word.endsWith('?') ? [[], ...lists] : lists;
}

function readRow([names, signature, pricing]: Row, gate?: GateName): Signature[] {
  const [before = '', after = ''] = signature.split('→ ');
  const [lists, gives] = [argumentLists(before.split(' ')), readType(after)];
  return names
    .split(' ')
    .flatMap((name) => lists.map((takes) => ({ name, takes, gives, pricing, gate })));
}

/** The server's operators and functions, by name. */
export const SIGNATURES = groupBy(
  [
    ...[OPERATORS, CONVERSIONS, STRINGS, COLLECTIONS, KUBERNETES, AUTHORIZATION]
      .flat()
      .flatMap((row) => readRow(row)),
    ...GATED.flatMap(([gate, rows]) => rows.flatMap((row) => readRow(row, gate))),
  ],
  ({ name }) => name,
);
