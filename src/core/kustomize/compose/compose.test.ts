import { describe, expect, test } from 'vitest';
import { withEdits } from '../../render/memory-tree.ts';
import { buildAll } from '../../targets/build-all.ts';
import { Project } from '../../targets/project.ts';
import { routeAddition, routeRemoval } from '../../targets/route-objects.ts';
import { moveFiles } from './listing.ts';
import { baseChoices, newOverlay } from './new-overlay.ts';

const filesOf = (texts) => Object.entries<string>(texts).map(([name, text]) => ({ name, text }));
const textsOf = (files) => Object.fromEntries(files.map(({ name, text }) => [name, text]));
const account = (name: string, rest = '') =>
  `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ${name}\n${rest}`;

const [BASE, PROD] = ['base/kustomization.yaml', 'prod/kustomization.yaml'];
const SHOP = {
  [BASE]: 'resources:\n- a.yaml # first\nsecretGenerator:\n- name: login\n  files: [token]\n',
  'base/a.yaml': account('a'),
  'base/token': 'abc',
  [PROD]:
    'namespace: shop\nnameSuffix: -prod\nresources: [../base]\nlabels:\n- pairs: {env: prod}\npatches:\n- path: p.yaml\n',
  'prod/p.yaml': account('a', 'automountServiceAccountToken: false\n'),
  'test/kustomization.yaml': 'resources:\n- ../base\n',
};

/** The files that differ from the shop's. One that is gone is null. */
function changesIn(files, before = SHOP) {
  const after = textsOf(files);
  const names = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
  return Object.fromEntries(names.map((name) => [name, after[name] ?? null]));
}

describe('files that move', () => {
  test.each([
    ['base/a.yaml', 'base/sub/b.yaml', { [BASE]: SHOP[BASE].replace('a.yaml', 'sub/b.yaml') }],
    ['base/token', 'base/key', { [BASE]: SHOP[BASE].replace('[token]', '[token=key]') }],
    ['base/token', undefined, { [BASE]: SHOP[BASE].replace('  files: [token]\n', '') }],
    ['prod/p.yaml', undefined, { [PROD]: SHOP[PROD].replace(/patches:[^]*/, '') }],
    [
      'base/a.yaml',
      'prod/a.yaml',
      {
        [BASE]: SHOP[BASE].replace('\n- a.yaml # first', ' []'),
        [PROD]: SHOP[PROD].replace('../base', '../base, a.yaml'),
      },
    ],
  ])('%s to %s', (from, to, changes) => {
    const moved = moveFiles(filesOf(SHOP), new Map([[from, to]]));
    expect(changesIn(moved)).toEqual({ [from]: null, ...(to && { [to]: SHOP[from] }), ...changes });
  });

  test('a kustomization takes its paths along, with its line ends', () => {
    const files = filesOf({
      ...SHOP,
      'test/kustomization.yaml': '\uFEFFresources:\r\n- ../base\r\n',
    });
    const moved = moveFiles(
      files,
      new Map([['test/kustomization.yaml', 'envs/qa/kustomization.yaml']]),
    );
    expect(textsOf(moved)['envs/qa/kustomization.yaml']).toBe(
      '\uFEFFresources:\r\n- ../../base\r\n',
    );
  });

  test('a kustomization that cannot be read stops the move', () => {
    const files = filesOf({ ...SHOP, [BASE]: 'resources: [a.yaml\n' });
    expect(() => moveFiles(files, new Map([['base/a.yaml', 'base/b.yaml']]))).toThrow(BASE);
  });
});

describe('objects', () => {
  async function open() {
    const [project, files] = [new Project(), filesOf(SHOP)];
    const targets = (await buildAll(project, files, {})).slice(1);
    const objects = targets.find(({ target }) => target.id === 'prod')?.objects ?? [];
    const [first, secret] = ['ServiceAccount', 'Secret'].map((kind) =>
      objects.find(({ identity }) => identity.kind === kind),
    );
    const changes = ({ edits, refused }) => refused?.message ?? changesIn(withEdits(files, edits));
    return {
      scope: { project, files, context: { version: '1.34' }, targets },
      first,
      secret,
      changes,
    };
  }

  test('a new one is written without what kustomize adds, to the overlay or its base', async () => {
    const { scope, first, secret, changes } = await open();
    const metadata = { name: 'a-prod-2', namespace: 'shop', labels: { env: 'prod', own: 'one' } };
    const value = {
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata,
      imagePullSecrets: [{ name: secret.identity.name }],
    };
    const text = account('a-2', '  labels:\n    own: one\nimagePullSecrets:\n- name: login\n');
    expect(changes(routeAddition(scope, 'prod', value, {}))).toEqual({
      [PROD]: SHOP[PROD].replace('../base', '../base, serviceaccount-a-2.yaml'),
      'prod/serviceaccount-a-2.yaml': text,
    });
    expect(changes(routeAddition(scope, 'prod', value, { toBase: true, beside: first }))).toEqual({
      [BASE]: SHOP[BASE].replace('first\n', 'first\n- serviceaccount-a-2.yaml\n'),
      'base/serviceaccount-a-2.yaml': text,
    });
  });

  test('one of the base is patched away, or deleted there with what names it', async () => {
    const { scope, first, changes } = await open();
    expect(changes(routeRemoval(scope, first, {}))).toEqual({
      [PROD]: SHOP[PROD].replace('p.yaml', 'serviceaccount-a-patch.yaml'),
      'prod/p.yaml': null,
      'prod/serviceaccount-a-patch.yaml': `$patch: delete\n${account('a')}`,
    });
    expect(changes(routeRemoval(scope, first, { toBase: true }))).toEqual({
      [BASE]: SHOP[BASE].replace('\n- a.yaml # first', ' []'),
      [PROD]: SHOP[PROD].replace(/patches:[^]*/, ''),
      'base/a.yaml': null,
      'prod/p.yaml': null,
    });
  });
});

test.each([
  [
    'loose manifests',
    { 'a.yaml': account('a'), 'notes.md': 'Words' },
    '',
    ['base/a.yaml', 'notes.md', 'base/kustomization.yaml', 'overlays/qa/kustomization.yaml'],
    '../../base',
  ],
  [
    'a kustomization at the root',
    { 'kustomization.yaml': 'resources: [a.yaml]\n', 'a.yaml': account('a') },
    '',
    ['base/kustomization.yaml', 'base/a.yaml', 'overlays/qa/kustomization.yaml'],
    '../../base',
  ],
  [
    'a base with overlays',
    SHOP,
    'base',
    [...Object.keys(SHOP), 'qa/kustomization.yaml'],
    '../base',
  ],
])('a new overlay on %s', (_name, texts, folder, names, base) => {
  const files = filesOf(texts);
  const made = newOverlay(
    files,
    baseChoices(files).find((one) => one.folder === folder),
    'qa',
  );
  expect(made.files.map(({ name }) => name)).toEqual(names);
  expect(textsOf(made.files)[made.file]).toContain(`resources:\n- ${base}\n`);
});
