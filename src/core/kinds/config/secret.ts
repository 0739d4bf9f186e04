import { textToBase64 } from '../../base/base64.ts';
import { dataKey, dnsSubdomain } from '../../base/formats.ts';
import { isObject, own, parseJson, setOwn } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { annotationPath } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { Secret } from '../../schema/generated/types.ts';
import { adviseDiscarded } from '../dropped.ts';
import { exactChange } from '../exact-change.ts';
import { decodedLength, explainSize, frozenMessage, MAX_DATA_BYTES, totalSize } from './data.ts';
import { keyPairFault } from './key-pair.ts';

const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name';

/** The server knows only `data`. The mark goes where the key is, or would be, written. */
function pathOfKey({ data, stringData }: Secret, key: string): Path {
  const isText = own(stringData, key) !== undefined || (stringData && own(data, key) === undefined);
  return [isText ? 'stringData' : 'data', key];
}

function requireKey(secret: Secret, at: Cursor<Secret>, key: string): void {
  const path = pathOfKey(secret, key);
  const echoOf = key === 'password' ? pathOfKey(secret, 'username') : undefined;
  const wanted = key === 'username' ? 'username or password' : key;
  const message = `A Secret of type ${secret.type} needs a value for ${wanted}.`;
  at.as(`data[${key}]`).required(path, message, { echoOf });
}

function validateDockerConfig(secret: Secret, at: Cursor<Secret>, key: string): void {
  const config = secret.data?.[key];
  if (config === undefined) return requireKey(secret, at, key);
  const settings = parseJson(atob(config));
  if (settings === null || isObject(settings)) return;
  const path = pathOfKey(secret, key);
  const encoding = path[0] === 'data' ? ', encoded once as base64' : '';
  at.as(`data[${key}]`).invalid(path, `Give the registry’s settings as a JSON object${encoding}.`);
}

function validateKeysOfType(secret: Secret, at: Cursor<Secret>): void {
  const { data, metadata } = secret;
  switch (secret.type) {
    case 'kubernetes.io/service-account-token':
      if (metadata.annotations?.[ACCOUNT_ANNOTATION]) return;
      return at
        .as(`metadata.annotations[${ACCOUNT_ANNOTATION}]`)
        .required(
          annotationPath(ACCOUNT_ANNOTATION),
          `Name the token’s ServiceAccount in the annotation ${ACCOUNT_ANNOTATION}.`,
        );
    case 'kubernetes.io/dockercfg':
      return validateDockerConfig(secret, at, '.dockercfg');
    case 'kubernetes.io/dockerconfigjson':
      return validateDockerConfig(secret, at, '.dockerconfigjson');
    case 'kubernetes.io/basic-auth':
      if (data?.username !== undefined || data?.password !== undefined) return;
      requireKey(secret, at, 'username');
      return requireKey(secret, at, 'password');
    case 'kubernetes.io/ssh-auth':
      if (!data?.['ssh-privatekey']) requireKey(secret, at, 'ssh-privatekey');
      return;
    case 'kubernetes.io/tls':
      if (data?.['tls.crt'] === undefined) requireKey(secret, at, 'tls.crt');
      if (data?.['tls.key'] === undefined) requireKey(secret, at, 'tls.key');
  }
}

function validateData(secret: Secret, at: Cursor<Secret>): void {
  for (const key in secret.data) {
    const fault = dataKey(key);
    if (fault) at.as(`data[${key}]`).invalid(pathOfKey(secret, key), fault, { onKey: true });
  }
  const size = totalSize(secret.data, decodedLength);
  if (size > MAX_DATA_BYTES) {
    const holder = secret.stringData ? 'stringData' : 'data';
    at.as('data').tooLong(holder, explainSize('Secret', size), { onKey: true });
  }
  validateKeysOfType(secret, at);
}

export const secret: Strategy<Secret> = {
  apiVersion: 'v1',
  kind: 'Secret',
  nameFormat: dnsSubdomain,
  defaults(next) {
    next.type ??= 'Opaque';
  },
  // `stringData` stays until the end, so that findings can point into it.
  prepare(next, old, _gates, at) {
    for (const key in next.stringData) {
      // An apply merges the stored value into data, which is no mistake of the author's.
      const encoded = own(next.data, key);
      if (encoded !== undefined && encoded !== own(old?.data, key)) {
        adviseDiscarded(at, ['data', key], 'because stringData has the same key');
      }
      setOwn((next.data ??= {}), key, textToBase64(next.stringData[key] ?? ''));
    }
  },
  validate(next, at, old) {
    validateData(next, at);
    if (old) at.immutable('type', old.type);
    if (!old?.immutable) return;
    const message = frozenMessage('Secret');
    if (!next.immutable) at.forbidden('immutable', message);
    const changed = exactChange(next, old, at, 'data');
    if (!changed) return;
    const [, key] = changed;
    at.as('data').forbidden(key === undefined ? changed : pathOfKey(next, String(key)), message);
  },
  warnings(next, at) {
    if (next.type !== 'kubernetes.io/tls') return;
    const { 'tls.crt': certificate, 'tls.key': key } = next.data ?? {};
    if (certificate === undefined || key === undefined) return;
    const fault = keyPairFault(atob(certificate), atob(key));
    if (fault) at.as(`data[${fault.key}]`).warn(pathOfKey(next, fault.key), fault.message);
  },
  canonicalize(next) {
    delete next.stringData;
  },
};
