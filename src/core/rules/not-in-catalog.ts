import { groupBy } from '../model/group-by';
import { machineSpelling, machineType } from '../catalog/machines';
import { catalogRegion, catalogRegions, isOutlyingZone, possibleZones } from '../catalog/regions';
import type { ClusterNode, Design, Pool, Region } from '../model/design';
import { ASSUMED_REGION, isUnnamedZone } from '../model/unnamed-zones';
import { didYouMean, listOf, plural } from '../model/words';
import { providerOf, PROVIDERS } from '../providers';
import type { Observation, DesignRule } from './rule';
import { machineTypeOf } from './support/cause';
import { namesOf, someOf } from './support/sums';

function unknownPlaces({ provider }: Design, region: Region): Observation[] {
  const known = catalogRegion(provider, region.id);
  const mayNotExist = (id: string, detail: string): Observation => ({
    severity: 'warning',
    title: `${PROVIDERS[provider].name} may have no ${id}`,
    detail,
    at: [id],
  });
  if (region.id === ASSUMED_REGION) return [];
  if (!known) {
    const ids = catalogRegions(provider).map(({ id }) => id);
    const hint = didYouMean(region.id, ids);
    return [
      mayNotExist(region.id, `The catalogue lists no such region, and has no round trips or prices for it.${hint}`),
    ];
  }
  const inRegion = region.zones.filter(({ id }) => !isOutlyingZone(provider, known.id, id)).map(({ id }) => id);
  return region.zones.flatMap(({ id }) => {
    if (possibleZones(known).includes(id)) return [];
    if (isUnnamedZone(id)) {
      const most = known.zones.length;
      return inRegion.indexOf(id) < most
        ? []
        : mayNotExist(id, `The catalogue lists only ${plural(most, 'zone')} there.`);
    }
    if (!isOutlyingZone(provider, known.id, id)) {
      return mayNotExist(id, `The catalogue lists ${listOf(possibleZones(known))} there.`);
    }
    return {
      severity: 'warning',
      title: `${id} is farther from ${known.id} than the catalogue's round trip says`,
      detail: 'It is named like a Local or Wavelength Zone, which the catalogue leaves out. Enter your own figure.',
      at: [id],
    };
  });
}

/** Its own figures count toward `needs`. The rules on a node's size go by its type alone. */
function isSizedPool(item: ClusterNode | Pool): boolean {
  const { cpu, memoryGiB } = { ...item.size, ...item.allocatable };
  return !('roles' in item) && cpu !== undefined && memoryGiB !== undefined;
}

function unknownMachines({ provider, nodes, pools }: Design): Observation[] {
  const users = groupBy([...nodes, ...pools], ({ machine }) => (machineType(provider, machine) ? undefined : machine));
  return [...users].map(([machine, items]) => {
    const sameButForCase = machineSpelling(provider, machine);
    const whose = someOf(namesOf(items));
    return {
      severity: 'info',
      title: items.every(isSizedPool)
        ? `The price of ${whose} is not known`
        : `The size and price of ${whose} are not checked`,
      detail: `The catalogue lists no ${machine}.${sameButForCase ? ` Did you mean "${sameButForCase}"?` : ''}`,
      at: namesOf(items),
      cause: machineTypeOf(namesOf(items)),
    };
  });
}

export const notInCatalog: DesignRule = {
  id: 'not-in-catalog',
  check: (design) =>
    providerOf(design).isCloud
      ? [...design.regions.flatMap((region) => unknownPlaces(design, region)), ...unknownMachines(design)]
      : undefined,
};
