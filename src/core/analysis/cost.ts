import { machineType } from '../catalog/machines';
import {
  balancerPrice,
  defaultDiskOf,
  diskPrice,
  HOURS_A_MONTH,
  machinePrice,
  priceList,
  type ServicePrice,
} from '../catalog/prices';
import { catalogRegion } from '../catalog/regions';
import { balancedRegions } from '../cluster/balancers';
import { clusterOf } from '../cluster/cluster';
import { chosenTarget } from '../cluster/target';
import { isMachineAssumed } from '../model/assumed';
import { natOf } from '../model/defaults';
import type { Design, Pool, Region } from '../model/design';
import { isManaged, sum } from '../model/queries';
import { formatNumber, listOf } from '../model/words';
import { providerOf, PROVIDERS, type ProviderId } from '../providers';
import { crossingsOf, type Crossing } from './traffic';

export const COST_KINDS = ['machines', 'disks', 'control-plane', 'balancers', 'nat', 'traffic'] as const;
export type CostKind = (typeof COST_KINDS)[number];

interface Item {
  kind: CostKind;
  /** The nodes, the pool or the service. */
  names: string[];
  machine?: string;
  /** "100 GiB gp3" */
  disk?: string;
  region?: string;
  /** Of traffic, whole GB. */
  count: number;
  /** Of traffic: its part of the whole, from 0 to 1. */
  share?: number;
  spot?: boolean;
  /** Nobody chose the type: it is a default, or an import's guess. */
  isTypeAssumed?: boolean;
  /** It stands for machines that the design does not count. */
  isUndrawn?: boolean;
}

export interface PricedItem extends Item {
  /** As it is shown, so that what is shown adds up: in whole cents, but for a GB of traffic. */
  each: number;
  monthly: number;
}

export interface UnpricedItem extends Item {
  reason: string;
}

export interface Cost {
  provider: ProviderId;
  /** Missing, with `asOf`, for a provider that has no prices. */
  currency?: string;
  asOf?: string;
  /** The sum of `priced`: only a floor while anything is `unpriced`. */
  total: number;
  byKind: Record<CostKind, number>;
  priced: PricedItem[];
  unpriced: UnpricedItem[];
  /** Without it, traffic is left out. */
  trafficGB: number | undefined;
  /** Missing where it is not known where the workers stand. */
  crossings: Crossing[] | undefined;
}

type Machines = Item & { pool?: Pool };
type Line = PricedItem | UnpricedItem;

const toCents = (amount: number) => Math.round(amount * 100) / 100;
const at = (item: Item, price: number): PricedItem => ({
  ...item,
  each: toCents(price),
  monthly: toCents(toCents(price) * item.count),
});
const monthly = (price: ServicePrice) => price.hourly * HOURS_A_MONTH;

/** Nodes of one type in one region make one item, and so does a pool's share of a region. */
function machineItems(design: Design): Machines[] {
  const { groups, regionOf } = clusterOf(design);
  // Whichever zone a machine is in, it is in the design's only region.
  const only = design.regions.length === 1 ? design.regions[0]?.id : undefined;
  const items = new Map<string, Machines>();
  for (const { node, pool, machine, zones, count } of groups.filter((group) => group.count > 0)) {
    const { name } = node ?? pool;
    const alike = {
      machine,
      isTypeAssumed: isMachineAssumed(node ?? pool),
      region: regionOf.get(zones[0] ?? '') ?? only,
    };
    const key = JSON.stringify([pool?.name, alike]);
    const ofPool = pool && { pool, spot: pool.spot };
    const item = items.get(key) ?? { kind: 'machines', names: [], ...alike, ...ofPool, count: 0 };
    if (item.names.at(-1) !== name) item.names.push(name);
    item.count += count;
    items.set(key, item);
  }
  return [...items.values()];
}

