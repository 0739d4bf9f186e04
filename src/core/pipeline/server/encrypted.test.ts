import { expect, test } from 'vitest';
import { analyze, applyFix } from '../../index.ts';

const ENC = 'ENC[AES256_GCM,data:c2FtcGxl,iv:c2FtcGxl,tag:c2FtcGxl,type:str]';
const SOPS = `sops:\n  mac: ${ENC}\n  version: 3.9.0\n`;
const secret = (rest, name = 'db') =>
  `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n${rest}\n${SOPS}`;

async function answerTo(text) {
  const { documents, diagnostics } = await analyze(text);
  return [documents[0].verdict, ...diagnostics.map(({ source, field }) => `${source} ${field}`)];
}

test.each([
  [secret(`data:\n  password: ${ENC}`), 'data'],
  [secret(`type: kubernetes.io/dockerconfigjson\ndata:\n  .dockerconfigjson: ${ENC}`), 'data'],
  [
    secret(`type: kubernetes.io/dockerconfigjson\nstringData:\n  .dockerconfigjson: ${ENC}`),
    'stringData',
  ],
  [`apiVersion: ${ENC}\nkind: ${ENC}\nmetadata:\n  name: ${ENC}\n${SOPS}`, 'sops'],
  [
    `apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec:\n  type: ${ENC}\n  ports:\n  - port: ${ENC}\n    nodePort: 30000\n${SOPS}`,
    'spec',
  ],
])('what SOPS encrypted is unchecked: %#', async (text, field) => {
  expect(await answerTo(text)).toEqual(['unchecked', `unchecked ${field}`]);
});

test.each([
  [secret(`data:\n  a: ${ENC}`, 'D_B'), 'metadata.name'],
  [secret(`data:\n  a/b: ${ENC}`), 'data[a/b]'],
  [secret(`type: kubernetes.io/tls\ndata:\n  tls.crt: ${ENC}`), 'data[tls.key]'],
  [secret(`data:\n  a: ${ENC}\ntpye: Opaque`), 'tpye'],
])('what it left readable is still checked: %#', async (text, field) => {
  expect((await answerTo(text)).sort()).toEqual([`error ${field}`, 'rejected', 'unchecked data']);
});

test('ciphertext with no sops block would reach the server as it is', async () => {
  expect(await answerTo(secret(`data:\n  a: ${ENC}`).replace(SOPS, ''))).toContain('rejected');
});

test('no fix is offered or made, as any change breaks the signature', async () => {
  const text = secret(`data:\n  a: ${ENC}\ntpye: Opaque`);
  const { documents, diagnostics } = await analyze(text);
  expect(diagnostics.flatMap(({ fixes = [] }) => fixes)).toEqual([]);
  const fix = { title: '', safe: true, intents: [{ op: 'remove', path: ['tpye'] }] };
  expect(() => applyFix(text, documents[0], fix)).toThrow('SOPS');
});
