import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { describe, expect, test } from 'vitest';
import { builtCommand } from './fixtures/command.ts';

const MIB = 1024 * 1024;
const { root, cli, run } = builtCommand();

const configMap = (name, rest = '') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;
const POD = `apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: app, image: nginx}]
`;

describe('check', () => {
  test('exits with 0 for what the server accepts', () => {
    expect(run(['check', 'a.yaml'], { 'a.yaml': configMap('a') })).toMatchObject({
      status: 0,
      stdout: 'Kubernetes 1.34 would accept 1 object\n',
    });
  });

  test.each([
    ['UTF-8', (text) => text],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a UTF-8 mark', (text) => `\uFEFF${text}`],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('exits with 1 and gives the position, in %s', (_name, save) => {
    const text = `${configMap('a')}---\n${configMap('B')}`;
    const { status, stdout } = run(['check', 'a.yaml'], { 'a.yaml': save(text) });
    expect(stdout).toMatch(
      /^a\.yaml:9:9: error: .*\(ConfigMap B, metadata\.name\)\n.*reject 1 of 2/,
    );
    expect(status).toBe(1);
  });

  test('reads a folder, leaving alone what is no manifest', () => {
    const files = {
      'app/a.yml': configMap('a'),
      'app/deep/b.json': '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}}',
      'app/kustomization.yaml': 'resources: [a.yml]\n',
      'app/values.yaml': 'replicas: 2\n',
      'app/package.json': '{"name": "x"}',
      'app/.hidden/c.yaml': configMap('C'),
    };
    const { status, stdout } = run(['check', 'app', './app/a.yml', '--format', 'json'], files);
    expect(
      JSON.parse(stdout)
        .documents.map(({ file }) => file)
        .sort(),
    ).toEqual(['app/a.yml', 'app/deep/b.json']);
    expect(status).toBe(0);
  });

  test('passes over vendored modules, unless an overlay needs one or it is named', () => {
    const files = {
      'app/kustomization.yaml': 'resources: [../vendor/example.com/base]\n',
      'vendor/example.com/base/kustomization.yaml': 'resources: [a.yaml]\n',
      'vendor/example.com/base/a.yaml': configMap('a'),
      'vendor/k8s.io/testdata/b.yaml': configMap('b'),
      'vendor/ours/c.yaml': configMap('c'),
    };
    const namesIn = (path) =>
      JSON.parse(run(['check', path, '--format', 'json'], files).stdout)
        .documents.map(({ name }) => name)
        .sort();
    expect(namesIn('.')).toEqual(['a', 'c']);
    expect(namesIn('vendor/k8s.io')).toEqual(['b']);
  });

  const OTHERS = {
    'skaffold.yaml': 'apiVersion: skaffold/v3\nkind: Config\nmetadata: {name: A}\n',
    '.github/workflows/ci.yaml': 'on: push\njobs: {kind: {steps: []}}\n',
    'README.md': `Apply this:\n\n${configMap('A')}`,
    'tsconfig.json': '// Not YAML\n{"a": [1, /* b */ 2] // c: d\n}\n',
    'patches/unlisted.yaml': configMap('a', '$patch: delete\n'),
  };

  test('leaves alone what is no manifest, even if a commit hook names it', () => {
    const files = { ...OTHERS, 'bad.yaml': configMap('B') };
    const alone = run(['check', ...Object.keys(OTHERS)], files);
    expect(alone.stderr.match(/left alone/g)).toHaveLength(5);
    expect(alone.status).toBe(0);
    const { stdout } = run(['check', ...Object.keys(OTHERS), 'bad.yaml'], files);
    expect(stdout).toMatch(/^bad\.yaml:.*\n.*reject 1 object\n$/);
  });

  test('follows an overlay to its base, and to nothing else there', () => {
    const files = {
      'prod/kustomization.yaml': 'resources: [../.base]\n',
      '.base/kustomization.yaml': 'resources: [a.txt]\n',
      '.base/a.txt': configMap('a', 'data: {a: 1}\n'),
      '.base/unlisted.yaml': configMap('B'),
    };
    const { status, stdout } = run(['check', 'prod'], files);
    expect(stdout.match(/^\S+(?=:\d+:\d+: error)/gm)).toEqual(['.base/a.txt']);
    expect(status).toBe(1);
  });

  test.each([
    ['patches: [{path: a.yaml}]', 1],
    ['patches: [{path: a.yaml, target: {kind: Pod}}]', 2],
  ])('does not pass a kustomization that has only %s', (text, status) => {
    expect(run(['check', '.'], { 'kustomization.yaml': text, 'a.yaml': POD }).status).toBe(status);
  });

  test.each([
    ['a prompt', `$ kubectl get cm a -o yaml\n${configMap('a')}`, 'Line 1: This is a shell prompt'],
    ['an error', 'Error from server (NotFound): configmaps "a" not found\n', 'no apiVersion'],
    ['a fault in its second document', `${configMap('a')}---\na: [`, 'Line 6'],
    ['an empty List', 'apiVersion: v1\nkind: List\nitems: []\n', 'no objects'],
    ['nothing', '', 'no objects'],
  ])('exits with 2 for a baseline that holds %s', (_what, text, cause) => {
    const files = { 'a.yaml': configMap('a'), 'old.yaml': text };
    const args = ['check', 'a.yaml', '--baseline', 'a.yaml', '--baseline', 'old.yaml'];
    const { status, stderr } = run(args, files);
    expect(stderr).toMatch(new RegExp(`baseline old.yaml.*${cause}`));
    expect(status).toBe(2);
  });

  test.runIf(process.platform === 'linux').each([
    ['a full disk', '"$@" >/dev/full', 2],
    ['a disk that fills halfway', 'trap "" XFSZ; ulimit -f 1; "$@" >out', 2],
    ['a reader that leaves', 'set -o pipefail; "$@" | head -c 1', 1],
  ])('with output to %s', (_what, script, expected) => {
    const input = Array.from({ length: 900 }, (_, i) => configMap(`B${i}`)).join('---\n');
    const args = ['-c', script, 'bash', process.execPath, cli, 'check'];
    const { status, stderr } = spawnSync('bash', args, { cwd: root, input, encoding: 'utf8' });
    expect(stderr).toMatch(expected === 2 ? /^.*output could not be written.*\n$/ : /^$/);
    expect(status).toBe(expected);
  });

  test.each([[['check']], [['check', '-']]])('%j reads standard input', (args) => {
    expect(run(args, {}, configMap('B')).stdout).toMatch(/^-:4:9: error/);
  });

  test.each([
    'stringData: {password:hunter2}',
    'stringData: {password:hunter2, password:hunter2}',
    'stringData: {password hunter2}',
    'data:\n  PASSWORD=hunter2: 5',
    'stringData:\nPASSWORD=hunter2: x',
    '  PASSWORD=hunter2: x',
  ])('keeps a value that slipped into a key out of the log: %j', (slip) => {
    const secret = `apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n${slip}\n`;
    const { stdout } = run(['check', '--format', 'json'], {}, secret);
    expect(stdout).toContain('…');
    expect(stdout).not.toContain('hunter2');
  });

  test('prints SARIF', () => {
    const { stdout } = run(['check', '--format=sarif', 'a b.yaml'], { 'a b.yaml': configMap('B') });
    const region = { startLine: 4, startColumn: 9, endLine: 4, endColumn: 10 };
    const physicalLocation = { artifactLocation: { uri: 'a%20b.yaml' }, region };
    expect(JSON.parse(stdout).runs[0].results).toMatchObject([
      { ruleId: 'FieldValueInvalid', level: 'error', locations: [{ physicalLocation }] },
    ]);
  });

  test('prints in SARIF what GitHub requires, with fingerprints that outlast a move', () => {
    const text = configMap('a', 'data: {"{0}": a, "b c": d}\n');
    const [before, after] = [text, `# moved\n${text}`].map(
      (input) => JSON.parse(run(['check', '--format=sarif'], {}, input).stdout).runs[0],
    );
    const described = { text: expect.stringMatching(/\w \w/) };
    expect(before.tool.driver.rules).toMatchObject([
      { shortDescription: described, fullDescription: described, help: described },
    ]);
    const prints = ({ results }) =>
      results.map((result) => result.partialFingerprints.primaryLocationLineHash);
    expect(new Set(prints(before)).size).toBe(2);
    expect(prints(after)).toEqual(prints(before));
    expect(before.results[0].message.text).toContain('“{{”');
  });

  test("takes the page's cluster options", () => {
    const files = {
      'pod.yaml': POD,
      'new-field.yaml': `${POD}  hostnameOverride: Not_A_Host\n`,
      'old.yaml': configMap('a', 'immutable: true\ndata: {a: b}\n'),
      'new.yaml': configMap('a', 'immutable: true\ndata: {a: c}\n'),
    };
    const status = (...args) => run(['check', ...args], files).status;
    expect(status('pod.yaml', '--pod-security', 'baseline')).toBe(0);
    expect(status('pod.yaml', '--pod-security', 'restricted')).toBe(1);
    expect(status('new-field.yaml')).toBe(0);
    expect(status('new-field.yaml', '--kubernetes', '1.33')).toBe(1);
    expect(status('new-field.yaml', '--gate', 'HostnameOverride=true')).toBe(1);
    expect(status('new.yaml')).toBe(0);
    expect(status('new.yaml', '--baseline', 'old.yaml')).toBe(1);
  });

  test('lists hints when asked, except those silenced', () => {
    expect(run(['check'], {}, POD).stdout).not.toContain('hint');
    const { stdout } = run(['check', '--hints', '--silence', 'NoRequests'], {}, POD);
    expect(stdout.match(/: hint: .*, (\w+)\)/g)).toEqual([expect.stringContaining('FloatingTag')]);
  });

  test("prints users' control characters as text", () => {
    const { stdout } = run(['check'], {}, configMap('"a\\e[2J\\n::error::b"'));
    expect(stdout).toContain('a\\x1b[2J\\x0a::error::b');
  });

  test.each([
    [['check', 'missing.yaml'], 'no file or folder missing.yaml'],
    [['check', 'empty.yaml'], 'no objects'],
    [['check', 'latin1.yaml'], 'not UTF-8'],
    [['check', '.'], 'latin1.yaml is not UTF-8'],
    [['check', 'failed.yaml'], 'failed.yaml cannot be read'],
    [['check', '--kubernetes', '1.2', 'empty.yaml'], 'from 1.31 to 1.37'],
    [['check', '--gate', 'HostnameOveride=true', 'empty.yaml'], 'Did you mean HostnameOverride'],
    [['check', '--gate', 'PodGenerations=true', 'empty.yaml'], 'No check depends on'],
    [['check', '--gate', 'SidecarContainers=false', 'empty.yaml'], 'no longer be switched'],
    [['check', '--gate', 'GenericWorkload=true', 'empty.yaml'], 'does not exist yet'],
    [['check', '--format', 'xml', 'empty.yaml'], 'text, json, sarif or github'],
    [['check', '--bogus'], '--bogus'],
    [['chekc'], 'no command'],
  ])('%j exits with 2', (args, cause) => {
    const files = {
      'empty.yaml': '',
      'failed.yaml': 'Error: no chart\n\nUse --debug\n',
      'latin1.yaml': Buffer.from(configMap('é'), 'latin1'),
    };
    expect(run(args, files)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});

describe('a chart', () => {
  const CHART = {
    'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'web/values.yaml': 'suffix: a\nlogin: {phrase: ""}\nextra: {}\n',
    'web/templates/map.yaml': configMap(
      '{{ .Release.Name }}-{{ .Values.suffix }}',
      '  namespace: {{ .Release.Namespace }}\n  labels: {{ toJson .Values.extra }}\n',
    ),
    // Only a render can tell that the phrase goes into it.
    'web/templates/secret.yaml': `{{ $all := .Values }}{{ $given := $all.login }}
apiVersion: v1
kind: Secret
metadata: {name: login}
data: {first: {{ $given.phrase | b64enc | quote }}}
`,
  };
  const packed = (files) => ({
    'web-1.0.0.tgz': gzipSync(
      createTar(Object.entries(files).map(([name, data]) => ({ name, data }))),
    ),
  });

  test.each([
    ['web', CHART],
    ['web-1.0.0.tgz', packed(CHART)],
  ])('check installs %s as its options say', (chart, files) => {
    const values = { ...files, 'a.yaml': 'suffix: B_B\n', 'b.yaml': 'suffix: c' };
    const check = (...options) => run(['check', chart, '--format', 'json', ...options], values);
    const named = check(
      '--values',
      'a.yaml',
      '--values',
      './b.yaml',
      '--release',
      'shop',
      '--namespace',
      'prod',
    );
    expect(named).toMatchObject({ status: 0, stderr: '' });
    expect(JSON.parse(named.stdout).documents).toMatchObject([
      { kind: 'Secret' },
      { file: `${chart}/templates/map.yaml`, name: 'shop-c', namespace: 'prod' },
    ]);
    const reversed = check('--values', 'b.yaml', '--values', 'a.yaml');
    expect(reversed.status).toBe(1);
    expect(JSON.parse(reversed.stdout).diagnostics).toMatchObject([
      { file: 'a.yaml', start: { line: 1, column: 9 }, field: 'metadata.name' },
    ]);
  });

  test.each([
    [['a.yaml', '--release', 'a'], '--release is for a chart'],
    [['web', '--values', 'none.yaml'], 'There is no file or folder none.yaml'],
    [['web', '--values', 'web'], 'is a folder'],
    [['a.tgz'], 'a.tgz: This is not a packed chart'],
  ])('check %j cannot run', (args, said) => {
    const files = { ...CHART, 'a.yaml': configMap('a'), 'a.tgz': 'words' };
    expect(run(['check', ...args], files)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(said),
    });
  });

  const failing = (files) => ({
    ...files,
    'web/templates/guard.yaml':
      '{{ fail (printf "Too weak: %s, %s" .Values.login.phrase (b64enc .Values.login.phrase)) }}',
  });
  const failingItself = {
    ...CHART,
    'web/templates/secret.yaml': `apiVersion: v1\nkind: Secret\nstringData:\n  a: {{ .Values.login.phrase | printf "Too weak: %q" | fail }}\n`,
  };
  test.each([
    ['another template', 'web', failing(CHART)],
    ['the Secret', 'web', failingItself],
    ['the Secret in an archive', 'web-1.0.0.tgz', packed(failingItself)],
  ])('what feeds a Secret stays out of the log when %s fails on it', (_where, chart, files) => {
    for (const command of ['check', 'render']) {
      const values = { ...files, 'mine.yaml': 'login:\n  phrase: blue walrus\n' };
      const { status, stdout, stderr } = run([command, chart, '--values', 'mine.yaml'], values);
      expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('Too weak: ')]);
      expect(stdout + stderr).not.toMatch(/walrus|Ymx1ZSB3YWxydXM/);
    }
  });

  test('and when another object is rejected for it', () => {
    const values = 'login: {phrase: &a "blue walrus"}\nextra: {team: *a, other: red seal}\n';
    const { stdout } = run(['check', 'web', '--values', 'a.yaml'], { ...CHART, 'a.yaml': values });
    expect(stdout).toContain('metadata.labels');
    expect(stdout).not.toContain('walrus');
  });
});

