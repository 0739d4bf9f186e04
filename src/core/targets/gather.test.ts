import { expect, test } from 'vitest';
import { bytesOf } from '../render/file-bytes.ts';
import { gather } from './gather.ts';

const MIB = 2 ** 20;
const MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: é}\n';

const gatherFolder = (contents) =>
  gather(
    Object.entries(contents).map(([foundAt, content]) => {
      const bytes = Buffer.from(content);
      const read = async (most) => bytes.subarray(0, most);
      return { name: `.k8s/${foundAt}`, foundAt, size: bytes.length, read };
    }),
  );

test('a folder keeps, byte for byte, all that its kustomizations and charts need', async () => {
  const needed = {
    'app/kustomization.yaml': `
resources: [../.base]
patches: [{path: ops.json}]
generators: [more.yaml]
configMapGenerator: [{name: a, files: [logo.png, b=conf/wide.json]}]
secretGenerator: [{name: a, envs: [.env]}]`,
    'app/ops.json': '[{"op": "remove", "path": "/data"}]',
    'app/more.yaml': 'apiVersion: builtin\nkind: ConfigMapGenerator\nfiles: [latin.txt]',
    'app/latin.txt': Buffer.from('é', 'latin1'),
    'app/logo.png': Buffer.from([0x89, 0x50, 0, 0xff]),
    'app/conf/wide.json': Buffer.from('\uFEFF{}', 'utf16le'),
    'app/.env': 'A=b\r\n',
    '.base/kustomization.yaml': 'resources: [map]',
    '.base/map': MAP,
    'chart/Chart.yaml': 'name: a',
    'chart/.helmignore': '*.bak',
    'chart/templates/_helpers.tpl': '{{ define "a" }}{{ end }}',
    'chart/charts/db-1.0.0.tgz': Buffer.from([0x1f, 0x8b, 8, 0]),
  };
  const unneeded = {
    'app/README.md': 'kind: words',
    'app/.env.local': 'A=c',
    '.old/kustomization.yaml': 'resources: []',
    'chart/.idea/a.xml': '<a/>',
    'package.json': '{}',
    'latin.json': Buffer.from('{"kind": "é"}', 'latin1'),
    'dump.json': `{"kind": "big", "rows": "${'x'.repeat(12 * MIB)}"}`,
  };
  const { files, leftOut, failures } = await gatherFolder({
    ...needed,
    ...unneeded,
    'chart/.git/HEAD': 'main',
  });
  expect(files.map((file) => [file.name, Buffer.from(bytesOf(file))])).toEqual(
    Object.entries(needed).map(([name, content]) => [`.k8s/${name}`, Buffer.from(content)]),
  );
  expect(leftOut).toEqual(Object.keys(unneeded).map((name) => `.k8s/${name}`));
  expect(failures).toEqual([]);
});

test('a manifest that cannot be had is never passed over in silence', async () => {
  const { failures } = await gatherFolder({ 'a.yaml': Buffer.from(MAP, 'latin1') });
  expect(failures).toEqual([expect.stringContaining('a.yaml is not UTF-8')]);
  await expect(gatherFolder({ 'a.yaml': MAP.padEnd(12 * MIB) })).rejects.toThrow('10 MiB');
});

test('a chart comes without what Helm ignores, and without pages that no template asks for', async () => {
  const needed = {
    'web/Chart.yaml': 'name: web',
    'web/.helmignore': 'ci/\nexamples/\n*.bin\nvalues-*.yaml\n',
    'web/values-prod.yaml': 'a: 1',
    'web/ci/one.yaml': 'a: 2',
    'web/templates/a.yaml': '{{ .Files.Get "MOTD.md" }}',
    'web/MOTD.md': 'Hello',
    'web/files/page.md': 'Hello',
    'web/charts/db/Chart.yaml': 'name: db',
    // Helm reads only that of the chart that it installs.
    'web/charts/db/.helmignore': '*.conf',
    'web/charts/db/my.conf': 'a=b',
  };
  const unneeded = {
    'web/README.md': 'x'.repeat(11 * MIB),
    'web/examples/out.yaml': MAP,
    'web/charts/db/dump.bin': 'x'.repeat(11 * MIB),
  };
  const { files, leftOut } = await gatherFolder({ ...needed, ...unneeded });
  expect(files.map(({ name }) => name)).toEqual(Object.keys(needed).map((name) => `.k8s/${name}`));
  expect(leftOut).toEqual(Object.keys(unneeded).map((name) => `.k8s/${name}`));
});
