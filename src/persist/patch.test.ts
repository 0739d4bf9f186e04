import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPatch, diffText, diffWorkspace } from './patch.ts';

const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '😀', '😁', '🨀') });
const file = fc.record({ name: fc.constantFrom('a', 'b', 'c'), text });
const workspaces = fc.record({
  files: fc.uniqueArray(file, { selector: ({ name }) => name }),
  settings: fc.constantFrom({}, { version: '1.33' }),
});

test('a patch leads from any workspace to any other', () => {
  const leads = (before, after) => {
    expect(applyPatch(before, diffWorkspace(before, after))).toEqual(after);
  };
  fc.assert(fc.property(workspaces, workspaces, leads), { seed: 1, numRuns: 500 });
});

test('a keystroke in a long text is a splice of one character', () => {
  const half = 'abc\n'.repeat(50_000);
  expect(diffText(half + half, `${half}x${half}`)).toEqual({
    start: 200_000,
    end: 200_000,
    text: 'x',
  });
});

test.each(['😁', '🨀'])('a splice holds the whole of %s', (after) => {
  expect(diffText('😀', after)).toEqual({ start: 0, end: 2, text: after });
});
