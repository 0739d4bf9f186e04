import { expect, test } from 'vitest';
import { analyze, applyFix } from '../../index.ts';

const configMap = (name, rest = '') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name} # stays\n${rest}`;

async function fixed(text) {
  const { documents, diagnostics } = await analyze(text);
  const [{ document, fixes }] = diagnostics;
  return applyFix(text, documents[document], fixes[0]);
}

test('a fix by path changes its own document, and nothing else', async () => {
  const before = `${configMap('a')}---\n${configMap('b', 'dat: {key: value}\n')}`;
  expect(await fixed(before)).toBe(before.replace('dat:', 'data:'));
});

test('a fix by offset counts from the start of the file', async () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => configMap(name));
  expect(await fixed(`${a}---\n${b}${c}`)).toBe(`${a}---\n${b}---\n${c}`);
});

test('a fix that would change a shared value is refused', async () => {
  const text = configMap('a', '  labels: &shared {port: 80}\ndata: *shared\n');
  await expect(fixed(text)).rejects.toThrow(/shared/);
});