function priceMachines(provider: ProviderId, { pool: _pool, ...item }: Machines): Line {
  const { machine, region } = item;
  if (machine === undefined || !priceList(provider)) {
    const { isCloud, name } = PROVIDERS[provider];
    return { ...item, reason: `${isCloud ? `${name} has` : 'custom sites have'} no price list` };
  }
  if (!machineType(provider, machine)) return { ...item, reason: `${machine} is not in the catalogue` };
  if (region === undefined) return { ...item, reason: 'the zone is unknown, and so the region' };
  const each = machinePrice(provider, machine, region);
  return each === undefined ? { ...item, reason: `no price for ${machine} in ${region}` } : at(item, each);
}

/** Each machine's boot disk, as the export builds it. A machine in no known region is unpriced, and its disk with it. */
function diskLines(design: Design, machines: Machines[]): Line[] {
  const { provider } = design;
  const defaultDisk = defaultDiskOf(provider);
  const target = chosenTarget(design);
  return machines.flatMap(({ pool, names, machine, region, count }): Line | [] => {
    if (!defaultDisk || machine === undefined || region === undefined) return [];
    const built = defaultDisk({ target, isNode: !pool, machine, vcpu: machineType(provider, machine)?.vcpu });
    const [type, giB] = [built.type, pool?.diskGiB ?? built.giB];
    const item: Item = { kind: 'disks', names, region, count };
    if (!type || !giB) return { ...item, reason: `it is not known which disk ${machine} gets` };
    const disk = `${formatNumber(giB)} GiB ${type}`;
    const each = diskPrice(provider, type, giB, region);
    return each === undefined
      ? { ...item, disk, reason: `no price for ${disk} in ${region}` }
      : at({ ...item, disk }, each);
  });
}

/** A managed control plane's own is in its price. AKS sends its workers' traffic out through one where there is no NAT. */
function balancerLines(design: Design): Line[] {
  if (!priceList(design.provider)?.balancer) return [];
  const home = design.regions.find(({ id }) => id === design.managed?.region);
  const goesOut = chosenTarget(design) === 'aks' && home && natOf(home) === 'none';
  return (goesOut ? [home.id] : balancedRegions(design)).map((region) => {
    const item: Item = { kind: 'balancers', names: [goesOut ? 'For the way out' : 'For the API'], region, count: 1 };
    const each = balancerPrice(design.provider, region);
    return each === undefined ? { ...item, reason: `no price for one in ${region}` } : at(item, each);
  });
}

function trafficLines(crossings: Crossing[] | undefined, trafficGB: number): Line[] {
  if (!crossings) {
    const reason = 'it is not known where all the workers stand';
    return [{ kind: 'traffic', names: ['Between zones and regions'], count: Math.ceil(trafficGB), reason }];
  }
  const hasOnePrice = crossings.filter(({ between }) => between === 'regions').length === 1;
  return crossings.map(({ between, from, share, perGB }) => {
    const name = between === 'zones' || hasOnePrice ? `Between ${between}` : `Out of ${listOf(from, 'and', 3)}`;
    const item: Item = { kind: 'traffic', names: [name], count: Math.round(share * trafficGB), share };
    if (perGB === undefined) return { ...item, reason: 'no price between these regions' };
    return { ...item, each: perGB, monthly: toCents(perGB * item.count) };
  });
}

const countUnplaced = (design: Design) =>
  sum(clusterOf(design).groups.map(({ zones, count }) => (zones.length === 0 ? count : 0)));

/** The fewest and the most zones of the region that are in use, where `unplaced` machines are in any of them. */
function zonesUsed(design: Design, region: Region, inUse: Set<string>, unplaced: number) {
  const known = region.zones.filter((zone) => inUse.has(zone.id)).length;
  const all = Math.max(region.zones.length, catalogRegion(design.provider, region.id)?.zones.length ?? Infinity);
  return { least: Math.max(known, Math.min(1, unplaced)), most: Math.min(all, known + unplaced) };
}

