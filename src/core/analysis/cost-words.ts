import { isEqual } from 'es-toolkit';
import { HOURS_A_MONTH, priceList, type ServicePrice } from '../catalog/prices';
import { sum, unique } from '../model/queries';
import { formatNumber, listOf, plural } from '../model/words';
import { inSentence } from '../providers';
import { COST_KINDS, type Cost, type CostKind, type PricedItem, type UnpricedItem } from './cost';
import { meanPerGB } from './traffic';

export const COST_KIND_NAMES: Record<CostKind, string> = {
  machines: 'Machines',
  disks: 'Disks',
  'control-plane': 'Managed control plane',
  balancers: 'Load balancers',
  nat: 'NAT gateways',
  traffic: 'Traffic',
};

export const LEFT_OUT =
  "Left out: workloads' volumes and load balancers, the control plane's own traffic, traffic to the internet and through NAT or a balancer, public addresses, support, tax and discounts.";

export const TRAFFIC_LEFT_OUT = 'Traffic between zones and regions is not counted';

/** "$2,890", or "$70.08" with two decimals. */
export const formatMoney = (amount: number, currency: string, decimals = 0): string =>
  amount.toLocaleString('en-US', {
    style: 'currency',
    currency,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });

/** "$70.08", or for a GB "$0.086". */
const formatRate = (amount: number, currency: string) =>
  amount.toLocaleString('en-US', { style: 'currency', currency, maximumFractionDigits: 4 });

const formatShare = (share: number): string => (share < 0.005 ? 'under 1%' : `${Math.round(share * 100)}%`);

/** "4 machines and the control plane" */
function countUnpriced(items: readonly UnpricedItem[]): string {
  const countOf = (kind: CostKind) => sum(items.map((item) => (item.kind === kind ? item.count : 0)));
  const counted = (kind: CostKind, noun: string) => (countOf(kind) > 0 ? [plural(countOf(kind), noun)] : []);
  return listOf([
    ...counted('machines', 'machine'),
    ...(items.some((item) => item.isUndrawn) ? ['the machines that are not drawn'] : []),
    ...counted('disks', 'disk'),
    ...counted('balancers', 'load balancer'),
    ...counted('nat', 'possible NAT gateway'),
    ...(items.some((item) => item.kind === 'control-plane') ? ['the control plane'] : []),
    ...(items.some((item) => item.kind === 'traffic') ? ['some traffic'] : []),
  ]);
}

/** "4 machines unpriced" */
export const describeUnpriced = ({ unpriced }: Cost): string | undefined =>
  unpriced.length > 0 ? `${countUnpriced(unpriced)} unpriced` : undefined;

const restsOnAssumedTypes = ({ priced }: Cost) => priced.some((item) => item.isTypeAssumed);

/** "about $2,890 a month", "at least $210 a month, with 4 machines unpriced" or "7 machines unpriced". */
export function describeCost(cost: Cost): string {
  const { total, currency } = cost;
  if (!currency) return `no prices for ${inSentence(cost.provider)}`;
  const amount = `${formatMoney(total, currency)} a month${restsOnAssumedTypes(cost) ? ' on assumed types' : ''}`;
  const missing = describeUnpriced(cost);
  if (!missing) return `about ${amount}`;
  return total > 0 ? `at least ${amount}, with ${missing}` : missing;
}

/** What `cost` has unpriced that `other` has not. The same machines on both sides cancel out, whatever they cost. */
function unpricedBeyond(cost: Cost, other: Cost): UnpricedItem[] {
  // Traffic at an unknown price cancels out only where it takes the same ways.
  const isSpreadAlike = isEqual(cost.crossings, other.crossings);
  const keyOf = (item: UnpricedItem) => JSON.stringify([item.kind, item.machine, item.disk, item.region]);
  const spare = new Map<string, number>();
  for (const item of other.unpriced) spare.set(keyOf(item), (spare.get(keyOf(item)) ?? 0) + item.count);
  return cost.unpriced.flatMap((item) => {
    if (item.kind === 'traffic' && !isSpreadAlike) return item;
    const matched = Math.min(item.count, spare.get(keyOf(item)) ?? 0);
    spare.set(keyOf(item), (spare.get(keyOf(item)) ?? 0) - matched);
    return item.count > matched ? { ...item, count: item.count - matched } : [];
  });
}

