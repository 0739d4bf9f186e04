import { describe, expect, test } from 'vitest';
import { diff, readSnapshot } from '../index.ts';
import { compareWithBaselines } from './compare-baselines.ts';

const filesOf = (texts) =>
  Object.entries(texts).flatMap(([name, text]) => (text === undefined ? [] : { name, text }));
const change = (before, edits, options?) =>
  diff(filesOf(before), filesOf({ ...before, ...edits }), options);
const objectsOf = ({ targets }) => targets.flatMap(({ objects }) => objects);
const listed = (impact) => objectsOf(impact).map(({ type, name }) => `${type} ${name}`);
const losses = (impact) =>
  objectsOf(impact).flatMap(({ name, losses: all }) => all.map(({ data }) => `${name}: ${data}`));

const object = (type, name, rest = '', metadata = '') =>
  `apiVersion: ${type.split(' ')[0]}\nkind: ${type.split(' ')[1]}\nmetadata: {name: ${name}, ${metadata}}\n${rest}\n`;
const STORAGE = 'accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}';
const claim = (name = 'data', metadata = '', spec = '') =>
  object('v1 PersistentVolumeClaim', name, `spec: {${STORAGE}, ${spec}}`, metadata);
const config = (value = 'a') => object('v1 ConfigMap', 'settings', `data: {key: ${value}}`);
const workload = (kind, name, spec = '', container = '', pod = '') =>
  object(
    `apps/v1 ${kind}`,
    name,
    `spec:
  ${spec}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      ${pod}
      containers:
        - name: app
          image: nginx:1
          ${container}`,
  );
const set = (name, replicas, retention = '', template = 'data') =>
  workload(
    'StatefulSet',
    name,
    `replicas: ${replicas}
  persistentVolumeClaimRetentionPolicy: {${retention}}
  volumeClaimTemplates: [{metadata: {name: ${template}}, spec: {${STORAGE}}}]`,
  );
const mounting = (volume) =>
  workload('Deployment', 'web', '', '', `volumes: [{name: v, ${volume}}]`);
const definition = (properties) =>
  object(
    'apiextensions.k8s.io/v1 CustomResourceDefinition',
    'widgets.example.com',
    `spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {${properties}}}}}]}`,
  );
const volume = (policy) =>
  object(
    'v1 PersistentVolume',
    'disk',
    `spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: a, path: /}, persistentVolumeReclaimPolicy: ${policy}}`,
  );
const release = (spec) => object('helm.toolkit.fluxcd.io/v2 HelmRelease', 'db', `spec: {${spec}}`);
const CHART = { 'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n' };

