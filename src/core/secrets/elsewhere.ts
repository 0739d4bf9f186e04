// A Secret's values that are written outside it: in a generator, a patch or a policy.
import { stringOf } from '../base/json.ts';
import { type Entry, type MapNode, unalias, type YamlNode } from '../yaml/node.ts';
import { omit, omitInside, type Omission, omitValue } from './omission.ts';
import { isNoValue, isSafeKey } from './secret-parts.ts';
import { entriesOf, scalarsBefore } from './walk.ts';

const DATA_POINTER = /^\/(?:data|stringData)(?:\/|$)/;
const POINTS_AT_DATA = /["' ]\/(?:data|stringData)["'/\s]/;
const GENERATOR_FIELD = /^(?:name|namespace|type|behavior|options|files|envs?|literals)$/;

function whole(node: YamlNode, what: string): Omission[] {
  if (isNoValue(node.value)) return [];
  const parts = node.kind === 'alias' ? scalarsBefore(node) : [node, ...scalarsBefore(node)];
  return parts.flatMap((part) => omitValue(part, what));
}

function inData(data: YamlNode, what: string): Omission[] {
  const entries = entriesOf(data);
  const keepsKeys =
    entries.length > 0 && entries.every(({ name, node }) => isSafeKey(name) && node.value !== null);
  return keepsKeys ? entries.flatMap(({ name, node }) => whole(node, name)) : whole(data, what);
}

function inLiteral(item: YamlNode, text: string): Omission[] {
  const [written = '', key = '', value = ''] =
    /^([^=]+)=(?!=)(.*)/s.exec(stringOf(item.value)) ?? [];
  if (item.kind !== 'scalar' || !isSafeKey(key)) return whole(item, 'A generator’s literal');
  if (isNoValue(value.trim())) return [];
  return omitInside(item, text, [omit({ start: key.length + 1, end: written.length }, key)]);
}

/** The Secret values in an entry of a map, or nothing if it is no place for them. */
export function secretValuesIn(
  { name, node }: Entry,
  map: MapNode,
  { parent, text, patchesConfigMap }: { parent: string; text: string; patchesConfigMap?: boolean },
): Omission[] | undefined {
  if (name === 'stringData' && node.kind === 'map' && !('properties' in node.value))
    return inData(node, name);
  const isForConfigMap = parent === 'configMapGenerator' || map.value.kind === 'ConfigMapGenerator';
  if (name === 'literals' && !isForConfigMap && /secretGen/i.test(text))
    return (node.kind === 'list' ? node.items : [node]).flatMap((item) =>
      inLiteral(unalias(item), text),
    );
  if (parent === 'secretGenerator') {
    const isValueForFile = name.startsWith('env') && text.slice(node.start, node.end).includes('=');
    if (isValueForFile || !GENERATOR_FIELD.test(name)) return whole(node, name);
  }
  if (patchesConfigMap) return undefined;
  const pointer = stringOf(map.value.path);
  if (name === 'value' && 'op' in map.value && DATA_POINTER.test(pointer))
    return inData(node, pointer);
  const isScript = /^(?:cue|renderedCue)$/.test(name) && POINTS_AT_DATA.test(stringOf(node.value));
  return isScript ? whole(node, name) : undefined;
}
