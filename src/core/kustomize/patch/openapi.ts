import {
  childOf,
  itemsOf,
  type Json,
  mapOf,
  stringAt,
  stringOf,
  valueAt,
} from '../../base/json.ts';
import { keysInPointer } from '../../base/path.ts';
import { fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { child } from '../trace/traced.ts';
import { builtInRules, type ListRules, type RulesByKind } from './list-rules.ts';

/** What a kustomization's `openapi` file says. */
export interface CustomSchema {
  rules: RulesByKind;
  clusterKinds: ReadonlySet<string>;
}

const KIND_KEY = 'x-kubernetes-group-version-kind';
const BUILT_IN_VERSION = 'v1.21.2';
const MOST_REFERENCES = 100;

function typeOf(gvk: Json | undefined): string {
  const [group, version, kind] = ['group', 'version', 'kind'].map((key) => stringAt(gvk, [key]));
  return `${group ? `${group}/` : ''}${version} ${kind}`;
}

function rulesOf(written: Json | undefined, root: Json | undefined): ListRules | undefined {
  let schema = written;
  for (let hops = 0; childOf(schema, '$ref') && hops < MOST_REFERENCES; hops++)
    schema = valueAt(root, keysInPointer(stringOf(childOf(schema, '$ref'))));
  if (!schema) return undefined;
  const extension = (name: string) => childOf(schema, `x-kubernetes-${name}`);
  const merges = stringOf(extension('patch-strategy')).split(',').includes('merge');
  const keys = itemsOf(extension('list-map-keys') ?? [extension('patch-merge-key') ?? '']);
  return {
    keys: merges ? keys.map(stringOf).filter(Boolean) : undefined,
    of: (key) =>
      rulesOf(
        key === '[]'
          ? childOf(schema, 'items')
          : (valueAt(schema, ['properties', key]) ?? childOf(schema, 'additionalProperties')),
        root,
      ),
  };
}

function readSchema(root: Json | undefined, fallback: RulesByKind | undefined): CustomSchema {
  const byType = new Map<string, Json | undefined>();
  for (const definition of Object.values(mapOf(childOf(root, 'definitions'))))
    for (const gvk of itemsOf(childOf(definition, KIND_KEY))) byType.set(typeOf(gvk), definition);
  const [clusterKinds, namespaced] = [new Set<string>(), new Set<string>()];
  for (const [path, operations] of Object.entries(mapOf(childOf(root, 'paths')))) {
    const gvk = valueAt(operations, ['get', KIND_KEY]);
    if (gvk) (path.includes('namespaces/{namespace}') ? namespaced : clusterKinds).add(typeOf(gvk));
  }
  for (const type of namespaced) clusterKinds.delete(type);
  return {
    clusterKinds,
    rules: (apiVersion, kind) =>
      rulesOf(byType.get(`${apiVersion} ${kind}`), root) ?? fallback?.(apiVersion, kind),
  };
}

/** Matches `SetSchema`. A file takes the built-in schema's place, unless that is already in use. */
export function adoptSchema(layer: Layer): void {
  const { session } = layer;
  const openapi = child(layer.settings, 'openapi');
  const [path, version] = [child(openapi, 'path'), child(openapi, 'version')];
  const written = path.value === undefined ? undefined : layer.load(path);
  if (session.schema || (!written && !version.value)) return;
  if (written && version.value !== undefined)
    fail(version.by, 'Give either a path or a version, not both.');
  if (!written && version.value !== BUILT_IN_VERSION)
    fail(version.by, `The only version that kustomize has built in is ${BUILT_IN_VERSION}.`);
  session.schema = readSchema(
    written?.value,
    !written || session.hasObjects ? builtInRules : undefined,
  );
}