describe('data', () => {
  const retaining = object(
    'storage.k8s.io/v1 StorageClass',
    'safe',
    'provisioner: a.b/c\nreclaimPolicy: Retain',
  );
  test.each([
    ['a removed claim', claim(), '', ['data: destroyed']],
    ['a renamed claim', claim(), claim('files'), ['data: destroyed']],
    ['a claim in another namespace', claim(), claim('data', 'namespace: b'), ['data: destroyed']],
    ['a spelled-out namespace', claim(), claim('data', 'namespace: default'), []],
    [
      'a retained claim',
      `${retaining}---\n${claim('data', '', 'storageClassName: safe')}`,
      retaining,
      ['data: at risk'],
    ],
    ['a Namespace', object('v1 Namespace', 'shop'), '', ['shop: destroyed']],
    ['a definition', definition(''), '', ['widgets.example.com: destroyed']],
    [
      'a field of a definition',
      definition('a: {type: string}, b: {type: string}'),
      definition('a: {type: string}'),
      ['widgets.example.com: at risk'],
    ],
    ['a volume that is reclaimed', volume('Delete'), '', ['disk: destroyed']],
    ['a volume that is no longer retained', volume('Retain'), volume('Delete'), ['disk: at risk']],
    ['a set that takes its claims', set('db', 1, 'whenDeleted: Delete'), '', ['db: destroyed']],
    ['a renamed set', set('db', 1), set('store', 1), ['db: at risk']],
    ['a renamed claim template', set('db', 1), set('db', 1, '', 'files'), ['db: at risk']],
    ['scaling down', set('db', 3), set('db', 1), []],
    [
      'scaling down that deletes',
      set('db', 3, 'whenScaled: Delete'),
      set('db', 1, 'whenScaled: Delete'),
      ['db: destroyed'],
    ],
    ['scaling up', set('db', 1, 'whenScaled: Delete'), set('db', 3, 'whenScaled: Delete'), []],
    [
      'a claim that is no longer mounted',
      mounting('persistentVolumeClaim: {claimName: a}'),
      mounting('emptyDir: {}'),
      ['web: at risk'],
    ],
    ['a release that is not rendered', release(''), '', ['db: at risk']],
    ['a renamed release', release(''), release('releaseName: other'), ['db: at risk']],
    ['a spelled-out release name', release(''), release('releaseName: db'), []],
    [
      'an operator’s database',
      object('example.com/v1 Cluster', 'pg', 'spec: {storage: {size: 1Gi}}'),
      '',
      ['pg: at risk'],
    ],
    ['a Deployment', mounting('emptyDir: {}'), '', []],
  ])('%s', async (_title, before, after, expected) => {
    expect(losses(await change({ 'a.yaml': before }, { 'a.yaml': after }))).toEqual(expected);
  });

  const overlay = {
    'app/kustomization.yaml': 'resources: [config.yaml, claim.yaml]',
    'app/config.yaml': config(),
    'app/claim.yaml': claim(),
  };
  const WITHOUT_CLAIM = 'resources: [config.yaml]';

  test('a claim that is only unlisted is destroyed, though its file stays', async () => {
    const impact = await change(overlay, { 'app/kustomization.yaml': WITHOUT_CLAIM });
    expect([listed(impact), losses(impact)]).toEqual([['removed data'], ['data: destroyed']]);
  });

  test('so is one whose folder is no longer included', async () => {
    const before = {
      ...overlay,
      'kustomization.yaml': 'resources: [app, ns.yaml]',
      'ns.yaml': object('v1 Namespace', 'a'),
    };
    const impact = await change(before, { 'kustomization.yaml': 'resources: [ns.yaml]' });
    expect([listed(impact), losses(impact)]).toEqual([
      ['removed settings', 'removed data'],
      ['data: destroyed'],
    ]);
  });

  test('a target that disappears takes its objects', async () => {
    const impact = await diff(filesOf(overlay), []);
    expect(impact.targets).toMatchObject([{ id: 'app', type: 'removed' }]);
    expect(losses(impact)).toEqual(['data: destroyed']);
  });

  test('moving between files, moving a target, and moving between targets destroy nothing', async () => {
    expect(
      (await diff(filesOf({ 'a.yaml': claim() }), filesOf({ 'b.yaml': claim() }))).targets,
    ).toEqual([]);
    const renamed = filesOf(overlay).map(({ name, text }) => ({
      name: name.replace('app', 'shop'),
      text,
    }));
    expect((await diff(filesOf(overlay), renamed)).targets).toEqual([]);
    const moved = await change(overlay, {
      'app/kustomization.yaml': WITHOUT_CLAIM,
      'app/claim.yaml': undefined,
      'storage/kustomization.yaml': 'resources: [claim.yaml]',
      'storage/claim.yaml': claim(),
    });
    expect([listed(moved), losses(moved)]).toEqual([['moved data'], []]);
  });

  test('a claim that staging gains does not save that of production', async () => {
    const before = {
      ...overlay,
      'staging/kustomization.yaml': WITHOUT_CLAIM,
      'staging/config.yaml': config(),
    };
    const impact = await change(before, {
      'app/kustomization.yaml': WITHOUT_CLAIM,
      'staging/kustomization.yaml': overlay['app/kustomization.yaml'],
      'staging/claim.yaml': claim(),
    });
    expect(losses(impact)).toEqual(['data: destroyed']);
  });

  test('Helm keeps what it is told to, unless its namespace goes, and all in crds/', async () => {
    const before = {
      ...CHART,
      'chart/crds/widgets.yaml': definition(''),
      'chart/templates/ns.yaml': object('v1 Namespace', 'shop'),
      'chart/templates/claim.yaml': claim(
        'data',
        'namespace: shop, annotations: {helm.sh/resource-policy: keep}',
      ),
    };
    const gone = { 'chart/templates/claim.yaml': undefined, 'chart/crds/widgets.yaml': undefined };
    const kept = await change(before, gone);
    expect([kept.totals.removed, losses(kept)]).toEqual([2, []]);
    const all = await change(before, { ...gone, 'chart/templates/ns.yaml': undefined });
    expect(losses(all)).toEqual(['shop: destroyed', 'data: destroyed']);
  });

  const flux = (spec) =>
    object(
      'kustomize.toolkit.fluxcd.io/v1 Kustomization',
      'app',
      `spec: {path: ./app, interval: 1m, sourceRef: {kind: GitRepository, name: a}, ${spec}}`,
    );
  const UNLISTED = { 'app/kustomization.yaml': WITHOUT_CLAIM };
  test.each([
    ['prune: true', UNLISTED, ['data: destroyed']],
    ['prune: false', UNLISTED, []],
    ['prune: true', { 'flux.yaml': undefined }, ['data: destroyed']],
    ['prune: true, deletionPolicy: Orphan', { 'flux.yaml': undefined }, []],
    [
      'prune: true, force: true',
      { 'app/claim.yaml': claim('data', '', 'volumeMode: Block') },
      ['data: destroyed'],
    ],
  ])('Flux with %s', async (spec, edits, expected) => {
    const impact = await change({ ...overlay, 'flux.yaml': flux(spec) }, edits);
    expect(objectsOf(impact).map(({ name }) => name)).toContain('data');
    expect(losses(impact)).toEqual(expected);
  });

  test.each([
    ['a missing file', overlay, { 'app/config.yaml': undefined }],
    ['a garbled kustomization', overlay, { 'app/kustomization.yaml': 'resources: [' }],
    [
      'a move that breaks it',
      { 'a/prod/kustomization.yaml': 'resources: [../../app]', ...overlay },
      {
        'a/prod/kustomization.yaml': undefined,
        'prod/kustomization.yaml': 'resources: [../../app]',
      },
    ],
    ['a garbled manifest', { 'a.yaml': claim() }, { 'a.yaml': `${claim()}<<<<<<< HEAD\n\t{` }],
    [
      'a broken template',
      { ...CHART, 'chart/templates/a.yaml': claim() },
      { 'chart/templates/a.yaml': '{{ if' },
    ],
    [
      'a broken definer',
      {
        ...overlay,
        'c/kustomization.yaml': 'resources: [flux.yaml]',
        'c/flux.yaml': flux('prune: true'),
      },
      { 'c/kustomization.yaml': 'resources: [nothing.yaml]' },
    ],
  ])('%s is said, and removes nothing', async (title, before, edits) => {
    const impact = await change(before, edits);
    expect(impact.totals).toMatchObject({ removed: 0, added: 0, destroyed: 0 });
    expect(impact.totals.incompleteTargets).toBeGreaterThan(0);
    expect(impact.totals.brokenTargets > 0).toBe(!title.includes('move'));
    const back = await diff(filesOf({ ...before, ...edits }), filesOf(before));
    expect(back.totals).toMatchObject({ removed: 0, brokenTargets: 0 });
  });

  test('a target that fails on both sides is named only where the change bears on it', async () => {
    const before = {
      ...overlay,
      'prod/kustomization.yaml': 'resources: [nothing.yaml, ../app]',
      'a.yaml': config(),
    };
    const types = async (edits) => (await change(before, edits)).targets.map(({ type }) => type);
    expect(await types({ 'a.yaml': config('b') })).toEqual(['changed']);
    expect(await types({ 'app/config.yaml': config('b') })).toEqual(['not compared']);
  });

  test('what a remote base may hold is not removed, but a gap on both sides hides nothing', async () => {
    const remote = (rest) => ({
      'app/kustomization.yaml': `resources: [https://example.com/base, ${rest}]`,
    });
    expect((await change(overlay, remote('config.yaml'))).totals).toMatchObject({
      removed: 0,
      incompleteTargets: 1,
    });
    const both = await change({ ...overlay, ...remote('claim.yaml') }, remote(''));
    expect(losses(both)).toEqual(['data: destroyed']);
  });
});

