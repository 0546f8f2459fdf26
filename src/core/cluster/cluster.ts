// A design resolved once, and indexed so that trying a loss costs as much as it takes away.
import { isHostUnknown } from '../model/assumed';
import { groupBy } from '../model/group-by';
import type { Design } from '../model/design';
import { isDownAs } from '../model/health';
import { isController, isManaged, isVoter, sum, totalWorkers, unique, zonesInUse } from '../model/queries';
import { quorumOf } from '../model/quorum';
import {
  declaredHostZones,
  poolGroupsOf,
  resolveNode,
  resolvePool,
  type Built,
  type Group,
  type WorkerGroup,
} from './groups';
import { perDesign } from './per-design';
import { clusterRequirements, countsToward, poolRequirements, type Requirement } from './requirements';
import { topologyOf } from './topology';

const countWorking = (groups: WorkerGroup[]) => sum(groups.map(({ working, count }) => (working[0] ? count : 0)));

function resolve(design: Design) {
  const { nodes, pools, regions } = design;
  const regionOf = new Map(regions.flatMap((region) => region.zones.map((zone) => [zone.id, region.id] as const)));
  const declared = declaredHostZones(design);
  const hosts = [...groupBy(nodes, (node) => node.host)].map(([host, guests]) => ({
    host,
    guests,
    zones: unique([declared.get(host), ...guests.map(({ zone }) => zone)].filter((zone) => zone !== undefined)),
  }));
  const hostZones = new Map([...declared, ...hosts.map(({ host, zones }) => [host, zones[0]] as const)]);
  // A node with no zone stands where its host does.
  const nodeGroups = nodes.map((node) => resolveNode(design, node, node.zone ?? hostZones.get(node.host ?? '')));
  const groupsOfPool = new Map(pools.map((pool) => [pool, resolvePool(design, pool)]));
  const workerGroups = [...groupsOfPool.values()].flat();
  const groups: Group[] = [...nodeGroups, ...workerGroups];

  const shared = clusterRequirements(design, groups);
  const own = new Map(pools.map((pool) => [pool, poolRequirements(pool, groupsOfPool.get(pool) ?? [])]));
  const forWorkers = shared.find(({ duty }) => duty === 'workers') as Requirement;
  const requirementsOn = (group: Group): Requirement[] =>
    [...shared, ...((group.pool && own.get(group.pool)) ?? [])].filter((one) => countsToward(one, group));
  const requirements = [...shared, ...[...own.values()].flat()];
  const poolGroups = pools.flatMap((pool) => poolGroupsOf(design, pool));
  const built: Built[] = [...nodeGroups, ...poolGroups];
  const unplacedWorkers = workerGroups.filter(({ zones }) => zones.length === 0);
  const controlPlane = isManaged(design) ? [] : nodes;
  const voters = controlPlane.filter(isVoter);

  return {
    topology: topologyOf(design, groups, regionOf, hostZones),
    groups,
    groupsOfPool,
    poolGroups,
    built,
    builtIn: groupBy(built, ({ zones }) => zones),
    requirements,
    /** Those that a group counts toward now. */
    requirementsOn,
    groupOfNode: new Map(nodeGroups.map((group) => [group.node, group])),
    requirementsOnNode: new Map(nodeGroups.map((group) => [group.node, requirementsOn(group)])),
    /** The design's own need for workers, and each pool's. */
    forWorkers,
    ofPool: own,
    /** Those that every outcome answers for: the cluster's own, and a pool's that is short with nothing lost. */
    alwaysAsked: requirements.filter(({ pool, up, needed }) => !pool || up < needed),
    /** The pools' that are short once one machine is out. */
    justMet: requirements.filter(({ pool, up, needed }) => pool && up === needed),
    voters,
    deadVoters: voters.filter((node) => isDownAs(node, 'etcd')),
    quorum: quorumOf(voters.length),
    controllers: controlPlane.filter(isController),
    workers: totalWorkers(design),
    regionOf,
    zonesOf: new Map(regions.map((region) => [region.id, region.zones.map((zone) => zone.id)])),
    nodeNamed: new Map(nodes.map((node) => [node.name, node])),
    poolNamed: new Map(pools.map((pool) => [pool.name, pool])),
    /** Each pool's workers that are neither down nor cordoned. */
    workingIn: new Map([...groupsOfPool].map(([pool, its]) => [pool, countWorking(its)])),
    hostZones,
    /** Hosts whose nodes are drawn in several zones, which no physical machine can be. */
    splitHosts: hosts.filter(({ zones }) => zones.length > 1),
    usedZones: zonesInUse(design),
    unplacedNodes: nodeGroups.flatMap(({ node, zones }) => (zones.length === 0 ? node : [])),
    ofUnknownHost: nodeGroups.filter(({ node }) => isHostUnknown(node)),
    unplacedWorkers,
    unplacedPools: unique(unplacedWorkers.map(({ pool }) => pool)),
  };
}

export type Cluster = ReturnType<typeof resolve>;

export const clusterOf = perDesign(resolve);

/** The group of each worker that has a name. Few callers need it, and it is as long as the cluster is large. */
export const workerNamed = perDesign((design) => {
  const named = new Map<string, WorkerGroup>();
  for (const group of [...clusterOf(design).groupsOfPool.values()].flat()) {
    for (const name of group.described?.names ?? []) named.set(name, group);
  }
  return named;
});

export const groupsIn = (design: Design, zone: string): Group[] =>
  clusterOf(design).topology.zone.get(zone)?.groups ?? [];
