import { groupBy, sortedByText } from '../base/collections.ts';
import { isEmpty, type JsonObject, mapOf, stringAt } from '../base/json.ts';
import { memoByText } from '../base/memo.ts';
import { keep } from '../scheduling/fields.ts';
import { identityOf } from '../schema/identity.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { groupOf } from '../schema/table.ts';
import { fieldsOf, METADATA } from './fields.ts';
import { holdsSecrets, isParameterOf, parameterSources } from './parameters.ts';
import type { ClusterSnapshot } from './snapshot.ts';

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
  return (kept: JsonObject, { metadata }: JsonObject): JsonObject => {
    const named = Object.entries(mapOf(mapOf(metadata).annotations)).filter(
      ([key, value]) => isNamed(key) && !holdsSecrets(value, key),
    );
    if (named.length === 0) return kept;
    const own = mapOf(kept.metadata);
    const annotations = { ...mapOf(own.annotations), ...Object.fromEntries(named) };
    return { ...kept, metadata: { ...own, annotations } };
  };
}

const hasFinished = (object: JsonObject) =>
  object.kind === 'Pod' && /^(Succeeded|Failed)$/.test(stringAt(object, ['status', 'phase']) ?? '');

/** All of a parameter but what the server keeps about it, unless that would give something away. */
function asParameter(object: JsonObject, usual?: JsonObject): JsonObject | undefined {
  const { metadata, ...content } = object;
  if (podTemplatePath(object) || !isEmpty(content.binaryData) || holdsSecrets(content))
    return undefined;
  return { ...content, metadata: usual?.metadata ?? keep(metadata ?? {}, METADATA) };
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
    const fields = fieldsOf({ apiVersion, kind }) ?? undefined;
    const usual = fields && mapOf(keep(object, fields));
    const parameter = isParameter ? asParameter(object, usual) : undefined;
    if (isParameter && !parameter) withheld.push(object);
    const kept = parameter ?? usual;
    if (!kept || !name || hasFinished(object)) continue;
    const key = `${kind} ${namespace} ${name} ${groupOf(apiVersion)}`;
    latest.set(key, isParameter || kind === 'Namespace' ? withAnnotations(kept, object) : kept);
  }
  const sorted = sortedByText(latest, ([key]) => key).map(([, object]) => object);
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
      .map(({ kind, namespace, name }) => [
        `${kind} ${namespace && `${namespace}/`}${name}`,
        WITHHELD,
      ]),
  );
