import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { gather } from '../targets/gather.ts';

const MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';

const gatherFolder = (contents: Record<string, string>) =>
  gather(
    Object.entries(contents).map(([name, text]) => ({
      name,
      foundAt: name,
      read: async () => Buffer.from(text),
    })),
  );

test('a folder holds the manifests that git lists', async () => {
  const FOLDERS = ['', 'a/', 'a/out/', 'a/out/a/', 'out/', 'b[1] x/', 'b[1] x/out/', '#c/', '!d/'];
  const PATTERNS = [
    'out',
    'out/',
    '/out',
    'a/out/',
    '*.yaml',
    '/m.yaml',
    'M.yaml',
    'm.yaml  ',
    '*',
    '*/',
    '**/a',
    'out/**',
    'a/**/n.yaml',
    'out/*',
    '[m-n].yaml',
    '?.yaml',
    '# m.yaml',
    '',
    '/',
    String.raw`\#c`,
  ];
  const line = fc.tuple(fc.constantFrom('', '', '!'), fc.constantFrom(...PATTERNS));
  const rules = fc.record({
    lines: fc.array(line, { maxLength: 4 }),
    start: fc.constantFrom('', '\uFEFF'),
    end: fc.constantFrom('\n', '\r\n'),
  });
  const samples = fc.sample(fc.dictionary(fc.constantFrom(...FOLDERS), rules), {
    seed: 20,
    numRuns: 150,
  });
  const root = mkdtempSync(path.join(tmpdir(), 'ignored-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const contents: Record<string, string> = {};
  for (const [index, sample] of samples.entries()) {
    for (const folder of FOLDERS) {
      for (const name of ['m.yaml', 'n.yaml']) contents[`${index}/${folder}${name}`] = MAP;
    }
    for (const [folder, { lines, start, end }] of Object.entries(sample))
      contents[`${index}/${folder}.gitignore`] = start + lines.map((one) => one.join('')).join(end);
  }
  for (const [name, text] of Object.entries(contents)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
  const git = (...words) => String(execFileSync('git', words, { cwd: root, stdio: 'pipe' }));
  git('init');
  const listed = git(
    '-c',
    'core.ignoreCase=false',
    'ls-files',
    '-oz',
    '--exclude-per-directory=.gitignore',
  )
    .split('\0')
    .filter((name) => name.endsWith('.yaml'));
  const { files } = await gatherFolder(contents);
  expect(files.map(({ name }) => name).sort()).toEqual(listed.sort());
  expect(listed.length).toBeLessThan(samples.length * FOLDERS.length * 2);
});

test('what a render needs is read, though git ignores it', async () => {
  const tracked = {
    'app/kustomization.yaml': `
resources: [../local]
secretGenerator: [{name: a, envs: [.env]}]
helmCharts: [{name: db, repo: https://example.com, version: 1.0.0}]`,
    'web/Chart.yaml': 'name: web',
    'web/templates/map.yaml': '{{ .Files.Get "local.conf" }}',
  };
  const needed = {
    'app/.env': 'A=b',
    'app/charts/db-1.0.0/db/Chart.yaml': 'name: db',
    'app/charts/db-1.0.0/db/values.yaml': 'a: b',
    'local/kustomization.yaml': 'resources: [map.yaml]',
    'local/map.yaml': MAP,
    'web/charts/cache-1.0.0.tgz': 'packed',
    'web/charts/queue/Chart.yaml': 'name: queue',
    'web/charts/queue/templates/map.yaml': MAP,
    'web/local.conf': 'a',
  };
  const unneeded = {
    '.gitignore': '.env\ncharts/\n*local*\n',
    'app/charts/other/Chart.yaml': 'name: other',
    'local/other.yaml': MAP,
    'local.yaml': MAP,
    'web/.env': 'A=b',
    'web/values-local.yaml': 'a: b',
  };
  const { files, ignored, leftOut } = await gatherFolder({ ...tracked, ...needed, ...unneeded });
  expect(files.map(({ name }) => name)).toEqual(Object.keys({ ...tracked, ...needed }));
  expect(ignored).toEqual(Object.keys(needed));
  expect(leftOut).toEqual(Object.keys(unneeded));
});
