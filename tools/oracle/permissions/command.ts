import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import type { AnyBinding, AnyRole } from '../../../src/core/permissions/grants.ts';
import { ApiServer } from '../api-server.ts';
import { type ControlPlane, startControlPlane } from '../control-plane.ts';
import {
  ANSWERS_FILE,
  NAMESPACES,
  ourAnswers,
  QUESTIONS_PER_SCENARIO,
  RECORDED,
  type Scenario,
  scenario,
} from './scenario.ts';

const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const BUILT_IN_FILE = new URL(
  '../../../src/core/permissions/generated/built-in.ts',
  import.meta.url,
);
const EVERY_ACCOUNT = /^system:(authenticated|serviceaccounts)$/;

async function list({ request }: ControlPlane, kind: string) {
  const { text } = await request('GET', `${RBAC}/${kind.toLowerCase()}s`);
  const { items } = JSON.parse(text) as { items: (AnyRole & AnyBinding)[] };
  return items.map((one) => ({ ...one, kind }));
}

/** The roles that people bind, and what is bound for every account. */
async function recordBuiltIn(plane: ControlPlane) {
  const roles = [...(await list(plane, 'ClusterRole')), ...(await list(plane, 'Role'))];
  const bindings = await list(plane, 'ClusterRoleBinding');
  const lines = [
    ...roles.filter(({ metadata }) => !metadata.name?.startsWith('system:controller:')),
    ...bindings.filter(({ subjects }) => subjects?.some(({ name }) => EVERY_ACCOUNT.test(name))),
  ].map(({ kind, metadata: { name, namespace, labels }, aggregationRule, ...rest }) => {
    const rules = aggregationRule ? undefined : (rest.rules ?? undefined);
    const metadata = { name, namespace, labels };
    return `  ${JSON.stringify({ kind, metadata, aggregationRule, ...rest, rules })},\n`;
  });
  fs.writeFileSync(
    BUILT_IN_FILE,
    `// Written by \`npm run oracle -- permissions --record\`, from a ${DEFAULT_VERSION} server.\n` +
      `import type { JsonObject } from '../../base/json.ts';\n\n` +
      `export const BUILT_IN: readonly JsonObject[] = [\n${lines.join('')}];\n`,
  );
}

/** Aggregation takes the controller several rounds. */
async function untilSettled(plane: ControlPlane) {
  for (let last = '', calm = 0; calm < 3;) {
    await sleep(200);
    const now = JSON.stringify(await list(plane, 'ClusterRole'));
    [last, calm] = [now, now === last ? calm + 1 : 0];
  }
}

async function theirAnswers({ request }: ControlPlane, { questions }: Scenario) {
  const replies = questions.map(async ({ account: { name, namespace }, asked }) => {
    const [resource, subresource] = 'url' in asked ? [] : asked.resource.split('/');
    const spec = {
      user: `system:serviceaccount:${namespace}:${name}`,
      groups: ['authenticated', 'serviceaccounts', `serviceaccounts:${namespace}`].map(
        (group) => `system:${group}`,
      ),
      ...('url' in asked
        ? { nonResourceAttributes: { verb: asked.verb, path: asked.url } }
        : { resourceAttributes: { ...asked, resource, subresource } }),
    };
    const url = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
    const { status, text } = await request('POST', url, JSON.stringify({ spec }));
    assert.equal(status, 201, text);
    return Number((JSON.parse(text) as { status: { allowed: boolean } }).status.allowed);
  });
  return (await Promise.all(replies)).join('');
}

/** Compares what we say an account may do with a real server's access reviews. */
export async function permissions(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: String(randomInt(1e9)) },
      count: { type: 'string', default: '2000' },
      record: { type: 'boolean' },
    },
  });
  const { seed, scenarios } = values.record
    ? RECORDED
    : { seed: Number(values.seed), scenarios: Number(values.count) / QUESTIONS_PER_SCENARIO };
  const flags = ['--authorization-mode=RBAC'];
  const plane = await startControlPlane(DEFAULT_VERSION, flags, 'clusterrole-aggregation');
  const server = await ApiServer.open(plane);
  for (const name of NAMESPACES)
    await server.store({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }, 'create');
  while (!(await list(plane, 'ClusterRole')).find((one) => one.metadata.name === 'admin')?.rules)
    await sleep(200);
  if (values.record) await recordBuiltIn(plane);

  const tally = { asked: 0, allowed: 0, disagree: 0 };
  const lines: string[] = [];
  for (let index = 0; index < scenarios; index++) {
    const one = scenario(seed, index);
    for (const object of one.objects) assert(await server.store(object, 'create'));
    await untilSettled(plane);
    const [theirs, ours] = [await theirAnswers(plane, one), await ourAnswers(one)];
    lines.push(theirs);
    for (const [at, question] of one.questions.entries()) {
      tally.asked++;
      tally.allowed += Number(theirs[at]);
      if (theirs[at] === ours[at]) continue;
      tally.disagree++;
      console.log(`Scenario ${index}: the server says ${theirs[at]} to`, JSON.stringify(question));
    }
    // The controller may make a role that aggregates anew as it goes.
    for (const object of one.objects) await server.remove(object);
    await untilSettled(plane);
    for (const object of one.objects.slice(0, 2)) await server.remove(object);
  }
  server.close();
  if (values.record) fs.writeFileSync(ANSWERS_FILE, `${JSON.stringify(lines, null, 2)}\n`);
  console.log(`Seed ${seed}.`, tally);
  if (tally.disagree > 0) process.exitCode = 1;
}
