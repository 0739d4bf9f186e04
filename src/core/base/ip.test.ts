import { isIPv6 } from 'node:net';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatIP, parseIP } from './ip.ts';

const SEED = { seed: 1, numRuns: 2000 };

test('IPv6 text is an address exactly where Node says so', () => {
  const piece = fc.constantFrom('', '0', '1', 'ffff', 'Ab0', 'g', '10000', '1.2.3.4');
  const text = fc.array(piece, { minLength: 2, maxLength: 9 }).map((pieces) => pieces.join(':'));
  fc.assert(
    fc.property(text, (address) => {
      expect(parseIP(address) !== undefined).toBe(isIPv6(address));
    }),
    SEED,
  );
});

test('the standard spelling is the one that URLs use', () => {
  const groups = fc.array(fc.constantFrom('0', '00', '1', 'A0'), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(groups, (written) => {
      const address = written.join(':');
      expect(`[${formatIP(parseIP(address))}]`).toBe(new URL(`http://[${address}]`).hostname);
    }),
    SEED,
  );
});