describe('limits, with 400 MB of heap', () => {
  const ofSize = (bytes, name = 'a') => `${configMap(name)}#`.padEnd(bytes, '.');
  const refusal = (limit) => ({ status: 2, stderr: expect.stringContaining(limit) });

  test('a file of 10 MiB', () => {
    expect(run(['check', '.'], { 'a.yaml': ofSize(10 * MIB) }).status).toBe(0);
    expect(run(['check', '.'], { 'a.yaml': ofSize(10 * MIB + 1) })).toMatchObject(
      refusal('10 MiB'),
    );
    // A rendered stream is a whole workspace.
    expect(run(['check'], {}, ofSize(10 * MIB + 1)).status).toBe(0);
    expect(run(['check'], {}, ofSize(50 * MIB + 1))).toMatchObject(refusal('50 MiB'));
  });

  test('a workspace of 50 MiB', () => {
    const files = Object.fromEntries(
      Array.from('abcde', (n) => [`${n}.yaml`, ofSize(10 * MIB, n)]),
    );
    expect(run(['check', '.'], files).status).toBe(0);
    expect(run(['check', '.'], { ...files, 'f.yaml': configMap('f') })).toMatchObject(
      refusal('50 MiB'),
    );
  });

  test('20,000 objects', () => {
    const many = (length) => Array.from({ length }, (_, i) => configMap(`a${i}`)).join('---\n');
    expect(run(['check'], {}, many(20_000)).status).toBe(0);
    expect(run(['check'], {}, many(20_001))).toMatchObject(refusal('20,000'));
  });

  test('100,000 documents, even empty ones', () => {
    const many = (count) => configMap('a') + '---\n'.repeat(count - 1);
    expect(run(['check'], {}, many(100_000)).status).toBe(0);
    expect(run(['check'], {}, many(100_001))).toMatchObject(refusal('100,000'));
    expect(run(['check'], {}, '---\n'.repeat(2 * MIB))).toMatchObject(refusal('100,000'));
    expect(run(['check'], {}, '{}'.repeat(5 * MIB))).toMatchObject(refusal('100,000'));
  });

  const rejection = (limit) => ({ status: 1, stdout: expect.stringContaining(limit) });
  const widget = (spec) =>
    `apiVersion: a.io/v1\nkind: Widget\nmetadata: {name: a}\nspec: ${spec}\n`;
  const definition = (spec) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.a.io}
spec:
  group: a.io
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: ${spec}}}}}
---
`;
  const anything = definition('{x-kubernetes-preserve-unknown-fields: true}');

  test('500 levels', () => {
    const nested = (levels) => anything + widget('['.repeat(levels - 1) + ']'.repeat(levels - 1));
    expect(run(['check'], {}, nested(500)).status).toBe(0);
    expect(run(['check'], {}, nested(501))).toMatchObject(rejection('500'));
  });

  test('1,600,000 keys and values', () => {
    const list = (length) => anything + widget(`[${'{},'.repeat(length)}]`);
    expect(run(['check'], {}, list(1_599_000))).toMatchObject(rejection('3 MiB'));
    expect(run(['check'], {}, list(3 * MIB))).toMatchObject(rejection('1,600,000'));
  });

  test('a List of a million items', () => {
    const list = `kind: List\nitems: [${'{},'.repeat(MIB)}]`;
    expect(run(['check'], {}, list)).toMatchObject(refusal('20,000'));
  });

  test.each(['{}', '1'])('the findings about 300,000 containers such as %s', (container) => {
    const pod = POD.replace('{name: app, image: nginx}', `${container},`.repeat(300_000));
    const { status, stdout } = run(['check'], {}, pod);
    expect(stdout).toContain('reject 1 object');
    expect(stdout.match(/: error: /g).length).toBeLessThanOrEqual(1000);
    expect(status).toBe(1);
  });

  test('a thousand fields that pass do not hide what follows them', () => {
    const many = (value) => Array.from({ length: 1001 }, (_, n) => `f${n}: ${value},`).join('');
    const fields = (properties) => definition(`{type: object, properties: {${properties}}}`);
    const open = fields(many('{type: object, additionalProperties: true}'));
    expect(run(['check'], {}, open + widget('{f1000: {a: 1}}')).status).toBe(0);

    const lenient = fields(`a: {type: array, items: {type: string, ${many(1)}}}, z: {tpye: a}`);
    expect(run(['check'], {}, lenient)).toMatchObject(rejection('tpye'));

    const cloneSet = `apiVersion: apps.kruise.io/v1alpha1
