// After an edit, what a pool says of its hosts and workers is made to fit its counts again.
import { omit, sortBy } from 'es-toolkit';
import { groupBy } from './group-by';
import type { Pool, Workers } from './design';
import { poolSize, sum } from './queries';
import { countOf, impliedByHosts, someWorkers, spotKey, spotsOf, surplusOf, type HostZones } from './workers';

/** The fullest host gives up a worker first, and a host that is left with none is no longer the pool's. */
function fitHosts(pool: Pool, hostZones: HostZones): void {
  const spots = pool.over ? [] : spotsOf(pool, hostZones);
  const onHosts = spots.filter((spot): spot is typeof spot & { host: string } => spot.host !== undefined);
  const emptied = new Set<string>();
  const overfull = spots.filter(({ count }) => count < 0);
  for (const { zone, count: lacking } of overfull) {
    const here = onHosts.filter((spot) => !pool.zones || spot.zone === zone);
    for (let left = -lacking; left > 0; left--) {
      const fullest = here.reduce((most, spot) => (spot.count >= most.count ? spot : most));
      if (--fullest.count === 0) emptied.add(fullest.host);
    }
  }
  const isInPool = ({ zone }: { zone?: string }) => !pool.zones || Object.hasOwn(pool.zones, zone ?? '');
  const kept = onHosts.filter((spot) => !emptied.has(spot.host) && isInPool(spot));
  if (kept.length === 0) delete pool.hosts;
  else if (kept.length < onHosts.length || overfull.length > 0)
    pool.hosts = Object.fromEntries(kept.map(({ host, count }) => [host, count]));
}

/** Those that are down go first, then those that are cordoned, then the last listed. */
export const inOrderOfLeaving = (workers: readonly Workers[]): Workers[] =>
  workers
    .toReversed()
    .sort((a, b) => Number(!!b.down) - Number(!!a.down) || Number(!!b.cordoned) - Number(!!a.cordoned));

function fitWorkers(pool: Pool, hostZones: HostZones): Workers[] {
  const surplus = surplusOf(pool, hostZones);
  const cut = new Map<Workers, Workers>();
  for (const alike of surplus.size > 0 ? inOrderOfLeaving(pool.workers ?? []) : []) {
    const leaving = Math.min(surplus.get(spotKey(alike)) ?? 0, countOf(alike));
    surplus.set(spotKey(alike), (surplus.get(spotKey(alike)) ?? 0) - leaving);
    if (leaving > 0) cut.set(alike, someWorkers(alike, 0, countOf(alike) - leaving));
  }
  return (pool.workers ?? []).map((alike) => cut.get(alike) ?? alike).filter(countOf);
}

const likenessOf = ({ names, addresses, ...rest }: Workers) =>
  JSON.stringify([!names, !addresses, sortBy(Object.entries(omit(rest, ['count'])), [([field]) => field])]);

/** One entry for those that are alike, and none that says nothing. */
export function merged(workers: readonly Workers[]): Workers[] {
  const saysMore = (alike: Workers) => Object.keys(omit(alike, ['zone', 'host', 'count'])).length > 0;
  return [...groupBy(workers.filter(countOf).filter(saysMore), likenessOf).values()].map((entries) => {
    const [first] = entries;
    if (!first.names) return { ...first, count: sum(entries.map(countOf)) };
    const all = (field: 'names' | 'addresses') => entries.flatMap((entry) => entry[field] ?? []);
    return { ...first, names: all('names'), ...(first.addresses && { addresses: all('addresses') }) };
  });
}

/** Changes a pool that nothing else has seen yet. */
export function settlePool(pool: Pool, hostZones: HostZones): void {
  if (pool.hosts && !pool.zones && !pool.over) {
    const implied = impliedByHosts(pool, hostZones);
    const isAllOnHosts = poolSize(pool) === sum(Object.values(pool.hosts));
    if (isAllOnHosts && implied.zones) delete pool.count;
    if (isAllOnHosts) Object.assign(pool, implied);
  }
  if (pool.hosts) fitHosts(pool, hostZones);
  if (!pool.workers) return;
  pool.workers = fitWorkers(pool, hostZones);
  if (pool.workers.length === 0) delete pool.workers;
}

/** For a pool that was put together outside an edit. */
export function settledPool(pool: Pool, hostZones: HostZones): Pool {
  const copy = { ...pool };
  settlePool(copy, hostZones);
  return copy;
}
