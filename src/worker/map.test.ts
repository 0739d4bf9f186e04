import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffWorkspace } from '../persist/patch.ts';
import { EMPTY_WORKSPACE } from '../persist/workspace.ts';
import { createService } from './service.ts';

const SHOP = readFileSync(new URL('../../e2e/fixtures/map.yaml', import.meta.url), 'utf8');

function session() {
  const service = createService();
  let sent = EMPTY_WORKSPACE;
  function ask(text, name, input) {
    const workspace = { ...EMPTY_WORKSPACE, files: [{ name: 'a.yaml', text }] };
    const patch = diffWorkspace(sent, workspace);
    sent = workspace;
    return service.query(patch, '', name, { stranded: [], ...input });
  }
  const draw = async (text, more = {}) =>
    (await ask(text, 'map', { folds: { chosen: {} }, holds: false, ...more })).picture;
  async function uses(text, title) {
    const { boxes } = await draw(text);
    const { id } = boxes
      .flatMap((box) => [box, ...box.chips])
      .find((one) => titleOf(one) === title);
    return ask(text, 'uses', { id });
  }
  return { draw, uses };
}

const titleOf = ({ kind, name }) => `${kind} ${name}`.trim();
const boxIn = ({ boxes }, title) => boxes.find((box) => titleOf(box) === title);
const places = ({ boxes }) => Object.fromEntries(boxes.map(({ key, x, y }) => [key, [x, y]]));
const object = (type, name, rest = '', namespace = 'default') =>
  `apiVersion: ${type.replace(' ', '\nkind: ')}\nmetadata: {name: ${name}, namespace: ${namespace}}\n${rest}\n`;
const workload = (name, { container = '', pod = '', namespace = 'default' } = {}) =>
  object(
    'apps/v1 Deployment',
    name,
    `spec: {selector: {matchLabels: {app: ${name}}}, template: {metadata: {labels: {app: ${name}}}, spec: {${pod} containers: [{name: a, image: a, ${container}}]}}}`,
    namespace,
  );
const serviceFor = (name, namespace?) =>
  object('v1 Service', name, `spec: {selector: {app: ${name}}, ports: [{port: 80}]}`, namespace);

test('traffic runs left to right, and each edge has what the findings and policies say', async () => {
  const picture = await session().draw(SHOP);
  const xs = [
    'Ingress shop',
    'Service storefront',
    'Deployment storefront',
    'Service orders',
    'Deployment orders',
  ].map((title) => boxIn(picture, title).x);
  expect(xs).toEqual([...new Set(xs)].sort((a, b) => a - b));
  expect(boxIn(picture, 'Service ordrs').id).toBeUndefined();
  const said = picture.lines.map(({ title, fault, policy }) => [
    title,
    fault ? 'broken' : policy?.outcome,
  ]);
  expect(Object.fromEntries(said)).toStrictEqual({
    'Ingress shop sends to Service storefront': undefined,
    'Ingress shop sends to Service ordrs': 'broken',
    'Service storefront sends to Deployment storefront': undefined,
    'Deployment storefront calls Service orders': 'blocked',
    'Service orders sends to Deployment orders': undefined,
  });
});

test.each([
  [
    'a port that the Service lacks',
    ['storefront, port: {number: 80}', 'storefront, port: {number: 81}'],
    'Ingress shop sends to Service storefront',
    'number',
  ],
  [
    'a mistyped address',
    ['http://orders', 'http://ordres'],
    'Deployment storefront calls Service ordres',
    'value',
  ],
  [
    'a mistyped selector',
    ['selector: {app: orders}', 'selector: {app: ordrs}'],
    'Service orders sends to Pods app=ordrs',
    'app',
  ],
])('%s is a broken edge that leads to its field', async (_name, [from, to], title, key) => {
  const { lines } = await session().draw(SHOP.replace(from, to));
  const { fault, field } = lines.find((line) => line.title === title);
  expect([typeof fault, field.path.at(-1)]).toEqual(['string', key]);
});