/** No traffic is given, and the two would not pay the same for it. */
export function hidesTraffic(before: Cost, after: Cost): boolean {
  if (!before.currency || before.currency !== after.currency || after.trafficGB !== undefined) return false;
  const [was, is] = [meanPerGB(before.crossings), meanPerGB(after.crossings)];
  return was === undefined || is === undefined
    ? !isEqual(before.crossings, after.crossings)
    : Math.abs(is - was) > 1e-9;
}

/** "adds about $70 a month" or "costs the same, before traffic". Nothing without any prices. */
export function describeCostChange(before: Cost, after: Cost): string | undefined {
  const change = describeCountedChange(before, after);
  return change && hidesTraffic(before, after) ? `${change}, before traffic` : change;
}

/** The same, for where it is said already whether traffic is counted. */
export function describeCountedChange(before: Cost, after: Cost): string | undefined {
  const { currency } = after;
  if (!before.currency || !currency) return undefined;
  if (before.currency !== currency) return `is priced in ${currency}, not ${before.currency}`;

  // Of the totals as they are shown, since they may stand beside it.
  const change = Math.round(after.total) - Math.round(before.total);
  const isSame = change === 0;
  const [verb, amount] = [change > 0 ? 'adds' : 'saves', `${formatMoney(Math.abs(change), currency)} a month`];
  const [gained, lost] = [unpricedBeyond(after, before), unpricedBeyond(before, after)];
  if (gained.length === 0 && lost.length === 0) return isSame ? 'costs the same' : `${verb} about ${amount}`;

  // The known change is a bound only while all that is unpriced pulls the same way.
  const isBound = !isSame && (change > 0 ? lost : gained).length === 0;
  const missing = `with ${countUnpriced(gained.length > 0 ? gained : lost)} unpriced`;
  return isBound ? `${verb} at least ${amount}, ${missing}` : `changes the cost by an unknown amount, ${missing}`;
}

/** Certainly cheaper, as the totals are shown. */
export const isSaving = (before: Cost, after: Cost): boolean =>
  before.currency === after.currency &&
  Math.round(after.total) < Math.round(before.total) &&
  unpricedBeyond(after, before).length === 0;

const origin = ({ asOf, sampledRegion }: Partial<ServicePrice>) =>
  `${sampledRegion ? `${sampledRegion}'s` : 'the'} price${asOf ? ` of ${asOf}` : ''}`;

/** While no traffic is given: "$13.33 for each 1,000 GB". Nothing where that is not known. */
export function describeTrafficRate({ crossings, currency }: Cost): string | undefined {
  const perGB = meanPerGB(crossings);
  return perGB === undefined || !currency ? undefined : `${formatMoney(1000 * perGB, currency, 2)} for each 1,000 GB`;
}

/** How the one figure becomes a cost, or that it is missing. */
export function trafficNote({ trafficGB }: Pick<Cost, 'trafficGB'>): string {
  if (trafficGB === undefined) return `${TRAFFIC_LEFT_OUT}, since no trafficGB is given.`;
  return `The workloads send each other ${formatNumber(trafficGB)} GB a month, taken to go evenly from every worker to every worker.`;
}

function diskNote({ provider, priced }: Cost): string | false {
  const used = Object.entries(priceList(provider)?.disks ?? {}).filter(([type]) =>
    priced.some(({ disk }) => disk?.endsWith(` ${type}`)),
  );
  const origins = unique(used.map(([, price]) => origin(price)));
  return used.length > 0 && `Disks are the boot disks that the Terraform export builds, at ${listOf(origins)}.`;
}

