/** An IPv4 range as numbers, both ends included. */
export interface Range {
  first: number;
  last: number;
  prefix: number;
  size: number;
}

export const addressToNumber = (address: string): number =>
  address.split('.').reduce((number, byte) => number * 256 + Number(byte), 0);

export const numberToAddress = (number: number): string =>
  [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join('.');

/** The block of this prefix length that holds the address. */
export function blockAround(address: number, prefix: number): Range {
  const size = 2 ** (32 - prefix);
  const first = address - (address % size);
  return { first, last: first + size - 1, prefix, size };
}

/** Takes a range or a single address whose syntax has been checked, as that of each in a design has. */
export function parseRange(cidr: string): Range {
  const [address = '', prefix = 32] = cidr.split('/');
  return blockAround(addressToNumber(address), Number(prefix));
}

export const formatRange = ({ first, prefix }: Range): string => `${numberToAddress(first)}/${prefix}`;
export const overlaps = (a: Range, b: Range) => a.first <= b.last && b.first <= a.last;
export const contains = (outer: Range, inner: Range) => outer.first <= inner.first && inner.last <= outer.last;

export function firstFreeRange(within: Range, prefix: number, taken: readonly Range[]): Range | undefined {
  const size = 2 ** (32 - prefix);
  let first = within.first;
  while (first + size - 1 <= within.last) {
    const candidate = { first, last: first + size - 1, prefix, size };
    const obstacle = taken.find((range) => overlaps(range, candidate));
    if (!obstacle) return candidate;
    first = Math.ceil((obstacle.last + 1) / size) * size;
  }
  return undefined;
}