test('attachments follow the chain from a workload, and absent ones are ghosts but not broken', async () => {
  const binding = `roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: robot}, {kind: ServiceAccount, name: stranger}]`;
  const scaling = (name) =>
    `spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ${name}}}`;
  const text = [
    workload('web', {
      pod: 'serviceAccountName: robot, volumes: [{name: t, secret: {secretName: tls}}],',
      container: 'envFrom: [{configMapRef: {name: elsewhere}}]',
    }),
    object('v1 ServiceAccount', 'robot'),
    object('v1 ServiceAccount', 'stranger'),
    object('rbac.authorization.k8s.io/v1 RoleBinding', 'reads', binding),
    object('rbac.authorization.k8s.io/v1 Role', 'reader'),
    object(
      'cert-manager.io/v1 Certificate',
      'site',
      'spec: {secretName: tls, issuerRef: {name: ca}}',
    ),
    object('autoscaling/v2 HorizontalPodAutoscaler', 'scaler', scaling('web')),
    object('autoscaling/v2 HorizontalPodAutoscaler', 'lonely', scaling('departed')),
    object('networking.k8s.io/v1 NetworkPolicy', 'deny-all', 'spec: {podSelector: {}}'),
  ].join('---\n');
  const picture = await session().draw(text);
  const chipsOn = (title) =>
    boxIn(picture, title)
      .chips.map((chip) => `${titleOf(chip)}${chip.note ? '?' : ''}${chip.note?.fault ?? ''}`)
      .sort();
  expect(chipsOn('Deployment web')).toEqual([
    '2 roles, bindings',
    'Certificate site',
    'ConfigMap elsewhere?',
    'HorizontalPodAutoscaler scaler',
    'Issuer ca?',
    'ServiceAccount robot',
  ]);
  expect(chipsOn('Deployment departed')).toEqual(['HorizontalPodAutoscaler lonely']);
  expect(chipsOn('Other objects')).toEqual(['NetworkPolicy deny-all', 'ServiceAccount stranger']);
});

test('no box moves while a name is retyped, or the text is broken', async () => {
  const { draw } = session();
  const before = places(await draw(SHOP));
  for (const typed of ['order', 'o', '', "' [", 'storefront', 'orders']) {
    const picture = await draw(SHOP.replace('http://orders', `http://${typed}`), { holds: true });
    expect(places(picture), typed).toMatchObject(before);
    if (typed === 'orders') expect(picture.isUntidy).toBe(false);
  }
});

test('both ends list a call, with the rule that allows it', async () => {
  const { uses } = session();
  const text = SHOP.replace('9090', '8080');
  const caller = await uses(text, 'Deployment storefront');
  expect(caller.uses.map(titleOf)).toEqual(['Service orders', 'ConfigMap settings']);
  expect(caller.usedBy.map(titleOf).sort()).toEqual([
    'NetworkPolicy only-storefront',
    'Service storefront',
  ]);
  const [call] = (await uses(text, 'Deployment orders')).usedBy;
  expect(call).toMatchObject({
    name: 'storefront',
    fields: [{ policy: { outcome: 'allowed', rules: [{ path: ['spec', 'ingress', 0] }] } }],
  });
});

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test('whatever calls what, folded or held, each object is on the map and nothing overlaps', async () => {
  const app = fc.record({
    home: fc.nat(2),
    calls: fc.array(fc.nat(45), { maxLength: 3 }),
    maps: fc.nat(5),
  });
  const textOf = (apps) =>
    apps
      .flatMap(({ home, calls, maps }, at) => {
        const env = calls.map(
          (to, n) => `{name: U${n}, value: "http://app${to}.ns${apps[to]?.home ?? 0}.svc"}`,
        );
        const from = Array.from({ length: maps }, (_, n) => `{configMapRef: {name: c${n}}}`);
        const namespace = `ns${home}`;
        const container = `env: [${env.join()}], envFrom: [${from.join()}]`;
        return [workload(`app${at}`, { container, namespace }), serviceFor(`app${at}`, namespace)];
      })
      .join('---\n');
  const { draw } = session();
  const apps = fc.array(app, { minLength: 1, maxLength: 45, size: 'max' });
  await fc.assert(
    fc.asyncProperty(apps, app, fc.constantFrom(undefined, true), async (all, edited, allOpen) => {
      for (const [holds, now] of [
        [false, all],
        [true, all.with(0, edited)],
      ] as const) {
        const { boxes, frames, lines } = await draw(textOf(now), {
          holds,
          folds: { chosen: {}, allOpen },
        });
        expect(new Set(boxes.flatMap(({ id, folded }) => folded ?? id ?? [])).size).toBe(
          2 * now.length,
        );
        for (const rects of [boxes, frames])
          expect(rects.filter((a) => rects.some((b) => a !== b && overlap(a, b)))).toEqual([]);
        expect(lines.map(({ path }) => path).join()).not.toMatch(/NaN|Infinity/);
      }
    }),
    { seed: 21, numRuns: 25 },
  );
}, 60_000);
