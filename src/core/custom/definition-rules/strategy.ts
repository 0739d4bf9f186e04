import type { Finding } from '../../base/finding.ts';
import { dnsLabelStartingWithLetter, dnsSubdomain } from '../../base/formats.ts';
import { gatesFor } from '../../base/gates.ts';
import { deepEqual } from '../../base/json.ts';
import { memoByText, remembered } from '../../base/memo.ts';
import { minorOf } from '../../base/versions.ts';
import { quoted } from '../../base/wording.ts';
import { Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { CustomResourceDefinitionNames } from '../../schema/generated/types.ts';
import type { RuleEngine } from '../validations/engine.ts';
import { DEFINITION, type Definition, type DefinitionSpec } from '../definition.ts';
import { kindFormat } from '../embedded.ts';
import { newerFormats, stringFormat } from '../../schema/openapi/formats.ts';
import type { Schema } from '../../schema/openapi/schema.ts';
import { validateConversion } from './conversion.ts';
import { validateVersions } from './versions.ts';
import { eachBranch, eachChild } from './walk.ts';

/** No feature gate guards these warnings. */
const FORMAT_WARNINGS_SINCE = 34;
const APPROVAL = 'api-approved.kubernetes.io';

const validateLowerCaseName: Rule<string> = (name, at) => {
  const message = dnsLabelStartingWithLetter(name);
  if (message) at.invalid(HERE, message);
};

const validateNames: Rule<CustomResourceDefinitionNames> = (names, at) => {
  if (!names.plural) at.required('plural', 'Give the plural name, as in widgets.');
  else at.field('plural', validateLowerCaseName);
  if (!names.kind) at.required('kind', 'Give the kind, as in Widget.');
  else at.format('kind', kindFormat);
  // These two default from the kind, and share its faults.
  const echoOf = at.pathTo('kind');
  const badSingular = names.singular && dnsLabelStartingWithLetter(names.singular);
  const badList = names.listKind && kindFormat(names.listKind);
  if (!names.singular) at.required('singular', 'Give the kind.', { echoOf });
  if (!names.listKind) at.required('listKind', 'Give the kind.', { echoOf });
  if (badSingular) at.invalid('singular', badSingular, { echoOf });
  if (badList) at.invalid('listKind', badList, { echoOf });
  if (names.kind && names.kind === names.listKind)
    at.invalid('listKind', 'This must differ from the kind.');
  at.each('shortNames', validateLowerCaseName);
  at.each('categories', validateLowerCaseName);
};

const validateSpec: Rule<DefinitionSpec, RuleEngine | undefined> = (spec, at, engine) => {
  const domain = 'The group is a domain with a dot in it, such as example.com.';
  if (!spec.group) at.required('group', domain);
  else if (!spec.group.includes('.')) at.invalid('group', domain);
  else at.format('group', dnsSubdomain);
  if (!spec.scope) at.required('scope', 'Give the scope: Namespaced or Cluster.');
  else at.oneOf('scope', ['Cluster', 'Namespaced']);
  if (spec.preserveUnknownFields) {
    const message = 'Set x-kubernetes-preserve-unknown-fields in the schema instead.';
    at.invalid('preserveUnknownFields', message);
  }
  at.field('names', validateNames);
  validateVersions(spec, at, engine);
  at.field('conversion', validateConversion);
};

function validateIdentity({ metadata, spec }: Definition, at: Cursor<Definition>): void {
  const name = `${spec.names.plural}.${spec.group}`;
  const where = ['metadata', 'name'];
  if (metadata.name && metadata.name !== name) {
    const fixes = dnsSubdomain(name) ? undefined : [at.fixTo(where, name, false)];
    const echoOf = spec.names.plural && spec.group ? undefined : ['spec'];
    at.invalid(where, `The name must be the plural, a dot and the group: ${name}.`, {
      fixes,
      echoOf,
    });
  }
  if (!/(?:^|\.)(?:k8s|kubernetes)\.io$/.test(spec.group)) return;
  const approval = metadata.annotations?.[APPROVAL];
  if (approval && /^unapproved|^[a-z][\w+.-]*:\/\/[^/]/i.test(approval)) return;
  const message = `Kubernetes reserves this group. Annotate ${APPROVAL} with the URL of its approval, or with “unapproved”.`;
  const reason = approval ? 'FieldValueInvalid' : 'FieldValueRequired';
  at.as(`metadata.annotations[${APPROVAL}]`).report(
    'error',
    reason,
    ['metadata', 'annotations', APPROVAL],
    message,
  );
}

type Check = (at: Cursor<Definition>) => void;

function findingsOf(definition: Definition, version: string, check: Check): Finding[] {
  const at = new Cursor(definition, undefined, gatesFor(version));
  check(at);
  return at.findings;
}

/** Schemas are large, and overlays share them, so each `spec` is checked once. */
function oncePerSpec(): typeof findingsOf {
  const knownIn = memoByText(() => new WeakMap<DefinitionSpec, Finding[]>());
  return (definition, version, check) =>
    remembered(knownIn(version), definition.spec, () => findingsOf(definition, version, check));
}

const [faultsInSpec, warningsInSpec] = [oncePerSpec(), oncePerSpec()];

/** What is wrong with a definition. */
export function definitionFindings(
  definition: Definition,
  engine: RuleEngine | undefined,
  version: string,
): Finding[] {
  return findingsOf(definition, version, (at) => validateIdentity(definition, at)).concat(
    faultsInSpec(definition, version, (at) => at.field('spec', validateSpec, engine)),
  );
}

const warnAboutFormats: Rule<Schema, Set<string>> = (schema, at, warned) => {
  const { type, format } = schema;
  if (type === 'string' && format && !stringFormat(format) && !warned.has(format)) {
    warned.add(format);
    at.as(() => '').warn(
      'format',
      `The server does not know the format ${quoted(format)}, and ignores it.`,
    );
  }
  eachBranch(schema, at, warnAboutFormats, warned);
  eachChild(schema, at, warnAboutFormats, warned);
};

const formatWarnings = (definition: Definition, version: string) =>
  warningsInSpec(definition, version, (at) => {
    const warned = new Set(newerFormats(version));
    at.field('spec', (_spec, inSpec) =>
      inSpec.each('versions', (_version, inVersion) =>
        inVersion.field('schema', (_schema, inner) =>
          inner.field('openAPIV3Schema', warnAboutFormats, warned),
        ),
      ),
    );
  });

/** A version whose schema stays as it is may keep a rule that costs too much. */
function isExcused({ path, reason, echoOf }: Finding, next: Definition, old: Definition): boolean {
  if (reason !== 'FieldValueForbidden' || path.at(-3) !== 'x-kubernetes-validations' || echoOf)
    return false;
  const version = next.spec.versions?.[Number(path[2])];
  const stored = old.spec.versions?.find(({ name }) => name === version?.name);
  return deepEqual(version?.schema, stored?.schema);
}

export function definitionStrategy(
  engine: RuleEngine | undefined,
  version: string,
): Strategy<Definition> {
  const warnsAboutFormats = minorOf(version) >= FORMAT_WARNINGS_SINCE;
  function validate(next: Definition, at: Cursor<Definition>, old?: Definition) {
    for (const finding of definitionFindings(next, engine, version)) {
      if (!old || !isExcused(finding, next, old)) at.findings.push(finding);
    }
  }
  return {
    ...DEFINITION,
    nameFormat: dnsSubdomain,
    freeFinalizers: true,
    generationFollows: [['spec']],
    validate,
    validateUpdate(next, old, at) {
      validate(next, at, old);
      at.immutable(['spec', 'scope'], old.spec.scope);
      at.immutable(['spec', 'names', 'kind'], old.spec.names.kind);
      const inUse = old.spec.versions?.filter(({ storage }) => storage).map(({ name }) => name);
      (old.status?.storedVersions ?? inUse)?.forEach((stored, index) => {
        if (next.spec.versions?.some(({ name }) => name === stored)) return;
        const message = `The cluster has stored objects as ${stored}. Keep that version.`;
        at.as(`status.storedVersions[${index}]`).invalid(['spec', 'versions'], message);
      });
    },
    warnings(next, at, old) {
      if (!old && warnsAboutFormats) at.findings.push(...formatWarnings(next, version));
    },
  };
}
