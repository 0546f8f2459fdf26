// What the Markdown review and the drawing both say.
import { linkBetween, rttWords, type RttWords } from '../analysis/links';
import { rttBetweenZones } from '../analysis/rtt';
import type { Design } from '../model/design';
import { findZone, isBlank, zonesInUse } from '../model/queries';
import type { Report } from '../rules/report';
import { headline } from '../rules/headline';

/** Past this many regions, a list of all pairs would bury the rest. */
const MOST_FULLY_LISTED = 6;

export const titleOf = (design: Design): string => design.name ?? 'Untitled design';

export const goalLine = ({ survive, maintenance }: Design): string =>
  `Goal: ${survive === 'none' ? 'none' : `survive the loss of a ${survive}`}${maintenance ? ', during maintenance' : ''}`;

export const reviewHeadline = (design: Design, report: Report): string =>
  isBlank(design) ? 'No machines yet' : headline(design, report);

/** The figures that the verdict may rest on: between regions in use, between their zones, and any entered for two zones. */
export function roundTripsOf(design: Design): (RttWords & { between: string })[] {
  const inUse = zonesInUse(design);
  const regions = design.regions.filter((region) => region.zones.some((zone) => inUse.has(zone.id)));
  const reach = regions.length > MOST_FULLY_LISTED ? 1 : regions.length;
  const isZoneAlone = (id: string) => findZone(design, id) && design.regions.every((region) => region.id !== id);
  const link = (a: string, b: string) => rttWords(linkBetween(design, a, b).rtts);
  return [
    ...regions.flatMap(({ id }, index) =>
      regions
        .slice(index + 1, index + 1 + reach)
        .map((other) => ({ between: `${id} and ${other.id}`, ...link(id, other.id) })),
    ),
    ...regions
      .filter((region) => region.zones.length > 1)
      .map(({ id }) => ({ between: `Zones of ${id}`, ...link(id, id) })),
    ...design.rtts
      .filter(({ between }) => between.some(isZoneAlone))
      .map(({ between }) => ({ between: between.join(' and '), ...rttWords([rttBetweenZones(design, ...between)]) })),
  ];
}