test('pods, refusals and requests', async () => {
  const web = (replicas, cpu) =>
    workload('Deployment', 'web', `replicas: ${replicas}`, `resources: {limits: {cpu: ${cpu}}}`);
  const impact = await change(
    { 'web.yaml': web(2, '500m'), 'db.yaml': set('db', 1), 'claim.yaml': claim() },
    {
      'web.yaml': web(3, 1),
      'db.yaml': set('db', 1).replaceAll('app: a', 'app: b'),
      'claim.yaml': claim().replace('1Gi', '3Gi'),
    },
  );
  expect(objectsOf(impact)).toMatchObject([
    { name: 'web', rollout: { restart: 'yes' }, refusals: [] },
    { name: 'db', refusals: [{ of: 'object', field: 'spec.selector.matchLabels.app' }] },
    { name: 'data', refusals: [] },
  ]);
  expect(
    impact.targets[0].requests.map(({ resource, before, after }) => [resource, before, after]),
  ).toEqual([
    ['cpu', '1', '3'],
    ['pods', '3', '4'],
    ['storage', '2Gi', '4Gi'],
  ]);
});

test('a namespace that starts to refuse pods names the workloads that did not change', async () => {
  const namespace = (level) =>
    object('v1 Namespace', 'default', '', `labels: {pod-security.kubernetes.io/enforce: ${level}}`);
  const impact = await change(
    { 'ns.yaml': namespace('baseline'), 'web.yaml': workload('Deployment', 'web') },
    { 'ns.yaml': namespace('restricted') },
  );
  expect([listed(impact), impact.totals.refused]).toEqual([['changed default', 'same web'], 1]);
});

