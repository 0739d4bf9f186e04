import { append } from '../../../src/core/base/collections.ts';
import { clone, type Json, type JsonObject } from '../../../src/core/base/json.ts';
import type { ScalarShape, Shape } from '../../../src/core/schema/shape.ts';
import { readBases, readYaml } from '../manifests.ts';
import type { Random } from './random.ts';
import { sitesOf } from './sites.ts';

const SMALL = [-1, -1, 0, 0, 1, 1, 2, 3, 5, 10, 30, 80, 100];
const LIMITS = [101, 255, 511, 599, 1800, 3600, 29999, 30080, 32767, 65535, 86400, 1e4, 1e5, 1e9];
const INT32 = [...SMALL, ...SMALL, ...SMALL, ...LIMITS, ...LIMITS.map((n) => n + 1), 2 ** 31 - 1];
const PERCENTS = [
  '0%',
  '1%',
  '50%',
  '100%',
  '101%',
  '-1%',
  '1.5%',
  '5',
  '',
  'http',
  'HTTP',
  'a--b',
];
const AMOUNTS = [
  '-1Mi',
  0,
  1,
  2,
  -1,
  0.5,
  '1m',
  '100m',
  '1500m',
  '0.0001',
  '1k',
  '1e3',
  '1Ki',
  '1Mi',
  '4Mi',
];
const SIZES = ['3Mi', '128Mi', '0.1Gi', '1Gi', '1.5Gi', '1024Mi', '2Gi', '1G', '1Ei', '10E'];

const SCALARS: Record<Exclude<ScalarShape['type'], 'string'>, readonly Json[]> = {
  boolean: [true, true, false],
  int32: INT32,
  int64: [...INT32, 2 ** 31, 2 ** 32, 2 ** 32 + 1, 2n ** 63n - 1n],
  number: [0, 0.5, -1],
  intOrString: [...SMALL, 65535, 65536, ...PERCENTS, 'a-very-long-port-name'],
  quantity: [...AMOUNTS, ...SIZES],
  bytes: ['', 'aGVsbG8=', 'e30=', 'W10=', 'ew=='],
  microTime: ['2024-05-01T10:00:00Z', '2024-05-01T10:00:00.500000+02:00'],
  time: ['2024-05-01T10:00:00Z', '2024-05-01T10:00:00.5+02:00'],
  any: [{}],
};

/** Values that hardly any field can hold, and the empty ones that each reads in its own way. */
export const MISFITS: readonly Json[] = [
  null,
  null,
  {},
  [],
  '',
  0,
  true,
  'x',
  1.5,
  [null],
  2 ** 31,
];

const spellOut = (word: string) => word.replace(/a\*(\d+)/g, (_, times) => 'a'.repeat(times));
const WORDS = Object.entries(
  readYaml<Record<string, string[]>>(new URL('words.yaml', import.meta.url)),
).map(([pattern, words]) => ({ pattern: new RegExp(pattern), words: words.map(spellOut) }));

const exampleKey = (shape: Shape, field: string) =>
  shape.type === 'struct' ? shape.name : `${field} ${shape.type}`;

/** The valid values that the bases have for each type and field. */
const EXAMPLES = new Map<string, Json[]>();
for (const { shape, field, value } of [...readBases().values()].flatMap(sitesOf)) {
  if (value !== undefined) append(EXAMPLES, exampleKey(shape, field), value);
}

export function wordFor(field: string, random: Random): string {
  const [general, ...fitting] = WORDS.filter(({ pattern }) => pattern.test(field));
  const pool = fitting.length > 0 && random.percent(75) ? random.pick(fitting) : general;
  return random.pick(pool?.words ?? []);
}

const few = <T>(random: Random, make: () => T) =>
  Array.from({ length: random.pick([0, 1, 1, 1, 1, 2, 2, 3]) }, make);

/** A value of the right type: one from the bases, or one made up. */
export function valueFor(shape: Shape, field: string, random: Random): Json {
  const examples = EXAMPLES.get(exampleKey(shape, field));
  if (examples && random.percent(shape.type === 'struct' ? 70 : 30)) {
    return clone(random.pick(examples));
  }
  switch (shape.type) {
    case 'struct': {
      const made: JsonObject = {};
      const chance = Math.min(50, 150 / shape.fields.size);
      for (const { name, shape: child, required } of shape.fields.values()) {
        if (random.percent(required ? 90 : chance))
          made[name] = valueFor(child, `${shape.name}.${name}`, random);
      }
      return made;
    }
    case 'list':
      return few(random, () => valueFor(shape.item, field, random));
    case 'map':
      return Object.fromEntries(
        few(random, () => [wordFor(`${field} keys`, random), valueFor(shape.value, field, random)]),
      );
    case 'string':
      return shape.choices && random.percent(85)
        ? random.pick(shape.choices)
        : wordFor(field, random);
    default:
      return random.pick(SCALARS[shape.type]);
  }
}
