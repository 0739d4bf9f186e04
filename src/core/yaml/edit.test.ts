import { describe, expect, test } from 'vitest';
import { applySplices } from '../base/text.ts';
import { applyIntents, diffIntents, editDocument } from './edit.ts';

const at = (path) => path.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key));
const set = (path, value) => ({ op: 'set', path: at(path), value });
const insert = (path, value) => ({ op: 'insert', path: at(path), value });
const remove = (path, keep?) => ({ op: 'remove', path: at(path), keep });
const rename = (path, key) => ({ op: 'rename', path: at(path), key });
const move = (path, to, keep?) => ({ op: 'move', path: at(path), to: at(to), keep });

/** The edited text, or the reason for which the edit is refused. */
function edit(text, intents, options?, item = 0) {
  const { splices, refused } = editDocument(text, item, [intents].flat(), options);
  return splices ? applySplices(text, splices) : refused.reason;
}

describe('a scalar keeps its manner', () => {
  test.each([
    ['a:   web  # c\n', 'api', 'a:   api  # c\n'],
    ["a: 'web'\n", "it's", "a: 'it''s'\n"],
    ['a: "web"\n', 'api', 'a: "api"\n'],
    ['a: 0644\n', 0o600, 'a: 0600\n'],
    ['a: 0x1F\n', 255, 'a: 0xFF\n'],
    ['a: Yes\n', false, 'a: No\n'],
    ['a: &x 1\n', 2, 'a: &x 2\n'],
    ['a: !!str 1\n', 2, 'a: 2\n'],
    ['a: # c\n', 1, 'a: 1 # c\n'],
    ['a: 1\n', 2n ** 63n - 1n, 'a: 9223372036854775807\n'],
    ['a: | # c\n    x\n    y\nb: 1\n', 'x\nz\n', 'a: | # c\n    x\n    z\nb: 1\n'],
    ['a: >-\n  x\n  y\n', 'p\nq', 'a: >-\n  p\n\n  q\n'],
    ['a: x # c\n', ' p\nq', 'a: |2- # c\n   p\n  q\n'],
    ['a: "x\\ny"\n', 'p\nq', 'a: "p\\nq"\n'],
    ['a: x\n\n    # c\nb: 1\n', 'p\nq\n', 'a: "p\\nq\\n"\n\n    # c\nb: 1\n'],
    ['\ufeffa: x\r\n', 'p\nq', '\ufeffa: |-\r\n  p\r\n  q\r\n'],
    ['a: >\n  x y\n  z\n', 'x p z\n', 'a: >\n  x p\n  z\n'],
    ['a: x\n  y z\n', 'x p z', 'a: x\n  p z\n'],
    ['a: "x\\"\n  y"\n', 'x" y"', 'a: "x\\"\n  y\\""\n'],
    ['a: |\n  x\n  \n  y\n', 'x\n\ny\nz\n', 'a: |\n  x\n  \n  y\n  z\n'],
    ['{"a":"x"}', 'p\nq', '{"a":"p\\nq"}'],
  ])('%j set to %s', (text, value, expected) => {
    expect(edit(text, set('a', value))).toBe(expected);
  });

  test.each([
    'yes',
    'n',
    'Off',
    '~',
    '',
    '0644',
    '1e3',
    '1_000',
    '.inf',
    '12:30',
    '2024-01-02',
    'a: b',
    'a #b',
    '*a',
    '- a',
    ' a',
    '{a}',
    '\u0007',
  ])('%j is quoted', (value) => {
    expect(edit('a: x\n', set('a', value))).toBe(`a: ${JSON.stringify(value)}\n`);
  });

  test.each(['nginx:1.27', '100m', '--port=80', 'a#b', '$(VAR)', 'yEs'])('%j is not', (value) => {
    expect(edit('a: x\n', set('a', value))).toBe(`a: ${value}\n`);
  });

  test('quotes that a half-typed value needed go again', () => {
    expect(edit(edit('a: x\n', set('a', 'n')), set('a', 'nginx'))).toBe('a: nginx\n');
  });

  test('only the characters that differ are replaced', () => {
    const { splices } = editDocument('image: nginx:1.27\n', 0, [set('image', 'nginx:1.28')]);
    expect(splices).toEqual([{ start: 16, end: 17, text: '8' }]);
  });
});

