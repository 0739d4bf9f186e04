import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { diff as impactOf } from '../../core/index.ts';
import { answerTo } from './diff.ts';
import { asMarkdown } from './markdown.ts';
import { asText } from './text.ts';

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'diff-'));
afterAll(() => fs.rmSync(root, { recursive: true }));

/** `OLD` and `NEW` in the arguments stand for the folders `old` and `new` among the files. */
async function run(files, ...args: string[]) {
  const folder = fs.mkdtempSync(path.join(root, 'case-'));
  for (const [name, text] of Object.entries<string>(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const placed = (word) =>
    word.replace(/^(OLD|NEW)/, (side) => path.join(folder, side.toLowerCase()));
  return answerTo(args.map(placed));
}

const object = (kind, name, rest = {}) =>
  JSON.stringify({ apiVersion: 'v1', kind, metadata: { name }, ...rest });
const config = (value, name = 'settings') => object('ConfigMap', name, { data: { key: value } });
const NAMESPACE = object('Namespace', 'shop');
const NOTHING = { status: 0, output: 'Nothing changes in the cluster.\n' };

test('exits with 1 for harm, and for any change only if asked to', async () => {
  const files = { 'old/a.yaml': config('a'), 'new/a.yaml': config('b') };
  expect(await run(files, 'OLD', 'NEW')).toEqual({
    status: 0,
    output:
      'Objects\n  changed ConfigMap settings (a.yaml:1)\n    @@ data @@\n    - key: a\n    + key: b\n\n1 object changed.\n',
  });
  expect(await run(files, 'OLD', 'NEW', '--exit-code')).toMatchObject({ status: 1 });
  expect(await run(files, 'OLD', 'OLD', '--exit-code')).toEqual(NOTHING);
  const { status, output } = await run(
    { ...files, 'old/b.yaml': NAMESPACE },
    'OLD',
    'NEW',
    '--format=json',
  );
  expect([status, JSON.parse(output).totals.destroyed]).toEqual([1, 1]);
  await expect(run(files, 'OLD', 'NEW/nothing')).rejects.toThrow('There is no folder');
  await expect(run(files, 'OLD')).rejects.toThrow('Name two folders');
});

test('reads each side’s own values file', async () => {
  const chart = (side, value) => ({
    [`${side}/Chart.yaml`]: 'apiVersion: v2\nname: a\nversion: 1.0.0\n',
    [`${side}/templates/a.yaml`]: config('{{ .Values.key }}'),
    [`${side}/prod.yaml`]: `key: ${value}`,
  });
  const files = { ...chart('old', 'first'), ...chart('new', 'second') };
  for (const given of ['prod.yaml', 'NEW/prod.yaml']) {
    const { output } = await run(files, 'OLD', 'NEW', '--values', given, '--namespace=shop');
    expect(output).toMatch(/shop\/settings.*- key: first.*\+ key: second/s);
  }
  const added = await run(
    { 'old/README.md': '', ...chart('new', 'a') },
    'OLD',
    'NEW',
    '--values=prod.yaml',
  );
  expect(added.output).toContain('added ConfigMap settings');
});

test('a new exclusion removes nothing, and a side inside the other is no part of it', async () => {
  const both = { 'old/a.yaml': config('a'), 'new/a.yaml': config('a') };
  const excluding = {
    'old/vendor/ns.yaml': NAMESPACE,
    'new/vendor/ns.yaml': NAMESPACE,
    'new/.manifest-designer.yaml': 'exclude: [vendor]\n',
  };
  expect(await run({ ...both, ...excluding }, 'OLD', 'NEW')).toEqual(NOTHING);
  expect(
    await run({ 'new/a.yaml': NAMESPACE, 'new/base/a.yaml': NAMESPACE }, 'NEW/base', 'NEW'),
  ).toEqual(NOTHING);
});

const PIECES = [
  '`',
  '```',
  '\n',
  '\r',
  ' ',
  '|',
  '@team',
  '#1',
  '<b>',
  '</details>',
  '[a](b)',
  'www.a.io',
  '*',
  '\\',
  '::error::',
  '\u001b',
  '$x$',
];

/** What a reader of CommonMark takes for markup: all but blocks and spans of code. */
const outsideCode = (markdown: string) =>
  markdown
    .replaceAll(/^ {2}(`{3,})diff\n[^]*?\n {2,5}\1`* *$/gm, '')
    .replaceAll(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')
    .replaceAll(/<code>[^<]*<\/code>/g, '');

test('users’ text stays text', async () => {
  const hostile = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
    .map((all) => `q${all.join('')}`);
  await fc.assert(
    fc.asyncProperty(hostile, async (text) => {
      const folder = text.replaceAll(/[/\\]/g, '');
      const side = (value) => [
        { name: `${folder}/kustomization.yaml`, text: 'resources: [a.yaml, b.yaml]' },
        {
          name: `${folder}/a.yaml`,
          text: object('ConfigMap', 'a', { data: { [text]: `${text}\n${value}\n${text}` } }),
        },
        { name: `${folder}/b.yaml`, text: object('Namespace', value + text) },
      ];
      const impact = await impactOf(side('a'), side('b'));
      expect(impact.targets).toHaveLength(1);
      const markup = outsideCode(asMarkdown(impact)).replace(
        /<details( open)?><summary>(.*)<\/summary>([^]*)<\/details>/,
        '$2$3',
      );
      expect(markup).not.toMatch(/[`<@$[\\]|#1|www|::/);
      expect(asText(impact)).not.toMatch(/^\s*::|[^\P{Cc}\n]/mu);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('Markdown fits a comment, keeps the worst first, and lists a shared change once', async () => {
  const side = (value, more) => [
    {
      name: 'many.yaml',
      text: Array.from({ length: 1500 }, (_, at) => config(value, `c${at}`)).join('\n---\n'),
    },
    { name: 'base/kustomization.yaml', text: 'resources: [a.yaml]' },
    { name: 'base/a.yaml', text: config(value, 'shared') },
    ...['dev', 'prod'].map((name) => ({
      name: `${name}/kustomization.yaml`,
      text: `namespace: ${name}\nresources: [../base]`,
    })),
    ...more,
  ];
  const markdown = asMarkdown(
    await impactOf(side('a', [{ name: 'ns.yaml', text: NAMESPACE }]), side('b', [])),
  );
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown.match(/^#### .*/gm)).toEqual(['#### 🛑 Destroys data', '#### Objects']);
  expect(markdown.match(/ConfigMap shared/g)).toHaveLength(1);
  expect(markdown).toMatch(/And [\d,]+ more objects/);
  expect(markdown.match(/<details/g)).toHaveLength(markdown.match(/<\/details>/g)?.length ?? 0);
});
