import { createPrivateKey, X509Certificate } from 'node:crypto';
import { compareSync } from 'bcryptjs';
import { expect, test } from 'vitest';
import { CHART, renderShop } from '../core/helm/fixtures/shop.ts';
import { createHelmRenderer } from '../core/helm/renderer.ts';
import { REAL_CHANCE } from './chance.ts';

function render(template) {
  const texts = { 'shop/Chart.yaml': CHART, 'shop/templates/a.yaml': template };
  return renderShop(texts, createHelmRenderer({ chance: REAL_CHANCE })).objects[0].value;
}

test('passwords differ at each render, and hashes are real', () => {
  const template =
    'password: "{{ randAlphaNum 20 }}"\nid: {{ uuidv4 }}\nhash: {{ bcrypt "secret" }}';
  const [first, second] = [render(template), render(template)];
  for (const key in first) expect(first[key]).not.toBe(second[key]);
  expect(compareSync('secret', first.hash)).toBe(true);
});

test.each([
  'genCA "ca" 1',
  'genCAWithKey "ca" 1 (genPrivateKey "ecdsa")',
  'genCAWithKey "ca" 1 (genPrivateKey "ed25519")',
])('a certificate is signed by %s', (authority) => {
  const { ca, leaf } = render(
    `{{ $ca := ${authority} }}{{ dict "ca" $ca "leaf" (genSignedCert "web" (list "10.0.0.1" "::1") (list "web.svc") 36500 $ca) | toJson }}`,
  );
  const [issuer, certificate] = [ca, leaf].map(({ Cert }) => new X509Certificate(Cert));
  expect([issuer.ca, certificate.ca]).toEqual([true, false]);
  expect(certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey)).toBe(true);
  expect(certificate.checkPrivateKey(createPrivateKey(leaf.Key))).toBe(true);
  expect(certificate.subjectAltName).toBe(
    'DNS:web.svc, IP Address:10.0.0.1, IP Address:0:0:0:0:0:0:0:1',
  );
});
