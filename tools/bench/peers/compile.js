// Turns the server's OpenAPI into a strict JSON Schema, and that into ajv's precompiled validators.
import fs from 'node:fs';
import Ajv from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';

const { definitions } = JSON.parse(fs.readFileSync('generated/openapi.json', 'utf8'));
const kinds = {};

for (const [name, definition] of Object.entries(definitions)) {
  if (name.endsWith('.IntOrString')) definitions[name] = { type: ['string', 'integer'] };
  if (name.endsWith('.Quantity')) definitions[name] = { type: ['string', 'number'] };
  if (!definition.properties) continue;
  definition.additionalProperties = false;
  const [id, rival] = definition['x-kubernetes-group-version-kind'] ?? [];
  if (!id || rival || id.kind.endsWith('List')) continue;
  const apiVersion = [id.group, id.version].filter(Boolean).join('/');
  definition.properties.apiVersion.enum = [apiVersion];
  definition.properties.kind.enum = [id.kind];
  kinds[`${apiVersion} ${id.kind}`] = `#/definitions/${name}`;
}

const oneOf = Object.values(kinds).map(($ref) => ({ $ref }));
fs.writeFileSync('generated/schema.json', JSON.stringify({ oneOf, definitions }));

// Descriptions would only make the validators slower to load.
const bare = JSON.parse(JSON.stringify({ $id: 'kubernetes', definitions }), (key, value) =>
  key === 'description' && typeof value === 'string' ? undefined : value,
);
const options = { strict: false, allErrors: true, validateFormats: false, code: { source: true } };
const exports = Object.entries(kinds).map(([id, pointer]) => [id, `kubernetes${pointer}`]);
const ajv = new Ajv({ ...options, schemas: [bare] });
fs.writeFileSync('generated/validators.cjs', standalone(ajv, Object.fromEntries(exports)));

// kubeconform reads one file for each kind, with nothing to follow, as its published schemas are.
const inlined = (schema) =>
  JSON.parse(JSON.stringify(schema), (_key, value) =>
    value?.$ref ? inlined(bare.definitions[value.$ref.split('/').at(-1)]) : value,
  );
fs.writeFileSync(
  'generated/deployment.json',
  JSON.stringify(inlined({ $ref: kinds['apps/v1 Deployment'] })),
);
