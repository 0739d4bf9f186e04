import { dnsLabelStartingWithLetter } from '../../base/formats.ts';
import { deepEqual } from '../../base/json.ts';
import { byteLength } from '../../base/text.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type * as Api from '../../schema/generated/types.ts';
import type { RuleEngine } from '../validations/engine.ts';
import type { DefinitionSpec, Version } from '../definition.ts';
import { followFieldPath } from '../field-path.ts';
import type { Schema } from '../../schema/openapi/schema.ts';
import { validateDefaults } from './defaults.ts';
import { compileRules, validateRuleTexts } from './expressions.ts';
import { hasUnsupportedKeyword, validateKeywords } from './keywords.ts';
import { validateStructure } from './structural.ts';

const COLUMN_TYPES = ['boolean', 'date', 'integer', 'number', 'string'];
const COLUMN_FORMATS = [
  'byte',
  'date',
  'date-time',
  'double',
  'float',
  'int32',
  'int64',
  'password',
];
const MAX_WARNING_BYTES = 256;
const MAX_SELECTABLE_FIELDS = 8;

/** With a status subresource, the root cannot say anything that would tie `status` to the rest. */
const NOT_BESIDE_STATUS = [
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'additionalProperties',
  'default',
  'enum',
  'minProperties',
  'maxProperties',
  'nullable',
  'x-kubernetes-embedded-resource',
  'x-kubernetes-map-type',
] as const;

interface Context {
  versions: Version[];
  engine: RuleEngine | undefined;
  /** The last one whose schema gave no finding. */
  faultless?: Version;
}

const validateSchema: Rule<Schema, Context & { version: Version }> = (root, at, context) => {
  const start = at.findings.length;
  if (root.nullable) at.forbidden('nullable', 'A whole object cannot be nullable.');
  const tie = context.version.subresources?.status && NOT_BESIDE_STATUS.find((key) => key in root);
  if (tie)
    at.as('').invalid(tie, `With a status subresource, move ${tie} under a field.`, {
      onKey: true,
    });
  validateKeywords(root, at);
  // With a keyword that it does not support, the server does not look at the structure.
  if (hasUnsupportedKeyword(root)) {
    if (!at.hasErrorsSince(start)) at.invalid([], 'A definition cannot use $schema. Remove it.');
    return;
  }
  const mark = at.findings.length;
  validateStructure(root, at);
  if (!at.hasErrorsSince(mark)) validateDefaults(root, at, context.engine);
  const isSound = !at.hasErrorsSince(mark);
  validateRuleTexts(root, at);
  if (isSound && context.engine) compileRules(root, at, context.engine);
};

const haveOneSchema = (a: Version, b: Version) =>
  !a.subresources?.status === !b.subresources?.status && deepEqual(a.schema, b.schema);

const validateColumn: Rule<Api.CustomResourceColumnDefinition> = (column, at) => {
  if (!column.name) at.required('name', 'Give the column a name.');
  const types = `Use one of ${COLUMN_TYPES.join(', ')}.`;
  if (!column.type) at.required('type', types);
  else if (!COLUMN_TYPES.includes(column.type)) at.invalid('type', types);
  if (column.format && !COLUMN_FORMATS.includes(column.format))
    at.invalid('format', `Use one of ${COLUMN_FORMATS.join(', ')}.`);
  const path = 'Give a path that starts with a dot, as in .spec.replicas.';
  if (!column.jsonPath) at.as('JSONPath').required('jsonPath', path);
  else if (!column.jsonPath.startsWith('.')) at.as('JSONPath').invalid('jsonPath', path);
};

const validateScale: Rule<Api.CustomResourceSubresourceScale> = (scale, at) => {
  for (const part of ['spec', 'status'] as const) {
    const key = `${part}ReplicasPath` as const;
    const message = `Give a path under .${part}, as in .${part}.replicas.`;
    if (!scale[key]) at.required(key, message);
    else if (!scale[key].startsWith(`.${part}.`)) at.invalid(key, message);
  }
  if (scale.labelSelectorPath && !/^\.(?:spec|status)\./.test(scale.labelSelectorPath))
    at.invalid('labelSelectorPath', 'Give a path under .spec or .status.');
};

const validateSelectableFields: Rule<Api.SelectableField[], Schema> = (fields, at, root) => {
  const seen = new Set<string>();
  fields.forEach(({ jsonPath }, index) => {
    const where = [index, 'jsonPath'];
    if (!jsonPath) return at.required(where, 'Give a path, as in .spec.color.');
    const type = followFieldPath(jsonPath, root)?.schema.type ?? '';
    if (!['string', 'boolean', 'integer'].includes(type) || /^\.metadata\b|\[/.test(jsonPath))
      at.invalid(where, 'Name a field outside metadata that is text, a boolean or a whole number.');
    if (seen.has(jsonPath)) at.duplicate(where, 'This field is already listed.');
    seen.add(jsonPath);
  });
  if (seen.size > MAX_SELECTABLE_FIELDS) at.tooMany([], `Keep at most ${MAX_SELECTABLE_FIELDS}.`);
};

const validateVersion: Rule<Version, Context> = (version, at, context) => {
  const { deprecationWarning: warning, deprecated, schema } = version;
  at.format('name', dnsLabelStartingWithLetter);
  if (warning !== undefined && !deprecated)
    at.invalid('deprecationWarning', 'Set “deprecated: true” too, or remove this.');
  else if (
    warning !== undefined &&
    (!/^\P{C}+$/u.test(warning) || byteLength(warning) > MAX_WARNING_BYTES)
  )
    at.invalid('deprecationWarning', `Write one line of 1 to ${MAX_WARNING_BYTES} characters.`);
  const root = schema?.openAPIV3Schema;
  if (!root) at.required(['schema', 'openAPIV3Schema'], 'Every version needs a schema.');

  // What all versions have in common, the server keeps and names once, under spec.
  const spelled = (key: keyof Version, name: string = key) =>
    context.versions.every((other) => deepEqual(other[key], version[key]))
      ? at.as(() => `spec.${name}`)
      : at;
  if (!context.faultless || !haveOneSchema(context.faultless, version)) {
    const mark = at.findings.length;
    spelled('schema', 'validation').field('schema', (_, inner) =>
      inner.field('openAPIV3Schema', validateSchema, { ...context, version }),
    );
    if (at.findings.length === mark) context.faultless = version;
  }
  spelled('subresources').field('subresources', (_, inner) => inner.field('scale', validateScale));
  spelled('additionalPrinterColumns').each('additionalPrinterColumns', validateColumn);
  if (root) spelled('selectableFields').field('selectableFields', validateSelectableFields, root);
};

export function validateVersions(
  { versions = [] }: DefinitionSpec,
  at: Cursor<DefinitionSpec>,
  engine: RuleEngine | undefined,
): void {
  at.each('versions', validateVersion, { versions, engine });
  const names = versions.map(({ name }) => name);
  if (new Set(names).size < names.length) at.invalid('versions', 'Give each version its own name.');
  const badFirst = names[0] && dnsLabelStartingWithLetter(names[0]);
  if (badFirst) at.as('version').invalid(['versions', 0, 'name'], badFirst);
  if (versions.filter(({ storage }) => storage).length !== 1) {
    const message = 'Set “storage: true” on exactly one version.';
    at.invalid('versions', message);
    at.as(() => 'status.storedVersions').invalid('versions', message);
  }
}
