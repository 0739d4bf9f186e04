// Writes answers.json from a real server: `npx tsx tools/oracle/policies/record.ts [KUBECONFIG]`.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import { regularPlural } from '../../../src/core/schema/plural.ts';
import { connect } from '../client.ts';
import { MUTATING_POLICIES, startControlPlane } from '../control-plane.ts';
import { type Answer, ANSWERS, CASES, mutates, objectsOf } from './cases.ts';

interface Posted {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string };
}

interface Body {
  metadata: { labels: unknown };
  spec: unknown;
  details?: { causes?: { field: string; reason: string }[] };
}

const [kubeconfig] = process.argv.slice(2);
const server = kubeconfig
  ? connect(kubeconfig)
  : await startControlPlane(DEFAULT_VERSION, MUTATING_POLICIES);

async function post(object: Posted, query = '') {
  const { apiVersion, kind, metadata } = object;
  const root = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  const home = metadata.namespace ? `/namespaces/${metadata.namespace}` : '';
  const url = `${root}${home}/${regularPlural(kind)}${query}`;
  const reply = await server.request('POST', url, JSON.stringify(object));
  return { ...reply, body: JSON.parse(reply.text) as Body };
}

// Nothing is deleted: once no policy uses a kind of parameter, the server stops watching it for good.
const run = Date.now().toString(36);
const answers: Record<string, Answer> = {};
const waiting = [];
for (const [index, [name, specs]] of CASES.entries()) {
  const { context, pod } = objectsOf(specs, `${run}-${index}`);
  const errors = new Set<string>();
  for (const object of context) {
    const causes = (await post(object)).body.details?.causes ?? [];
    for (const { field, reason } of causes) errors.add(`${field} ${reason}`);
  }
  answers[name] = { errors: [...errors].sort() };
  if (errors.size === 0) waiting.push({ name, specs, pod });
}
// The server takes up new policies once a second.
await sleep(8000);
for (const { name, specs, pod } of waiting) {
  const { status, warnings, body } = await post(pod, '?dryRun=All');
  const stored = mutates(specs) ? { labels: body.metadata.labels, spec: body.spec } : undefined;
  answers[name] = status >= 400 ? { denied: true } : { warnings: warnings.length, stored };
}
const lines = Object.entries(answers).map((row) =>
  row.map((one) => JSON.stringify(one)).join(': '),
);
fs.writeFileSync(ANSWERS, `{\n${lines.join(',\n')}\n}\n`);
server.stop();