test('an object that kubectl could never copy is refused only when it grows past that', async () => {
  const refused = async (from, to) =>
    (await change({ 'a.yaml': config('a'.repeat(from)) }, { 'a.yaml': config('b'.repeat(to)) }))
      .totals.refused;
  expect([await refused(1, 300_000), await refused(300_000, 300_000)]).toEqual([1, 0]);
});

test('what Flux only creates is not refused', async () => {
  const once = (spec) =>
    claim('data', 'annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}', spec);
  const { totals } = await change({ 'a.yaml': once('') }, { 'a.yaml': once('volumeMode: Block') });
  expect(totals).toMatchObject({ changed: 1, refused: 0 });
});

test('a hook is made anew, and other Jobs are refused', async () => {
  const job = (metadata) =>
    object(
      'batch/v1 Job',
      'migrate',
      'spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: "a:{{ .Values.tag }}"}]}}}',
      metadata,
    );
  const refused = async (metadata) =>
    (
      await change(
        { ...CHART, 'chart/templates/job.yaml': job(metadata), 'chart/values.yaml': 'tag: 1' },
        { 'chart/values.yaml': 'tag: 2' },
      )
    ).totals.refused;
  expect([await refused(''), await refused('annotations: {helm.sh/hook: pre-upgrade}')]).toEqual([
    1, 0,
  ]);
});

test('values that differ at each install are no changes, and the text around them is', async () => {
  const secret = object(
    'v1 Secret',
    'login',
    'data:\n  a: {{ randAlphaNum 16 | b64enc }}\n  b: {{ randNumeric 8 | b64enc }}\n  c: {{ print "level=info;key=" (randAlphaNum 16) | b64enc }}',
  );
  const before = { ...CHART, 'chart/templates/secret.yaml': secret };
  const shifted = `{{- $unused := randAlphaNum 20 }}\n${secret}`;
  expect((await change(before, { 'chart/templates/secret.yaml': shifted })).targets).toEqual([]);
  const edited = await change(before, {
    'chart/templates/secret.yaml': shifted.replace('info', 'warn'),
  });
  expect(objectsOf(edited)[0].changes.map(({ field }) => field)).toEqual(['data.c']);
});

