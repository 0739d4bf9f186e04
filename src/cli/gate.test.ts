import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtCommand } from './fixtures/command.ts';

const { cli, folderWith, run, runIn } = builtCommand();

const configMap = (name, rest = '') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;
const service = (protocol) =>
  `apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports:\n    - port: 80 # web\n      protocol: ${protocol}\n`;

const REPOSITORY = {
  '.git/HEAD': '',
  'base/kustomization.yaml': 'resources: [service.yaml]\n',
  'base/service.yaml': service('TCP'),
  'base/unlisted.yaml': configMap('unlisted'),
  'envs/prod/kustomization.yaml':
    'resources: [../../base]\npatches: [{path: patch.yaml}]\nconfigMapGenerator: [{name: a, envs: [app.env]}]\n',
  'envs/prod/patch.yaml': 'apiVersion: v1\nkind: Service\nmetadata: {name: web, labels: {a: b}}\n',
  'envs/prod/app.env': 'A=1\n',
  'envs/dev/kustomization.yaml': 'resources: [../../base]\n',
  'chart/Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n',
  'chart/values.yaml': 'name: a\n',
  'chart/values-test.yaml': 'name: test\n',
  'chart/templates/map.yaml': configMap('{{ .Values.name }}'),
  'live/eu.yaml': 'name: eu\n',
  'plain/a.yaml': configMap('a'),
};
const FLUX = {
  'flux/dev.yaml':
    'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: dev, namespace: flux}\nspec: {path: ./envs/dev, interval: 1m, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}\n',
};
const settings = (text) => ({ '.manifest-designer.yaml': text });
const LISTED = settings('targets: [{path: chart, values: [live/eu.yaml], release: r}]\n');

function reportFor(args, more = {}, from = '') {
  const folder = path.join(folderWith({ ...REPOSITORY, ...more }), from);
  const { stdout, stderr } = runIn(folder, ['check', '--format', 'json', ...args]);
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}

/** Its targets, and the plain files. */
function checked(...how) {
  const { targets, documents } = reportFor(...how);
  const plain = documents.filter(({ target }) => !target).map(({ file }) => file);
  return [...targets.map(({ id }) => id), ...plain].sort((a, b) => (a < b ? -1 : 1));
}

test.each([
  ['base/service.yaml', ['envs/dev', 'envs/prod']],
  ['base/unlisted.yaml', ['base/unlisted.yaml']],
  ['envs/prod/patch.yaml plain/a.yaml', ['envs/prod', 'plain/a.yaml']],
  ['envs/prod/app.env', ['envs/prod']],
  ['chart/templates/map.yaml', ['chart']],
  ['chart/values-test.yaml', ['chart (test)']],
  ['chart/values.yaml', ['chart (eu)'], LISTED],
  ['live/eu.yaml', ['chart (eu)'], LISTED],
  ['service.yaml', ['../envs/dev', '../envs/prod'], {}, 'base'],
  ['patch.yaml', ['.'], {}, 'envs/prod'],
  ['base/service.yaml', ['envs/dev (dev)', 'envs/prod'], FLUX],
  ['base/service.yaml --exclude dev', ['envs/prod']],
  ['. --exclude base --exclude *.yaml --exclude !kustomization.yaml', ['envs/dev', 'envs/prod']],
  ['plain/a.yaml --exclude plain/**', []],
  ['.', ['dev'], settings('exclude: [/envs/prod]\n'), 'envs'],
  ['.', ['. (eu)'], LISTED, 'chart'],
  ['chart --values chart/values-test.yaml', ['chart'], LISTED],
  ['.manifest-designer.yaml', ['chart', 'plain/a.yaml'], settings('exclude: [envs, base]\n')],
])('check %s covers %j', (args, expected, more = {}, from = '') => {
  expect(checked(args.split(' '), more, from)).toEqual(expected);
});

describe('the settings file', () => {
  const POD =
    'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: a}]}\n';
  const more = {
    ...settings('cluster:\n  version: 1.32\n  podSecurity: restricted\n'),
    'plain/a.yaml': POD,
  };

  test('decides the cluster from a subfolder too, and options win', () => {
    expect(reportFor(['a.yaml'], more, 'plain')).toMatchObject({
      kubernetes: '1.32',
      totals: { rejected: 1 },
    });
    const options = ['--kubernetes', '1.33', '--pod-security', 'baseline'];
    expect(reportFor(['plain', ...options], more)).toMatchObject({
      kubernetes: '1.33',
      totals: { rejected: 0 },
    });
  });

  test('stops the check at an unknown key', () => {
    const files = { ...REPOSITORY, ...settings('cluster: {}\nexlude: [a]\n') };
    expect(run(['check', 'plain'], files)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^\.manifest-designer\.yaml:2:1: error: .*mean exclude\?/),
    });
  });
});

