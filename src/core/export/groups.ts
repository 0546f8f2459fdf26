import { clusterOf } from '../cluster/cluster';
import { scalingGroupsOf, type ScalingGroup } from '../cluster/groups';
import { perDesign } from '../cluster/per-design';
import { poolMachine } from '../model/defaults';
import type { Design, Pool, Region } from '../model/design';
import { groupBy } from '../model/group-by';
import { evenShares, sum } from '../model/queries';
import { listOf, plural } from '../model/words';
import { countOf } from '../model/workers';
import type { Item } from './hcl/tree';

export type Group = ScalingGroup & { about: Item[] };

/** A group that is empty and cannot grow is left out, as its zone is by `zonesInUse`. */
const built = (groups: ScalingGroup[]): Group[] =>
  groups
    .filter(({ max }) => max > 0)
    .map((group) => ({ about: [{ kind: 'pool', id: group.pool.name, zone: group.zone }], ...group }));

export const groupsOf = perDesign((design) => built(clusterOf(design).poolGroups));
export const groupsOfPool = (pool: Pool): Group[] => built(scalingGroupsOf(pool));

export const builtPools = (design: Design): Pool[] =>
  design.pools.filter((pool) => scalingGroupsOf(pool).some(({ max }) => max > 0));

/** For a platform whose groups stand in one zone each: a spread pool's count and range are shared out evenly. */
export const zonalGroupsOf = (design: Design): (Group & { zone: string })[] =>
  groupsOf(design).flatMap((group) => {
    const [min, max] = [group.min, group.max].map((size) => new Map(evenShares(size, group.zones)));
    return evenShares(group.count, group.zones)
      .map(([zone, count]) => ({
        ...group,
        zone,
        zones: [zone],
        count,
        min: min?.get(zone) ?? 0,
        max: max?.get(zone) ?? 0,
      }))
      .filter((share) => share.max > 0);
  });

export const splitNotes = (design: Design): string[] =>
  groupsOf(design)
    .filter(({ zones }) => zones.length > 1)
    .map(({ pool, zones, count }) => {
      const shares = evenShares(count, zones).map(([zone, share]) => `${share} in ${zone}`);
      return `Pool ${pool.name} is spread, and is built as one group a zone: ${listOf(shares)}.`;
    });

/** The regions that hold something, each with only its zones that do. */
export function regionsInUse(design: Design): Region[] {
  const used = clusterOf(design).usedZones;
  return design.regions
    .map((region) => ({ ...region, zones: region.zones.filter((zone) => used.has(zone.id)) }))
    .filter((region) => region.zones.length > 0);
}

/** A region and its zones, as what a block stands for. */
export const aboutRegion = ({ id, zones }: Region): Item[] => [
  { kind: 'region', id },
  ...zones.map((zone): Item => ({ kind: 'zone', id: zone.id })),
];

/** For a target that requires one region. */
export function onlyRegion(design: Design): Region {
  const [region] = regionsInUse(design);
  if (!region) throw new Error('No region is in use.');
  return region;
}

/** Notes for any target that builds scaling groups. */
export function groupNotes(design: Design): string[] {
  const widened = groupsOf(design)
    .filter(({ pool, count }) => count < (pool.min ?? 0) || count > (pool.max ?? Infinity))
    .map(
      ({ pool, zones, count, min, max }) =>
        `Pool ${pool.name} has ${plural(count, 'worker')} in ${listOf(zones) || 'unknown zones'}, outside its ` +
        `min and max, so that group's range is ${min} to ${max}.`,
    );
  const empty = design.pools
    .filter((pool) => groupsOfPool(pool).length === 0)
    .map((pool) => `Pool ${pool.name} has no workers and no max to grow to, so no group is made for it.`);
  return [...widened, ...empty];
}

/** Every target builds a pool of one type. */
export const mixedPoolDifferences = (design: Design): string[] =>
  design.pools.flatMap((pool) => {
    const built = poolMachine(design, pool);
    const others = (pool.workers ?? []).filter(({ machine = built }) => machine !== built);
    return [...groupBy(others, ({ machine }) => machine)].map(([machine, alike]) => {
      const count = sum(alike.map(countOf));
      const names = alike.flatMap((workers) => workers.names ?? []);
      const which = names.length === count ? ` (${listOf(names, 'and', 6)})` : '';
      const instead = built === undefined ? 'with no type' : `as ${built}`;
      return `Pool ${pool.name} has ${plural(count, 'worker')} of type ${machine}${which}, which is not built: the whole pool is built ${instead}. Give that type a pool of its own.`;
    });
  });
