import { type Json, type JsonObject, setOwn } from '../base/json.ts';
import { formatPath, type Path } from '../base/path.ts';
import { didYouMean, listOf, nearest, quoted } from '../base/wording.ts';
import type { Shape, StructShape } from '../schema/shape.ts';
import { type MapNode, unalias, type YamlNode } from '../yaml/node.ts';
import { SETTINGS_SHAPE } from './shape.ts';

export interface Fault {
  path: Path;
  message: string;
  /** The key is at fault, and this is the one that was probably meant, if any. */
  key?: { meant?: string };
}

/** Where a key belongs that was written at the wrong depth. */
function homeOf(key: string): string | undefined {
  if (SETTINGS_SHAPE.fields.has(key)) return 'at the top';
  const owner = [...SETTINGS_SHAPE.fields.values()].find(({ shape }) => {
    const inner = shape.type === 'list' ? shape.item : shape;
    return inner.type === 'struct' && inner.fields.has(key);
  });
  return owner && `under ${owner.name}`;
}

function unknownKey({ fields }: StructShape, path: Path, key: string): Fault {
  const [meant, home] = [nearest(key, fields.keys()), homeOf(key)];
  const otherwise = home ? ` It belongs ${home}.` : ` Use ${listOf([...fields.keys()])}.`;
  const message = `There is no setting ${quoted(key)} here.${didYouMean(meant) || otherwise}`;
  return { path, message, key: { meant } };
}

/** All that fits the shape of the settings. A list keeps its positions, with null for what does not. */
export function decodeSettings(root: YamlNode, text: string, report: (fault: Fault) => void) {
  function refuse(path: Path, expected: string): undefined {
    report({ path, message: `${formatPath(path) || 'This file'} takes ${expected}.` });
  }

  function decodeMap(node: MapNode, path: Path, shapeOf: (key: string) => Shape | undefined) {
    const decoded: JsonObject = {};
    const seen = new Set<string>();
    for (const { name } of node.entries.filter(({ merge }) => !merge)) {
      const message = `${quoted(name)} is written twice. Join the two.`;
      if (seen.has(name)) report({ path: [...path, name], message, key: {} });
      seen.add(name);
    }
    for (const key of Object.keys(node.value)) {
      const [shape, child] = [shapeOf(key), node.find(key)?.entry.node];
      const value = shape && child && decode(child, shape, [...path, key]);
      if (value !== undefined) setOwn(decoded, key, value);
    }
    return decoded;
  }

  function decode(written: YamlNode, shape: Shape, path: Path): Json | undefined {
    const node = unalias(written);
    if (node.value === null) return undefined;
    if (shape.type === 'list') {
      if (node.kind !== 'list') return refuse(path, 'a list. Put a dash before each item');
      return node.items.map((item, at) => decode(item, shape.item, [...path, at]) ?? null);
    }
    if (shape.type === 'map' || shape.type === 'struct') {
      const example = shape.type === 'map' ? 'Name: true' : `${[...shape.fields.keys()][0]}: …`;
      if (node.kind !== 'map') return refuse(path, `keys with values, such as ${quoted(example)}`);
      return decodeMap(node, path, (key) => {
        if (shape.type === 'map') return shape.value;
        if (!shape.fields.has(key)) report(unknownKey(shape, [...path, key], key));
        return shape.fields.get(key)?.shape;
      });
    }
    if (shape.type === 'boolean')
      return typeof node.value === 'boolean' ? node.value : refuse(path, 'true or false');
    if (node.kind !== 'scalar') return refuse(path, 'one value');
    // A version such as 1.30 is meant as it is written, though YAML takes it for a number.
    const value = typeof node.value === 'string' ? node.value : text.slice(node.start, node.end);
    return shape.choices?.includes(value) === false ? refuse(path, listOf(shape.choices)) : value;
  }

  return decode(root, SETTINGS_SHAPE, []);
}
