// What a lane shows besides its machines: its share of the cores, and what else is lost with it.
import { suppliesOf, totalCapacity } from '../analysis/capacity';
import { clusterOf } from '../cluster/cluster';
import { endpointOf } from '../cluster/endpoint';
import { mostIn } from '../cluster/groups';
import { natZonesOf } from '../cluster/nat';
import { perDesign } from '../cluster/per-design';
import type { Design, Region } from '../model/design';
import { isDownAs } from '../model/health';
import { formatShare } from './words';

export const ENDPOINT_WORDS = "The API's endpoint answers from this zone";

export const SHARE_WORDS =
  'The cores that are lost with this zone, of all that the table of losses counts. Workers that are down or cordoned add nothing';

export const NAT_WORDS = {
  own: 'This zone has a NAT gateway of its own',
  shared: "The region's only NAT gateway stands in this zone",
  assumed: "The region's only NAT gateway. The design names no zone for it, so an export builds it here",
};

export interface ZoneFacts {
  hasEndpoint: boolean;
  /** `assumed` is a region's only gateway, where an export would build it. */
  nat: keyof typeof NAT_WORDS | undefined;
  /** The most that it may hold, from 0 to 1. Undefined where it has none, or some worker's size or zone is unknown. */
  share: number | undefined;
  /** "33%", or "25–50%" where the cloud places a pool's odd workers. */
  percent: string;
}

/** Without one endpoint, each region with a controller has its own, which stands where they do. */
const endpointZones = perDesign((design) => {
  const { controllers, groupOfNode } = clusterOf(design);
  const answering = controllers.filter((node) => !isDownAs(node, 'controller'));
  return new Set(endpointOf(design)?.zones ?? answering.flatMap((node) => groupOfNode.get(node)?.zones ?? []));
});

const natKind = ({ nat, natZone }: Region, zone: string): ZoneFacts['nat'] =>
  nat === 'single' ? (natZone === zone ? 'shared' : 'assumed') : 'own';

const natByZone = perDesign(
  (design) =>
    new Map(
      design.regions.flatMap((region) => natZonesOf(design, region).map((zone) => [zone, natKind(region, zone)])),
    ),
);

const coresByZone = perDesign((design) => {
  const cores = new Map<string, { least: number; most: number }>();
  for (const [{ zones, count }, each] of suppliesOf(design).cpu.each) {
    if (zones.length === 0) return undefined;
    for (const zone of zones) {
      const { least = 0, most = 0 } = cores.get(zone) ?? {};
      cores.set(zone, {
        least: least + each * Math.floor(count / zones.length),
        most: most + each * mostIn(count, zones.length, 1),
      });
    }
  }
  return cores;
});

export function zoneFacts(design: Design, zone: string): ZoneFacts {
  const total = totalCapacity(design).cpu.most;
  const cores = total < Infinity && total > 0 ? coresByZone(design)?.get(zone) : undefined;
  const percentOf = (amount: number) => Math.round((100 * amount) / total);
  const percent = cores && { least: percentOf(cores.least), most: percentOf(cores.most) };
  return {
    hasEndpoint: endpointZones(design).has(zone),
    nat: natByZone(design).get(zone),
    share: cores && cores.most / total,
    percent: percent ? `${percent.most === 0 ? '<1' : formatShare(percent)}%` : '',
  };
}
