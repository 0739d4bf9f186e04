import type { Finding } from '../base/finding.ts';
import { dnsLabelStartingWithLetter, type Format, pathSegment } from '../base/formats.ts';
import type { Gates } from '../base/gates.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import { Cursor } from '../rules/cursor.ts';
import { validateMetadata } from '../rules/metadata.ts';
import type { KubernetesObject } from '../rules/strategy.ts';
import { childrenOf, fieldOf, joinFields, pathOf, type Site } from './site.ts';
import { anywhere } from '../schema/openapi/schema.ts';

const hasEmbedded = anywhere((schema) => schema['x-kubernetes-embedded-resource'] ?? false);

const ANY_METADATA = { nameFormat: pathSegment, freeFinalizers: true };

const apiVersionFormat: Format = (value) =>
  /^(?!$)[^/]*\/?[^/]*$/.test(value) ? undefined : 'Write a version, such as v1 or apps/v1.';

export const kindFormat: Format = (value) =>
  dnsLabelStartingWithLetter(value.toLowerCase()) &&
  'Use at most 63 letters, digits and hyphens, starting with a letter.';

// Matches validateEmbeddedResource, for which the name is optional.
function checkResource(value: JsonObject, gates: Gates): Finding[] {
  // Decoding has given these three fields their types.
  const { apiVersion, kind, metadata } = value as Partial<KubernetesObject>;
  const resource = { apiVersion, kind, metadata: { name: 'unnamed', ...metadata } };
  const at = new Cursor(resource, undefined, gates);
  if (apiVersion === undefined) at.required('apiVersion', 'This object needs an apiVersion.');
  if (kind === undefined) at.required('kind', 'This object needs a kind.');
  at.format('apiVersion', apiVersionFormat);
  at.format('kind', kindFormat);
  at.field('metadata', validateMetadata, ANY_METADATA);
  return at.findings;
}

/** Checks the objects inside an object. */
export function checkEmbedded(place: Site, gates: Gates): Finding[] {
  const { value, schema, parent } = place;
  if (!hasEmbedded(schema)) return [];
  const inside = childrenOf(place).flatMap((child) => checkEmbedded(child, gates));
  if (!parent || !schema['x-kubernetes-embedded-resource'] || !isObject(value)) return inside;
  const here = checkResource(value, gates).map((finding) => ({
    ...finding,
    field: joinFields(fieldOf(place, 'bracketed'), finding.field),
    path: [...pathOf(place), ...finding.path],
  }));
  return [...here, ...inside];
}
