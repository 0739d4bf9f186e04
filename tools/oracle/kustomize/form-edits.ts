import type { Intent } from '../../../src/core/base/intent.ts';
import {
  isObject,
  itemsAt,
  type Json,
  type JsonObject,
  stringAt,
  valueAt,
} from '../../../src/core/base/json.ts';
import type { Path } from '../../../src/core/base/path.ts';
import type { Random } from '../fuzz/random.ts';
import { pathsIn } from './random-patches.ts';

type Maker = (random: Random, object: JsonObject, paths: Path[]) => Intent | undefined;

const pickWhere = (
  random: Random,
  paths: Path[],
  test: (path: Path) => boolean,
): Path | undefined => random.pick(paths.filter(test));

const containerOf = (random: Random, paths: Path[]) =>
  pickWhere(random, paths, (path) => path.at(-2) === 'containers');

function changed(value: Json | undefined, isBase64: boolean): Json {
  if (typeof value === 'number') return value + 1;
  if (typeof value === 'boolean') return !value;
  return isBase64 ? btoa('changed') : `${typeof value === 'string' ? value.trimEnd() : ''}x`;
}

function appended(object: JsonObject, list: Path, value: Json): Intent {
  return { op: 'insert', path: [...list, itemsAt(object, list).length], value };
}

/** What people do in the forms, by name. Each gives nothing for an object that it does not fit. */
const MAKERS: Record<string, Maker> = {
  'any value'(random, object, paths) {
    const path = pickWhere(random, paths, (one) => typeof valueAt(object, one) !== 'object');
    return (
      path && {
        op: 'set',
        path,
        value: changed(valueAt(object, path), object.kind === 'Secret' && path[0] === 'data'),
      }
    );
  },
  'clear a field'(random, object, paths) {
    const path = pickWhere(
      random,
      paths,
      (one) => typeof one.at(-1) === 'string' && one.at(-1) !== 'name',
    );
    return (
      path && {
        op: 'remove',
        path,
        keep:
          typeof valueAt(object, path) === 'object'
            ? undefined
            : path.findLastIndex((key) => typeof key === 'number') + 1,
      }
    );
  },
  image(random, object, paths) {
    const path = [...(containerOf(random, paths) ?? []), 'image'];
    const image = stringAt(object, path);
    return image === undefined
      ? undefined
      : {
          op: 'set',
          path,
          value: random.pick([`${image.replace(/[:@][^/]*$/, '')}:9.9`, 'example.com/other:1']),
        };
  },
  replicas: (random, { kind }) =>
    kind === 'Deployment' || kind === 'StatefulSet'
      ? { op: 'set', path: ['spec', 'replicas'], value: 7 + random.below(3) }
      : undefined,
  name(_random, object) {
    const name = stringAt(object, ['metadata', 'name']) ?? '';
    const at = Math.floor(name.replace(/-[2-9b-t]{10}$/, '').length * 0.7);
    return {
      op: 'set',
      path: ['metadata', 'name'],
      value: `${name.slice(0, at)}x${name.slice(at)}`,
    };
  },
  namespace: (_random, object) =>
    stringAt(object, ['metadata', 'namespace'])
      ? { op: 'set', path: ['metadata', 'namespace'], value: 'moved' }
      : undefined,
  'new label': (random) => ({
    op: 'set',
    path: ['metadata', random.pick(['labels', 'annotations']), 'example.com/team'],
    value: 'shop',
  }),
  'new data': (_random, { kind }) =>
    kind === 'ConfigMap' || kind === 'Secret'
      ? { op: 'set', path: ['data', 'ADDED'], value: btoa('on') }
      : undefined,
  'new variable'(random, object, paths) {
    const container = containerOf(random, paths);
    return container && appended(object, [...container, 'env'], { name: 'ADDED', value: '1' });
  },
  limit(random, _object, paths) {
    const container = containerOf(random, paths);
    return (
      container && {
        op: 'set',
        path: [...container, 'resources', 'limits', 'memory'],
        value: '777Mi',
      }
    );
  },
  scheduling(random, object, paths) {
    const spec = containerOf(random, paths)?.slice(0, -2);
    if (!spec) return undefined;
    const nodeSelectorTerms = [
      { matchExpressions: [{ key: 'zone', operator: 'In', values: ['a'] }] },
    ];
    const path = [
      ...spec,
      'affinity',
      'nodeAffinity',
      'requiredDuringSchedulingIgnoredDuringExecution',
    ];
    return random.percent(50)
      ? appended(object, [...spec, 'tolerations'], { key: 'gpu', operator: 'Exists' })
      : { op: 'set', path, value: { nodeSelectorTerms } };
  },
  'remove an item'(random, _object, paths) {
    const path = pickWhere(random, paths, (one) => typeof one.at(-1) === 'number');
    return path && { op: 'remove', path, keep: path.length - 2 };
  },
  'move an item'(random, _object, paths) {
    const path = pickWhere(
      random,
      paths,
      (one) => typeof one.at(-1) === 'number' && one.at(-1) !== 0,
    );
    return path && { op: 'move', path, to: path.with(-1, Number(path.at(-1)) - 1) };
  },
  'rename a key'(random, object, paths) {
    const maps = ['labels', 'annotations', 'data', 'nodeSelector'];
    const path = pickWhere(
      random,
      paths,
      (one) => maps.includes(String(one.at(-2))) && isObject(valueAt(object, one.slice(0, -1))),
    );
    return path && { op: 'rename', path, key: `${path.at(-1)}2` };
  },
};

export function randomEdit(random: Random, object: JsonObject): { name: string; intent: Intent } {
  const paths = pathsIn(object).filter(
    ([top, key]) =>
      key !== undefined &&
      top !== 'status' &&
      !(top === 'metadata' && ['name', 'namespace'].includes(String(key))),
  );
  for (;;) {
    const [name, make] = random.pick(Object.entries(MAKERS));
    const intent = make(random, object, paths);
    if (intent) return { name, intent };
  }
}
