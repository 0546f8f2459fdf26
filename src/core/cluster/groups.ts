// Machines that are alike and stand together, with every default filled in.
import { keepsPodsOff } from '../model/capacity';
import { nodeMachine, poolMachine } from '../model/defaults';
import type { ClusterNode, Design, Pool, Workers } from '../model/design';
import { groupBy } from '../model/group-by';
import { evenShares, poolSize, sum } from '../model/queries';
import { countOf, hostZonesOf, spotKey, spotsOf, type Spot } from '../model/workers';
import { perDesign } from './per-design';
import { dutiesOf, workingDutiesOf, type Duty } from './requirements';
import { splitsSpreadPools } from './target';

interface Machines {
  /** What they are counted among, and those of that which they do now. */
  duties: Duty[];
  working: Duty[];
  machine: string | undefined;
  count: number;
  /** Several where the cloud balances them, and none where they are unknown. */
  zones: string[];
  host?: string;
  /** A taint keeps ordinary pods off them. */
  isTainted: boolean;
}

export interface NodeGroup extends Machines {
  node: ClusterNode;
  pool?: undefined;
}

export interface WorkerGroup extends Machines {
  node?: undefined;
  pool: Pool;
  /** What the design says of them, beyond their number. */
  described?: Workers;
}

export type Group = NodeGroup | WorkerGroup;

/** What the cloud scales as one: a pinned pool's share of a zone, or the whole of any other pool. */
export interface ScalingGroup extends Pick<Machines, 'count' | 'zones'> {
  pool: Pool;
  /** Set for a pinned pool. */
  zone?: string;
  /** The pool's range, widened if need be to hold `count`. */
  min: number;
  max: number;
}

export interface PoolGroup extends ScalingGroup, Pick<Machines, 'machine'> {
  node?: undefined;
}

/** What is built as one, and asks for room and a machine type. */
export type Built = NodeGroup | PoolGroup;

export const itemOf = (group: Group | Built): ClusterNode | Pool => group.node ?? group.pool;

const WORKING: Duty[] = ['workers'];

export const resolveNode = (design: Design, node: ClusterNode, zone = node.zone): NodeGroup => ({
  node,
  duties: dutiesOf(node),
  working: workingDutiesOf(node),
  machine: nodeMachine(design, node),
  count: 1,
  zones: zone === undefined ? [] : [zone],
  host: node.host,
  isTainted: !!node.taints?.some(keepsPodsOff),
});

export function scalingGroupsOf(pool: Pool): ScalingGroup[] {
  const group = (count: number, zone?: string): ScalingGroup => ({
    pool,
    count,
    zone,
    zones: zone === undefined ? (pool.over ?? []) : [zone],
    min: Math.min(pool.min ?? count, count),
    max: Math.max(pool.max ?? count, count),
  });
  const { zones } = pool;
  return zones ? Object.keys(zones).map((zone) => group(zones[zone] ?? 0, zone)) : [group(poolSize(pool))];
}

export const poolGroupsOf = (design: Design, pool: Pool): PoolGroup[] =>
  scalingGroupsOf(pool).map((group) => Object.assign(group, { machine: poolMachine(design, pool) }));

export const declaredHostZones = perDesign(hostZonesOf);

/** Each zone of a spread pool has its share. The odd workers that are not known to be in a zone float among the others. */
function spreadSpots(count: number, over: string[], describedIn: (zone: string) => number) {
  const share = Math.floor(count / over.length);
  const open = over.filter((zone) => describedIn(zone) <= share);
  const spots = over.map((zone) => ({ zone, count: Math.max(share, describedIn(zone)) }));
  return { spots, floating: { zones: open, count: count - sum(spots.map((spot) => spot.count)) } };
}

/** A pool's workers, parted wherever they differ in place, type or health. */
export function resolvePool(design: Design, pool: Pool): WorkerGroup[] {
  const group = (zones: string[], count: number, host?: string, described?: Workers): WorkerGroup => ({
    pool,
    duties: WORKING,
    working: described?.down || described?.cordoned ? [] : WORKING,
    machine: described?.machine ?? poolMachine(design, pool),
    count,
    zones,
    host,
    isTainted: !!(pool.taints?.some(keepsPodsOff) || described?.taints?.some(keepsPodsOff)),
    described,
  });
  if (!pool.hosts && !pool.workers) return scalingGroupsOf(pool).map(({ zones, count }) => group(zones, count));

  const described = groupBy(pool.workers ?? [], spotKey);
  const describedIn = (key: string) => sum(described.get(key)?.map(countOf) ?? []);
  const spread = pool.over && spreadSpots(poolSize(pool), pool.over, describedIn);
  const spots: (Spot & { count: number })[] = spread?.spots ?? spotsOf(pool, declaredHostZones(design));
  const groups: WorkerGroup[] = [];
  for (const spot of spots) {
    const zones = spot.zone === undefined ? [] : [spot.zone];
    let rest = spot.count;
    for (const alike of described.get(spotKey(spot)) ?? []) {
      groups.push(group(zones, countOf(alike), spot.host, alike));
      rest -= countOf(alike);
    }
    if (rest > 0) groups.push(group(zones, rest, spot.host));
  }
  if (spread && spread.floating.count > 0) groups.push(group(spread.floating.zones, spread.floating.count));
  return groups;
}

export const groupsOfItem = (design: Design, item: ClusterNode | Pool): Group[] =>
  'roles' in item ? [resolveNode(design, item)] : resolvePool(design, item);

/**
 * The workers that each zone of a pool is built with. Odd ones go to the zones listed first where the pool is split.
 * Where the cloud balances it, the order of the list says nothing.
 */
export const sharesOf = (design: Design, pool: Pool): [zone: string | undefined, count: number][] =>
  scalingGroupsOf(pool).flatMap(({ zones, count }): [string | undefined, number][] =>
    zones.length > 0 ? evenShares(count, splitsSpreadPools(design) ? zones : zones.toSorted()) : [[undefined, count]],
  );

/** The most machines that some of a group's domains hold: it is balanced, and these are the fullest. */
export const mostIn = (count: number, domains: number, some: number): number =>
  some * Math.floor(count / domains) + Math.min(some, count % domains);
