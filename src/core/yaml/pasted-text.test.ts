import { expect, test } from 'vitest';
import { analyze, applyFix } from '../index.ts';

const MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n';

async function findingsIn(text) {
  const { diagnostics } = await analyze(text);
  return diagnostics.map(({ message, range }) => [text.slice(range.start, range.end), message]);
}

async function fixed(text) {
  const { documents, diagnostics } = await analyze(text);
  const found = diagnostics.find(({ fixes }) => fixes?.[0]?.splices);
  return found ? fixed(applyFix(text, documents[found.document], found.fixes[0])) : text;
}

test.each([
  ['$ kubectl get cm a -o yaml', 'shell prompt'],
  ['me@box:~/app$ cat a.yaml', 'shell prompt'],
  ['[root@node1 ~]# cat a.yaml', 'shell prompt'],
  ['me@mac app % cat a.yaml', 'shell prompt'],
  ['PS C:\\app> type a.yaml', 'shell prompt'],
  ['❯ k get cm a -o yaml', 'shell prompt'],
  ['cat <<EOF | kubectl apply -f -', 'shell command'],
  ["kubectl apply -f - <<'EOF'", 'shell command'],
])('%s is named as a %s, wherever it came along', async (line, what) => {
  for (const text of [`${line}\n${MAP}`, `# a\r\n${line}\r\n---\r\n${MAP}`, `${MAP}${line}\n`]) {
    expect(await findingsIn(text)).toEqual([[line, expect.stringContaining(what)]]);
  }
});

test('the fixes take a here-document down to its manifest', async () => {
  expect(await fixed(`cat <<EOF | kubectl apply -f -\n${MAP}EOF\n`)).toBe(MAP);
});

test.each([
  ['data: {a: “b”}', 'typographic', 'data: {a: "b"}'],
  ['data:\n  a: ‘b c’', 'typographic', "data:\n  a: 'b c'"],
  ['“data”: {}', 'typographic', '"data": {}'],
  ['data:\n  a: b\u200bc', 'zero-width', 'data:\n  a: bc'],
  ['da\u200bta: {}', 'zero-width', 'data: {}'],
  ['\ufeffdata: {}', 'zero-width', undefined],
  ['data:\n  a: “b: c”', 'typographic', undefined],
  ['data:\n  a: "b”\n  c: d\n  e: f', 'typographic', undefined],
  ['data:\n  a: b\n\u200b  c: d\n  e: f', 'zero-width', undefined],
  ['data:\n  a:\u200b b\n  c: d', 'zero-width', undefined],
  ['\u200b\ndata: {}', 'zero-width', undefined],
])('%j is named as %s', async (rest, cause, cured) => {
  expect((await findingsIn(MAP + rest)).join()).toContain(cause);
  if (cured) expect(await fixed(MAP + rest)).toBe(MAP + cured);
});

test.each([
  'data: {a: he said “hi”} # “b”',
  'data:\n  a: “To be” or “not”',
  'data:\n  a: "“b”"\n  c: |\n    “d”\n    e\u200b',
  'data: {a: 👩\u200d💻}',
])('%j is meant as it stands', async (rest) => {
  expect(await findingsIn(`\ufeff${MAP}${rest}`)).toEqual([]);
});
