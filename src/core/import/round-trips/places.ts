// What people call the places of a design, in a table's headings or a terminal.
import { catalogRegion } from '../../catalog/regions';
import { clusterOf } from '../../cluster/cluster';
import { perDesign } from '../../cluster/per-design';
import type { Design } from '../../model/design';
import { groupBy } from '../../model/group-by';
import { findRegion, unique, zoneIds } from '../../model/queries';
import { hostZonesOf } from '../../model/workers';

export type Ends = [string, string];

export interface Machine {
  name: string;
  zone: string | undefined;
  address?: string;
}

/** Those with names of their own. */
export function machinesOf(design: Design): Machine[] {
  const hostZones = hostZonesOf(design);
  const workers = design.pools.flatMap((pool) => pool.workers ?? []);
  return [
    ...design.nodes.map(({ name, zone, address, liveAddress }) => ({ name, zone, address: liveAddress ?? address })),
    ...workers.flatMap(({ names = [], addresses, zone, host = '' }) =>
      names.map((name, at) => ({ name, zone: zone ?? hostZones.get(host), address: addresses?.[at] })),
    ),
    ...[...hostZones].map(([name, zone]) => ({ name, zone })),
  ];
}

export const placeIds = (design: Design): string[] =>
  unique([...design.regions.map(({ id }) => id), ...zoneIds(design)]);

export const spelling = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, '-');

/** A prompt shows a host's name without its domain. An address has none to drop. */
const withoutDomain = (name: string) => (/^[\d.]+$/.test(name) ? name : name.replace(/\..*/, ''));

/** The surest way of naming first. */
const directoriesOf = perDesign((design) => {
  const machines = machinesOf(design);
  const ways: [name: string | undefined, place: string | undefined][][] = [
    placeIds(design).map((id) => [id, id]),
    machines.map(({ name, zone }) => [name, zone]),
    machines.map(({ address, zone }) => [address, zone]),
    machines.map(({ name, zone }) => [withoutDomain(name), zone]),
    design.regions.map(({ id }) => [catalogRegion(design.provider, id)?.place, id]),
  ];
  return ways.map((way) => groupBy(way, ([name]) => name && spelling(name)));
});

/** The zone or region that has this name, or holds the machine that has it. None if that could be several. */
export function placeCalled(design: Design, name: string): string | undefined {
  if (clusterOf(design).regionOf.has(name) || clusterOf(design).zonesOf.has(name)) return name;
  const key = spelling(name);
  const found =
    directoriesOf(design)
      .find((directory) => directory.has(key))
      ?.get(key) ?? [];
  const places = unique(found.map(([, place]) => place));
  return places.length === 1 ? places[0] : undefined;
}

/** As `placeCalled`, for a name that may have a domain which the design leaves out. */
export const placeOfHost = (design: Design, name: string): string | undefined =>
  placeCalled(design, name) ?? placeCalled(design, withoutDomain(name));

export const regionAround = (design: Design, place: string): string =>
  findRegion(design, place) ? place : (clusterOf(design).regionOf.get(place) ?? place);

export const areZones = (design: Design, ends: Ends): boolean => ends.every((id) => clusterOf(design).regionOf.has(id));

export const regionsOf = (design: Design, [a, b]: Ends): Ends => [regionAround(design, a), regionAround(design, b)];
