import type { Finding } from '../base/finding.ts';
import { dnsSubdomain } from '../base/formats.ts';
import { clone, deepEqual, type JsonObject } from '../base/json.ts';
import type { Cursor } from '../rules/cursor.ts';
import { isUnqualifiedFinalizer } from '../rules/metadata.ts';
import type { KubernetesObject, Strategy } from '../rules/strategy.ts';
import type { KindId } from '../schema/table.ts';
import { startObject } from '../base/go/budget.ts';
import type { RuleEngine } from './validations/engine.ts';
import { partlyDefaulted } from './decode.ts';
import type { Version } from './definition.ts';
import { checkEmbedded } from './embedded.ts';
import { checkLists } from './lists.ts';
import { NO_FIELD, type Site } from './site.ts';
import { checkScale } from './scale.ts';
import { hasRules, type Schema } from '../schema/openapi/schema.ts';
import { checkValues } from './values.ts';

type CustomResource = KubernetesObject & JsonObject;

interface Served {
  version: Version;
  schema: Schema;
  engine: RuleEngine | undefined;
  /** What goes unchecked in every object of the kind. */
  doubts: Finding[];
}

/** After one of these the server does not run the rules. Matches hasBlockingErr. */
const BLOCKING = new Set([
  'FieldValueNotSupported',
  'FieldValueRequired',
  'FieldValueTooLong',
  'FieldValueTooMany',
  'FieldValueTypeInvalid',
]);

function rulesSkipped({ path }: Finding): Finding {
  const message = 'The definition’s rules run once this is fixed.';
  return {
    source: 'error',
    reason: 'FieldValueInvalid',
    field: NO_FIELD,
    path,
    echoOf: path,
    message,
  };
}

const withoutMetadata = (object: CustomResource) => ({ ...object, metadata: undefined });

/** What the server does for one version of a custom kind. Matches customResourceStrategy. */
export function customStrategy(
  { apiVersion, kind }: KindId,
  { version, schema, engine, doubts }: Served,
): Strategy<CustomResource> {
  const { subresources, deprecated, deprecationWarning } = version;

  function validate(value: CustomResource, at: Cursor<CustomResource>, old?: CustomResource) {
    if (partlyDefaulted.has(value) || (old && partlyDefaulted.has(old))) {
      const message = 'This is not checked, because its defaults add too many values.';
      return at.report('unchecked', 'TooManyDefaults', 'kind', message);
    }
    const report = (findings: Finding[]) => findings.forEach((found) => at.findings.push(found));
    const root: Site = { value, schema, old };
    startObject();
    report(doubts);
    report(checkValues(root, at.gates));
    if (subresources?.scale) report(checkScale(value, subresources.scale));
    report(checkEmbedded(root, at.gates));
    // One duplicate in the stored object excuses all.
    if (!old || checkLists({ value: old, schema }).length === 0) report(checkLists(root));

    if (!engine || !hasRules(schema)) return;
    const blocker = at.findings.find(({ reason }) => BLOCKING.has(reason));
    report(blocker ? [rulesSkipped(blocker)] : engine.checkRules(root));
  }

  return {
    apiVersion,
    kind,
    nameFormat: dnsSubdomain,
    freeFinalizers: true,
    preparesStatus: true,
    prepare(next, old) {
      if (subresources?.status) next.status = clone(old?.status);
      const isNew = !old || !deepEqual(withoutMetadata(next), withoutMetadata(old));
      if (isNew) next.metadata.generation = Number(old?.metadata.generation ?? 0) + 1;
    },
    validate,
    warnings({ metadata: { finalizers } }, at, old) {
      if (deprecated) {
        const message = `${apiVersion} ${kind} is deprecated. Move to a newer version.`;
        at.as('').warn('apiVersion', deprecationWarning ?? message);
      }
      const known = new Set(old?.metadata.finalizers);
      finalizers?.forEach((finalizer, index) => {
        if (known.has(finalizer) || !isUnqualifiedFinalizer(finalizer)) return;
        known.add(finalizer);
        const message = 'Give this finalizer a domain, as in example.com/cleanup.';
        at.as('metadata.finalizers').warn(['metadata', 'finalizers', index], message);
      });
    },
  };
}
