// The holds that several targets declare.
import { pick } from 'es-toolkit';
import { balancedRegions } from '../../cluster/balancers';
import { natOf, nodeMachine, poolMachine } from '../../model/defaults';
import type { ClusterNode, Design, Pool, Region, TargetId } from '../../model/design';
import { isController, isEtcd, keyOf } from '../../model/queries';
import { builtPools, groupsOf, regionsInUse, type Group } from '../groups';
import type { Hold } from '../holds/hold';
import { poolKey } from './hand-over';
import { lastingTraits, withTraits } from './pool-traits';

export const machineHold = (node: ClusterNode, values: Hold['values']): Hold => ({
  kind: isEtcd(node) ? 'member' : 'controller',
  key: keyOf(node),
  values,
});

/** A machine can outlive its controller role, without which its API server is cut from the endpoint. */
export const nodeHolds = (design: Design): Hold[] => [
  ...design.nodes.map((node) =>
    machineHold(node, { zone: node.zone, address: node.address, machine: nodeMachine(design, node) }),
  ),
  ...design.nodes.filter(isController).map((node): Hold => ({ kind: 'controller role of', key: keyOf(node) })),
];

/** One for each load balancer of the API. */
export const endpointHolds = (design: Design): Hold[] =>
  balancedRegions(design).map((key) => ({ kind: 'endpoint', key }));

/** Another range replaces a VPC or a subnet, and all that stands in it. */
export const awsNetworkHolds = (design: Design): Hold[] =>
  regionsInUse(design).flatMap(({ id, cidr, zones }): Hold[] => [
    { kind: 'network', key: id, values: { cidr } },
    ...zones.map(({ id: key, subnet }): Hold => ({ kind: 'subnet', key, values: { subnet } })),
  ]);

/** On Google Cloud and Azure one subnet and one NAT span a region's zones. */
export const networkHolds = (design: Design, natValues?: (region: Region) => Hold['values']): Hold[] =>
  regionsInUse(design).flatMap((region) => {
    const subnet: Hold = { kind: 'subnet', key: region.id, values: { subnet: region.subnet } };
    return natOf(region) === 'none' ? subnet : [subnet, { kind: 'NAT', key: region.id, values: natValues?.(region) }];
  });

/** `fixed` is what cannot change without stopping or replacing every worker of the group. With `traitsOn`, so do its disk and the like. */
export const groupHolds = (
  design: Design,
  groups: Group[],
  nameOf: (group: Group) => string,
  fixed: ('machine' | 'spot' | 'zones')[],
  traitsOn?: TargetId,
): Hold[] =>
  groups.map((group) => {
    const { pool, zones } = group;
    const traits = traitsOn ? Object.values(lastingTraits(design, traitsOn, pool)) : [];
    const all = {
      machine: withTraits(poolMachine(design, pool), traits),
      spot: pool.spot ?? false,
      zones: zones.toSorted().join(', '),
    };
    return { kind: 'pool', key: nameOf(group), values: pick(all, fixed) };
  });

export const placementHeld = (pool: Pool) => (pool.zones ? 'pinned' : 'spread');

/** Pinned and spread groups are different resources. `fixed` is what else would replace all of a pool's workers at once. */
export const poolHolds = (design: Design, fixed?: (pool: Pool) => Hold['values']): Hold[] =>
  builtPools(design).map((pool) => ({
    kind: 'pool',
    key: poolKey(pool),
    values: { placement: placementHeld(pool), ...fixed?.(pool) },
  }));

/** For groups whose workers the cloud deletes undrained: a pool may gain a zone, and loses one only by a plan. */
export const poolZoneHolds = (design: Design): Hold[] =>
  groupsOf(design).flatMap(({ pool, zones }) =>
    zones.map((zone): Hold => ({ kind: 'pool', key: groupKey({ pool, zone }) })),
  );

/** "general/westeurope-1", or "batch" for a spread pool. */
export const groupKey = ({ pool, zone }: Pick<Group, 'pool' | 'zone'>): string =>
  zone === undefined ? poolKey(pool) : `${poolKey(pool)}/${zone}`;

/** For a module that takes no range. */
export const withoutRange = (group: Group): Group => ({ ...group, min: group.count, max: group.count });
