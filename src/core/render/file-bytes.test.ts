import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, fileOf, isBinary, sizeOf } from './file-bytes.ts';

test('any bytes come back from a file, also through JSON', () => {
  const text = fc.string({ unit: fc.constantFrom('\uFEFF', '\0base64,', 'é', '\r\n', 'QQ==') });
  const encoded = text.map((one) => new TextEncoder().encode(one));
  const comeBack = (bytes) => {
    const file = JSON.parse(JSON.stringify(fileOf('a', bytes)));
    expect([bytesOf(file), sizeOf(file)]).toEqual([bytes, bytes.length]);
  };
  fc.assert(fc.property(fc.oneof(fc.uint8Array(), encoded), comeBack), { seed: 1 });
});

test('only what is not UTF-8 text is binary', () => {
  expect(fileOf('a', Uint8Array.of(0xc3, 0xa9)).text).toBe('é');
  expect(isBinary(fileOf('a', Uint8Array.of(0xe9)))).toBe(true);
});
