import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applySplices } from '../../core/base/text.ts';
import { ShownText } from './shown-text.ts';

const lines = (...units) => fc.string({ unit: fc.constantFrom('a', 'é', ...units) });

test('an edit in the editor is the same edit in the file, which keeps its mark', () => {
  const carriesOver = (mark, body, typed, a, b) => {
    const shown = new ShownText(mark + body);
    const [start, end] = [a, b].map((at) => at % (shown.length + 1)).sort((x, y) => x - y);
    const splice = shown.spliceToFile({ start, end, text: typed });
    const file = applySplices(mark + body, [splice]);
    expect(new ShownText(file).text).toBe(applySplices(shown.text, [{ start, end, text: typed }]));
    expect(shown.spliceToShown(splice)).toEqual({ start, end, text: typed });
    expect(file.startsWith(mark)).toBe(true);
  };
  const mark = fc.constantFrom('', '\uFEFF');
  fc.assert(fc.property(mark, lines('\n', '\r\n'), lines('\n'), fc.nat(), fc.nat(), carriesOver), {
    seed: 1,
    numRuns: 1000,
  });
});
