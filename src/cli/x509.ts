// Node makes keys and signatures but no certificates, and the libraries that do are asynchronous or know only RSA.
import {
  createHash,
  createPrivateKey,
  createPublicKey,
  type KeyObject,
  randomBytes,
  sign,
  X509Certificate,
} from 'node:crypto';
import { bitsOf, parseIP } from '../core/base/ip.ts';
import type { CertificateRequest, KeyPair } from '../core/helm/functions/chance.ts';

const hex = (digits: string) => Buffer.from(digits.length % 2 ? `0${digits}` : digits, 'hex');

function der(tag: number, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat(parts);
  const length = hex(body.length.toString(16));
  return Buffer.concat([
    Buffer.from(body.length < 0x80 ? [tag] : [tag, 0x80 + length.length]),
    length,
    body,
  ]);
}

/** The whole elements inside a sequence. */
function elementsOf(sequence: Buffer): Buffer[] {
  const headerAt = (at: number) => {
    const first = sequence.readUInt8(at + 1);
    const extra = first < 0x80 ? 0 : first - 0x80;
    return { size: 2 + extra, length: extra ? sequence.readUIntBE(at + 2, extra) : first };
  };
  const elements: Buffer[] = [];
  for (let at = headerAt(0).size; at < sequence.length;) {
    const { size, length } = headerAt(at);
    elements.push(sequence.subarray(at, (at += size + length)));
  }
  return elements;
}

const sequence = (...parts: Uint8Array[]) => der(0x30, ...parts);
const oid = (digits: string) => der(0x06, hex(digits));
const TRUE = der(0x01, hex('ff'));

const OIDS = {
  commonName: oid('550403'),
  keyId: oid('551d0e'),
  keyUsage: oid('551d0f'),
  alternativeNames: oid('551d11'),
  constraints: oid('551d13'),
  extendedUsage: oid('551d25'),
  serverAuth: oid('2b06010505070301'),
  clientAuth: oid('2b06010505070302'),
};

const SIGNATURES: Readonly<Record<string, Buffer>> = {
  rsa: sequence(oid('2a864886f70d01010b'), der(0x05)),
  ec: sequence(oid('2a8648ce3d040302')),
  ed25519: sequence(oid('2b6570')),
};

function time(milliseconds: number): Buffer {
  const digits = new Date(milliseconds).toISOString().replace(/[-:T]|\.\d+/g, '');
  return digits < '2050' ? der(0x17, Buffer.from(digits.slice(2))) : der(0x18, Buffer.from(digits));
}

function extensionsOf(
  { isAuthority, dnsNames, addresses }: CertificateRequest,
  publicKey: Buffer,
): Buffer {
  const names = [
    ...dnsNames.map((name) => der(0x82, Buffer.from(name))),
    ...addresses
      .flatMap((text) => parseIP(text) ?? [])
      .map((ip) => der(0x87, hex(ip.value.toString(16).padStart(bitsOf(ip) / 4, '0')))),
  ];
  const keyId = der(0x04, createHash('sha256').update(publicKey).digest().subarray(0, 20));
  return sequence(
    sequence(OIDS.keyUsage, TRUE, der(0x04, der(0x03, hex(isAuthority ? '02a4' : '05a0')))),
    sequence(OIDS.extendedUsage, der(0x04, sequence(OIDS.serverAuth, OIDS.clientAuth))),
    sequence(OIDS.constraints, TRUE, der(0x04, isAuthority ? sequence(TRUE) : sequence())),
    ...(isAuthority ? [sequence(OIDS.keyId, der(0x04, keyId))] : []),
    ...(names.length > 0 ? [sequence(OIDS.alternativeNames, der(0x04, sequence(...names)))] : []),
  );
}

function subjectOf(certificate: string): Buffer {
  const [body = Buffer.alloc(0)] = elementsOf(new X509Certificate(certificate).raw);
  const fields = elementsOf(body);
  // The first field, the version, may be left out.
  return fields[fields[0]?.[0] === 0xa0 ? 5 : 4] ?? sequence();
}

/** In the form that Sprig gives each type. */
export function pemOf(key: KeyObject): string {
  const { asymmetricKeyType } = key;
  const type =
    asymmetricKeyType === 'rsa' ? 'pkcs1' : asymmetricKeyType === 'ec' ? 'sec1' : 'pkcs8';
  return key.export({ format: 'pem', type }).toString();
}

export function issueCertificate(request: CertificateRequest & { key: string }): KeyPair {
  const { commonName, days, signer } = request;
  const key = createPrivateKey(request.key);
  const signingKey = signer ? createPrivateKey(signer.key) : key;
  const algorithm = SIGNATURES[signingKey.asymmetricKeyType ?? ''];
  if (!algorithm) throw new Error('This type of key signs no certificates.');
  const name = der(0x31, sequence(OIDS.commonName, der(0x0c, Buffer.from(commonName))));
  const subject = commonName ? sequence(name) : sequence();
  const publicKey = createPublicKey(key).export({ format: 'der', type: 'spki' });
  const body = sequence(
    der(0xa0, der(0x02, hex('02'))),
    der(0x02, hex('01'), randomBytes(15)),
    algorithm,
    signer ? subjectOf(signer.certificate) : subject,
    sequence(time(Date.now()), time(Date.now() + days * 86_400_000)),
    subject,
    publicKey,
    der(0xa3, extensionsOf(request, publicKey)),
  );
  const signature = sign(
    signingKey.asymmetricKeyType === 'ed25519' ? null : 'sha256',
    body,
    signingKey,
  );
  const certificate = new X509Certificate(
    sequence(body, algorithm, der(0x03, hex('00'), signature)),
  );
  return { certificate: certificate.toString(), key: pemOf(key) };
}
