// OpenAPI does not say whether a field tells zero from absent, so we ask the server: its audit log
// shows each request as decoded, before validation can refuse it.
import fs from 'node:fs';
import path from 'node:path';
import { childOf, type Json } from '../../src/core/base/json.ts';
import type { ControlPlane } from '../oracle/control-plane.ts';
import { type Api, type OpenApiSchema, referenceOf, scalarOf } from './openapi.ts';

const ZEROS: Record<string, Json> = {
  string: '',
  boolean: false,
  int32: 0,
  int64: 0,
  number: 0,
  intOrString: 0,
  quantity: '0',
};

/** Fields as `definition.field`. */
export interface ZeroValues {
  /** A zero that was sent came back. */
  kept: Set<string>;
  /** A zero came back though nothing was sent. */
  filled: Set<string>;
}

/** The server flags that `probeZeroValues` needs. */
export function auditFlags(folder: string): string[] {
  const policy = path.join(folder, 'policy.json');
  const rules = [
    { level: 'Request', users: ['admin'], verbs: ['create'], omitStages: ['RequestReceived'] },
  ];
  fs.writeFileSync(
    policy,
    JSON.stringify({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules }),
  );
  return [`--audit-policy-file=${policy}`, `--audit-log-path=${path.join(folder, 'audit.log')}`];
}

/** A value with every struct present, and every scalar zero or absent. */
function sample(
  schema: OpenApiSchema,
  api: Api,
  zeros: boolean,
  parents: string[],
): Json | undefined {
  const scalar = scalarOf(schema, api);
  if (scalar) return zeros ? ZEROS[scalar] : undefined;
  if (schema.items) {
    const item = sample(schema.items, api, zeros, parents);
    return item === undefined ? undefined : [item];
  }
  const reference = referenceOf(schema);
  if (!reference || parents.includes(reference)) return undefined;
  return Object.fromEntries(
    Object.entries(api.definitions[reference]?.properties ?? {}).map(([name, field]) => [
      name,
      sample(field, api, zeros, [...parents, reference]),
    ]),
  );
}

function collectZeros(value: Json | undefined, schema: OpenApiSchema, api: Api, into: Set<string>) {
  if (value === undefined) return;
  if (schema.items) return collectZeros(childOf(value, 0), schema.items, api, into);
  const reference = referenceOf(schema) ?? '';
  for (const [name, field] of Object.entries(api.definitions[reference]?.properties ?? {})) {
    const scalar = scalarOf(field, api);
    const child = childOf(value, name);
    if (!scalar) collectZeros(child, field, api, into);
    else if (child !== undefined && child === ZEROS[scalar]) into.add(`${reference}.${name}`);
  }
}

export async function probeZeroValues(
  server: ControlPlane,
  api: Api,
  folder: string,
): Promise<ZeroValues> {
  const found: ZeroValues = { kept: new Set(), filled: new Set() };
  const probes = api.kinds.flatMap((served) =>
    [true, false].map((zeros) => ({ ...served, zeros })),
  );
  const address = (probe: (typeof probes)[number]) =>
    `${probe.url}?dryRun=All&fieldManager=${probe.zeros}`;

  for (const probe of probes) {
    const body = sample({ $ref: probe.definition }, api, probe.zeros, []) as object;
    const { apiVersion, kind } = probe;
    await server.request('POST', address(probe), JSON.stringify({ ...body, apiVersion, kind }));
  }
  // One more round trip, as a request is logged just after its reply.
  await server.request('GET', '/readyz');

  const events = fs
    .readFileSync(path.join(folder, 'audit.log'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as { requestURI: string; requestObject?: Json });
  for (const probe of probes) {
    const decoded = events.find((event) => event.requestURI === address(probe))?.requestObject;
    collectZeros(decoded, { $ref: probe.definition }, api, probe.zeros ? found.kept : found.filled);
  }
  return found;
}
