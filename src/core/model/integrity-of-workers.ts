// Whether a pool's hosts and described workers are among those that it counts.
import type { Pool, Workers } from './design';
import type { Complain, Path } from './problem';
import { didYouMean, plural } from './words';
import { countOnHost, impliedByHosts, spotKey, spotsOf, surplusOf, type HostZones, type Spot } from './workers';

function whereIs({ zone, host }: Spot): string {
  if (host !== undefined) return `on ${host}`;
  return zone === undefined ? 'with no zone or host' : `in ${zone}`;
}

function hostFault(pool: Pool, host: string, hostZones: HostZones) {
  if (!hostZones.has(host)) {
    const hint = didYouMean(host, [...hostZones.keys()]);
    return ['undeclared', `names host "${host}", which is not declared under hosts.${hint}`] as const;
  }
  if (pool.over) return ['contradiction', 'is spread by the cloud, so it cannot have hosts too.'] as const;
  if (!pool.zones) return undefined;
  const zone = hostZones.get(host);
  if (zone !== undefined && Object.hasOwn(pool.zones, zone)) return undefined;
  return ['contradiction', `has zones, and its host ${host} is in none of them. Leave zones out.`] as const;
}

function entryFault(pool: Pool, { names, count, addresses, zone, host }: Workers, hostZones: HostZones) {
  if (!names === (count === undefined)) return 'must give either names or a count for each entry of workers.';
  if (addresses && addresses.length !== names?.length) return 'must give as many addresses as names.';
  if (host === undefined) return undefined;
  if (countOnHost(pool, host) === undefined) return `describes workers on ${host}, which is not among its hosts.`;
  return (zone ?? hostZones.get(host)) === hostZones.get(host)
    ? undefined
    : `has ${host} in ${zone}, where it does not stand.`;
}

export function checkWorkers(written: Pool, path: Path, hostZones: HostZones, complain: Complain): void {
  const { name, hosts, workers = [] } = written;
  if (!hosts && workers.length === 0) return;
  for (const host of Object.keys(hosts ?? {})) {
    const fault = hostFault(written, host, hostZones);
    if (fault) return complain(fault[0], [...path, 'hosts', host], `Pool ${name} ${fault[1]}`);
  }
  const pool =
    written.zones || written.count !== undefined ? written : { ...written, ...impliedByHosts(written, hostZones) };
  const overfull = spotsOf(pool, hostZones).find(({ count }) => count < 0);
  if (overfull) {
    const where = overfull.zone === undefined ? '' : ` in ${overfull.zone}`;
    const more = plural(-overfull.count, 'more worker');
    return complain('contradiction', [...path, 'hosts'], `Pool ${name} has ${more} on hosts than it counts${where}.`);
  }
  const surplus = surplusOf(pool, hostZones);
  for (const [index, alike] of workers.entries()) {
    const extra = surplus.size && surplus.get(spotKey(alike));
    const fault =
      entryFault(pool, alike, hostZones) ??
      (extra && `describes ${plural(extra, 'more worker')} ${whereIs(alike)} than it counts there.`);
    if (fault) return complain('contradiction', [...path, 'workers', index], `Pool ${name} ${fault}`);
  }
}
