import { textToBase64 } from '../../base/base64.ts';
import type { Execution } from '../template/execution.ts';
import { CHANCE } from '../trace/origin.ts';

export type KeyType = 'rsa' | 'dsa' | 'ecdsa' | 'ed25519';

/** Both in PEM. */
export interface KeyPair {
  certificate: string;
  key: string;
}

export interface CertificateRequest {
  commonName: string;
  addresses: readonly string[];
  dnsNames: readonly string[];
  days: number;
  isAuthority: boolean;
  /** In PEM. Unset, a new RSA key is made. */
  key?: string;
  /** Unset, it signs itself. */
  signer?: KeyPair;
}

/** All that differs from one install to the next. A method throws if a key that it is given is bad. */
export interface Chance {
  /** In milliseconds since 1970. */
  now(): number;
  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number;
  text(length: number, alphabet: string): string;
  bcrypt(password: string): string;
  privateKey(type: KeyType): string;
  certificate(request: CertificateRequest): KeyPair;
}

/** Marks the run as one that differs at each install. */
export function chanceOf(run: Execution, slot = CHANCE): Chance {
  run.isByChance = true;
  run.tracer?.drewOn(slot);
  return run.chance;
}

const STAND_IN = 'standin';

function pem(label: string): string {
  const body = textToBase64(`A stand-in. Helm makes a real ${label.toLowerCase()}.`);
  return `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----\n`;
}

/**
 * The same values at each render, of the real ones' shape, and plainly not real. The seed keeps
 * one template's values apart from another's, as they may name objects.
 */
export function standIns(seed: string): Chance {
  let state = Array.from(seed).reduce((hash, char) => Math.imul(hash, 31) + char.charCodeAt(0), 7);
  const below = (limit: number) => {
    state = Math.imul(state, 1_664_525) + 1_013_904_223;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
  return {
    now: () => Date.UTC(2025, 0, 1),
    below,
    text(length, alphabet) {
      const isMarked = alphabet.includes('s') && length > STAND_IN.length;
      const mark = isMarked ? STAND_IN : '';
      const digits = /[a-z]/.test(alphabet) ? alphabet.replace(/[^a-z]/g, '') : alphabet;
      return (
        mark +
        Array.from({ length: length - mark.length }, () => digits[below(digits.length)]).join('')
      );
    },
    bcrypt: () => `$2a$10$${STAND_IN.padEnd(53, '.')}`,
    privateKey: () => pem('PRIVATE KEY'),
    certificate: ({ key }) => ({ certificate: pem('CERTIFICATE'), key: key ?? pem('PRIVATE KEY') }),
  };
}
