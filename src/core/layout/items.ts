import { clusterOf } from '../cluster/cluster';
import { managedZonesOf } from '../cluster/endpoint';
import { declaredHostZones, mostIn, type PoolGroup } from '../cluster/groups';
import type { ClusterNode, Design, Pool, Workers } from '../model/design';
import { groupBy } from '../model/group-by';
import { isManaged, sum } from '../model/queries';
import { countOf, spotKey, spotsOf, type Spot } from '../model/workers';
import type { Rect } from './geometry';
import { shortener } from './short-names';

/** How an item differs from an earlier design. `left` and `removed` are ghosts of what is no longer there. */
export type Change = 'added' | 'moved' | 'changed' | 'left' | 'removed';

interface Placed {
  /** Unique in a drawing, and the same from one edit to the next. */
  id: string;
  /** Undefined for the tray of machines whose zone is unknown. */
  zone: string | undefined;
  /** The host that is drawn round it. */
  host?: string;
  change?: Change;
}

export interface NodeItem extends Placed {
  kind: 'node';
  node: ClusterNode;
  /** Its name, as short as tells it from the others. */
  label: string;
}

export interface ManagedItem extends Placed {
  kind: 'managed';
}

export interface Hardware {
  /** "m6i.xlarge" or "3 types". Empty where it is not known. */
  type: string;
  /** Of one worker: "4 cores · 16 GiB", or "4–8 cores · 16–32 GiB". */
  size: string;
}

export interface WorkersItem extends Placed {
  kind: 'workers';
  pool: Pool;
  /** The workers here. The two differ for a spread pool, whose remainder may land in any of its zones. */
  least: number;
  most: number;
  /** The earlier count, when it has changed. */
  was?: number;
  /** What the design says of some of them. */
  described: readonly Workers[];
  /** Once it is laid out. */
  hardware?: Hardware;
}

export type Item = NodeItem | ManagedItem | WorkersItem;

export interface HostItem extends Omit<Placed, 'host'> {
  kind: 'host';
  name: string;
  label: string;
}

export interface ItemBox {
  item: Item;
  rect: Rect;
}

export const isGhost = (item: Item | HostItem) => item.change === 'left' || item.change === 'removed';

// Names are one line, so a line break cannot be part of one.
export const nodeItemId = (name: string) => `node\n${name}`;
export const workersItemId = (pool: string, spot: Spot) => `workers\n${pool}\n${spotKey(spot)}`;

const orTray = (zones: string[]) => (zones.length > 0 ? zones : [undefined]);

type Share = Pick<WorkersItem, 'zone' | 'host' | 'least' | 'most'>;

const sharesOfGroup = ({ zones, count }: PoolGroup): Share[] =>
  orTray(zones).map((zone, _, { length }) => ({
    zone,
    least: Math.floor(count / length),
    most: mostIn(count, length, 1),
  }));

/** Where all of a zone's workers are on hosts, no card stands beside those. */
function sharesOnHosts(design: Design, pool: Pool): Share[] {
  const spots = spotsOf(pool, declaredHostZones(design));
  const hosted = new Set(spots.flatMap(({ zone, host }) => (host === undefined ? [] : [pool.zones && zone])));
  return spots
    .filter(({ zone, host, count }) => host !== undefined || count > 0 || !hosted.has(zone))
    .map(({ zone, host, count }) => ({ zone, host, least: count, most: count }));
}

const NONE: readonly Workers[] = [];

function workerItems(design: Design, pool: Pool, groups: PoolGroup[]): WorkersItem[] {
  const described = pool.workers && groupBy(pool.workers, spotKey);
  return (pool.hosts ? sharesOnHosts(design, pool) : groups.flatMap(sharesOfGroup)).map((share) => {
    const { zone, host, least, most } = share;
    const id = workersItemId(pool.name, share);
    return { kind: 'workers', id, zone, host, pool, least, most, described: described?.get(spotKey(share)) ?? NONE };
  });
}

function nodeItems(design: Design): NodeItem[] {
  const { hostZones } = clusterOf(design);
  const shorten = shortener(design.nodes.map(({ name }) => name));
  return design.nodes.map((node) => {
    const { name, host, zone = hostZones.get(host ?? '') } = node;
    return { kind: 'node', id: nodeItemId(name), zone, host, node, label: shorten(name) };
  });
}

export function itemsOf(design: Design): Item[] {
  const managedZones = isManaged(design) ? orTray(managedZonesOf(design)) : [];
  const pools = groupBy(clusterOf(design).poolGroups, ({ pool }) => pool.name);
  return [
    ...managedZones.map((zone): Item => ({ kind: 'managed', id: `managed\n${zone ?? ''}`, zone })),
    ...nodeItems(design),
    ...[...pools.values()].flatMap((groups) => workerItems(design, groups[0].pool, groups)),
  ];
}

/** A worker that is both counts as down. */
export const countIn = ({ described }: WorkersItem, state: 'down' | 'cordoned'): number =>
  sum(described.filter(({ down, cordoned }) => (state === 'down' ? down : cordoned && !down)).map(countOf));

/** The names in a finding that point at this item. */
export function namesOf(item: Item): string[] {
  if (item.kind === 'managed') return [];
  return [item.kind === 'node' ? item.node.name : item.pool.name];
}

/** A finding names a pool as a whole, but the one about machines that are down belongs on the cards that hold some. */
export const concerns = (item: Item, { rule }: { rule: string }): boolean =>
  item.kind !== 'workers' || rule !== 'machine-down' || countIn(item, 'down') > 0;
