import { groupBy } from '../base/collections.ts';
import { isEmpty, isObject, type Json, type JsonObject, mapOf, own } from '../base/json.ts';
import { memoByText } from '../base/memo.ts';
import { identityOf } from '../schema/identity.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { groupOf } from '../schema/table.ts';
import { engineFields, type Fields, KEPT_KINDS, METADATA, READ_ANNOTATION } from './fields.ts';
import { holdsSecrets, isParameterOf, parameterSources } from './parameters.ts';
import type { ClusterSnapshot } from './snapshot.ts';

function keep(value: Json, fields: Fields): Json | undefined {
  if (Array.isArray(value)) return value.flatMap((item) => keep(item, fields) ?? []);
  if (!isObject(value)) return undefined;
  const kept: JsonObject = {};
  for (const key in value) {
    const [child, wanted] = [value[key], own(fields, key)];
    if (!wanted || child === undefined || child === null) continue;
    const found = wanted === true ? child : keep(child, wanted);
    if (found !== undefined) kept[key] = found;
  }
  return kept;
}

const fieldsOfKind = memoByText((id): Fields | null => {
  const [group = '', kind = ''] = id.split(' ');
  const row = KEPT_KINDS.find((one) => one.kind === kind && groupOf(one.apiVersion) === group);
  const fields = row?.fields ?? engineFields(group, kind);
  return fields ? { apiVersion: true, kind: true, metadata: METADATA, ...fields } : null;
});

function fieldsOf(object: JsonObject) {
  const { apiVersion, kind } = identityOf(object);
  return fieldsOfKind(`${groupOf(apiVersion)} ${kind}`);
}

/** By the code of their characters, which is the same on every machine. */
export const byKey = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : +(a > b));

/** Policies see the namespace and their parameters, so the annotations that they name stay on those. */
function annotationFilter(objects: readonly JsonObject[]) {
  const policies = objects.filter((one) => identityOf(one).kind.endsWith('AdmissionPolicy'));
  const text = JSON.stringify(policies.map(({ spec }) => spec));
  const isNamed = memoByText(
    (key) =>
      !key.endsWith('last-applied-configuration') &&
      [`'${key}'`, `\\"${key}\\"`, `annotations.${key}`, `annotations.?${key}`].some((written) =>
        text.includes(written),
      ),
  );
  return (object: JsonObject, isSeen: boolean): JsonObject => {
    const { annotations, ...metadata } = mapOf(object.metadata);
    const kept = Object.entries(mapOf(annotations)).filter(
      ([key, value]) =>
        READ_ANNOTATION.test(key) || (isSeen && isNamed(key) && !holdsSecrets(value, key)),
    );
    if (kept.length > 0) metadata.annotations = Object.fromEntries(kept);
    return { ...object, metadata };
  };
}

/** All of a parameter but what the server keeps about it, unless that would give something away. */
function asParameter(object: JsonObject): JsonObject | undefined {
  const { metadata, ...content } = object;
  if (podTemplatePath(object) || !isEmpty(content.binaryData) || holdsSecrets(content))
    return undefined;
  return { ...content, metadata: keep(metadata ?? {}, METADATA) };
}

/** What a snapshot may hold of some objects, and the parameters that had to stay out. */
export function cleanObjects(all: readonly JsonObject[]) {
  const sources = groupBy(parameterSources(all), ({ kind }) => kind);
  const withAnnotations = annotationFilter(all);
  const withheld: JsonObject[] = [];
  const latest = new Map<string, JsonObject>();
  for (const object of all) {
    const { apiVersion, kind, namespace, name } = identityOf(object);
    const isParameter = sources.get(kind)?.some((one) => isParameterOf(one, object)) ?? false;
    const parameter = isParameter ? asParameter(object) : undefined;
    if (isParameter && !parameter) withheld.push(object);
    const fields = fieldsOf(object);
    const kept = parameter ?? (fields && mapOf(keep(object, fields)));
    if (!kept || !name) continue;
    const key = `${kind} ${namespace} ${name} ${groupOf(apiVersion)}`;
    latest.set(key, withAnnotations(kept, isParameter || kind === 'Namespace'));
  }
  const sorted = [...latest].sort(byKey).map(([, object]) => object);
  const objects: ClusterSnapshot['objects'] = Object.fromEntries(
    groupBy(sorted, (object) => identityOf(object).kind),
  );
  return { objects, withheld };
}

export const WITHHELD = 'It is a policy’s parameter, but may hold a secret.';

/** How `leftOut` names the parameters that stay out. */
export const namedWithheld = (withheld: readonly JsonObject[]) =>
  Object.fromEntries(
    withheld
      .map(identityOf)
      .map(({ kind, namespace, name }) => [`${kind} ${namespace && `${namespace}/`}${name}`, WITHHELD]),
  );
