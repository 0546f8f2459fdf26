// A running cluster's files leave much unsaid. Our defaults in those places would show as drift, and be planned for.
import { differenceBy, isEqual, isUndefined, omitBy, pick, uniqBy } from 'es-toolkit';
import { assignMissing } from '../../model/assign';
import { ASSUMED, isNameAssumed, unlistedOf, type Unlisted } from '../../model/assumed';
import { DESIGN, type ClusterNode, type Design, type Managed, type Region, type Zone } from '../../model/design';
import {
  findRegion,
  findZone,
  hasUndrawn,
  isManaged,
  regionsOfBoth,
  sum,
  zoneIds,
  zonesInUse,
} from '../../model/queries';
import { validateDesign } from '../../model/validate';
import { hostZonesOf } from '../../model/workers';
import { providerOf } from '../../providers';
import { withRegionNamesOf } from '../plan/places';
import { completeNodes } from './complete-nodes';
import { withHostsOf, withMachineOf, withSettingsOf, withSizeOf, withTwins } from './complete-pools';
import { withHardwareOf, withMarksOf } from './complete-traits';
import { workloadsOfDrawing, workloadsOfImport } from './complete-workloads';
import { statedMachine, type Completion } from './completion';
import { Gaps, type NotCompared } from './not-compared';
import { regrouped } from './regroup';
import { withZoneNamesOf } from './zone-names';

export interface Side {
  design: Design;
  /** For an import that is given directly: the design with nothing filled in. */
  stated?: Design;
}

function completeRegion(region: Region, other: Design, stated: Design, isList: boolean): Region {
  const drawn = findRegion(other, region.id);
  if (!drawn) return region;
  const hasRanges = region.subnet !== undefined || region.zones.some(({ subnet }) => subnet);
  const sharesRanges = region.cidr === undefined ? !hasRanges : region.cidr === drawn.cidr;
  // A lane with no machine leaves no trace in a cluster, and a list shows no lanes but its machines'.
  const used = isList ? new Set() : zonesInUse({ ...other, managed: undefined });
  const unseen = drawn.zones.filter(({ id }) => !used.has(id) && !findZone(stated, id)).map(({ id }) => ({ id }));
  const zones = [...region.zones, ...unseen].map((zone: Zone) => {
    const known = sharesRanges ? findZone(other, zone.id) : undefined;
    return { ...zone, subnet: zone.subnet ?? known?.subnet, publicSubnet: zone.publicSubnet ?? known?.publicSubnet };
  });
  const natZone = region.natZone ?? zones.find(({ id }) => id === drawn.natZone)?.id;
  return {
    ...region,
    ...(sharesRanges && { cidr: drawn.cidr, subnet: region.subnet ?? drawn.subnet }),
    nat: region.nat === 'unknown' ? drawn.nat : (region.nat ?? drawn.nat),
    natZone,
    zones,
  };
}

/** A list that names no regions has all its zones in one. Those that the other design knows are where it has them. */
function withoutZonesOf(other: Design, region: Region): Region[] {
  if (findRegion(other, region.id) || region.zones.length === 0) return [region];
  const zones = region.zones.filter(({ id }) => !findZone(other, id));
  return zones.length > 0 ? [{ ...region, zones }] : [];
}

function completeManaged(own: Managed, drawn: Managed | undefined, isList: boolean, zones: string[]): Managed {
  const isUnsaid = (isList || !own.zones?.length) && own.region === drawn?.region;
  return {
    ...own,
    kind: own.kind === 'unknown' ? (drawn?.kind ?? own.kind) : own.kind,
    zones: isUnsaid ? drawn?.zones?.filter((zone) => zones.includes(zone)) : own.zones,
  };
}

/** A saved node list without its ranges and addresses, while those are still the ones that we assigned. */
function unassigned(design: Design): Design {
  const bare = {
    ...design,
    regions: design.regions.map(({ cidr: _cidr, subnet: _subnet, ...region }) => ({
      ...region,
      zones: region.zones.map(({ id }) => ({ id })),
    })),
    nodes: design.nodes.map((node) => ({ ...node, address: undefined })),
  };
  const ranges = ({ regions }: Design) =>
    regions.map(({ cidr, subnet, zones }) => [cidr, subnet, zones.map((zone) => [zone.subnet, zone.publicSubnet])]);
  return isEqual(ranges(assignMissing({ ...bare, pools: [] })), ranges(design)) ? bare : design;
}

const statedBy = ({ design, stated }: Side) => stated ?? (unlistedOf(design) && unassigned(design));

/** Where two lists guess alike, what differs is an edit. No edit makes etcd external, though: that is a correction. */
function unlistedAgainst({ design, stated }: Side, other: Design): Unlisted[] {
  const shared = unlistedOf(other) ?? [];
  return (unlistedOf(design) ?? []).filter((what) => !shared.includes(what) || (what === 'etcd' && stated));
}