/** As the export builds them: none for an empty zone, and one a region where subnets span zones. */
function natLines(design: Design, machines: Item[]): Line[] {
  const price = priceList(design.provider)?.nat;
  if (!price) return [];
  const inUse = clusterOf(design).usedZones;
  const unplaced = design.regions.length === 1 ? countUnplaced(design) : 0;
  return design.regions.flatMap((region): Line[] => {
    const { least, most } = zonesUsed(design, region, inUse, unplaced);
    if (least === 0 || natOf(region) === 'none') return [];
    const isPerZone = providerOf(design).network.hasZonalNat && natOf(region) === 'per-zone';
    const behind = sum(machines.map((item) => (item.region === region.id ? item.count : 0)));
    const hourly = price.hourlyPerVm ? Math.min(price.hourly, price.hourlyPerVm * behind) : price.hourly;
    const item: Item = { kind: 'nat', names: ['NAT gateway'], region: region.id, count: isPerZone ? least : 1 };
    if (region.nat === 'unknown') return [{ ...item, names: ['Possible NAT gateway'], reason: 'NAT is not known' }];
    const certain = at(item, monthly({ ...price, hourly }));
    if (!isPerZone || most === least) return [certain];
    const reason = 'each zone in use has one, and some zones are unknown';
    return [certain, { ...item, names: ['Possible NAT gateway'], count: most - least, reason }];
  });
}

function controlPlaneLines(design: Design): Line[] {
  if (!isManaged(design)) return [];
  const name = `${providerOf(design).managed?.name ?? 'Managed'} control plane`;
  const item: Item = { kind: 'control-plane', names: [name], region: design.managed?.region, count: 1 };
  const price = priceList(design.provider)?.controlPlane;
  return [price ? at(item, monthly(price)) : { ...item, reason: `no price for one on ${providerOf(design).name}` }];
}

const undrawnLines = ({ undrawn = [] }: Design): Line[] =>
  undrawn.length > 0
    ? [
        {
          kind: 'machines',
          names: ['Machines that are not drawn'],
          count: 0,
          isUndrawn: true,
          reason: 'how many there are is not known',
        },
      ]
    : [];

/** List prices for a month. What has no price is listed as such, and is never taken for free. */
export function monthlyCost(design: Design): Cost {
  const { provider, trafficGB } = design;
  const machines = machineItems(design);
  const crossings = crossingsOf(design);
  const lines = [
    ...machines.map((item) => priceMachines(provider, item)),
    ...undrawnLines(design),
    ...diskLines(design, machines),
    ...controlPlaneLines(design),
    ...balancerLines(design),
    ...natLines(design, machines),
    ...(trafficGB && priceList(provider) ? trafficLines(crossings, trafficGB) : []),
  ];
  const priced = lines.filter((line) => 'monthly' in line);
  const totalOf = (kind: CostKind) => toCents(sum(priced.map((item) => (item.kind === kind ? item.monthly : 0))));
  return {
    provider,
    currency: priceList(provider)?.currency,
    asOf: priceList(provider)?.asOf,
    total: toCents(sum(COST_KINDS.map(totalOf))),
    byKind: Object.fromEntries(COST_KINDS.map((kind) => [kind, totalOf(kind)])) as Cost['byKind'],
    priced,
    unpriced: lines.filter((line) => 'reason' in line),
    trafficGB,
    crossings,
  };
}

export const withTraffic = (design: Design, trafficGB: number | undefined): Design =>
  trafficGB === design.trafficGB ? design : { ...design, trafficGB };

/** Where only one of two gives its traffic, that is taken for both: the other would look the cheaper for its silence. */
export const costsOfBoth = (a: Design, b: Design): [Cost, Cost] => [
  monthlyCost(withTraffic(a, a.trafficGB ?? b.trafficGB)),
  monthlyCost(withTraffic(b, b.trafficGB ?? a.trafficGB)),
];
