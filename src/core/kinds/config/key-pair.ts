import { decodeScalar } from '../../schema/scalars.ts';

// Bytes are strings here, one character for each, as `atob` gives them.

interface Element {
  tag: number;
  body: string;
}

interface PublicKey {
  /** The object identifier of its algorithm. */
  algorithm: string;
  /** An RSA modulus or a curve point. A private key need not carry it. */
  value: string | undefined;
}

interface KeyPairFault {
  key: 'tls.crt' | 'tls.key';
  message: string;
}

const TAGS = { integer: 0x02, octets: 0x04, sequence: 0x30, version: 0xa0, point: 0xa1 };
const RSA = '\x2a\x86\x48\x86\xf7\x0d\x01\x01\x01';
const ELLIPTIC_CURVE = '\x2a\x86\x48\xce\x3d\x02\x01';
const PEM_BLOCK = /^-----BEGIN ([^\n-]+)-----[ \t\r]*\n([^-]*)^-----END \1-----[ \t\r]*$/gm;

/** The DER elements that follow one another in `bytes`; none if they are malformed. */
function elementsOf(bytes = ''): Element[] {
  const elements: Element[] = [];
  for (let offset = 0; offset < bytes.length;) {
    const tag = bytes.charCodeAt(offset++);
    let length = bytes.charCodeAt(offset++);
    if (length >= 0x80) {
      const end = offset + length - 0x80;
      for (length = 0; offset < end; offset++) length = length * 256 + bytes.charCodeAt(offset);
    }
    if (!(offset + length <= bytes.length)) return [];
    elements.push({ tag, body: bytes.slice(offset, (offset += length)) });
  }
  return elements;
}

function fieldsOf(der: string | undefined): Element[] {
  const [sequence] = elementsOf(der);
  return sequence?.tag === TAGS.sequence ? elementsOf(sequence.body) : [];
}

/** The first PEM block whose label ends in these words. */
function readPem(text: string, label: string): string | undefined {
  for (const [, name = '', body = ''] of text.matchAll(PEM_BLOCK)) {
    const bytes = name.endsWith(label) && decodeScalar(body.replace(/\s/g, ''), 'bytes');
    if (typeof bytes === 'string') return atob(bytes);
  }
  return undefined;
}

function keyInCertificate(der: string | undefined): PublicKey | undefined {
  const fields = elementsOf(fieldsOf(der)[0]?.body).filter(({ tag }) => tag !== TAGS.version);
  const [identifier, bits] = elementsOf(fields[5]?.body);
  const algorithm = elementsOf(identifier?.body)[0]?.body;
  if (!algorithm || !bits) return undefined;
  const value = algorithm === RSA ? fieldsOf(bits.body.slice(1))[0]?.body : bits.body;
  return { algorithm, value };
}

/** Reads PKCS #1, SEC 1, and either of them or an Ed25519 key inside PKCS #8. */
function keyInPrivateKey(der: string | undefined): PublicKey | undefined {
  const fields = fieldsOf(der);
  const [version, second, third] = fields;
  if (version?.tag !== TAGS.integer) return undefined;
  if (second?.tag === TAGS.integer) return { algorithm: RSA, value: second.body };
  if (second?.tag === TAGS.octets) {
    const point = fields.find(({ tag }) => tag === TAGS.point);
    return { algorithm: ELLIPTIC_CURVE, value: elementsOf(point?.body)[0]?.body };
  }
  const algorithm = elementsOf(second?.body)[0]?.body;
  if (!algorithm || third?.tag !== TAGS.octets) return undefined;
  const isNested = fieldsOf(third.body)[1]?.tag !== TAGS.sequence;
  return { algorithm, value: isNested ? keyInPrivateKey(third.body)?.value : undefined };
}

/** Why Go's tls.X509KeyPair would refuse the pair. It never quotes either of them. */
export function keyPairFault(certificate: string, privateKey: string): KeyPairFault | undefined {
  const certified = keyInCertificate(readPem(certificate, 'CERTIFICATE'));
  if (!certified) {
    return { key: 'tls.crt', message: 'This is not a certificate in PEM form, so TLS will fail.' };
  }
  const held = keyInPrivateKey(readPem(privateKey, 'PRIVATE KEY'));
  if (!held) {
    const message = 'This is not an unencrypted private key in PEM form, so TLS will fail.';
    return { key: 'tls.key', message };
  }
  const isSame = (held.value ?? certified.value) === certified.value;
  if (held.algorithm === certified.algorithm && isSame) return undefined;
  const message = 'This key does not belong to the first certificate in tls.crt, so TLS will fail.';
  return { key: 'tls.key', message };
}