/** With the hosts of both, since one with no machine leaves no trace either. */
function completionOf(own: Design, other: Design, unlisted: Unlisted[], gaps: Gaps): Completion {
  const theirs = hostZonesOf(other);
  const guests = new Map(other.nodes.map(({ host, zone }) => [host, zone]));
  const declared = new Set(zoneIds(own));
  const hosts = uniqBy([...(own.hosts ?? []), ...(other.hosts ?? [])], ({ name }) => name)
    .map((host) => ({ ...host, zone: host.zone ?? theirs.get(host.name) ?? guests.get(host.name) }))
    .filter(({ zone }) => zone === undefined || declared.has(zone));
  const hosted = { ...own, hosts: hosts.length > 0 ? hosts : undefined };
  return { own: hosted, other, hostZones: hostZonesOf(hosted), unlisted, gaps };
}

const validOr = (draft: Design, otherwise: Design) => {
  const completed = validateDesign(draft);
  // Such as where a host of the one has the name of a node of the other.
  return completed.ok ? completed.value : otherwise;
};

/** An address that we make up for a listed machine is none that the other design has for one still to come. */
function addressedBeside(other: Design, own: Design): ClusterNode[] {
  const coming = other.nodes.filter(({ address }) => address);
  return assignMissing({ ...own, pools: [], nodes: [...own.nodes, ...coming] }).nodes.slice(0, own.nodes.length);
}

/** What someone has set since the import was saved. */
const chosenIn = (saved: Design) => ({
  ...omitBy(pick(saved, ['needs', 'maintenance', 'trafficGB', 'standards', 'terraform']), isUndefined),
  ...(saved.survive !== DESIGN.survive.default && { survive: saved.survive }),
  ...(saved.accepted.length > 0 && { accepted: saved.accepted }),
});

/** An import, with what its files do not say taken from the design that it is held against. */
function completedImport(side: Side, stated: Design, other: Design, gaps: Gaps): Design {
  const isList = !!unlistedOf(stated);
  const named = withRegionNamesOf(side.design, other);
  const known = stated.regions.map((region, index) => ({ ...region, id: named.regions[index]?.id ?? region.id }));
  const renamed = isList ? known.flatMap((region) => withoutZonesOf(other, region)) : known;
  const isOnItsRegions = (isList || renamed.length > 0) && renamed.every(({ id }) => findRegion(other, id));
  const provider = !providerOf(stated).isCloud && isOnItsRegions ? other.provider : stated.provider;
  if (provider !== other.provider) return side.design;

  const seen = renamed.map((region) => completeRegion(region, other, stated, isList));
  const regions = isList ? regionsOfBoth({ ...stated, regions: seen }, other) : seen;
  const zones = zoneIds({ ...stated, regions });
  const sharesRanges = regions.every(({ id, cidr }) => cidr === findRegion(other, id)?.cidr);
  const isDeclared = (id: string | undefined) => [...zones, ...regions.map((region) => region.id)].includes(id ?? '');
  const completion = {
    ...completionOf({ ...stated, provider, regions }, other, unlistedAgainst(side, other), gaps),
    isEdited: !side.stated && !!unlistedOf(other),
  };
  const hidesWorkers =
    hasUndrawn(stated, 'workers') || (completion.unlisted.includes('nodes') && stated.pools.length === 0);
  const hidden = hidesWorkers ? differenceBy(other.pools, stated.pools, ({ name }) => name) : [];
  for (const { name } of hidden) gaps.add('unlisted', `pool ${name}`);
  const shown =
    stated.pools.length === 0 && hidesWorkers
      ? []
      : isList
        ? regrouped(completion)
        : withTwins(completion, stated.pools, (pool, twin) =>
            withMarksOf(completion, withSettingsOf(withMachineOf(completion, pool, twin), twin), twin, true),
          );
  // Controllers that run no kubelet are in no list. On a cloud, a list without any is of a managed cluster.
  const hidesControllers = isList && isManaged(stated) && !isManaged(other) && !providerOf(stated).managed;
  if (hidesControllers) for (const { name } of other.nodes) gaps.add('unlisted', name);
  const managed = named.managed && { ...named.managed, region: named.managed.region ?? other.managed?.region };
  const rtts = stated.rtts.length > 0 ? stated.rtts : other.rtts;

  const nodes = hidesControllers ? other.nodes : completeNodes(completion, sharesRanges);

  return validOr(
    {
      ...other,
      ...(!side.stated && chosenIn(stated)),
      [ASSUMED]: stated[ASSUMED],
      name: stated.name ?? other.name,
      undrawn: stated.undrawn,
      nodePools: (stated.nodePools ?? other.nodePools)?.map((pool) => ({
        ...pool,
        zones: pool.zones.filter(isDeclared),
      })),
      harms: stated.harms,
      distribution: stated.distribution ?? other.distribution,
      controlPlane: hidesControllers ? other.controlPlane : stated.controlPlane,
      managed: hidesControllers ? undefined : managed && completeManaged(managed, other.managed, isList, zones),
      apiRegion: [named.apiRegion, other.apiRegion].find(isDeclared),
      regions,
      hosts: completion.own.hosts,
      nodes: isList && sharesRanges ? addressedBeside(other, { ...completion.own, nodes }) : nodes,
      pools: withTwins(completion, [...shown, ...hidden], (pool, twin) => {
        const sized = !side.stated && unlistedOf(other) ? withSizeOf(completion, pool, twin) : pool;
        return withHostsOf(completion, withHardwareOf(completion, sized, twin), twin);
      }),
      ...workloadsOfImport(stated, other, gaps),
      etcd: (stated.etcd ?? other.etcd) && { ...other.etcd, ...stated.etcd },
      network: (stated.network ?? other.network) && { ...other.network, ...stated.network },
      rtts: rtts.filter(({ between }) => between.every(isDeclared)),
      serial: side.stated ? undefined : stated.serial,
    },
    side.design,
  );
}

