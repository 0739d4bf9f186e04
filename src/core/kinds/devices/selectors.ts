// What a DeviceClass and a claim's requests have in common.
import { goJson } from '../../base/go/json.ts';
import { isObject } from '../../base/json.ts';
import { byteLength } from '../../base/text.ts';
import { type Declared, DYN, STRING, type } from '../../cel/check/types.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import type * as Api from '../../schema/generated/types.ts';
import { declared, type Environment, objectOf, validateExpression } from '../conditions.ts';
import { validateDriverName } from '../../pod/volumes/sources.ts';

const MOST_BYTES = 10 * 1024;
export const MOST_ITEMS = 32;

const mapOf = (items: Declared): Declared => ({
  ...declared(type('map', STRING, items.type), MOST_ITEMS),
  keys: declared(STRING, 63),
  items,
});

const DEVICE: Environment = {
  variables: {
    device: declared(
      objectOf({
        driver: declared(STRING, 63),
        attributes: mapOf(mapOf(declared(DYN, 64))),
        capacity: mapOf(mapOf(declared(type('quantity'), 1))),
      }),
    ),
  },
  results: ['bool', 'dyn'],
  beyondUs: /\bcel\.bind\b|\ballowMultipleAllocations\b/,
  mostCost: 1_000_000,
};

export function atMost<T, C>(most: number, rule: Rule<NonNullable<T>, C>): Rule<T[], C> {
  return (list, at, context) => {
    if (list.length > most) at.tooLong(HERE, `Give at most ${most}.`, { onKey: true });
    list.forEach((_item, index) => at.field(index, rule, context));
  };
}

const validateCel: Rule<Api.CELDeviceSelector> = ({ expression }, at) => {
  if (byteLength(expression) > MOST_BYTES)
    at.tooLong('expression', 'An expression has at most 10 KiB.');
  else at.field('expression', validateExpression, DEVICE);
};

export const validateSelectors = atMost<Api.DeviceSelector, void>(MOST_ITEMS, ({ cel }, at) => {
  if (cel) at.field('cel', validateCel);
  else at.required('cel', 'Give a CEL expression that picks devices.');
});

const validateOpaque: Rule<Api.OpaqueDeviceConfiguration> = ({ parameters }, at) => {
  at.field('driver', validateDriverName);
  if (parameters == null) at.required('parameters', 'Give the driver’s parameters.');
  else if (byteLength(goJson(parameters)) > MOST_BYTES)
    at.tooLong('parameters', 'Parameters hold at most 10 KiB.', { onKey: true });
  else if (!isObject(parameters))
    at.invalid('parameters', 'Write the parameters as “field: value” lines.');
};

export const validateConfiguration: Rule<Api.DeviceClassConfiguration> = ({ opaque }, at) => {
  if (opaque) at.field('opaque', validateOpaque);
  else at.required('opaque', 'Give the driver and its parameters under opaque.');
};