describe('lists and maps', () => {
  test.each([
    ['wide indentation', 'a:\n    b: 1\n', set('c.d', 1), 'a:\n    b: 1\nc:\n    d: 1\n'],
    ['flush lists', 'a:\n- 1\n', insert('b.0', { c: 1 }), 'a:\n- 1\nb:\n- c: 1\n'],
    ['indented lists', 'a:\n  - 1\n', insert('b.0', 1), 'a:\n  - 1\nb:\n  - 1\n'],
    ['no final newline', 'a: 1', set('b', 2), 'a: 1\nb: 2'],
    ['an empty map opens', 'a: {} # c\n', set('a.b', 1), 'a: # c\n  b: 1\n'],
    ['and closes', 'a: # c\n  b: 1\n', remove('a.b'), 'a: {} # c\n'],
    ['flow stays flow', 'a: { b: 1 }\n', set('a.c', ['x,y']), 'a: { b: 1, c: ["x,y"] }\n'],
    ['flow on lines', 'a: [\n  1 # c\n]\n', insert('a.1', 2), 'a: [\n  1, # c\n  2\n]\n'],
    [
      'JSON stays JSON',
      '{\n\t"a": 1\n}\n',
      set('b.c', 'x'),
      '{\n\t"a": 1,\n\t"b": {\n\t\t"c": "x"\n\t}\n}\n',
    ],
    ['the key after a dash', 'a:\n- b: 1\n  c: 2\n', remove('a.0.b'), 'a:\n- c: 2\n'],
    ['comments above stay', 'a: 1\n# c\nb: 2 # d\nc: 3\n', remove('b'), 'a: 1\n# c\nc: 3\n'],
    [
      'empty parents go',
      'a:\n  b:\n    c:\n    - 1\n  d: 2\n',
      remove('a.b.c.0', 0),
      'a:\n  d: 2\n',
    ],
    ['but not the kept ones', 'a:\n  b:\n    c: 1\n', remove('a.b.c', 1), 'a: {}\n'],
    ['all duplicates go', 'a: 1\nb: 2\na: 3\n', remove('a'), 'b: 2\n'],
    ['a rename', 'a: 1 # c\nb: 2\n', rename('a', 'on'), '"on": 1 # c\nb: 2\n'],
    [
      'a move takes comments',
      'a:\n- 1\n# c\n- 0644 # d\n',
      move('a.1', 'a.0'),
      'a:\n# c\n- 0644 # d\n- 1\n',
    ],
    [
      'from item to key',
      "a:\n- b: 'x' # c\n  d: 1\n",
      move('a.0', 'e.0.f', 0),
      "e:\n- f:\n    b: 'x' # c\n    d: 1\n",
    ],
    [
      'a list is set by difference',
      'a:\n- name: x # c\n- name: z # d\n',
      set('a', [{ name: 'z', b: 1 }]),
      'a:\n- name: z # d\n  b: 1\n',
    ],
    ['__proto__ is a key', 'a: 1\n', set('__proto__.b', 1), 'a: 1\n__proto__:\n  b: 1\n'],
    ['a string is not replaced by a map', 'a: x\n', set('a.b', 1), 'shape'],
    ['no item past the end', 'a: [1]\n', insert('a.2', 1), 'shape'],
    ['no rename onto a key', 'a: 1\nb: 2\n', rename('a', 'b'), 'exists'],
    ['no edit of broken text', 'a: [\n', set('a', 1), 'unreadable'],
    ['no half of a character', 'a: 1\n', set('a', '\ud800'), 'unsafe'],
  ])('%s', (_name, text, intent, expected) => {
    expect(edit(text, intent)).toBe(expected);
  });

  test('new keys take their natural place', () => {
    const order = () => ['name', 'image', 'ports', 'env'];
    const intents = [set('a.0.ports', 1), set('a.0.name', 'x'), set('a.0.other', 1)];
    expect(edit('a:\n- image: i\n  env: e\n', intents, { order })).toBe(
      'a:\n- name: x\n  image: i\n  ports: 1\n  env: e\n  other: 1\n',
    );
  });

  test('an item of a List, and a value of a JSON stream', () => {
    const list = 'kind: List\nitems:\n- a: 1\n- a: 1\n';
    expect(edit(list, set('a', 2), {}, 1)).toBe('kind: List\nitems:\n- a: 1\n- a: 2\n');
    expect(edit('{"a": 1}\n{"a": 1}\n', set('a', 2), {}, 1)).toBe('{"a": 1}\n{"a": 2}\n');
  });
});

