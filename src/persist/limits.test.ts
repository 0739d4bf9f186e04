import { expect, test } from 'vitest';
import { checkLimits } from './limits.ts';

const MIB = 2 ** 20;
const check =
  (texts, baselines = []) =>
  () =>
    checkLimits({
      files: texts.map((text, index) => ({ name: `${index}`, text })),
      settings: { baselines },
    });

test('a file is measured in bytes', () => {
  const full = 'é'.repeat(5 * MIB);
  expect(check([full])).not.toThrow();
  expect(check([`${full}a`])).toThrow('10 MiB');
});

test('baselines count towards the workspace', () => {
  const texts = Array(5).fill('#'.repeat(10 * MIB));
  expect(check(texts.slice(1), [texts[0]])).not.toThrow();
  expect(check(texts, ['#'])).toThrow('50 MiB');
});

test('the items of a List count as objects', () => {
  const list = (items) => `kind: List\nitems:\n${'- {}\n'.repeat(items)}`;
  expect(check([list(20_000)])).not.toThrow();
  expect(check([list(20_001)])).toThrow('20,000 objects');
});