/** What the estimate rests on and what it leaves out, as sentences. */
export const costNotes = (cost: Cost): string[] =>
  cost.currency ? [...priceNotes(cost), trafficNote(cost), LEFT_OUT] : [];

/** Where the prices are from, and how they are applied. */
export function priceNotes(cost: Cost): string[] {
  const { provider, priced, unpriced } = cost;
  const prices = priceList(provider);
  if (!prices) return [];
  const has = (kind: CostKind) => priced.some((item) => item.kind === kind);
  const notes = [
    `On-demand list prices in ${prices.currency} as of ${prices.asOf}, for ${HOURS_A_MONTH} hours a month.`,
    restsOnAssumedTypes(cost) &&
      "An assumed machine type is one that nobody chose: Quorate's default, or an import's guess.",
    prices.note,
    priced.some((item) => item.spot) && 'Spot workers are priced as on demand, so they should cost less.',
    diskNote(cost),
    prices.nat && has('nat') && `NAT is counted only where zones are in use, at ${origin(prices.nat)}.`,
    prices.nat &&
      unpriced.some((item) => item.kind === 'machines' && item.region === undefined) &&
      'Machines in an unknown region may need NAT gateways too, which are not counted.',
    prices.nat?.hourlyPerVm && has('nat') && 'Cloud NAT is billed by the machines behind it, up to 32 a region.',
    prices.controlPlane &&
      has('control-plane') &&
      `The control plane is on the standard tier, at ${origin(prices.controlPlane)}.`,
    prices.traffic && has('traffic') && `${prices.traffic.note} Traffic is at the prices of ${prices.traffic.asOf}.`,
  ];
  return notes.filter((note) => typeof note === 'string');
}

/** "cp-1, cp-2 and cp-3", or "batch (spot)". */
const describeItem = ({ names, spot, share }: PricedItem | UnpricedItem): string =>
  `${listOf(names, 'and', 6)}${spot ? ' (spot)' : ''}${share ? ` (${formatShare(share)})` : ''}`;

export interface CostRow extends Pick<PricedItem, 'kind' | 'machine' | 'disk' | 'isTypeAssumed' | 'region'> {
  what: string;
  count: string;
  price: { each: string; monthly: string } | { reason: string };
}

export interface Breakdown {
  groups: { kind: CostKind; name: string; subtotal: string; rows: CostRow[] }[];
  total: string;
}

/** The table of costs, the same in the app and in Markdown. */
export function breakdownOf({ priced, unpriced, byKind, total, currency = '' }: Cost): Breakdown {
  const money = (amount: number) => formatMoney(amount, currency, 2);
  function sumOf(items: (PricedItem | UnpricedItem)[], amount: number): string {
    const missing = items.filter((item) => 'reason' in item).length;
    return missing === items.length ? 'unpriced' : `${missing > 0 ? 'at least ' : ''}${money(amount)}`;
  }
  const rowOf = (item: PricedItem | UnpricedItem): CostRow => ({
    kind: item.kind,
    what: describeItem(item),
    disk: item.disk,
    machine: item.machine,
    isTypeAssumed: item.machine !== undefined && item.isTypeAssumed,
    region: item.region,
    count: item.isUndrawn ? '?' : `${formatNumber(item.count)}${item.kind === 'traffic' ? ' GB' : ''}`,
    price:
      'reason' in item
        ? { reason: item.reason }
        : { each: formatRate(item.each, currency), monthly: money(item.monthly) },
  });
  const all = [...priced, ...unpriced];
  const groups = COST_KINDS.flatMap((kind) => {
    const items = all.filter((item) => item.kind === kind);
    if (items.length === 0) return [];
    return { kind, name: COST_KIND_NAMES[kind], subtotal: sumOf(items, byKind[kind]), rows: items.map(rowOf) };
  });
  return { groups, total: sumOf(all, total) };
}
