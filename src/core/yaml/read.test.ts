import { describe, expect, test } from 'vitest';
import { isError } from '../base/finding.ts';
import { applySplices } from '../base/text.ts';
import { locate, pathAt } from './locate.ts';
import { readDocument } from './read.ts';
import { splitDocuments } from './split.ts';

/** The objects of a file, with the reason in place of each document that cannot be read. */
function read(file) {
  return splitDocuments(file).flatMap(({ start, end }) => {
    const { objects, findings } = readDocument(file.slice(start, end));
    return findings.find(isError)?.reason ?? objects.map(({ value }) => value);
  });
}

// The values are those of kubectl 1.34.3.
describe('the dialect', () => {
  test.each([
    ['y', true],
    ['Off', false],
    ['yEs', 'yEs'],
    ['~', null],
    ['', null],
    ['0644', 420],
    ['0o644', 420],
    ['0x1F', 31],
    ['0b101', 5],
    ['1_000', 1000],
    ['089', 89],
    ['1e3', 1000],
    ['1.10', 1.1],
    ['.5', 0.5],
    ['1e999', '1e999'],
    ['12:30', '12:30'],
    ['2024-01-02', '2024-01-02'],
    ['9223372036854775807', 9223372036854775807n],
    ['9223372036854775808', 2 ** 63],
    ['!!str 12', '12'],
    ['!foo 12', '12'],
    ['!!binary aGk=', 'hi'],
    ['|\r\n  x\r\n  y\r\n', 'x\ny\n'],
    ['>\n  x\n  y', 'x y\n'],
    ['[\n1\n]', [1]],
    ['"x\ny"', 'x y'],
    ['\tx', 'x'],
    ['{y: 1, 0644: 2, 1.10: 3}', { true: 1, 420: 2, 1.1: 3 }],
    ['{k: 1, <<: [{k: 2}, {k: 3}]}', { k: 2 }],
    ['{"<<": 1}', { '<<': 1 }],
  ])('%j', (written, value) => {
    expect(read(`a: ${written}`)).toEqual([{ a: value }]);
  });

  test.each([
    'a: .inf',
    'a: "\\/"',
    'a: *x',
    'a: &x [*x]',
    '~: 1',
    '[a]: 1',
    'a:\n\tb: 1',
    'a: b: c',
    'a: \x07',
    '--- x\na: 1\n',
    '#\n{a: 1}&\n',
    '#\n{a: 1}- b\n',
    '#\n{a: 1} b: 2\n',
    '  a: 1\n"b\n',
    '  a: 1\n@b\n',
  ])('%j cannot be read', (text) => {
    expect(read(text)).toEqual(['Syntax']);
  });

  test.each([
    ['a: 1\n--- # c\n\n---\nnull\n---\nb: 2', [{ a: 1 }, { b: 2 }]],
    ['a: [\n---\nb: 2', ['Syntax', { b: 2 }]],
    ['\ufeffa: 1\n---\n\ufeffb: 2', [{ a: 1 }, { b: 2 }]],
    ['{"a": "\\/"}{"b": 2}', [{ a: '/' }, { b: 2 }]],
    ['{a: 1,}', [{ a: 1 }]],
    ['#\n{a: 1,\nb: 2}!x!y\n', [{ a: 1, b: 2 }]],
    ['- a: 1', ['NotAnObject']],
    ['kind: List\nitems: [{a: 1}, {b: 2}]', [{ a: 1 }, { b: 2 }]],
    ['apiVersion: v1\nkind: PodList\nitems: [{}]', [{ apiVersion: 'v1', kind: 'Pod' }]],
    ['a: {{ .Values.a }}', ['HelmTemplate']],
  ])('the file %j', (file, expected) => {
    expect(read(file)).toEqual(expected);
  });
});

test.each([
  ['```yaml\na: 1\n```\n', 'Markdown'],
  ['// c\n{\n  "a": 1\n}\n', 'comments in JSON'],
  ['{\n  // c\n  "a": 1\n}\n', 'comments in JSON'],
  ['a:\n\tb: 1\n', 'tabs'],
  ['a: 1\nb:\u00a02\n', 'non-breaking'],
])('the error in %j names its cause', (text, cause) => {
  expect(readDocument(text).findings[0].message).toContain(cause);
});

