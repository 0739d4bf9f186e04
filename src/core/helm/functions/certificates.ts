import { parseIP } from '../../base/ip.ts';
import { quoted } from '../../base/wording.ts';
import { RENDER_LIMITS, spend } from '../go/budget.ts';
import { textOf } from '../go/bytes.ts';
import { fail } from '../go/failure.ts';
import { show } from '../go/format.ts';
import { describe, type List, Struct, type Value } from '../go/value.ts';
import type { Execution } from '../template/execution.ts';
import { fn, type Functions } from '../template/signature.ts';
import { KEY_PAIR } from '../trace/origin.ts';
import { type CertificateRequest, chanceOf, type KeyPair, type KeyType } from './chance.ts';
import { decodeBase64 } from './encodings.ts';

const CERTIFICATE = 'sprig.certificate';
const KEY_TYPES: readonly KeyType[] = ['rsa', 'dsa', 'ecdsa', 'ed25519'];
/** A real key takes long to make. */
const STEPS_PER_KEY = RENDER_LIMITS.steps / 200;

const structOf = ({ certificate, key }: KeyPair) =>
  new Struct(CERTIFICATE, { Cert: certificate, Key: key });

function pairOf(value: Value): KeyPair {
  if (!(value instanceof Struct) || value.type !== CERTIFICATE) {
    fail(`The signer must come from genCA or buildCustomCert, and this is ${describe(value)}.`);
  }
  return { certificate: show(value.fields.get('Cert')), key: show(value.fields.get('Key')) };
}

function inPem(text: string, label: string): string {
  if (text.includes('-----BEGIN ') && text.includes(`${label}-----`)) return text;
  return fail(`This is not a ${label.toLowerCase()} in PEM.`);
}

function issue(run: Execution, request: CertificateRequest): Struct {
  spend(STEPS_PER_KEY);
  if (request.key !== undefined) inPem(request.key, 'PRIVATE KEY');
  try {
    return structOf(chanceOf(run, KEY_PAIR).certificate(request));
  } catch {
    return fail('The key or the signing certificate cannot be read.');
  }
}

const textsOf = (items: List) =>
  items.map((item) =>
    typeof item === 'string' ? item : fail(`A name must be text, and this is ${describe(item)}.`),
  );

function authority(run: Execution, commonName: string, days: number, key?: string): Struct {
  return issue(run, { commonName, addresses: [], dnsNames: [], days, isAuthority: true, key });
}

function leaf(
  run: Execution,
  commonName: string,
  ips: List,
  names: List,
  days: number,
  key?: string,
  signer?: KeyPair,
) {
  const addresses = textsOf(ips);
  for (const address of addresses)
    if (!parseIP(address)) fail(`${quoted(address)} is not an IP address.`);
  return issue(run, {
    commonName,
    addresses,
    dnsNames: textsOf(names),
    days,
    isAuthority: false,
    key,
    signer,
  });
}

export const CERTIFICATES: Functions = {
  genPrivateKey: fn('run string', (run, name) => {
    spend(STEPS_PER_KEY);
    const type = KEY_TYPES.find((known) => known === (name || 'rsa'));
    return type ? chanceOf(run, KEY_PAIR).privateKey(type) : `Unknown type ${name}`;
  }),
  genCA: fn('run string int', authority),
  genCAWithKey: fn('run string int string', authority),
  genSelfSignedCert: fn('run string list list int', leaf),
  genSelfSignedCertWithKey: fn('run string list list int string', leaf),
  genSignedCert: fn('run string list list int any', (run, name, ips, names, days, signer) =>
    leaf(run, name, ips, names, days, undefined, pairOf(signer)),
  ),
  genSignedCertWithKey: fn(
    'run string list list int any string',
    (run, name, ips, names, days, signer, key) =>
      leaf(run, name, ips, names, days, key, pairOf(signer)),
  ),
  buildCustomCert: fn('string string', (certificate, key) =>
    structOf({
      certificate: inPem(textOf(decodeBase64(certificate)), 'CERTIFICATE'),
      key: inPem(textOf(decodeBase64(key)), 'PRIVATE KEY'),
    }),
  ),
};
