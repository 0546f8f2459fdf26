import { clusterOf } from '../../cluster/cluster';
import type { VoterLink } from '../../analysis/latency';
import { groupBy } from '../../model/group-by';
import { describeRtt, rttBetweenRegions, rttBetweenZones } from '../../analysis/rtt';
import type { ClusterNode, Design } from '../../model/design';
import { isEtcd, isManaged, isWorker, pinnedCount, poolSize, poolZones, unique } from '../../model/queries';
import type { Rtt } from '../../providers/provider';
import type { Severity } from '../rule';

/** Above this a round trip is worth knowing of. */
export const NOTABLE_MS = 10;
/** Above this it leaves too little margin. */
export const ADVISED_MS = 33;

export const severityOfRtt = (ms: number): Severity | undefined =>
  ms > ADVISED_MS ? 'warning' : ms > NOTABLE_MS ? 'info' : undefined;

/** "cp-1 and cp-3 are 27.2 ms (measured: …) apart" */
export const describeLink = ({ from, to, rtt }: VoterLink): string =>
  `${from.name} and ${to.name} are ${describeRtt(rtt)} apart`;

export const endsOf = ({ from, to }: VoterLink): string[] => [from.name, to.name];

export const zonesOfNodes = (nodes: readonly ClusterNode[]): string[] =>
  unique(nodes.flatMap((node) => node.zone ?? []));

/** Controllers with no etcd of their own, by zone. */
export const etcdClients = (design: Design) =>
  groupBy(clusterOf(design).controllers, (node) => (isEtcd(node) ? undefined : node.zone));

/** The pools and nodes that run workloads, by zone. */
export const workersByZone = (design: Design) =>
  groupBy([...design.pools, ...design.nodes.filter(isWorker)], (item) =>
    'roles' in item ? item.zone : poolZones(item).filter((zone) => pinnedCount(item, zone) ?? poolSize(item)),
  );

/** The zones that serve the API, or the region of a managed control plane whose zones are not known. */
export function apiPlaces(design: Design): string[] {
  if (!isManaged(design)) return zonesOfNodes(clusterOf(design).controllers);
  const { region, zones } = design.managed ?? {};
  return zones?.length ? zones : region === undefined ? [] : [region];
}

export const regionOfPlace = (design: Design, place: string): string => clusterOf(design).regionOf.get(place) ?? place;

export const rttTo = (design: Design, zone: string, place: string): Rtt | undefined =>
  clusterOf(design).regionOf.has(place)
    ? rttBetweenZones(design, zone, place)
    : rttBetweenRegions(design, regionOfPlace(design, zone), place);

/** The largest known round trip from any of these zones to any of these places. */
export function farthestOf(design: Design, zones: readonly string[], places: readonly string[]) {
  let farthest: { zone: string; place: string; rtt: Rtt } | undefined;
  for (const zone of zones) {
    for (const place of places) {
      const rtt = rttTo(design, zone, place);
      if (rtt && rtt.ms > (farthest?.rtt.ms ?? -1)) farthest = { zone, place, rtt };
    }
  }
  return farthest;
}