/** A drawing, with the zones, types and hosts that it leaves open taken from a node list. */
function completedDrawing(drawn: Design, list: Design, gaps: Gaps): Design {
  if (drawn.provider !== list.provider) return drawn;
  const isPlaced = drawn.nodes.every(({ zone }) => zone !== undefined);
  const regions = isPlaced ? drawn.regions : regionsOfBoth(drawn, list);
  const completion = completionOf({ ...drawn, regions }, list, [], gaps);
  const pools = withTwins(completion, drawn.pools, (pool, twin) => {
    const built = withHardwareOf(completion, withMachineOf(completion, pool, twin), twin);
    return withHostsOf(completion, withSizeOf(completion, built, twin), twin);
  });
  const nodes = completeNodes(completion, true);
  return validOr({ ...completion.own, nodes, pools, ...workloadsOfDrawing(drawn, list, gaps) }, drawn);
}

/** A drawing, with the labels and disks that it leaves open taken from a tool's configuration. */
function configuredDrawing(drawn: Design, configured: Design, gaps: Gaps): Design {
  const completion = completionOf(drawn, configured, [], gaps);
  const pools = withTwins(completion, drawn.pools, (pool, twin) =>
    withMarksOf(completion, withHardwareOf(completion, pool, twin), twin, false),
  );
  return validOr({ ...drawn, pools }, drawn);
}

/** Of two imports, the one that says less of its machines is completed first, and takes the other's pools. */
function detailOf({ design, stated }: Side): number {
  const items = [...design.nodes, ...design.pools];
  const has = [
    zoneIds(design).length > 0,
    items.some(statedMachine),
    design.pools.some((pool) => !isNameAssumed(pool)),
  ];
  return sum(has.map(Number)) + (stated ? 0 : 0.5);
}

const SETTINGS: NotCompared = {
  what: 'settings',
  message: 'Settings that the files do not give, such as the goal, ranges and timers',
};

/**
 * Both designs, so completed that only what both state can differ, and what that leaves out. Where `isOneDesign`, they are
 * two states of the same design, and every edit counts.
 */
export function heldAgainst(
  old: Side,
  next: Side,
  isOneDesign = false,
): { from: Design; to: Design; notCompared: NotCompared[] } {
  const [from, to] = [withZoneNamesOf(next.design, old), withZoneNamesOf(old.design, next)];
  const sides = [from, to].map((side) => ({ ...side, side, said: statedBy(side), result: side.design }));
  const [before, after] = sides;
  const imports = sides.filter(({ said }) => said).sort((a, b) => detailOf(a) - detailOf(b));
  // Two saved lists are a cluster and what was made of it, where every edit counts.
  const isEdit = isOneDesign || (imports.length === 2 && !from.stated && !to.stated && detailOf(from) === detailOf(to));
  if (!before || !after || imports.length === 0 || isEdit) return { from: from.design, to: to.design, notCompared: [] };

  const gaps = new Gaps();
  for (const one of imports) {
    const other = one === before ? after : before;
    if (one.said) one.result = completedImport(one.side, one.said, other.result, gaps);
    const complete = unlistedOf(one.result) ? completedDrawing : configuredDrawing;
    if (!other.said) other.result = complete(other.design, one.result, gaps);
  }
  return {
    from: before.result,
    to: after.result,
    notCompared: [...gaps.list([from.design.nodes, to.design.nodes]), SETTINGS],
  };
}
