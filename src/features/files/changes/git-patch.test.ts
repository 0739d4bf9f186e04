import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { fileOf } from '../../../core/render/file-bytes.ts';
import { gitPatch } from './git-patch.ts';

const NAMES = [
  'a.yaml',
  'b',
  'b/c.yaml',
  'with space.yaml',
  'end ',
  'é ü/日本 😀.yaml',
  '"q".yaml',
  String.raw`back\slash`,
  'tab\there',
  'new\nline',
  '-dash',
  'a/b b/a',
  'dev/null',
  '.env',
  "#$'`*",
];
const LINES = [
  'a: 1',
  'b: é😀',
  '',
  ' ',
  'c:\t',
  '---',
  '-- a/x',
  '++ b/x',
  '@@ -1 +1 @@',
  'diff --git a/a b/a',
  String.raw`\ No newline at end of file`,
  'a\rb',
  '\u2028',
  '\f',
];

const line = fc
  .tuple(fc.constantFrom(...LINES), fc.constantFrom('\n', '\n', '\r\n'))
  .map((parts) => parts.join(''));
const content = fc.record({
  form: fc.constantFrom(
    'utf-8',
    'utf-8',
    'utf-8',
    'utf-8',
    'bom',
    'utf-16le',
    'utf-16be',
    'binary',
  ),
  lines: fc.array(line, { maxLength: 25, size: 'max' }),
  last: fc.constantFrom('', '', 'end', 'end\r'),
});
const edit = fc.record({
  kind: fc.constantFrom(
    'keep',
    'edit',
    'edit',
    'empty',
    'delete',
    'add',
    'rename',
    'rename and edit',
  ),
  to: fc.constantFrom(...NAMES),
  splices: fc.array(fc.tuple(fc.nat(25), fc.nat(2), fc.array(line, { maxLength: 2 })), {
    maxLength: 3,
  }),
  last: fc.constantFrom('', 'end'),
});
const empty = fc.constant({ form: 'utf-8', lines: [], last: '' });
const plan = fc.dictionary(
  fc.constantFrom(...NAMES),
  fc.tuple(fc.oneof(content, content, content, empty), edit),
);

/** A file as the workspace has it, with the bytes that Node makes of it. */
function made(name: string, { form, lines, last }) {
  const text = (/^(bom|utf-16)/.test(form) ? '\uFEFF' : '') + lines.join('') + last;
  if (form === 'binary') {
    const bytes = Buffer.concat([Buffer.from([0x1f, 0x8b, 0, 0xff]), Buffer.from(text)]);
    return { ...fileOf(name, bytes), bytes };
  }
  if (!form.startsWith('utf-16')) return { name, text, bytes: Buffer.from(text) };
  const bytes = Buffer.from(text, 'utf16le');
  return { name, text, encoding: form, bytes: form === 'utf-16be' ? bytes.swap16() : bytes };
}

const fits = (name: string, files) =>
  files.every(
    (file) => !`${name}/`.startsWith(`${file.name}/`) && !file.name.startsWith(`${name}/`),
  );

function sidesOf(
  steps: typeof plan extends fc.Arbitrary<infer Steps> ? Steps : never,
  folder: string,
) {
  const [before, after]: ReturnType<typeof made>[][] = [[], []];
  const add = (files, name, parts) =>
    fits(folder + name, files) && files.push(made(folder + name, parts));
  for (const [name, [parts, { kind, to, splices, last }]] of Object.entries(steps)) {
    const lines = [...parts.lines];
    for (const [at, gone, added] of splices) lines.splice(at, gone, ...added);
    // Only what was read as UTF-16 is written so, and a new file that is like a deleted one counts as that.
    const isWide = parts.form.startsWith('utf-16');
    if (isWide && (kind === 'add' || kind === 'delete')) continue;
    const own = isWide ? `${name}.wide` : name;
    if (kind !== 'add' && !add(before, own, parts)) continue;
    const next = kind.endsWith('edit')
      ? { ...parts, lines, last }
      : kind === 'empty'
        ? { ...parts, lines: [], last: '' }
        : parts;
    if (kind !== 'delete') add(after, kind.startsWith('rename') && !isWide ? to : own, next);
  }
  return { before, after };
}

/** Applies the patch in a folder below a repository’s root. */
function expectGitToApply(before, after) {
  const repository = mkdtempSync(path.join(tmpdir(), 'patch-'));
  onTestFinished(() => rmSync(repository, { recursive: true }));
  const cwd = path.join(repository, 'shop');
  mkdirSync(cwd);
  for (const { name, bytes } of before) {
    mkdirSync(path.dirname(path.join(repository, name)), { recursive: true });
    writeFileSync(path.join(repository, name), bytes);
  }
  const { text } = gitPatch(
    after.map(({ name, text }) => ({ name, text })),
    { root: 'shop', files: before },
  );
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  execFileSync('git', ['init', '-q', repository], { env, stdio: 'pipe' });
  execFileSync('sh', ['-c', 'git apply --directory="$(git rev-parse --show-prefix)"'], {
    cwd,
    env,
    input: text,
    stdio: 'pipe',
  });
  const onDisk = readdirSync(cwd, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => [path.relative(repository, file), readFileSync(file, 'latin1')]);
  expect(Object.fromEntries(onDisk)).toEqual(
    Object.fromEntries(after.map(({ name, bytes }) => [name, bytes.toString('latin1')])),
  );
  return text;
}

test('git makes the originals into the workspace’s files, byte for byte', () => {
  const sides = fc
    .sample(plan, { seed: 20, numRuns: 300 })
    .map((steps, index) => sidesOf(steps, `shop/${index}/`));
  const patch = expectGitToApply(
    sides.flatMap(({ before }) => before),
    sides.flatMap(({ after }) => after),
  );
  for (const part of [
    'new file',
    'deleted file',
    'rename from',
    'GIT binary patch',
    '\\ No newline',
  ])
    expect(patch).toContain(`\n${part}`);
});

test('UTF-16 can be renamed and deleted, and a rewritten file is replaced whole', () => {
  const lines = (word: string) => Array.from({ length: 1500 }, (_, index) => `${word}${index}\n`);
  const wide = { form: 'utf-16be', lines: lines('a'), last: '' };
  expectGitToApply(
    [
      made('shop/wide.yaml', wide),
      made('shop/gone.yaml', { ...wide, lines: ['c'] }),
      made('shop/long.yaml', { ...wide, form: 'utf-8' }),
    ],
    [
      made('shop/moved.yaml', { ...wide, last: 'more' }),
      made('shop/long.yaml', { form: 'utf-8', lines: lines('b'), last: 'end' }),
    ],
  );
});

test.each(['../a.yaml', '.git/config', '/a.yaml'])('no patch names %s', (name) => {
  expect(() => gitPatch([{ name, text: 'a' }], { files: [] })).toThrow('Rename it');
});
