// What is known to be safe in a Secret.
import { dataKey, labelValue } from '../base/formats.ts';
import type { Json } from '../base/json.ts';
import { credentialsIn } from './in-text.ts';
import { LEFT_OUT } from './left-out.ts';
import { isNamedCredential } from './names.ts';
import { looksRandom } from './random.ts';

const NAME = /^(?:[\w.-]|\$\{\w+\}){1,253}$/;

/** The fields that say what a Secret is, and the form of each. */
export const PUBLIC_FIELDS: ReadonlyMap<string, RegExp> = new Map([
  ['apiVersion', /^(?:[a-z.-]+\/)?v\d\w{0,8}$/i],
  ['kind', /^s[cerst]{3,7}$/i],
  ['type', /^(?:opaque|generic|tls|[a-z\d.-]+\.[a-z]+\/[\w.-]+)$/i],
  ['immutable', /^(?:true|false)$/],
  ['$patch', /^(?:delete|merge|replace)$/],
]);

export const PUBLIC_METADATA: ReadonlyMap<string, RegExp> = new Map([
  ['name', NAME],
  ['generateName', NAME],
  ['namespace', NAME],
  ['uid', /^[\da-f-]{36}$/],
  ['resourceVersion', /^\d+$/],
  ['creationTimestamp', /^(?:null|[\d-]{10}T[\d:]{8}Z)$/],
]);

/** Blocks that only a program writes, and the keys that it gives them. */
export const PROGRAM_BLOCKS: ReadonlyMap<string, RegExp> = new Map([
  ['ownerReferences', /^(?:apiVersion|kind|name|uid|controller|blockOwnerDeletion)$/],
  ['managedFields', /^(?:apiVersion|manager|operation|time|fieldsType|fieldsV1|subresource)$/],
  [
    'sops',
    /^(?:age|azure_kv|gcp_kms|hc_vault|kms|pgp|key_groups|shamir_threshold|lastmodified|mac\w*|version|(?:un)?encrypted_\w+)$/,
  ],
]);

const PUBLIC_ANNOTATION =
  /^(?:kubernetes\.io\/service-account\.|(?:[\w.-]+\.)?(?:helm\.sh|argoproj\.io|cert-manager\.io|fluxcd\.io|config\.k8s\.io|emberstack\.com|mittwald\.de)\/)/;
const COMMON_LABEL = /\/|^(?:app|chart|component|env|environment|heritage|release|tier)$/;
const NO_VALUE =
  /^(?:|ENC\[AES256_GCM,[\w+/=:,]+\]|\$\{[A-Z][A-Z\d_]*\}|\{\{(?:[\s\w.$|-]|(?<=(?:include|template) )"[\w.-]+")+\}\}|<path:[\w/#.-]+>)$/;

/** It is empty or encrypted, or a tool puts the value in its place. */
export const isNoValue = (value: Json) =>
  typeof value === 'string' && (value === LEFT_OUT || NO_VALUE.test(value));

/** A chart computes with its switches, counts and ports, so those stay though a Secret has them. */
export const isWorthHiding = (value: Json) =>
  typeof value === 'string' ? !isNoValue(value) : /^\d{6}/.test(String(Number(value)));

export const isSafeKey = (key: string) => !dataKey(key) && !looksRandom(key);

/** `section` is `labels` or `annotations`. In a Secret with no data, its keys may have slipped under the labels. */
export function isSafeMetadata(section: string, key: string, value: string, hasData: boolean) {
  if (credentialsIn(value, key).length > 0 || isNamedCredential(key, value)) return false;
  if (section === 'annotations')
    return PUBLIC_ANNOTATION.test(key) && /^[\w\s.,=/*-]*$/.test(value);
  return !labelValue(value) && (hasData || COMMON_LABEL.test(key));
}