kind: CloneSet
metadata: {name: a}
spec:
  selector: {matchLabels: {a: b}}
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a, ${many(1)}}]}}
`;
    expect(run(['check'], {}, cloneSet).status).toBe(0);
    expect(run(['check'], {}, `${cloneSet}  replcas: 1\n`)).toMatchObject(rejection('replcas'));
  });

  test('a million values from aliases', () => {
    const repeated = (times) => widget(`[&x [${'1,'.repeat(199_000)}], ${'*x,'.repeat(times)}]`);
    expect(run(['check'], {}, anything + repeated(4)).status).toBe(0);
    expect(run(['check'], {}, anything + repeated(5))).toMatchObject(rejection('1,000,000'));
  });

  test('the work of a rule', () => {
    const rules = "[{rule: 'self.all(a, self.all(b, a == b))'}]";
    const list = `{type: array, maxItems: 1000, items: {type: integer}, x-kubernetes-validations: ${rules}}`;
    const verdictFor = (length) => {
      const text = definition(list) + widget(`[${'1,'.repeat(length)}]`);
      return JSON.parse(run(['check', '--format', 'json'], {}, text).stdout).documents[1].verdict;
    };
    expect(verdictFor(100)).toBe('accepted');
    expect(verdictFor(1000)).toBe('unchecked');
  });
});

test('with no command, serves the site and nothing beside it', async () => {
  fs.mkdirSync(path.join(root, 'site'));
  fs.writeFileSync(path.join(root, 'site/index.html'), 'the page');
  fs.writeFileSync(path.join(root, 'site/worker.js'), '');
  const server = spawn(process.execPath, [cli, '--port', '0']);
  try {
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, 'data'));
    expect(await (await fetch(address)).text()).toBe('the page');
    const { headers } = await fetch(`${address}worker.js`);
    expect(headers.get('Content-Security-Policy')).toBe("default-src 'self'");
    expect((await fetch(`${address}..%2fpackage.json`)).status).toBe(404);
  } finally {
    server.kill();
  }
});