describe('no secret shows', () => {
  const web = (container) => workload('Deployment', 'web', '', container);
  const secret = (rest, metadata = '') => object('v1 Secret', 'login', rest, metadata);
  const chart = (template, values) => ({
    ...CHART,
    'chart/values.yaml': values,
    'chart/templates/secret.yaml': secret('data:\n  a: {{ b64enc .Values.word }}'),
    'chart/templates/other.yaml': template,
  });
  test.each<[string, (word: string) => object]>([
    ['stringData', (word) => ({ 'a.yaml': secret(`stringData: {a: ${word}}`) })],
    ['data', (word) => ({ 'a.yaml': secret(`data: {a: ${btoa(word)}}`) })],
    ['data that is not base64', (word) => ({ 'a.yaml': secret(`data: {a: ${word}!}`) })],
    [
      'an annotation of a Secret',
      (word) => ({ 'a.yaml': secret('', `annotations: {note: ${word}}`) }),
    ],
    [
      'an immutable Secret',
      (word) => ({ 'a.yaml': secret(`immutable: true\nstringData: {a: ${word}}`) }),
    ],
    ['a garbled Secret', (word) => ({ 'a.yaml': secret(`stringData: {a: *${word}}`) })],
    [
      'a generator',
      (word) => ({ 'kustomization.yaml': `secretGenerator: [{name: a, literals: [a=${word}]}]` }),
    ],
    ['a variable', (word) => ({ 'a.yaml': web(`env: [{name: DB_PASSWORD, value: ${word}}]`) })],
    [
      'a new variable',
      (word) => ({ 'a.yaml': web(`env: [{name: P${word.length}_PASSWORD, value: ${word}}]`) }),
    ],
    ['an argument', (word) => ({ 'a.yaml': web(`args: [--password, ${word}]`) })],
    ['an address', (word) => ({ 'a.yaml': config(`"postgres://me:${word}@db/shop"`) })],
    [
      'a Secret inside another object',
      (word) => ({
        'a.yaml': object(
          'example.com/v1 Bundle',
          'a',
          `spec: {items: [{kind: Secret, stringData: {a: ${word}}}]}`,
        ),
      }),
    ],
    [
      'a release’s values',
      (word) => ({ 'a.yaml': release(`values: {auth: {password: ${word}}}`) }),
    ],
    [
      'a copy of a Secret’s value',
      (word) => ({ 'a.yaml': secret(`stringData: {a: ${word}}`), 'b.yaml': config(`say ${word}`) }),
    ],
    [
      'a value that also flows into a Secret',
      (word) => chart(config('"a {{ .Values.word }}"'), `word: ${word}`),
    ],
    [
      'one that is transformed',
      (word) => chart(config('"{{ upper .Values.word }}"'), `word: ${word}`),
    ],
    [
      'one in a refusal',
      (word) => chart(web('imagePullPolicy: {{ .Values.word }}'), `word: ${word}`),
    ],
    ['one in a failure', (word) => chart('{{ fail .Values.word }}', `word: ${word}`)],
  ])('%s', async (_title, filesWith) => {
    const words = ['marmalade', 'quincejelly'];
    const impact = await diff(filesOf(filesWith(words[0])), filesOf(filesWith(words[1])));
    const said = JSON.stringify(impact).toLowerCase();
    expect(impact.targets).not.toEqual([]);
    for (const word of words.flatMap((one) => [one, btoa(one)]))
      expect(said).not.toContain(word.toLowerCase());
  });

  test('one that names an item which moves', async () => {
    const files = (...names) => ({
      'a.yaml': secret('stringData: {a: marmalade}'),
      'b.yaml': web(`env: [${names.map((name) => `{name: ${name}, value: a}`).join()}]`),
    });
    const impact = await change(files('marmalade', 'LEVEL'), files('LEVEL', 'marmalade'));
    expect(objectsOf(impact)[0].changes).toMatchObject([
      { type: 'reordered', before: ['(hidden)', 'LEVEL'], after: ['LEVEL', '(hidden)'] },
    ]);
  });

  test('a token in a path', async () => {
    const address = (token) => ({ 'a.yaml': config(`"rtsp://camera:7441/${token}"`) });
    const [{ before, after }] = objectsOf(
      await change(address('kFl728XtCUFREtRz'), address('pQ7xLm2VbZ9wKc4T')),
    )[0].changes;
    expect([before, after]).toEqual([
      'rtsp://camera:7441/(hidden)',
      'rtsp://camera:7441/(hidden, differs)',
    ]);
  });

  test('and the rest does', async () => {
    const text = (level) => ({ 'a.yaml': config(`"level=${level}\\npassword=marmalade\\n"`) });
    const [{ before, after }] = objectsOf(await change(text('info'), text('warn')))[0].changes;
    expect([before, after]).toEqual([
      'level=info\npassword=(hidden)\n',
      'level=warn\npassword=(hidden)\n',
    ]);
  });
});

test('baselines are another side', async () => {
  const live = config().replace(
    'name: settings,',
    'name: settings, namespace: shop, uid: a, resourceVersion: "7"',
  );
  const impact = await compareWithBaselines({
    files: filesOf({ 'a.yaml': config('b'), 'b.yaml': workload('Deployment', 'web') }),
    options: { baselines: [live, claim()] },
  });
  expect([listed(impact), losses(impact)]).toEqual([
    ['changed settings', 'added web', 'removed data'],
    ['data: destroyed'],
  ]);
  expect(objectsOf(impact)[0].changes).toMatchObject([
    { field: 'data.key', before: 'a', after: 'b' },
  ]);
});

test.each([
  ['Delete', 'Retain', 'destroyed'],
  ['Retain', 'Delete', 'at risk'],
])(
  'a claim that a cluster has bound to a volume with %s, of a class with %s, is %s',
  async (ofVolume, ofClass, loss) => {
    const bound = claim('data', 'namespace: default', 'volumeName: disk, storageClassName: fast');
    const itsClass = object(
      'storage.k8s.io/v1 StorageClass',
      'fast',
      `provisioner: a.b/c\nreclaimPolicy: ${ofClass}`,
    );
    const snapshot = readSnapshot([bound, volume(ofVolume), itsClass].join('---\n'));
    for (const spec of ['volumeName: disk', 'storageClassName: fast']) {
      const impact = await change(
        { 'a.yaml': claim('data', '', spec) },
        { 'a.yaml': '' },
        { snapshot },
      );
      expect(losses(impact)).toEqual([`data: ${loss}`]);
    }
  },
);
