import type { Details } from '../../base/finding.ts';
import { dnsSubdomain, qualifiedName } from '../../base/formats.ts';
import { isEmpty, own } from '../../base/json.ts';
import { compareQuantities, milliValue, roundUpAmounts, wholeValue } from '../../base/quantity.ts';
import { repeats } from '../../base/repeats.ts';
import {
  allowsOvercommit,
  containerResourceName,
  resourceName,
} from '../../pod/resources/names.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { LimitRange, LimitRangeItem, LimitRangeSpec } from '../../schema/generated/types.ts';

type Bound = Exclude<keyof LimitRangeItem, 'type'>;

const TYPES = ['Container', 'Pod', 'PersistentVolumeClaim'];
const BOUNDS = ['max', 'min', 'default', 'defaultRequest', 'maxLimitRequestRatio'] as const;
const POD_BOUNDS = ['max', 'min', 'maxLimitRequestRatio'] as const;
/** The server names a nameless LimitRange with a random UUID. */
const ASSIGNED_NAME = 'xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx';

/** `low` may not exceed `high`; the server blames one of the two. */
const ORDER: readonly { low: Bound; high: Bound; blamed: Bound }[] = [
  { low: 'min', high: 'max', blamed: 'min' },
  { low: 'min', high: 'default', blamed: 'default' },
  { low: 'default', high: 'max', blamed: 'default' },
  { low: 'min', high: 'defaultRequest', blamed: 'defaultRequest' },
  { low: 'defaultRequest', high: 'max', blamed: 'defaultRequest' },
  { low: 'defaultRequest', high: 'default', blamed: 'defaultRequest' },
];

function defaultLimit(limit: LimitRangeItem): void {
  if (limit.type === 'Container') {
    limit.default = { ...limit.max, ...limit.default };
    limit.defaultRequest = { ...limit.min, ...limit.default, ...limit.defaultRequest };
    if (isEmpty(limit.default)) delete limit.default;
    if (isEmpty(limit.defaultRequest)) delete limit.defaultRequest;
  }
  for (const bound of BOUNDS) roundUpAmounts(limit[bound]);
}

const boundsOf = ({ type }: LimitRangeItem): readonly Bound[] =>
  type === 'Pod' ? POD_BOUNDS : BOUNDS;

function refuse(
  at: Cursor<LimitRangeItem>,
  bound: Bound,
  name: string,
  message: string,
  details?: Details,
): void {
  at.as(`${bound}[${name}]`).invalid([bound, name], message, details);
}

/** Defaults copy a name into other bounds. It is one mistake, where it stands first. */
function validateName(limit: LimitRangeItem, at: Cursor<LimitRangeItem>, name: string): void {
  const isOfPods = limit.type === 'Container' || limit.type === 'Pod';
  const fault = isOfPods ? containerResourceName(name) : resourceName(name);
  if (!fault) return;
  let echoOf: Details['echoOf'];
  for (const bound of boundsOf(limit)) {
    if (own(limit[bound], name) === undefined) continue;
    refuse(at, bound, name, fault, { onKey: true, echoOf });
    echoOf ??= at.pathTo([bound, name]);
  }
}

function validateOrder(limit: LimitRangeItem, at: Cursor<LimitRangeItem>, name: string): void {
  const amountOf = (bound: Bound) =>
    boundsOf(limit).includes(bound) ? own(limit[bound], name) : undefined;
  let echoOf: Details['echoOf'];
  for (const { low, high, blamed } of ORDER) {
    const [least, most] = [amountOf(low), amountOf(high)];
    if (!least || !most || compareQuantities(least, most) <= 0) continue;
    const message = `${low} (${least}) is more than ${high} (${most}). Change one of them.`;
    refuse(at, blamed, name, message, { echoOf });
    echoOf ??= at.pathTo([blamed, name]);
  }
  const [request, most] = [amountOf('defaultRequest'), amountOf('default')];
  if (request && most && !allowsOvercommit(name) && compareQuantities(request, most) !== 0) {
    const message = `${name} cannot be overcommitted, so this must equal default (${most}).`;
    refuse(at, 'defaultRequest', name, message);
  }
}

const MAX_INT64 = 2n ** 63n - 1n;

/** The server reads an amount beyond int64, such as 10E, as zero. */
const inUnits = (amount: string) => (wholeValue(amount) > MAX_INT64 ? 0n : wholeValue(amount));

function exceedsSpan(ratio: string, min: string, max: string): boolean {
  const isFine = [ratio, min, max].every((amount) => inUnits(amount) < MAX_INT64 / 1000n);
  const sizeOf = (amount: string) =>
    Number(isFine && inUnits(amount) ? milliValue(amount) : inUnits(amount));
  return sizeOf(ratio) / (isFine ? 1000 : 1) > sizeOf(max) / sizeOf(min);
}

function validateRatio(limit: LimitRangeItem, at: Cursor<LimitRangeItem>, name: string): void {
  const ratio = own(limit.maxLimitRequestRatio, name);
  if (!ratio) return;
  const [min, max] = [own(limit.min, name), own(limit.max, name)];
  if (compareQuantities(ratio, '1') < 0) {
    refuse(at, 'maxLimitRequestRatio', name, 'A limit is at least its request. Use 1 or more.');
  } else if (min && max && exceedsSpan(ratio, min, max)) {
    const message = `This is more than max (${max}) divided by min (${min}). Lower it.`;
    refuse(at, 'maxLimitRequestRatio', name, message);
  }
}

const validateLimit: Rule<LimitRangeItem> = (limit, at) => {
  const { type, min, max } = limit;
  if (type.includes('/')) at.format('type', qualifiedName);
  else if (!TYPES.includes(type)) at.noChoice('FieldValueInvalid', 'type', type, TYPES);

  for (const bound of ['default', 'defaultRequest'] as const) {
    if (type !== 'Pod' || isEmpty(limit[bound])) continue;
    at.absent(bound, 'A Pod has no defaults. Put them in an item of type Container.');
  }
  if (type === 'PersistentVolumeClaim' && !min?.storage && !max?.storage) {
    at.as('limits').required(['max', 'storage'], 'Give a min or a max for storage.');
  }
  const names = new Set(boundsOf(limit).flatMap((bound) => Object.keys(limit[bound] ?? {})));
  for (const name of names) {
    validateName(limit, at, name);
    validateOrder(limit, at, name);
    validateRatio(limit, at, name);
  }
};

const typeOf = ({ type }: LimitRangeItem) => type;

// Matches ValidateLimitRange.
const validateSpec: Rule<LimitRangeSpec> = ({ limits }, at) => {
  at.each('limits', validateLimit);
  for (const index of repeats(limits, typeOf)) {
    at.duplicate(['limits', index, 'type'], 'Another item has this type. Merge the two.');
  }
};

export const limitRange: Strategy<LimitRange> = {
  apiVersion: 'v1',
  kind: 'LimitRange',
  nameFormat: dnsSubdomain,
  defaults({ spec }) {
    spec.limits?.forEach(defaultLimit);
  },
  prepare({ metadata }) {
    metadata.name ??= ASSIGNED_NAME;
  },
  validate: (_next, at) => at.field('spec', validateSpec),
};
