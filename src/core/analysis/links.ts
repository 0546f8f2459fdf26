// A figure for two zones comes before one for their regions, so what joins two regions may be several figures.
import { describeOrigin } from '../catalog/round-trips';
import type { Design, EnteredRtt } from '../model/design';
import { isManaged, unique, zonesInUse } from '../model/queries';
import { formatNumber } from '../model/words';
import type { Rtt } from '../providers/provider';
import { groupBy } from '../model/group-by';
import { clusterOf } from '../cluster/cluster';
import { perDesign } from '../cluster/per-design';
import { formatMs, pairKey, rttBetweenRegions, rttBetweenZones } from './rtt';

export interface Link {
  /** Each is in use between some of their zones. `undefined` is one that is not known. */
  rtts: (Rtt | undefined)[];
  /** Whether the figure for the regions as a whole is among them. */
  usesRegionFigure: boolean;
}

const overridesIn = perDesign((design) => {
  const { regionOf } = clusterOf(design);
  const distinct = new Map(design.rtts.map((entry) => [pairKey(...entry.between), entry]));
  return groupBy(distinct.values(), ({ between: [a, b] }) => {
    const [from, to] = [regionOf.get(a), regionOf.get(b)];
    if (a === b || from === undefined || to === undefined) return undefined;
    // Zones that share their regions' ids share their figure too.
    return pairKey(from, to) === pairKey(a, b) ? undefined : pairKey(from, to);
  });
});

/** The figures entered for two zones that come before the one for these regions. */
export const overridesOf = (design: Design, a: string, b: string): EnteredRtt[] =>
  overridesIn(design).get(pairKey(a, b)) ?? [];

const usedZones = perDesign(zonesInUse);

/** What is in use between two regions, or between the zones of one. Empty zones count only where there are no others. */
export function linkBetween(design: Design, a: string, b: string): Link {
  const [general, overrides] = [rttBetweenRegions(design, a, b), overridesOf(design, a, b)];
  if (overrides.length === 0) return { rtts: [general], usesRegionFigure: true };

  const [from = [], to = []] = [a, b].map((region) => {
    const zones = clusterOf(design).zonesOf.get(region) ?? [];
    const used = zones.filter((zone) => usedZones(design).has(zone));
    return used.length >= (a === b ? 2 : 1) ? used : zones;
  });
  const ends = new Set([...from, ...to]);
  const used = overrides.filter(({ between }) => between.every((zone) => ends.has(zone)));
  const pairs = a === b ? (from.length * (from.length - 1)) / 2 : from.length * to.length;
  // A managed control plane is reached by its region, and not by a zone.
  const reachesManaged = a !== b && isManaged(design) && [a, b].includes(design.managed?.region ?? '');
  const usesRegionFigure = used.length < pairs || reachesManaged;
  const own = used.map(({ between }) => rttBetweenZones(design, ...between));
  return { rtts: usesRegionFigure ? [general, ...own] : own, usesRegionFigure };
}

export interface RttWords {
  /** "12.4", "12.4–80", "80 or ?" or "?" */
  ms: string;
  /** The same with its unit: "12.4–80 ms" */
  figure: string;
  /** "measured", "partly entered" or "unknown" */
  basis: string;
  /** The sources and dates in full. */
  origin: string;
}

/** One round trip or a link's several, the same on the canvas, in the Latency tab, the review and the picture. */
export function rttWords(rtts: readonly (Rtt | undefined)[]): RttWords {
  const known = rtts.filter((rtt) => rtt !== undefined).sort((x, y) => x.ms - y.ms);
  const [least, most] = [known[0], known.at(-1)];
  const origin = unique(rtts.map((rtt) => (rtt ? describeOrigin(rtt) : 'no figure is known'))).join('; ');
  if (!least || !most) return { ms: '?', figure: '? ms', basis: 'unknown', origin };
  const from = least.ms === most.ms ? '' : `${formatNumber(least.ms)}–`;
  const doubt = known.length < rtts.length ? ' or ?' : '';
  return {
    ms: `${from}${formatNumber(most.ms)}${doubt}`,
    figure: `${from}${formatMs(most.ms)}${doubt}`,
    basis: rtts.every((rtt) => rtt?.basis === least.basis) ? least.basis : 'partly entered',
    origin,
  };
}
