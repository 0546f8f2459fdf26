// The part of the summary that every kind shares, taken from the design itself so that the two cannot differ.
import { partition } from 'es-toolkit';
import { quorumOf } from '../../model/quorum';
import { groupBy } from '../../model/group-by';
import type { ClusterNode, Design, Pool, Workers } from '../../model/design';
import { DISTRIBUTION_NAMES } from '../../model/distribution-names';
import { downWorkersOf, isDown, isDownAs } from '../../model/health';
import { isManaged, isVoter, isWorker, kindOf, placementOf, poolSize, sum, type NodeKind } from '../../model/queries';
import { isUnnamedZone } from '../../model/unnamed-zones';
import { formatNumber, listOf, plural } from '../../model/words';
import { countOf } from '../../model/workers';
import { providerOf } from '../../providers';

const NODE_WORDS: Record<NodeKind, [one: string, many: string]> = {
  'controller-etcd': ['controller with etcd', 'controllers with etcd'],
  controller: ['controller', 'controllers'],
  etcd: ['etcd member', 'etcd members'],
};

const MOST_POOLS = 8;
const MOST_NAMED = 6;
const NO_ZONE = 'no known zone';

const inZones = (counts: [zone: string, count: number][]): string =>
  listOf(
    counts.map(([zone, count]) => `${counts.length > 1 ? `${formatNumber(count)} ` : ''}in ${zone}`),
    'and',
    7,
  );

function describePool(pool: Pool): string {
  const [unnamed, named] = partition(pool.over ?? [], isUnnamedZone);
  const over = unnamed.length > 0 ? [...named, plural(unnamed.length, 'unnamed zone')] : named;
  const where = pool.over
    ? `spread over ${listOf(over, 'and', 7)}`
    : inZones(pool.zones ? Object.entries(pool.zones) : [[NO_ZONE, 0]]);
  return `Pool ${pool.name}, ${plural(poolSize(pool), pool.spot ? 'spot worker' : 'worker')}: ${where}.`;
}

/** "2 workers are down: w-1 and w-2." */
function counted(what: string, state: string, machines: Workers[]): string[] {
  const count = sum(machines.map(countOf));
  const names = machines.flatMap((alike) => alike.names ?? []);
  const which = names.length === count ? `: ${listOf(names, 'and', MOST_NAMED)}` : '';
  return count > 0 ? [`${plural(count, `${what} is`, `${what}s are`)} ${state}${which}.`] : [];
}

function whatIsCordoned({ nodes, pools }: Design): string[] {
  const machines = [
    ...nodes.map(({ name, cordoned }) => ({ names: [name], cordoned })),
    ...pools.flatMap(({ workers = [] }) => workers),
  ];
  return counted(
    'node',
    'cordoned',
    machines.filter(({ cordoned }) => cordoned),
  );
}

function stateOf(node: ClusterNode): string {
  if (node.down === true) return 'down';
  return isDownAs(node, 'etcd') ? 'up with etcd down' : 'down with etcd up';
}

function votersNow({ nodes }: Design): string[] {
  const voters = nodes.filter(isVoter);
  const up = voters.filter((node) => !isDownAs(node, 'etcd')).length;
  if (up === voters.length) return [];
  const quorum = quorumOf(voters.length);
  const result = up < quorum ? 'it takes no writes' : `${up - quorum || 'none'} to spare`;
  return [`etcd has ${up} of ${plural(voters.length, 'voter')} up and needs ${quorum}: ${result}.`];
}

export const whatIsDown = (design: Design): string[] => [
  ...[...groupBy(design.nodes.filter(isDown), stateOf)].flatMap(([state, nodes]) =>
    counted('control-plane node', state, [{ names: nodes.map(({ name }) => name) }]),
  ),
  ...votersNow(design),
  ...counted('worker', 'down', design.pools.flatMap(downWorkersOf)),
];

export function whatWasRead(design: Design): string[] {
  const places = design.regions.map(({ id, zones }) =>
    zones.length > 0 ? `${id} (${plural(zones.length, 'zone')})` : id,
  );
  const nodes = [...groupBy(design.nodes, kindOf).values()].map((alike) => {
    const zones = [...groupBy(alike, (node) => node.zone ?? NO_ZONE)].map(([zone, here]): [string, number] => [
      zone,
      here.length,
    ]);
    return `${plural(alike.length, ...NODE_WORDS[kindOf(alike[0])])}: ${inZones(zones)}.`;
  });
  const working = design.nodes.filter(isWorker).length;
  const rest = design.pools.slice(MOST_POOLS);
  return [
    `${providerOf(design).name}${places.length > 0 ? `: ${listOf(places, 'and', 7)}` : ''}.`,
    ...(isManaged(design) ? ['A managed control plane.'] : nodes),
    ...(design.distribution ? [`The distribution is ${DISTRIBUTION_NAMES[design.distribution]}.`] : []),
    ...(working > 0 ? [`Workloads also run on ${plural(working, 'control-plane node')}.`] : []),
    ...design.pools.slice(0, MOST_POOLS).map(describePool),
    ...(rest.length > 0
      ? [`${plural(rest.length, 'more pool')}, with ${plural(sum(rest.map(poolSize)), 'worker')}.`]
      : []),
    ...whatIsCordoned(design),
  ];
}

export function whatIsUnplaced(design: Design): string[] {
  const names = [
    ...design.nodes.filter((node) => node.zone === undefined).map((node) => node.name),
    ...design.pools
      .filter((pool) => placementOf(pool) === 'unknown')
      .map((pool) => `pool ${pool.name} (${plural(poolSize(pool), 'worker')})`),
  ];
  return names.length > 0 ? [`The ${names.length > 1 ? 'zones' : 'zone'} of ${listOf(names, 'and', 8)}.`] : [];
}
