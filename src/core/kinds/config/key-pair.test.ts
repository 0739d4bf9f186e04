import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { analyze } from '../../index.ts';

function der(tag, ...parts) {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

/** The server reads a certificate without verifying it, so this one needs no signature. */
function certificateFor(publicKey) {
  const sequence = (...parts) => der(0x30, ...parts);
  const algorithm = sequence(der(0x06, Buffer.from([0x2b, 0x65, 0x70])));
  const time = der(0x17, Buffer.from('300101000000Z'));
  const content = sequence(
    der(0xa0, der(0x02, Buffer.from([2]))),
    der(0x02, Buffer.from([1])),
    algorithm,
    sequence(),
    sequence(time, time),
    sequence(),
    publicKey.export({ type: 'spki', format: 'der' }),
  );
  const base64 = sequence(content, algorithm, der(0x03, Buffer.from([0]))).toString('base64');
  return `-----BEGIN CERTIFICATE-----\n${base64}\n-----END CERTIFICATE-----\n`;
}

const rsa = () => generateKeyPairSync('rsa', { modulusLength: 1024 });
const ec = () => generateKeyPairSync('ec', { namedCurve: 'P-256' });
const pairs = { rsa: rsa(), rsa2: rsa(), ec: ec(), ec2: ec(), ed: generateKeyPairSync('ed25519') };

async function warnedFields(certificate, key) {
  const stringData = { 'tls.crt': certificate, 'tls.key': key };
  const [metadata, type] = [{ name: 'web' }, 'kubernetes.io/tls'];
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata, type, stringData };
  const { documents } = await analyze(JSON.stringify(secret));
  return documents[0].warnings.map(({ field }) => field);
}

test.each([
  ['rsa', 'rsa', 'pkcs1', []],
  ['rsa', 'rsa', 'pkcs8', []],
  ['ec', 'ec', 'sec1', []],
  ['ec', 'ec', 'pkcs8', []],
  ['ed', 'ed', 'pkcs8', []],
  ['rsa', 'rsa2', 'pkcs8', ['data[tls.key]']],
  ['ec', 'ec2', 'sec1', ['data[tls.key]']],
  ['rsa', 'ed', 'pkcs8', ['data[tls.key]']],
])('a certificate for %s with the key %s as %s', async (certified, held, type, fields) => {
  const key = pairs[held].privateKey.export({ type, format: 'pem' });
  expect(await warnedFields(certificateFor(pairs[certified].publicKey), key)).toEqual(fields);
});

test('line ends do not matter, but order and encryption do', async () => {
  const certificate = certificateFor(pairs.ec.publicKey);
  const key = pairs.ec.privateKey.export({ type: 'pkcs8', format: 'pem' });
  const cipher = { cipher: 'aes-128-cbc', passphrase: 'x' };
  const locked = pairs.ec.privateKey.export({ type: 'pkcs8', format: 'pem', ...cipher });
  expect(await warnedFields(certificate.replaceAll('\n', '\r\n'), key.trim())).toEqual([]);
  expect(await warnedFields(key, certificate)).toEqual(['data[tls.crt]']);
  expect(await warnedFields(certificate, locked)).toEqual(['data[tls.key]']);
});
