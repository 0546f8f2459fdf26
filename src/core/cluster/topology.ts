// Failure domains: what takes its machines with it.
import type { Design, Goal } from '../model/design';
import type { HostZones } from '../model/workers';
import { mostIn, type Group } from './groups';

/** The kinds of loss that a goal names, from the narrowest. */
export const LEVELS = ['node', 'zone', 'region'] as const satisfies Goal[];
export type Level = (typeof LEVELS)[number];

type RegionOf = ReadonlyMap<string, string>;

interface KindRule {
  /** The narrowest goal that covers its loss. */
  level: Level;
  /** Each with the id of the one of the next wider kind that it stands in. */
  declaredIn: (design: Design, hostZones: HostZones) => { id: string; parent?: string }[];
  /** Those that a group stands in. */
  around: (group: Group, regionOf: RegionOf) => string[];
}

const oneOrNone = (id: string | undefined) => (id === undefined ? [] : [id]);

/** From the narrowest. */
const KINDS = {
  host: {
    level: 'node',
    // With no parent: its machines each know their zone, and a host that is drawn in two is lost with neither.
    declaredIn: (_, hostZones) => [...hostZones.keys()].map((id) => ({ id })),
    around: ({ host }) => oneOrNone(host),
  },
  zone: {
    level: 'zone',
    declaredIn: ({ regions }) => regions.flatMap((region) => region.zones.map(({ id }) => ({ id, parent: region.id }))),
    around: ({ zones }) => zones,
  },
  region: {
    level: 'region',
    declaredIn: ({ regions }) => regions,
    // A spread pool stays in one.
    around: ({ zones }, regionOf) => oneOrNone(regionOf.get(zones[0] ?? '')),
  },
} satisfies Record<string, KindRule>;

export type DomainKind = keyof typeof KINDS;
export const DOMAIN_KINDS = Object.keys(KINDS) as DomainKind[];

export const levelOf = (kind: DomainKind): Level => KINDS[kind].level;

export function byKind<T>(make: (kind: DomainKind) => T): Record<DomainKind, T> {
  const made = {} as Record<DomainKind, T>;
  for (const kind of DOMAIN_KINDS) made[kind] = make(kind);
  return made;
}

export interface Domain {
  kind: DomainKind;
  id: string;
  parent?: Domain;
  children: Domain[];
  /** Those that stand in it, wholly or in part. */
  groups: Group[];
}

export type Topology = Record<DomainKind, Map<string, Domain>>;

/** For each domain that a group stands in, the most of its machines that the domain's loss takes. */
export function stakesOf(group: Group, regionOf: RegionOf): { kind: DomainKind; id: string; count: number }[] {
  const stakes = [];
  for (const kind of DOMAIN_KINDS) {
    const ids = KINDS[kind].around(group, regionOf);
    for (const id of ids) stakes.push({ kind, id, count: mostIn(group.count, ids.length, 1) });
  }
  return stakes;
}

/** By level and domain, the most machines of these groups that one loss takes. */
export function loadsOf(groups: Iterable<Group>, regionOf: RegionOf): Record<Level, Map<string, number>> {
  const loads = { node: new Map(), zone: new Map(), region: new Map() };
  for (const group of groups) {
    for (const { kind, id, count } of stakesOf(group, regionOf)) {
      const load = loads[levelOf(kind)];
      load.set(id, (load.get(id) ?? 0) + count);
    }
  }
  return loads;
}

export function topologyOf(
  design: Design,
  groups: readonly Group[],
  regionOf: RegionOf,
  hostZones: HostZones,
): Topology {
  const topology = byKind(() => new Map<string, Domain>());
  let wider = new Map<string, Domain>();
  for (const kind of DOMAIN_KINDS.toReversed()) {
    const { declaredIn, around }: KindRule = KINDS[kind];
    for (const { id, parent } of declaredIn(design, hostZones)) {
      const domain: Domain = { kind, id, parent: wider.get(parent ?? ''), children: [], groups: [] };
      domain.parent?.children.push(domain);
      topology[kind].set(id, domain);
    }
    for (const group of groups) for (const id of around(group, regionOf)) topology[kind].get(id)?.groups.push(group);
    wider = topology[kind];
  }
  return topology;
}
