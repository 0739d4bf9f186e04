import type { Intent } from '../base/intent.ts';
import {
  isObject,
  type Json,
  type JsonObject,
  mapOf,
  stringAt,
  stringOf,
  valueAt,
} from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Shape, StructShape } from './shape.ts';

/** The text of the scalar at a path, as typed, so that quoting `1.10` does not give `"1.1"`. */
export type SourceText = (path: Path) => string;

const QUOTED = /'([^']*)'|"([^"]*)"/g;
const WORD = /(?:[^\s'"]|'[^']*'|"[^"]*")+/g;
/** What only a shell understands. `$(NAME)` is Kubernetes' own. */
const SHELL_SYNTAX = /[|&;<>`*'"\n]|\$(?!\(\w+\))|^\w+=/;

/** A line that needs a shell is kept whole, as the script for one. */
function wordsOf(line: string, key: 'command' | 'args', followsShell: boolean): string[] {
  const bare = line.trim().replace(QUOTED, '');
  if (followsShell) return [line];
  if (SHELL_SYNTAX.test(bare) || line.includes('\\'))
    return key === 'command' ? ['sh', '-c', line] : [line];
  return (line.match(WORD) ?? []).map((word) => word.replace(QUOTED, '$1$2'));
}

function textItems(text: string, path: Path, written: JsonObject): string[] {
  const key = path.at(-1);
  if (key !== 'command' && key !== 'args') return text.trim().split(/\s*,\s*/);
  const command = valueAt(written, path.with(-1, 'command'));
  const lastWord = key === 'args' && Array.isArray(command) ? command.at(-1) : undefined;
  return wordsOf(text, key, /^-[a-z]*c$/.test(stringOf(lastWord)));
}

/** Sets a list in the place of a map, whose entries step aside and then move into it with their comments. */
function regrouping(path: Path, list: Json[], homes: Map<string, Path>, frame = list): Intent[] {
  const key = path.at(-1);
  const moved = typeof key === 'string' ? [...homes] : [];
  const aside = (name: string) => path.with(-1, `${key} ${name}`);
  return [
    ...moved.map(([name]): Intent => ({ op: 'move', path: [...path, name], to: aside(name) })),
    { op: 'set', path, value: frame },
    ...moved.map(([name, to]): Intent => ({ op: 'move', path: aside(name), to: [...path, ...to] })),
    { op: 'set', path, value: list },
  ];
}

/** Either one item that lacks its dash, or items keyed by their names, as in a Compose file. */
function mapToList(
  path: Path,
  map: JsonObject,
  { fields }: StructShape,
  textAt: SourceText,
): Intent[] | undefined {
  const names = Object.keys(map);
  const homes = (homeOf: (name: string, index: number) => Path) =>
    new Map(names.map((name, index) => [name, homeOf(name, index)]));
  if (names.some((name) => fields.has(name)))
    return regrouping(
      path,
      [map],
      homes((name) => [0, name]),
    );
  if (!fields.has('name')) return undefined;
  const values = Object.values(map);
  if (values.every(isObject)) {
    const items = names.map((name) => ({ name, ...mapOf(map[name]) }));
    return regrouping(
      path,
      items,
      homes((_name, index) => [index]),
      [],
    );
  }
  if (!fields.has('value') || values.some((value) => value && typeof value === 'object'))
    return undefined;
  const pairs = names.map((name) => ({
    name,
    value: map[name] === null ? '' : textAt([...path, name]),
  }));
  return regrouping(
    path,
    pairs,
    homes((_name, index) => [index, 'value']),
  );
}

/** Writes the list that was probably meant by the single value or the map at `path`. */
export function asList(
  path: Path,
  item: Shape,
  written: JsonObject,
  sourceText: SourceText,
): Intent[] | undefined {
  const value = valueAt(written, path) ?? null;
  const textAt = (at: Path) => stringAt(written, at) ?? sourceText(at);
  if (item.type === 'struct')
    return isObject(value) ? mapToList(path, value, item, textAt) : undefined;
  if (isObject(value)) return undefined;
  const items = item.type === 'string' ? textItems(textAt(path), path, written) : [value];
  return [{ op: 'set', path, value: items }];
}
