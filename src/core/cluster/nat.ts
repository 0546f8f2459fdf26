import { natOf } from '../model/defaults';
import type { Design, Region } from '../model/design';
import { isManaged, zonesInUse } from '../model/queries';
import { providerOf } from '../providers';
import { clusterOf } from './cluster';

/** Where a single NAT gateway is built: in `natZone` if that is in use, and else in the first zone that is. */
export function natZoneOf(design: Design, { id, natZone }: Region): string | undefined {
  const { zonesOf, usedZones } = clusterOf(design);
  const used = zonesOf.get(id)?.filter((zone) => usedZones.has(zone)) ?? [];
  const controlPlane = isManaged(design) && design.managed?.region === id ? design.managed.zones : undefined;
  return used.find((zone) => zone === natZone) ?? controlPlane?.[0] ?? used[0];
}

/** The zones that hold a NAT gateway, where the design says. */
export function natZonesOf(design: Design, region: Region): string[] {
  const { zonesOf, usedZones } = clusterOf(design);
  if (!providerOf(design).network.hasZonalNat || region.nat === 'unknown' || region.nat === 'none') return [];
  if (region.nat !== 'single') return zonesOf.get(region.id)?.filter((zone) => usedZones.has(zone)) ?? [];
  const zone = natZoneOf(design, region);
  return zone === undefined ? [] : [zone];
}

/** The regions in which machines with a zone depend on a NAT gateway that stands in any one of the zones. */
export function regionsWithZonalNat(design: Design): Region[] {
  const exposed = design.regions.filter(
    (region) => natOf(region) !== 'none' && providerOf(design).network.choosesNatZone(region.id),
  );
  if (exposed.length === 0) return [];
  // A managed control plane sends nothing through the NAT gateway.
  const withMachines = zonesInUse({ ...design, managed: undefined });
  return exposed.filter((region) => region.zones.some(({ id }) => id !== region.id && withMachines.has(id)));
}
