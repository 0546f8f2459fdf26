// Every worker sends as much to each worker, itself too, as a Service does that knows nothing of zones. So the share
// that goes from one place to another is the product of their shares of the workers.
import { priceBetweenRegions, priceList } from '../catalog/prices';
import { clusterOf } from '../cluster/cluster';
import type { Design } from '../model/design';
import { groupBy } from '../model/group-by';
import { evenShares, hasUndrawn, sum, unique } from '../model/queries';

/** The traffic that leaves its zone or its region at one price. */
export interface Crossing {
  between: 'zones' | 'regions';
  /** The regions that send it. */
  from: string[];
  /** Of all the traffic, from 0 to 1. */
  share: number;
  /** Missing where the catalogue has no price. */
  perGB: number | undefined;
}

/** By region, the workers in each of its zones. Nothing where the place of any is unknown. */
function workersByRegion(design: Design): Map<string, number[]> | undefined {
  const { groups, regionOf } = clusterOf(design);
  const workers = groups.filter(({ duties, count }) => count > 0 && duties.includes('workers'));
  if (hasUndrawn(design, 'workers') || workers.some(({ zones }) => zones.length === 0)) return undefined;
  const shares = workers.flatMap(({ count, zones }) => evenShares(count, zones)).filter(([, count]) => count > 0);
  const byRegion = new Map<string, number[]>();
  for (const [zone, here] of groupBy(shares, ([id]) => id)) {
    const region = regionOf.get(zone) ?? zone;
    byRegion.set(region, [...(byRegion.get(region) ?? []), sum(here.map(([, count]) => count))]);
  }
  return byRegion;
}

/** Nothing where it is not known where the workers stand. */
export function crossingsOf(design: Design): Crossing[] | undefined {
  const byRegion = workersByRegion(design);
  if (!byRegion) return undefined;
  const regions = [...byRegion].map(([id, zones]) => ({ id, zones, workers: sum(zones) }));
  const flows = regions.flatMap((from) =>
    regions.map((to) =>
      from === to
        ? {
            between: 'zones' as const,
            from: from.id,
            pairs: from.workers ** 2 - sum(from.zones.map((workers) => workers ** 2)),
            perGB: priceList(design.provider)?.traffic?.betweenZones,
          }
        : {
            between: 'regions' as const,
            from: from.id,
            pairs: from.workers * to.workers,
            perGB: priceBetweenRegions(design.provider, from.id, to.id),
          },
    ),
  );
  const allPairs = sum(regions.map(({ workers }) => workers)) ** 2;
  const crossing = flows.filter(({ pairs }) => pairs > 0).toSorted((a, b) => b.between.localeCompare(a.between));
  return [...groupBy(crossing, ({ between, perGB }) => `${between} ${perGB}`).values()].map((alike) => ({
    between: alike[0].between,
    from: unique(alike.map(({ from }) => from)),
    share: sum(alike.map(({ pairs }) => pairs)) / allPairs,
    perGB: alike[0].perGB,
  }));
}

/** What one GB of a design's traffic costs on average, where all of that is known. */
export const meanPerGB = (crossings: Crossing[] | undefined): number | undefined =>
  crossings?.every(({ perGB }) => perGB !== undefined)
    ? sum(crossings.map(({ share, perGB = 0 }) => share * perGB))
    : undefined;