test('--fail-on fails on what it names', () => {
  const files = {
    'warning.yaml': 'apiVersion: v1\nkind: Endpoints\nmetadata: {name: a}\n',
    'advice.yaml': `${configMap('a')}---\n${configMap('a')}`,
    'unchecked.yaml': 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n',
  };
  const failing = (level) =>
    Object.keys(files).filter((name) => run(['check', name, '--fail-on', level], files).status);
  expect(failing('warning')).toEqual(['warning.yaml']);
  expect(failing('advice')).toEqual(['warning.yaml', 'advice.yaml']);
  expect(failing('unchecked')).toEqual(['unchecked.yaml']);
});

test('--format github escapes names and messages, and counts from the root', () => {
  const folder = folderWith({ '.git/HEAD': '', 'sub/a,b:%.yaml': configMap('"1%\\n::error::"') });
  const { stdout } = runIn(path.join(folder, 'sub'), ['check', '.', '--format', 'github']);
  const [annotation, ...rest] = stdout.trimEnd().split('\n');
  expect(annotation).toMatch(
    /^::error file=sub\/a%2Cb%3A%25\.yaml,line=4,endLine=4,col=9,endColumn=24,title=[^:,]+::.*ConfigMap 1%25%0A::error::/,
  );
  expect(rest).toEqual(['Kubernetes 1.34 would reject 1 object']);
});

test('a kind with no definition is told once, and so is a line that serves several namespaces', () => {
  const widgets = ['a', 'b', 'c'].map(
    (name) => `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: ${name}}\n`,
  );
  const files = {
    'widgets.yaml': widgets.join('---\n'),
    'base/kustomization.yaml': 'resources: [a.yaml]',
    'base/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a b: c}\n',
    'all/kustomization.yaml': 'resources: [east, west]',
    'all/east/kustomization.yaml': 'namespace: east\nresources: [../../base]',
    'all/west/kustomization.yaml': 'namespace: west\nresources: [../../base]',
  };
  expect(run(['check', '.'], files).stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^widgets\.yaml:2:7: unchecked: .* 2 others\./),
    expect.stringMatching(/^base\/a\.yaml:4:\d+: error: .* in all\)$/),
    expect.stringContaining('reject 2 of 5 objects; 3 unchecked'),
  ]);
});

test('a finding in the output of Helm names its template', () => {
  const piped = `---\n# Source: a/templates/one.yaml\n${configMap('A')}---\n${configMap('B')}---\n# Source: a/templates/two.yaml\n\n${configMap('C')}`;
  const lines = run(['check'], {}, piped).stdout.split('\n').slice(0, 3);
  expect(lines.map((line) => /from (\S+)\)$/.exec(line)?.[1])).toEqual([
    'a/templates/one.yaml',
    undefined,
    'a/templates/two.yaml',
  ]);
});

describe('--fix', () => {
  const read = (folder, name) => fs.readFileSync(path.join(folder, name));

  test('keeps each file’s encoding, line ends, mode and links', () => {
    const saved = {
      'crlf.yaml': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
      'little.yaml': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
      'big.yaml': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
      '.real/soft.yaml': (text) => Buffer.from(text),
      '.real/hard.yaml': (text) => Buffer.from(text),
    };
    const withAll = (text) => Object.entries(saved).map(([name, save]) => [name, save(text)]);
    const folder = folderWith(Object.fromEntries(withAll(service('tcp'))));
    const at = (name) => path.join(folder, name);
    fs.chmodSync(at('crlf.yaml'), 0o640);
    fs.symlinkSync('.real/soft.yaml', at('soft.yaml'));
    fs.linkSync(at('.real/hard.yaml'), at('hard.yaml'));
    const before = fs.readdirSync(folder, { recursive: true });

    expect(runIn(folder, ['check', '--fix', '.'])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('Applied 5 fixes'),
    });
    for (const [name, bytes] of withAll(service('TCP'))) expect(read(folder, name)).toEqual(bytes);
    expect(fs.statSync(at('crlf.yaml')).mode & 0o777).toBe(0o640);
    expect(fs.lstatSync(at('soft.yaml')).isSymbolicLink()).toBe(true);
    expect(fs.readdirSync(folder, { recursive: true })).toEqual(before);
  });

  test('mends a slip in the base, unless that is excluded', () => {
    const folder = folderWith({ ...REPOSITORY, 'base/service.yaml': service('tcp') });
    expect(runIn(folder, ['check', '--fix', 'envs', '--exclude', 'base']).status).toBe(1);
    expect(String(read(folder, 'base/service.yaml'))).toBe(service('tcp'));
    expect(runIn(folder, ['check', '--fix', 'envs/prod/patch.yaml']).status).toBe(0);
    expect(String(read(folder, 'base/service.yaml'))).toBe(service('TCP'));
  });

  test.runIf(process.platform === 'linux')('changes nothing if one file cannot be written', () => {
    const files = { 'a.yaml': service('tcp'), 'b.yaml': `${service('tcp')}#${'x'.repeat(5000)}\n` };
    const cwd = folderWith(files);
    const script = 'trap "" XFSZ; ulimit -f 1; "$@"';
    const args = ['-c', script, 'bash', process.execPath, cli, 'check', '--fix', '.'];
    expect(spawnSync('bash', args, { cwd, encoding: 'utf8' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Nothing was fixed, as b.yaml'),
    });
    const now = fs.readdirSync(cwd).map((name) => [name, String(read(cwd, name))]);
    expect(Object.fromEntries(now)).toEqual(files);
  });
});

