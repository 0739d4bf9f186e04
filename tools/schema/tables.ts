import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { startControlPlane } from '../oracle/control-plane.ts';
import {
  type Api,
  type OpenApiSchema,
  readApi,
  referenceOf,
  scalarOf,
  shortName,
} from './openapi.ts';
import { auditFlags, probeZeroValues, type ZeroValues } from './zero-values.ts';

/** In the notation of src/core/schema/table.ts. */
export interface Tables {
  kinds: Record<string, string>;
  types: Record<string, Record<string, string>>;
}

/** Pointers that the server defaults to zero, which no probe can tell from plain values. */
const DEFAULTED_POINTERS = ['GRPCAction.service', 'RollingUpdateDaemonSet.maxSurge'];

/** Pointers whose holder the server discards before a probe can see them. */
const UNSEEN_POINTERS = ['ClientIPConfig.timeoutSeconds'];

export function reachable(api: Api): string[] {
  const seen = new Set(api.kinds.map((served) => served.definition));
  for (const definition of seen) {
    for (let field of Object.values(api.definitions[definition]?.properties ?? {})) {
      while (field.items ?? field.additionalProperties) {
        field = field.items ?? field.additionalProperties ?? {};
      }
      const reference = referenceOf(field);
      if (reference && !scalarOf(field, api)) seen.add(reference);
    }
  }
  return [...seen].sort();
}

/** Short names. Of namesakes, the core group's or the newest keeps it and the others get a prefix. */
export function nameTypes(definitions: string[]): Map<string, string> {
  const rank = (name: string) =>
    name.includes('.core.') ? 99 : Number(/\.v(\d+)\./.exec(name)?.[1] ?? 0);
  const capitalized = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
  const names = new Map<string, string>();
  const taken = new Set<string>();
  for (const definition of definitions.toSorted((a, b) => rank(b) - rank(a))) {
    const short = shortName(definition);
    names.set(
      definition,
      taken.has(short) ? definition.split('.').slice(-3).map(capitalized).join('') : short,
    );
    taken.add(short);
  }
  return names;
}

function presenceOf(
  definition: string,
  name: string,
  field: OpenApiSchema,
  api: Api,
  zeros: ZeroValues,
) {
  const scalar = scalarOf(field, api);
  if (!scalar) return referenceOf(field) && field.default ? 'always' : '';
  const id = `${definition}.${name}`;
  const isValueType =
    field.default !== undefined || scalar === 'quantity' || scalar === 'intOrString';
  const shortId = `${shortName(definition)}.${name}`;
  const excepted = DEFAULTED_POINTERS.includes(shortId);
  if (zeros.filled.has(id) && isValueType && !excepted) return 'always';
  return zeros.kept.has(id) || UNSEEN_POINTERS.includes(shortId) ? 'pointer' : '';
}

function buildTables(api: Api, zeros: ZeroValues): Tables {
  const definitions = reachable(api);
  const names = nameTypes(definitions);
  const typeOf = (schema: OpenApiSchema): string => {
    if (schema.items) return `[]${typeOf(schema.items)}`;
    if (schema.additionalProperties) return `{}${typeOf(schema.additionalProperties)}`;
    const values = schema.enum ? `(${schema.enum.join('|')})` : '';
    return (scalarOf(schema, api) ?? names.get(referenceOf(schema) ?? '')) + values;
  };

  const tables: Tables = { kinds: {}, types: {} };
  for (const { apiVersion, kind, definition, namespaced } of api.kinds) {
    tables.kinds[`${apiVersion} ${kind}`] = names.get(definition) + (namespaced ? '' : ' cluster');
  }
  for (const definition of definitions) {
    const { properties = {}, required = [] } = api.definitions[definition] ?? {};
    const fields = Object.entries(properties).map(([name, field]) => {
      const mergeKey = field['x-kubernetes-patch-merge-key'];
      const words = [
        typeOf(field),
        presenceOf(definition, name, field, api, zeros),
        required.includes(name) && 'required',
        ...(field['x-kubernetes-patch-strategy']?.split(',') ?? []),
        mergeKey && `key=${mergeKey}`,
      ];
      return [name, words.filter(Boolean).join(' ')] as const;
    });
    tables.types[names.get(definition) ?? ''] = Object.fromEntries(fields);
  }
  return tables;
}

/** Starts a real server of this version, and describes every kind that it serves. */
export async function recordTables(version: string): Promise<Tables> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'schema-'));
  const server = await startControlPlane(version, auditFlags(folder));
  try {
    const api = await readApi(server);
    return buildTables(api, await probeZeroValues(server, api, folder));
  } finally {
    server.stop();
    fs.rmSync(folder, { recursive: true });
  }
}
