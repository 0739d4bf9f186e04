import { expect, test } from 'vitest';
import { analyze } from '../../index.ts';
import { edited } from '../../yaml/fixtures/edited.ts';

const spec = (pod = '', container = '') =>
  `{${pod} containers: [{name: a, image: a, ${container}}]}`;
const pod = (...parts) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: ${spec(...parts)}\n`;
const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}}
    spec:
      containers:
        - name: a # stays
          image: a
`;

function namespace(labels) {
  const pairs = labels.split(' ').map((pair) => `pod-security.kubernetes.io/${pair}`.split('='));
  const metadata = { name: 'default', labels: Object.fromEntries(pairs) };
  return `---\n${JSON.stringify({ apiVersion: 'v1', kind: 'Namespace', metadata })}\n`;
}

const checksIn = (causes) =>
  [...new Set(causes.flatMap(({ reason }) => /^PodSecurity: (.+)/.exec(reason)?.[1] ?? []))].sort(
    (a, b) => (a < b ? -1 : 1),
  );

const ESCALATION = 'allowPrivilegeEscalation != false';
const NON_ROOT = 'runAsNonRoot != true';
const BEFORE_1_22 = [ESCALATION, NON_ROOT, 'seccompProfile'];
const HARDENING = [...BEFORE_1_22, 'unrestricted capabilities'];

const WINDOWS = pod('os: {name: windows},');
const NEWER_RULES = pod(
  'securityContext: {sysctls: [{name: net.ipv4.tcp_rmem, value: a}]},',
  'livenessProbe: {tcpSocket: {host: x, port: 1}}',
);
const UNCONFINED = pod('securityContext: {seccompProfile: {type: Unconfined}},');
const ON_THE_HOST = pod(
  'volumes: [{name: a, hostPath: {path: /a}}], hostPID: true,',
  'securityContext: {privileged: true, runAsUser: 0, capabilities: {add: [SYS_ADMIN]}}',
);
const UNMASKED = pod(
  'hostUsers: false, securityContext: {appArmorProfile: {type: Unconfined}, seLinuxOptions: {user: a}},',
  'ports: [{containerPort: 1, hostPort: 1}], securityContext: {procMount: Unmasked}',
);

// What kube-apiserver 1.34.3 refused and warned about, in a namespace with these labels.
// prettier-ignore
test.each([
  ['enforce=restricted', pod(), HARDENING, []],
  ['enforce=restricted enforce-version=v1.21', pod(), BEFORE_1_22, []],
  ['enforce=baseline warn=restricted', pod(), [], HARDENING],
  ['enforce=restricted', DEPLOYMENT, [], HARDENING],
  ['enforce=baseline warn=restricted', DEPLOYMENT, [], HARDENING],
  ['enforce=restricted warn=privileged', DEPLOYMENT, [], []],
  ['enforce=restricted', WINDOWS, [NON_ROOT], []],
  ['enforce=restricted enforce-version=v1.21', WINDOWS, BEFORE_1_22, []],
  ['enforce=baseline', NEWER_RULES, ['probe or lifecycle host'], []],
  ['enforce=baseline enforce-version=v1.31', NEWER_RULES, ['forbidden sysctls'], []],
  ['enforce=baseline enforce-version=v1.31', UNCONFINED, ['seccompProfile'], []],
  ['enforce=baseline enforce-version=v1.18', UNCONFINED, [], []],
  ['enforce=baseline', ON_THE_HOST, ['host namespaces', 'hostPath volumes', 'non-default capabilities', 'privileged'], []],
  ['enforce=baseline', UNMASKED, ['forbidden AppArmor profile', 'hostPort', 'procMount', 'seLinuxOptions'], []],
])('%s, case %#', async (labels, text, refused, warned) => {
  const [{ errors, warnings }] = (await analyze(text + namespace(labels))).documents;
  expect([checksIn(errors), checksIn(warnings)]).toEqual([refused, warned]);
});

const breaches = async (text, options) =>
  (await analyze(text, options)).diagnostics.filter(({ reason }) =>
    reason.startsWith('PodSecurity'),
  );

test("a Namespace's labels outrank the setting", async () => {
  const options = { podSecurity: 'restricted' };
  expect(checksIn(await breaches(pod(), options))).toEqual(HARDENING);
  expect(await breaches(pod() + namespace('enforce=baseline'), options)).toEqual([]);
});

test('says that pods will not start even where the server is told not to warn', async () => {
  const [first] = await breaches(DEPLOYMENT + namespace('enforce=restricted warn=privileged'));
  expect(first).toMatchObject({ source: 'advice', message: expect.stringContaining('not start') });
});

test('marks the field at fault', async () => {
  const found = await breaches(ON_THE_HOST, { podSecurity: 'baseline' });
  expect(found.map(({ range }) => ON_THE_HOST.slice(range.start, range.end))).toEqual([
    'hostPath',
    'true',
    'true',
    'SYS_ADMIN',
  ]);
});

test('one fix makes a plain workload restricted', async () => {
  const options = { podSecurity: 'restricted' };
  const [{ fixes }] = await breaches(DEPLOYMENT, options);
  const { intents } = fixes.find(({ title }) => title === 'Make it restricted');
  const fixed = edited(DEPLOYMENT, intents);
  expect(fixed).toContain('- name: a # stays\n');
  expect((await analyze(fixed, options)).documents).toMatchObject([{ errors: [], warnings: [] }]);
});

test('a fix that leaves a breach does not promise restricted', async () => {
  const text = pod('volumes: [{name: a, hostPath: {path: /}}],');
  const found = await breaches(text, { podSecurity: 'restricted' });
  const titles = found.flatMap(({ fixes = [] }) => fixes.map(({ title }) => title));
  expect(titles).toContain('Add what is missing');
  expect(titles).not.toContain('Make it restricted');
});

test('no safe fix takes away what the author asked for, or contradicts it', async () => {
  const found = await breaches(ON_THE_HOST, { podSecurity: 'restricted' });
  const safe = found.filter(({ fixes }) => fixes?.[0].safe);
  expect(checksIn(safe)).toEqual(['seccompProfile', 'unrestricted capabilities']);
});

test('where the level only warns, hardening is offered but is not called safe', async () => {
  const found = await breaches(DEPLOYMENT + namespace('enforce=baseline warn=restricted'));
  expect(new Set(found.flatMap(({ fixes }) => fixes.map(({ safe }) => safe)))).toEqual(
    new Set([false]),
  );
});

test('a running pod is checked again only when an image changes', async () => {
  const options = { podSecurity: 'restricted', baselines: [pod()] };
  expect(await breaches(pod('activeDeadlineSeconds: 5,'), options)).toEqual([]);
  const changed = pod().replace('image: a', 'image: b');
  expect(checksIn(await breaches(changed, options))).toEqual(HARDENING);
});