test.runIf(process.platform === 'linux').each([
  ['', true],
  ['1', false],
])('a terminal with NO_COLOR=%j gets the line, without credentials', (NO_COLOR, isColoured) => {
  const text =
    'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n    - {name: A, image: a, env: [{name: DB_PASSWORD, value: walrus99}]}\n';
  const { stdout } = spawnSync('script', ['-qec', '"$NODE" "$CLI" check a.yaml', '/dev/null'], {
    cwd: folderWith({ 'a.yaml': text }),
    env: { NO_COLOR, NODE: process.execPath, CLI: cli, TERM: 'xterm', PATH: process.env.PATH },
    encoding: 'utf8',
  });
  expect(stdout.includes('\x1b[31m')).toBe(isColoured);
  expect(stdout).toContain('image: a, env: [{name: DB_PASSWORD, value: …}]}');
  expect(stdout).not.toContain('walrus');
});

describe('links are followed as the real programs follow them', () => {
  test.each(['word.txt', 'kustomization.yaml'])(
    'kustomize refuses a %s outside its folder',
    (name) => {
      const folder = folderWith({
        'app/kustomization.yaml': 'configMapGenerator: [{name: a, files: [word.txt]}]',
        'app/word.txt': 'walrus',
      });
      fs.renameSync(path.join(folder, 'app', name), path.join(folder, name));
      fs.symlinkSync(`../${name}`, path.join(folder, 'app', name));
      const { status, stdout, stderr } = runIn(folder, ['render', 'app']);
      expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining('no file outside')]);
    },
  );

  test('Helm takes the templates of a linked folder', () => {
    const folder = folderWith({
      'chart/Chart.yaml': REPOSITORY['chart/Chart.yaml'],
      'chart/templates/good.yaml': configMap('good'),
      'shared/bad.yaml': configMap('BAD'),
    });
    fs.symlinkSync('../../shared', path.join(folder, 'chart/templates/shared'));
    fs.symlinkSync('.', path.join(folder, 'shared/again'));
    const { status, stdout } = runIn(folder, ['check', 'chart']);
    expect([status, stdout.match(/^\S+\.yaml/gm)]).toEqual([
      1,
      ['chart/templates/shared/bad.yaml'],
    ]);
  });
});

describe('what git ignores', () => {
  const IGNORING = {
    '.gitignore': '*.local.yaml\nout/*\n',
    'plain/b.local.yaml': configMap('b'),
    'out/c.yaml': configMap('c'),
  };

  test('is left out by the rules above a folder too, unless that is all of it', () => {
    expect(checked(['plain'], IGNORING)).toEqual(['plain/a.yaml']);
    expect(checked(['.'], IGNORING, 'plain')).toEqual(['a.yaml']);
    expect(checked(['out'], IGNORING)).toEqual(['out/c.yaml']);
  });

  test.each(['.', 'plain'])('is checked in %s if git tracks it all the same', (given) => {
    const cwd = folderWith({
      ...IGNORING,
      'plain/a.yaml': configMap('a'),
      'plain/d.local.yaml': configMap('d'),
    });
    spawnSync('git', ['init'], { cwd });
    spawnSync('git', ['add', '--force', 'plain/b.local.yaml'], { cwd });
    const { documents } = JSON.parse(runIn(cwd, ['check', '--format', 'json', given]).stdout);
    expect(documents.map(({ name }) => name)).toEqual(['a', 'b']);
  });
});