describe('limits', () => {
  const inFlow = (levels) => `a: ${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}`;
  const inBlock = (levels) => `a:\n${'- '.repeat(levels - 1)}1`;
  const inJson = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
  const byAlias = (levels) =>
    `${inFlow(400).replace(':', ': &x')}\nb: ${'['.repeat(levels - 400)}*x${']'.repeat(levels - 400)}`;
  test.each([inFlow, inBlock, inJson, byAlias])(
    '500 levels are read and 501 are not: %#',
    (nested) => {
      expect(read(nested(500))).toEqual([expect.any(Object)]);
      expect(read(nested(501))).toEqual(['Limit']);
    },
  );

  test('aliases may expand a document to a million values', () => {
    const repeated = (times) => `a: &x [${'1,'.repeat(199_000)}]\nb: [${'*x,'.repeat(times)}]`;
    expect(read(repeated(4))[0].b).toHaveLength(4);
    expect(read(repeated(5))).toEqual(['Limit']);
  });

  test('aliases that double at each step are refused', () => {
    const steps = Array.from({ length: 60 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    expect(read(`a0: &a0 1\n${steps.join('\n')}`)).toEqual(['Limit']);
  });
});

describe('advice', () => {
  const pod = 'apiVersion: v1\nkind: Pod\n';
  const longLine = `b: ${'x'.repeat(4093)}`;
  test.each([
    ['DuplicateKey', 'a: 1\nb: 2\n«a»: 3\n', 'b: 2\na: 3\n'],
    ['DuplicateKey', 'l:\n- a: 1\n  «a»: 2\n', 'l:\n- a: 2\n'],
    ['DuplicateKey', '{"a": 1, «"a"»: 2}', '{"a": 2}'],
    ['DuplicateKey', 'a: &x 1\n«a»: 2\nb: *x\n', undefined],
    ['DuplicateKey', `${pod}«kind»: Job\n`, 'apiVersion: v1\nkind: Job\n'],
    ['MissingSeparator', `${pod}\n# c\n«apiVersion»: v1\nkind: Pod\n`, `${pod}\n---\n# c\n${pod}`],
    [
      'MergeOverwrites',
      'a: &x {k: 1}\nb:\n  «k»: 2\n  <<: *x # c\n',
      'a: &x {k: 1}\nb:\n  <<: *x # c\n  k: 2\n',
    ],
    ['ChangedKey', 'a:\n  «on»: x\n', 'a:\n  "on": x\n'],
    ['IgnoredText', 'a: 1\r---\r«b: 2»\r', 'a: 1\n---\nb: 2\n'],
    ['IgnoredText', 'a: 1\n...\n«b: 2»\n', 'a: 1\n---\nb: 2\n'],
    ['IgnoredText', ' a: 1\n«b: 2»\n', undefined],
    ['IgnoredText', `a: 1\n«${longLine}»`, `a: 1\n${longLine}\n`],
  ])('%s %#', (reason, marked, fixed) => {
    const text = marked.replace(/[«»]/g, '');
    const range = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
    const { findings } = readDocument(text);
    expect(findings).toMatchObject([{ source: 'advice', reason, range }]);
    const [fix] = findings[0].fixes ?? [];
    expect(fix && applySplices(text, fix.splices)).toBe(fixed);
  });

  test.each([
    'a: &x {k: 1}\nb: {<<: *x, k: 2}',
    'a: &x {k: 1}\nb: {k: 1, <<: *x}',
    '80: x\ntrue: x',
    'a: 1\n...\n# c\n',
  ])('none for %j', (text) => {
    expect(readDocument(text).findings).toEqual([]);
  });
});

test('paths and offsets lead to each other', () => {
  const text = 'a: &x\n  k: v # c\nb:\n- *x\n';
  const [{ node }] = readDocument(text).objects;
  const marked = (path) => text.slice(locate(node, path).start, locate(node, path).end);
  expect(
    [
      ['a', 'k'],
      ['b', 0, 'k'],
      ['a', 'absent'],
    ].map(marked),
  ).toEqual(['v', 'v', 'a']);
  expect(pathAt(node, text.indexOf('v'))).toEqual(['a', 'k']);
});

test('JSON keys that differ only in an invisible character stay apart', () => {
  const text = '{"a\x7f":1,"a\x80":2,"a\x81":3,"a\uffff":4}';
  expect(read(text)).toEqual([JSON.parse(text)]);
});
