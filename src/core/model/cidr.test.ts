import fc from 'fast-check';
import { ip2long, Netmask } from 'netmask';
import { expect, test } from 'vitest';
import { addressToNumber, formatRange, numberToAddress, parseRange } from './cidr';

test('addresses and ranges are read as `netmask` reads them', () => {
  fc.assert(
    fc.property(fc.ipV4(), fc.nat(32), (address, prefix) => {
      expect(addressToNumber(address)).toBe(ip2long(address));
      expect(numberToAddress(ip2long(address))).toBe(address);
      const { netLong: first, size, base } = new Netmask(`${address}/${prefix}`);
      const range = parseRange(`${address}/${prefix}`);
      expect(range).toEqual({ first, last: first + size - 1, prefix, size });
      expect(formatRange(range)).toBe(`${base}/${prefix}`);
      expect(parseRange(address)).toEqual(parseRange(`${address}/32`));
    }),
    {
      numRuns: 1000,
      examples: [
        ['255.255.255.255', 0],
        ['255.255.255.255', 32],
        ['0.0.0.0', 0],
      ],
    },
  );
});