describe('shared values', () => {
  const aliased = 'a: &x\n  k: 1\nb: *x\n';
  const merged = 'a: &x\n  k: 1\n  l: 1\nb:\n  <<: *x\n';
  test.each([
    [aliased, set('b.k', 2), 'a: &x\n  k: 2\nb: *x\n', 'a: &x\n  k: 1\nb:\n  k: 2\n'],
    [aliased, set('a.k', 2), 'a: &x\n  k: 2\nb: *x\n', 'a: &x\n  k: 2\nb:\n  k: 1\n'],
    [aliased, remove('a'), 'b:\n  k: 1\n', 'b:\n  k: 1\n'],
    [merged, set('b.k', 2), merged.replace('k: 1', 'k: 2'), `${merged}  k: 2\n`],
    [merged, remove('b.k'), 'a: &x\n  l: 1\nb:\n  <<: *x\n', 'a: &x\n  k: 1\n  l: 1\nb:\n  l: 1\n'],
  ])('%j with %j', (text, intent, everywhere, onlyHere) => {
    expect(edit(text, intent)).toBe('shared');
    expect(edit(text, intent, { shared: 'edit' })).toBe(everywhere);
    expect(edit(text, intent, { shared: 'detach' })).toBe(onlyHere);
  });

  test('what affects no other place needs no choice', () => {
    expect(edit(aliased, set('b.k', 1))).toBe(aliased);
    expect(edit(aliased, remove('b'))).toBe('a: &x\n  k: 1\n');
    expect(edit(merged, set('b.m', 2))).toBe(`${merged}  m: 2\n`);
  });
});

describe('with the earlier text, a change is taken back while another stays', () => {
  test.each([
    ['a: "x"', set('a', 'n'), set('a', 'x')],
    ['a: 1.50', set('a', 2), set('a', 1.5)],
    ['a: "80"', set('a', 'x'), set('a', '80')],
    ['a: {}', set('a.b.c', 1), remove('a.b.c', 0)],
    ['a:', set('a.b', 1), remove('a.b', 0)],
  ])('%s', (line, change, revert) => {
    const earlier = `${line}\nz: 1\n`;
    const changed = edit(earlier, [change, set('z', 2)], { earlier });
    expect(edit(changed, revert, { earlier })).toBe(`${line}\nz: 2\n`);
  });
});

test('applyIntents leaves its input alone', () => {
  const value = { a: [1] };
  expect(applyIntents(value, [insert('a.0', 0), set('b.c', 1)])).toEqual({
    a: [0, 1],
    b: { c: 1 },
  });
  expect(value).toEqual({ a: [1] });
});

test('diffIntents names only what differs', () => {
  const before = { same: 1, gone: 1, list: [{ name: 'a' }, { name: 'b', v: 1 }] };
  const after = { same: 1, list: [{ name: 'b', v: 2 }] };
  expect(diffIntents(before, after)).toEqual([
    remove('list.0'),
    set('list.0.v', 2),
    remove('gone'),
  ]);
});
