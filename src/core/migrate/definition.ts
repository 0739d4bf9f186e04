import { isEmpty, isObject, itemsOf } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Migration, Plan } from './plan.ts';

const SPEC = ['spec'];
const VERSIONS = ['spec', 'versions'];
const COLUMNS = 'additionalPrinterColumns';
const KEEPS_UNKNOWN = 'x-kubernetes-preserve-unknown-fields';

/** What all versions could share, and its key in each of them. */
const SHARED = [
  ['validation', 'schema'],
  ['subresources', 'subresources'],
  [COLUMNS, COLUMNS],
] as const;

function versionsOf(plan: Plan): Path[] {
  const listed = plan.items(VERSIONS);
  const name = plan.get(['spec', 'version']) ?? 'v1';
  if (listed.length === 0) plan.set(VERSIONS, [{ name, served: true, storage: true }]);
  plan.remove(['spec', 'version']);
  return listed.length > 0 ? listed : [[...VERSIONS, 0]];
}

function renameColumns(plan: Plan, version: Path): void {
  const columns = plan.get([...version, COLUMNS]) ?? plan.get([...SPEC, COLUMNS]);
  itemsOf(columns).forEach((column, index) => {
    const path = [...version, COLUMNS, index, 'JSONPath'];
    if (isObject(column) && 'JSONPath' in column) {
      plan.changes.push({ op: 'rename', path, key: 'jsonPath' });
    }
  });
}

const isBeta = (plan: Plan) => plan.get(['apiVersion']) !== 'apiextensions.k8s.io/v1';

/** A v1 definition drops the fields that its schema leaves out, where v1beta1 kept them. */
function migrateSchema(plan: Plan, version: Path): void {
  const root = [...version, 'schema', 'openAPIV3Schema'];
  const schema = plan.get(root) ?? plan.get(['spec', 'validation', 'openAPIV3Schema']);
  if (!isObject(schema) || isEmpty(schema)) {
    plan.set(root, { type: 'object', [KEEPS_UNKNOWN]: true });
    return;
  }
  if (!schema.type) plan.set([...root, 'type'], 'object');
  if (plan.get(['spec', 'preserveUnknownFields']) ?? isBeta(plan)) {
    plan.set([...root, KEEPS_UNKNOWN], true);
    plan.doubts.add('Fields that its schema leaves out would be dropped: check that it is whole.');
  }
}

function migrateConversion(plan: Plan): void {
  const conversion = ['spec', 'conversion'];
  const versions = 'conversionReviewVersions';
  if (plan.get([...conversion, 'strategy']) !== 'Webhook') return;
  plan.move(conversion, ['webhookClientConfig'], ['webhook', 'clientConfig']);
  plan.move(conversion, [versions], ['webhook', versions]);
  if (!plan.has([...conversion, versions]) && !plan.has([...conversion, 'webhook', versions])) {
    plan.set([...conversion, 'webhook', versions], ['v1beta1']);
  }
}

export const definition: Migration = (plan) => {
  plan.fill(['spec', 'scope'], 'Namespaced');
  const [first = [], ...others] = versionsOf(plan);
  for (const [key, newKey] of SHARED) {
    const value = plan.get([...SPEC, key]);
    plan.move([], [...SPEC, key], [...first, newKey]);
    if (value !== undefined) for (const version of others) plan.set([...version, newKey], value);
  }
  for (const version of [first, ...others]) {
    renameColumns(plan, version);
    migrateSchema(plan, version);
  }
  migrateConversion(plan);
  plan.remove(['spec', 'preserveUnknownFields']);
  plan.remove(['status']);
};
