// Where objects give their parts the names that references use.
import { type JsonObject, keysOf } from '../base/json.ts';
import { memoByObject, remembered } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import { containerAt, isPartName } from './readers.ts';
import type { Part, PartName, PartReference } from './reference.ts';
import { compile, type Reader } from './walk.ts';

export interface Declared {
  part: Part;
  name: PartName;
  path: Path;
}

const a =
  (part: Part): Reader<Declared> =>
  (name, _holder, { found, path }) => {
    if (isPartName(name)) found.push({ part, name, path: path.slice() });
  };

const keys: Reader<Declared> = (map, _holder, { found, path }) => {
  for (const name of keysOf(map)) found.push({ part: 'key', name, path: [...path, name] });
};

const IN_CONTAINER = {
  name: a('container'),
  'ports.*': { name: a('podPort'), containerPort: a('podPort') },
};

const TABLE = compile<Declared>({
  always: {},
  withPod: { 'spec.volumeClaimTemplates.*.metadata.name': a('volume') },
  inPod: {
    'containers.*': IN_CONTAINER,
    'initContainers.*': IN_CONTAINER,
    'volumes.*.name': a('volume'),
  },
  byKind: {
    '/ConfigMap': { data: keys, binaryData: keys },
    '/Secret': { data: keys, stringData: keys },
    '/Service': { 'spec.ports.*': { name: a('servicePort'), port: a('servicePort') } },
    'networking.k8s.io/Ingress': { 'spec.rules.*.host': a('host') },
  },
});

const NONE: ReadonlyMap<PartName, Declared> = new Map();

const bySort = memoByObject((object: JsonObject) => {
  const sorts = new Map<string, Map<PartName, Declared>>();
  const put = (sort: string, one: Declared) =>
    remembered(sorts, sort, () => new Map<PartName, Declared>()).set(one.name, one);
  for (const one of TABLE.read(object)) {
    put(one.part, one);
    if (one.part === 'podPort') put(containerAt(one.path, 3), one);
  }
  return sorts;
});

/** An object's parts of one sort, by name, in the order written. */
export function partsOf(
  object: JsonObject,
  { to, container }: Pick<PartReference, 'to' | 'container'>,
): ReadonlyMap<PartName, Declared> {
  return bySort(object).get(container ?? to) ?? NONE;
}

export const partNames = (object: JsonObject, to: Part) => [...partsOf(object, { to }).keys()];
