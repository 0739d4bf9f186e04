import {
  childOf,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  stringAt,
} from '../../core/base/json.ts';
import { formatPath, type Path } from '../../core/base/path.ts';
import type { Shape } from '../../core/schema/shape.ts';

export type Form = 'a list' | 'a map' | 'a single value';

export function formOf(value: Json): Form {
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'a map' : 'a single value';
}

/** Why a place cannot be edited without overwriting something of another form on the way to it. */
export function obstacle(root: JsonObject, path: Path, expected?: Form): string | undefined {
  let value: Json | undefined = root;
  for (let depth = 0; value !== undefined && value !== null; depth++) {
    const key = path[depth];
    const needed = key === undefined ? expected : typeof key === 'number' ? 'a list' : 'a map';
    if (needed && formOf(value) !== needed) {
      const name = formatPath(path.slice(0, depth));
      return `${name} is written as ${formOf(value)}, but must be ${needed}. Correct it in the YAML.`;
    }
    if (key === undefined) break;
    value = childOf(value, key);
  }
  return undefined;
}

/** What the cluster would keep at a path. Admission may add items, so named ones go by name. */
export function storedAt(written: Json | undefined, stored: Json | undefined, path: Path) {
  for (const key of path) {
    written = childOf(written, key);
    const name = typeof key === 'number' ? stringAt(written, ['name']) : undefined;
    const inPlace = childOf(stored, key);
    const hasMoved = name !== undefined && childOf(inPlace, 'name') !== name;
    stored =
      (hasMoved && itemsOf(stored).find((item) => childOf(item, 'name') === name)) || inPlace;
  }
  return stored;
}

/** A scalar as an input shows it; anything else is empty. */
export function textOf(value: Json | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

function integerOf(text: string): number | bigint | undefined {
  if (!/^\s*[+-]?\d+\s*$/.test(text)) return undefined;
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}

/** What typed text means in a field. Text that does not fit is written as it is, and explained. */
export function parseText(text: string, shape: Shape | undefined): Json {
  switch (shape?.type) {
    case 'int32':
    case 'int64':
    case 'intOrString':
    case 'quantity':
      return integerOf(text) ?? text;
    case 'number':
      return /^\s*[+-]?(\d+(\.\d*)?|\.\d+)\s*$/.test(text) ? Number(text) : text;
    case 'any':
      if (text === '{}' || text === '[]') return text === '{}' ? {} : [];
      if (text === 'true' || text === 'false') return text === 'true';
      return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
    default:
      return text;
  }
}
