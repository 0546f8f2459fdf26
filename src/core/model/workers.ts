// Where a pool's workers stand. Its `zones` or `count` counts them all, `hosts` places some of those, and `workers`
// describes some of either.
import type { Design, Pool, Workers } from './design';
import { placementOf, poolSize, sum } from './queries';

/** A host, or the part of a zone that is on no known host. With neither, workers whose place is unknown. */
export interface Spot {
  zone?: string;
  host?: string;
}

export type HostZones = ReadonlyMap<string, string | undefined>;

export const hostZonesOf = ({ hosts = [] }: Design): HostZones => new Map(hosts.map(({ name, zone }) => [name, zone]));

export const countOf = ({ names, count }: Workers): number => names?.length ?? count ?? 0;

// Names are one line, so a line break cannot be part of one.
export const spotKey = ({ zone, host }: Spot): string => (host === undefined ? (zone ?? '') : `\n${host}`);

/** Own keys only, since a host may be called "constructor". */
export const countOnHost = ({ hosts }: Pool, host: string): number | undefined =>
  hosts && Object.hasOwn(hosts, host) ? hosts[host] : undefined;

/** The `zones` or `count` that a pool's hosts amount to. */
export function impliedByHosts({ hosts = {} }: Pool, hostZones: HostZones): Pick<Pool, 'zones' | 'count'> {
  const zones = new Map<string, number>();
  for (const [host, count] of Object.entries(hosts)) {
    const zone = hostZones.get(host);
    if (zone === undefined) return { count: sum(Object.values(hosts)) };
    zones.set(zone, (zones.get(zone) ?? 0) + count);
  }
  return zones.size > 0 ? { zones: Object.fromEntries(zones) } : { count: 0 };
}

/** Only so many zones can hold an odd worker, and those that are known to hold one come first. */
function spreadSpotsOf({ count = 0, workers = [] }: Pool, over: string[]) {
  const [share, odd] = [Math.floor(count / over.length), count % over.length];
  const describedIn = (zone: string) => sum(workers.filter((alike) => alike.zone === zone).map(countOf));
  const fuller = over.filter((zone) => describedIn(zone) > share).slice(0, odd);
  return over.map((zone) => ({ zone, count: share + Number(fuller.length < odd || fuller.includes(zone)) }));
}

/**
 * A pool's workers by spot, hosts first. A count is negative where hosts hold more than their zone has. A spread pool
 * has the most that each zone may hold.
 */
export function spotsOf(pool: Pool, hostZones: HostZones): (Spot & { count: number })[] {
  if (pool.over) return spreadSpotsOf(pool, pool.over);
  const isPinned = placementOf(pool) === 'pinned';
  const rest = new Map<string | undefined, number>(
    pool.zones ? Object.entries(pool.zones) : [[undefined, poolSize(pool)]],
  );
  const onHosts = Object.entries(pool.hosts ?? {}).map(([host, count]) => {
    const zone = hostZones.get(host);
    const within = isPinned ? zone : undefined;
    rest.set(within, (rest.get(within) ?? 0) - count);
    return { zone, host, count };
  });
  return [...onHosts, ...[...rest].map(([zone, count]) => ({ zone, count }))];
}

/** By `spotKey`, how many more are described than the pool has there. */
export function surplusOf(pool: Pool, hostZones: HostZones): Map<string, number> {
  const surplus = new Map<string, number>();
  for (const alike of pool.workers ?? []) {
    const key = spotKey(alike);
    surplus.set(key, (surplus.get(key) ?? 0) + countOf(alike));
  }
  for (const spot of spotsOf(pool, hostZones)) {
    const key = spotKey(spot);
    surplus.set(key, (surplus.get(key) ?? 0) - Math.max(0, spot.count));
  }
  surplus.forEach((count, key) => count > 0 || surplus.delete(key));
  return surplus;
}

/** Those of them from `start` up to `end`. */
export function someWorkers(alike: Workers, start: number, end = countOf(alike)): Workers {
  const { names, addresses } = alike;
  if (!names) return { ...alike, count: Math.max(0, end - start) };
  return { ...alike, names: names.slice(start, end), ...(addresses && { addresses: addresses.slice(start, end) }) };
}
