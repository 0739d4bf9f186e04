import { generateKeyPairSync, type KeyObject, randomInt } from 'node:crypto';
import { hashSync } from 'bcryptjs';
import type { Chance, KeyType } from '../core/helm/functions/chance.ts';
import { issueCertificate, pemOf } from './x509.ts';

const BCRYPT_COST = 10;

function generateKey(type: KeyType, rsaBits: number): KeyObject {
  if (type === 'rsa') return generateKeyPairSync(type, { modulusLength: rsaBits }).privateKey;
  if (type === 'ecdsa') return generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
  if (type === 'ed25519') return generateKeyPairSync(type).privateKey;
  return generateKeyPairSync(type, { modulusLength: 2048, divisorLength: 256 }).privateKey;
}

/** What `render` prints may be installed, so its passwords and keys are real. */
export const REAL_CHANCE: Chance = {
  now: () => Date.now(),
  below: (limit) => randomInt(Math.min(limit, 2 ** 48 - 1)),
  text: (length, alphabet) =>
    Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join(''),
  // The versions differ only for passwords that are longer than Helm takes.
  bcrypt: (password) => hashSync(password, BCRYPT_COST).replace(/^\$2b/, '$2a'),
  privateKey: (type) => pemOf(generateKey(type, 4096)),
  certificate: (request) =>
    issueCertificate({ ...request, key: request.key ?? pemOf(generateKey('rsa', 2048)) }),
};
