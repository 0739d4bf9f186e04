// Charts hash this text, so it is laid out exactly as BurntSushi/toml does, which no library here does.
import { spend, spendOnText } from './budget.ts';
import { fail } from './failure.ts';
import { formatFloat } from './float.ts';
import { marshalled } from './json.ts';
import { Time } from './time.ts';
import { Dict, isNil, type Value } from './value.ts';

const quoted = (text: string) => JSON.stringify(text).replaceAll('\x7f', '\\u007f');
const keyOf = (key: string) => (/^[\w-]+$/.test(key) ? key : quoted(key));

function isTables(value: Value): value is Dict[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => item instanceof Dict);
}

/** Plain values come before tables, and a nil is left out. */
function membersOf(dict: Dict): [string, Value][] {
  const isTable = (value: Value) => Number(value instanceof Dict || isTables(value));
  return dict
    .pairs()
    .filter(([, value]) => !isNil(value))
    .sort(([, a], [, b]) => isTable(a) - isTable(b));
}

function inline(written: Value): string {
  spend(3);
  if (written == null) fail('toml: cannot encode array with nil element');
  if (written instanceof Time) return written.marshalled();
  const value = marshalled(written);
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (value instanceof Dict) {
    return `{${membersOf(value)
      .map(([key, item]) => `${keyOf(key)} = ${inline(item)}`)
      .join(', ')}}`;
  }
  if (typeof value === 'number') return formatFloat(value).replace(/^-?\d+$/, '$&.0');
  if (typeof value !== 'string') return String(value ?? '[]');
  spendOnText(value.length);
  return quoted(value);
}

function table(dict: Dict, path: readonly string[], lines: string[]): void {
  const margin = '  '.repeat(path.length);
  for (const [key, value] of membersOf(dict)) {
    const inner = [...path, keyOf(key)];
    spend(10 + inner.length + inner.join().length / 8);
    if (value instanceof Dict) {
      if (path.length === 0 && lines.length > 0) lines.push('');
      lines.push(`${margin}[${inner.join('.')}]`);
      table(value, inner, lines);
    } else if (isTables(value)) {
      for (const item of value) {
        if (lines.length > 0) lines.push('');
        lines.push(`${margin}[[${inner.join('.')}]]`);
        table(item, inner, lines);
      }
    } else lines.push(`${margin}${keyOf(key)} = ${inline(value)}`);
  }
}

export function writeToml(value: Value): string {
  if (isTables(value)) fail('toml: top-level values must be Go maps or structs');
  if (!(value instanceof Dict)) return inline(value);
  const lines: string[] = [];
  table(value, [], lines);
  return lines.map((line) => `${line}\n`).join('');
}
