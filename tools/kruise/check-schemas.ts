// Compares our description of Kruise 1.9's kinds with its CustomResourceDefinitions.
// Usage: npm run check:kruise -- FOLDER, which holds the definitions as *.yaml or *.yaml.gz.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { parse } from 'yaml';
import { kruiseSchema, passesUnknownField } from '../../src/core/admission/kruise/schema.ts';
import { formatPath, type Path } from '../../src/core/base/path.ts';
import type { Schema } from '../../src/core/schema/openapi/schema.ts';
import type { Shape, StructShape } from '../../src/core/schema/shape.ts';

interface Definition {
  spec: {
    group: string;
    scope: string;
    names: { kind: string };
    versions: { name: string; served: boolean; schema: { openAPIV3Schema: Schema } }[];
  };
}

function typeOf(schema: Schema): string {
  if (schema['x-kubernetes-int-or-string']) return 'intOrString';
  if (schema.type === 'array') return 'list';
  if (schema.type === 'object') return schema.additionalProperties ? 'map' : 'struct';
  return schema.format ?? schema.type ?? 'any';
}

function* compareFields(
  ours: StructShape,
  theirs: Schema,
  root: Shape,
  at: Path,
): Iterable<string> {
  const { properties = {}, required = [] } = theirs;
  const isOpen = theirs['x-kubernetes-preserve-unknown-fields'] ?? false;
  for (const name of new Set([...ours.fields.keys(), ...Object.keys(properties)])) {
    const field = ours.fields.get(name);
    const property = properties[name];
    const inside = [...at, name];
    if (!field) yield `${formatPath(inside)} is missing from our table`;
    else if (!property && !isOpen) yield `${formatPath(inside)} is not in the definition`;
    if (!field || !property) continue;
    if (field.required !== required.includes(name)) {
      yield `${formatPath(inside)} differs in being required`;
    }
    yield* compare(field.shape, property, root, inside);
  }
}

function* compare(ours: Shape, theirs: Schema, root: Shape, at: Path): Iterable<string> {
  const where = formatPath(at);
  const isOpen = theirs['x-kubernetes-preserve-unknown-fields'] ?? false;
  if (ours.type === 'struct' || (ours.type === 'list' && isOpen)) {
    const unknown = ours.type === 'list' ? [...at, 0, '?'] : [...at, '?'];
    if (passesUnknownField(root, unknown) !== isOpen) {
      yield `${where} differs in what becomes of an unknown field`;
    }
  }
  if (isOpen && !theirs.properties) return;

  if (ours.type !== typeOf(theirs)) {
    yield `${where} is ${typeOf(theirs)}, but ${ours.type} in our table`;
  } else if (ours.type === 'struct') yield* compareFields(ours, theirs, root, at);
  else if (ours.type === 'list') yield* compare(ours.item, theirs.items ?? {}, root, [...at, 0]);
  else if (ours.type === 'map') {
    const value =
      typeof theirs.additionalProperties === 'object' ? theirs.additionalProperties : {};
    yield* compare(ours.value, value, root, [...at, '*']);
  } else if (theirs.enum) {
    const choices = theirs.enum.filter((choice) => typeof choice === 'string' && choice !== '');
    if (!isDeepStrictEqual(new Set(choices), new Set(ours.choices))) {
      yield `${where} has other choices`;
    }
  }
}

function readDefinitions(folder: string): Definition[] {
  return fs
    .readdirSync(folder)
    .filter((name) => /\.yaml(\.gz)?$/.test(name))
    .map((name) => {
      const bytes = fs.readFileSync(path.join(folder, name));
      return parse((name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString()) as Definition;
    });
}

const schema = kruiseSchema('1.9');
const unmatched = new Set(schema.kinds().map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
const faults: string[] = [];
for (const { spec } of readDefinitions(process.argv[2] ?? '.')) {
  for (const version of spec.versions.filter(({ served }) => served)) {
    const apiVersion = `${spec.group}/${version.name}`;
    const title = `${apiVersion} ${spec.names.kind}`;
    const kind = schema.kind(apiVersion, spec.names.kind);
    const ours = kind?.shape.fields.get('spec');
    const theirs = version.schema.openAPIV3Schema.properties?.spec;
    const found =
      kind && ours && theirs
        ? [...compare(ours.shape, theirs, kind.shape, ['spec'])]
        : ['missing from our table'];
    if (kind && kind.namespaced !== (spec.scope === 'Namespaced')) found.push('has another scope');
    faults.push(...found.map((fault) => `${title}: ${fault}`));
    unmatched.delete(title);
  }
}
faults.push(...[...unmatched].map((title) => `${title}: no definition`));
console.log(
  faults.join('\n') ||
    `All ${schema.kinds().length} versions of Kruise's kinds agree with their definitions.`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
