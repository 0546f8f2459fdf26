import type { ProviderId } from '../providers';
import type { DefaultDisk } from '../providers/disk';
import { numberIn, tableOf } from './lists';
import { catalogName, isUsualMachine } from './machines';

/** A year's hours over twelve, as the clouds' own calculators count. */
export const HOURS_A_MONTH = 730;

export interface ServicePrice {
  hourly: number;
  asOf: string;
  /** The price was seen only there, and is applied to every region. */
  sampledRegion?: string;
}

/** One figure for every region, or each region's own. */
type Regional = number | Record<string, number>;

interface DiskPrice extends Partial<Pick<ServicePrice, 'asOf' | 'sampledRegion'>> {
  /** For a month. */
  perGiB?: Regional;
  /** Or by size: a disk costs what the first tier that holds it does. */
  tiers?: [giB: number, monthly: number][];
}

interface TrafficPrices {
  asOf: string;
  /** Who is billed for what. */
  note: string;
  /** For a GB that is moved, with what both ends pay. */
  betweenZones: number;
  /** Likewise. The first that matches applies, and one without `to` is to any region. */
  betweenRegions: { from: string[]; to?: string[]; perGB: number }[];
}

export interface PriceList {
  currency: string;
  /** The date of the machines' prices. */
  asOf: string;
  /** By usual machine type, then by region: on demand, Linux, before tax. */
  hourly: Record<string, Record<string, number>>;
  /** By machine type: the most that a month can cost. */
  monthlyCap?: Record<string, number>;
  /** With `hourlyPerVm`, a gateway is billed by the machines behind it, up to `hourly`. */
  nat?: ServicePrice & { hourlyPerVm?: number };
  controlPlane?: ServicePrice;
  /** By type. Without it, a machine's price includes its disk. */
  disks?: Record<string, DiskPrice>;
  /** Without it, the export builds none. */
  balancer?: { hourly: Regional; asOf?: string };
  traffic?: TrafficPrices;
  /** What else a reader of an estimate should know. */
  note?: string;
}

// Found from here, and not named by the providers, which are part of the first screen.
const PRICE_LISTS = import.meta.glob<PriceList>('../providers/*/prices.json', { eager: true, import: 'default' });

const DISKS = import.meta.glob<DefaultDisk>('../providers/*/disks.ts', { eager: true, import: 'defaultDisk' });

export const defaultDiskOf = (provider: ProviderId): DefaultDisk | undefined =>
  DISKS[`../providers/${provider}/disks.ts`];

export const priceList = (provider: ProviderId): PriceList | undefined =>
  PRICE_LISTS[`../providers/${provider}/prices.json`];

// Any text may be a machine type or a region, "constructor" too.
const own = <T>(record: Record<string, T> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

/** One machine for a month, where the catalogue has a price for that type in that region. See `ListMissing`. */
export function machinePrice(provider: ProviderId, written: string, region: string): number | undefined {
  const machine = catalogName(provider, written);
  const prices = priceList(provider);
  const hourly = isUsualMachine(provider, machine)
    ? own(own(prices?.hourly, machine), region)
    : numberIn(tableOf({ provider, name: 'more-prices' }).row(machine), region);
  if (hourly === undefined) return undefined;
  return Math.min(hourly * HOURS_A_MONTH, own(prices?.monthlyCap, machine) ?? Infinity);
}

const inRegion = (price: Regional | undefined, region: string) =>
  typeof price === 'number' ? price : own(price, region);

/** One disk for a month. */
export function diskPrice(provider: ProviderId, type: string, giB: number, region: string): number | undefined {
  const { perGiB, tiers } = priceList(provider)?.disks?.[type] ?? {};
  const rate = inRegion(perGiB, region);
  return rate === undefined ? tiers?.find(([most]) => giB <= most)?.[1] : rate * giB;
}

/** One load balancer for a month, without what it carries. */
export function balancerPrice(provider: ProviderId, region: string): number | undefined {
  const hourly = inRegion(priceList(provider)?.balancer?.hourly, region);
  return hourly === undefined ? undefined : hourly * HOURS_A_MONTH;
}

export const priceBetweenRegions = (provider: ProviderId, sender: string, receiver: string): number | undefined =>
  priceList(provider)?.traffic?.betweenRegions.find(
    ({ from, to }) => from.includes(sender) && (to?.includes(receiver) ?? true),
  )?.perGB;
