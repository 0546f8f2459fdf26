import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatNumber } from './words';

test('a number is written as in English, with at most two decimals', () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.maxSafeInteger(), fc.integer({ min: -2000, max: 2000 }), fc.double({ min: 0 })),
      (value) => {
        expect(formatNumber(value)).toBe(value.toLocaleString('en-US', { maximumFractionDigits: 2 }));
      },
    ),
  );
});
