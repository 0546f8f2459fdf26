import { allFields } from './declare';
import { DESIGN, type Design } from './design';
import { fitsIn, isRecord } from './fields';
import { groupBy } from './group-by';
import { LIMITS } from './limits';
import { assignAddresses } from './numbering';
import { findRegion, isManaged, regionOfZone, unique } from './queries';
import { assignRanges } from './ranges';
import { settlePool } from './settle-pool';
import { hostZonesOf } from './workers';

const isGiven = (value: unknown) => value !== undefined;
const isLongName = (value: unknown) =>
  [value].flat().some((name) => typeof name === 'string' && !fitsIn(name, LIMITS.nameLength));

/** The values that the first version cannot hold. */
const LATER_VALUES = allFields(DESIGN).flatMap(([path, { since, isMachineName }]) => {
  if (since) return { path, since, test: isGiven };
  if (path.at(-1) === 'nat') return { path, since: 2, test: (value: unknown) => value === 'unknown' };
  return isMachineName ? { path, since: 2, test: isLongName } : [];
});

function holds(value: unknown, [name, ...rest]: string[], test: (value: unknown) => boolean): boolean {
  if (name === undefined) return test(value);
  if (Array.isArray(value)) return value.some((item) => isRecord(item) && holds(item[name], rest, test));
  return isRecord(value) && holds(value[name], rest, test);
}

const lowestVersion = (design: Design) =>
  LATER_VALUES.reduce(
    (lowest, { path, since, test }) => (since > lowest && holds(design, path, test) ? since : lowest),
    1,
  );

/** A declared host stands where its nodes do, if they agree, and they where it does. */
export function assignHostZones({ hosts, nodes }: Design): void {
  const guests = groupBy(hosts ? nodes : [], (node) => node.host);
  for (const host of hosts ?? []) {
    const own = guests.get(host.name);
    if (!own) continue;
    const [zone, other] = unique(own.flatMap((node) => node.zone ?? []));
    if (zone !== undefined && other === undefined) host.zone ??= zone;
    if (host.zone !== undefined) for (const node of own) node.zone ??= host.zone;
  }
}

function assignWorkers(draft: Design): void {
  assignHostZones(draft);
  const hostZones = hostZonesOf(draft);
  for (const pool of draft.pools) settlePool(pool, hostZones);
}

function assignManaged(draft: Design): void {
  if (!isManaged(draft)) return;
  const managed = (draft.managed ??= {});
  const region = managed.region
    ? findRegion(draft, managed.region)
    : (regionOfZone(draft, managed.zones?.[0]) ?? draft.regions[0]);
  if (region) managed.region = region.id;
  if (region?.zones.length) managed.zones ??= region.zones.map((zone) => zone.id);
  managed.kind ??= 'regional';
}

/** Sets a draft's version, fills in its missing ranges, addresses and `managed` values, and settles its pools. */
export function assignInDraft(draft: Design): void {
  assignWorkers(draft);
  draft.quorate = lowestVersion(draft);
  assignManaged(draft);
  assignRanges(draft);
  assignAddresses(draft);
}

export function assignMissing(design: Design): Design {
  const draft = structuredClone(design);
  assignInDraft(draft);
  return draft;
}
