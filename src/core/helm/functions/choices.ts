import { fail } from '../go/failure.ts';
import { deeplyEqual, isTrue, kindOf, typeOf } from '../go/value.ts';
import { fn, type Functions } from '../template/signature.ts';

export const CHOICES: Functions = {
  default: fn('any ...any', (fallback, ...[value]) => (isTrue(value) ? value : fallback)),
  empty: fn('any', (value) => !isTrue(value)),
  coalesce: fn('...any', (...values) => values.find(isTrue)),
  all: fn('...any', (...values) => values.every(isTrue)),
  any: fn('...any', (...values) => values.some(isTrue)),
  ternary: fn('any any bool', (ifTrue, ifFalse, test) => (test ? ifTrue : ifFalse)),
  required: fn('string any', (message, value) =>
    value === null || value === '' ? fail(message) : value,
  ),
  fail: fn('string', fail),
  typeOf: fn('any', typeOf),
  typeIs: fn('string any', (type, value) => typeOf(value) === type),
  typeIsLike: fn('string any', (type, value) => [type, `*${type}`].includes(typeOf(value))),
  kindOf: fn('any', kindOf),
  kindIs: fn('string any', (kind, value) => kindOf(value) === kind),
  deepEqual: fn('any any', deeplyEqual),
};
