// A node's number gives both its name (cp-4) and its address (.14), so a number that is never given twice keeps a new
// machine clear of one that may still be running.
import { once } from 'es-toolkit';
import { addressToNumber, numberToAddress, parseRange, type Range } from './cidr';
import type { ClusterNode, Design, Role } from './design';
import { hostsOf, keyOf, subnetOfZone, workerNames, zoneIds } from './queries';

/** Offsets up to this are left to the provider and to load balancers. */
const FIRST_OFFSET = 10;
/** The most that any provider reserves at the start and at the end of a subnet. */
const RESERVED = { start: 4, end: 2 };
/** A given address farther into its subnet than this is not one that numbering will reach. */
const NUMBERED_OFFSETS = 256;

const numberInName = (name: string): number => Number(/^(?:cp|etcd)-(\d{1,6})$/.exec(name)?.[1] ?? 0);

const numbersOf = (node: ClusterNode) => [numberInName(node.name), numberInName(keyOf(node))];

export const lastSerial = (design: Design): number => Math.max(design.serial ?? 0, ...design.nodes.flatMap(numbersOf));

export const takenNames = (design: Design): Set<string> =>
  new Set([
    ...design.regions.map((region) => region.id),
    ...zoneIds(design),
    ...hostsOf(design),
    ...workerNames(design),
    ...[...design.nodes, ...design.pools].flatMap((item) => [item.name, keyOf(item)]),
  ]);

/** Hands out names that the design does not have, each once. */
export function namer(design: Design) {
  const taken = takenNames(design);
  let serial = lastSerial(design);
  return {
    /** `base`, or else `base-2`, `base-3` and so on. */
    like(base: string): string {
      let name = base;
      for (let suffix = 2; taken.has(name); suffix++) name = `${base}-${suffix}`;
      taken.add(name);
      return name;
    },
    forNode(roles: readonly Role[]): string {
      const prefix = roles.includes('controller') ? 'cp' : 'etcd';
      do serial++;
      while (taken.has(`${prefix}-${serial}`));
      return `${prefix}-${serial}`;
    },
  };
}

export const freshName = (design: Design, base: string): string => namer(design).like(base);

export const nextNodeName = (design: Design, roles: readonly Role[]): string => namer(design).forNode(roles);

/** Call before a node gives up its name or address, so that neither is handed out again. */
export function retireNumber(draft: Design, node: ClusterNode): void {
  const subnet = subnetOfZone(draft, node.zone);
  const offset = subnet && node.address ? addressToNumber(node.address) - parseRange(subnet).first : 0;
  draft.serial = Math.max(draft.serial ?? 0, ...numbersOf(node), offset < NUMBERED_OFFSETS ? offset - FIRST_OFFSET : 0);
}

function lowestFree(subnet: Range, used: Set<number>): number | undefined {
  for (let address = subnet.first + RESERVED.start; address <= subnet.last - RESERVED.end; address++) {
    if (!used.has(address)) return address;
  }
  return undefined;
}

/** What imported machines really have, and a new one cannot. */
export const liveAddressesOf = ({ nodes, pools }: Design): string[] => [
  ...nodes.flatMap(({ liveAddress }) => liveAddress ?? []),
  ...pools.flatMap(({ workers = [] }) => workers.flatMap(({ addresses = [] }) => addresses)),
];

/** A move asks about one address, and to look through them all is far quicker than to index them. */
function liveAddressTest(design: Design): (address: string) => boolean {
  const all = once(() => new Set(liveAddressesOf(design)));
  let asked = 0;
  return (address) =>
    asked++ > 0
      ? all().has(address)
      : design.nodes.some(({ liveAddress }) => liveAddress === address) ||
        design.pools.some(({ workers }) => workers?.some(({ addresses }) => addresses?.includes(address)));
}

export function assignAddresses(draft: Design): void {
  let serial = lastSerial(draft);
  const used = new Set(draft.nodes.flatMap((node) => (node.address ? addressToNumber(node.address) : [])));
  const isLive = liveAddressTest(draft);

  for (const node of draft.nodes) {
    const cidr = node.address ? undefined : subnetOfZone(draft, node.zone);
    if (!cidr) continue;
    const subnet = parseRange(cidr);
    const addressFor = (number: number) => subnet.first + FIRST_OFFSET + number;
    let number = numberInName(keyOf(node));
    const isTaken = (address: number) => used.has(address) || (!node.liveAddress && isLive(numberToAddress(address)));
    for (let next = serial + 1; number === 0 || isTaken(addressFor(number)); next++) number = next;

    const fits = addressFor(number) <= subnet.last - RESERVED.end;
    const address = fits ? addressFor(number) : lowestFree(subnet, used);
    if (address === undefined) continue;
    serial = Math.max(serial, number);
    used.add(address);
    node.address = numberToAddress(address);
  }
  if (serial > 0) draft.serial = serial;
}
