// Which round trip to measure, and the command that does it.
import { rttBetweenRegions, rttBetweenZones } from '../../analysis/rtt';
import type { Design } from '../../model/design';
import { isVoter, unique, zoneIds, zonesInUse } from '../../model/queries';
import type { Rtt } from '../../providers/provider';
import { areZones, machinesOf, regionAround, regionsOf, type Ends } from './places';

export const rttBetweenPlaces = (design: Design, ends: Ends): Rtt | undefined =>
  (areZones(design, ends) ? rttBetweenZones : rttBetweenRegions)(design, ...ends);

/** The first pair that has no figure, or else none of the user's own. Voters come first. */
export function pairToMeasure(design: Design): Ends | undefined {
  const voters = design.nodes.filter(isVoter).flatMap(({ zone }) => zone ?? []);
  const used = unique([...voters, ...zonesInUse(design)]);
  const zones = used.length > 1 ? used : unique([...used, ...zoneIds(design)]);
  const pairs = zones.flatMap((a, index) => zones.slice(index + 1).map((b): Ends => [a, b]));
  const pair =
    pairs.find((ends) => !rttBetweenZones(design, ...ends)) ??
    pairs.find((ends) => rttBetweenZones(design, ...ends)?.basis !== 'entered') ??
    pairs[0];
  if (!pair) return zones[0] === undefined ? undefined : [zones[0], zones[0]];
  const regions = regionsOf(design, pair);
  return regions[0] === regions[1] ? pair : regions;
}

export interface PingCommand {
  command: string;
  /** The machines at its two ends, where the design names some. */
  from?: string;
  to?: string;
  /** If not, the command has ADDRESS in its place. */
  hasAddress: boolean;
}

export function pingCommand(design: Design, [a, b]: Ends): PingCommand {
  const within = (place: string) =>
    machinesOf(design).filter(
      ({ zone }) => zone !== undefined && (zone === place || regionAround(design, zone) === place),
    );
  const [from] = within(a);
  const isBetweenZones = a === b && !areZones(design, [a, b]);
  const others = within(b).filter(({ name, zone }) => name !== from?.name && !(isBetweenZones && zone === from?.zone));
  const to = others.find(({ address }) => address) ?? others[0];
  return {
    command: `ping -c 20 ${to?.address ?? 'ADDRESS'}`,
    from: from?.name,
    to: to?.name,
    hasAddress: !!to?.address,
  };
}
