import type { ControlPlane } from '../oracle/control-plane.ts';

export interface OpenApiSchema {
  $ref?: string;
  allOf?: OpenApiSchema[];
  type?: string;
  format?: string;
  default?: unknown;
  enum?: string[];
  items?: OpenApiSchema;
  additionalProperties?: OpenApiSchema;
  properties?: Record<string, OpenApiSchema>;
  required?: string[];
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-patch-merge-key'?: string;
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
}

export interface ServedKind {
  apiVersion: string;
  kind: string;
  namespaced: boolean;
  /** Where to POST one. */
  url: string;
  /** Its key in `definitions`. */
  definition: string;
}

export interface Api {
  kinds: ServedKind[];
  definitions: Record<string, OpenApiSchema>;
}

/** Types with a JSON form of their own, by the last part of their name. */
const OPAQUE_TYPES: Record<string, string> = {
  Quantity: 'quantity',
  IntOrString: 'intOrString',
  Time: 'time',
  MicroTime: 'microTime',
};

export function referenceOf(schema: OpenApiSchema): string | undefined {
  return (schema.allOf?.[0] ?? schema).$ref?.split('/').pop();
}

export const shortName = (definition: string) => definition.slice(definition.lastIndexOf('.') + 1);

/** Our name for a type that is neither a list, a map nor a struct. */
export function scalarOf(schema: OpenApiSchema, api: Api): string | undefined {
  const reference = referenceOf(schema);
  if (reference) {
    if (api.definitions[reference]?.properties) return undefined;
    return OPAQUE_TYPES[shortName(reference)] ?? 'any';
  }
  if (schema.items || schema.additionalProperties) return undefined;
  if (schema.type === 'integer') return schema.format;
  return schema.format === 'byte' ? 'bytes' : schema.type;
}

export async function readApi(server: ControlPlane): Promise<Api> {
  const get = async <T>(url: string) => JSON.parse((await server.request('GET', url)).text) as T;
  const api: Api = { kinds: [], definitions: {} };
  const { paths } = await get<{ paths: object }>('/openapi/v3');

  for (const prefix of Object.keys(paths).filter((name) => /^api(s\/[^/]+)?\/v\d/.test(name))) {
    const { components } = await get<{ components: { schemas: Api['definitions'] } }>(
      `/openapi/v3/${prefix}`,
    );
    Object.assign(api.definitions, components.schemas);

    const apiVersion = prefix.replace(/^apis?\//, '');
    const { resources } = await get<{
      resources: { name: string; kind: string; namespaced: boolean }[];
    }>(`/${prefix}`);
    for (const { name, kind, namespaced } of resources.filter((r) => !r.name.includes('/'))) {
      const [definition] = Object.entries(components.schemas).find(([, schema]) =>
        schema['x-kubernetes-group-version-kind']?.some(
          (id) =>
            id.kind === kind && [id.group, id.version].filter(Boolean).join('/') === apiVersion,
        ),
      ) ?? [''];
      const url = `/${prefix}/${namespaced ? 'namespaces/default/' : ''}${name}`;
      api.kinds.push({ apiVersion, kind, namespaced, url, definition });
    }
  }
  return api;
}
