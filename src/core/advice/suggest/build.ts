import { farthestVoters } from '../../analysis/latency';
import { assignMissing } from '../../model/assign';
import { DEFAULT_TIMERS, emptyDesign } from '../../model/defaults';
import type { ClusterNode, Design, Role } from '../../model/design';
import { evenShares } from '../../model/queries';
import { timersFor } from '../fixes/timers';
import { withFittingMachines } from './machines';
import { wantsPools, withPools } from './pools';
import { plainSpelling, type SuggestRequest } from './request';
import type { Shape } from './shapes';

function nodesOf({ voters, external }: Shape, zones: string[], runWorkloads: boolean): ClusterNode[] {
  const placed = (count: number, roles: Role[]) =>
    evenShares(count, zones).flatMap(([zone, here]) =>
      Array.from({ length: here }, () => ({ roles: [...roles], zone })),
    );
  const worker: Role[] = runWorkloads ? ['worker'] : [];
  const nodes = external
    ? [...placed(zones.length, ['controller', ...worker]), ...placed(voters, ['etcd'])]
    : placed(voters, ['controller', 'etcd', ...worker]);
  return nodes.map((node, index) => ({
    name: `${node.roles.includes('controller') ? 'cp' : 'etcd'}-${index + 1}`,
    ...node,
  }));
}

/** "sao-paulo" */
const slugOf = (place: string) =>
  plainSpelling(place)
    .replace(/,.*|[^a-z ]/g, '')
    .replaceAll(' ', '-');

/** etcd's own defaults are left unsaid. */
function withFittingTimers(design: Design): Design {
  const etcd = timersFor(farthestVoters(design)?.rtt.ms ?? 0);
  return etcd.heartbeatMs === DEFAULT_TIMERS.heartbeatMs ? design : { ...design, etcd };
}

export function buildDesign(request: SuggestRequest, shape: Shape): Design {
  const { provider, survive } = request;
  const zones = shape.sites.flatMap((site) => site.zones);
  const drawn: Design = {
    ...emptyDesign(provider),
    name: shape.sites.map(({ region }) => slugOf(region.place)).join('-'),
    survive,
    ...(request.maintenance && { maintenance: true }),
    ...(request.trafficGB !== undefined && { trafficGB: request.trafficGB }),
    regions: shape.sites.map((site) => ({ id: site.region.id, zones: site.zones.map((id) => ({ id })) })),
    nodes: nodesOf(shape, zones, !wantsPools(request)),
  };
  const staffed = wantsPools(request) ? withPools(request, drawn, zones) : drawn;
  return withFittingTimers(assignMissing(withFittingMachines(staffed)));
}
