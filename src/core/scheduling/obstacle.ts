// Why a pod stays Pending: the filters are applied one after another, and the one that leaves no machine is named.
import { maxBy, memoize } from 'es-toolkit';
import { ALL } from '../model/workloads';
import { View, type Census } from './filters';
import type { Filters, Node, Reach } from './nodes';
import { inOwnUnit } from './resources';
import { clash, CORDONED, tolerates } from './selectors';
import { isPlain, type Shape, type Term } from './shapes';
import type { State } from './state';
import type { Obstacle } from './types';

/** For a shape that has no living machine within its reach. */
function outOfReach(state: State, { template, tolerations }: Shape): Obstacle {
  const { nodeSelector, nodeAffinity, volumeAffinity, podAffinity = [], spread = [] } = template;
  const firstUp = (filters: Filters) => state.firstLiving(state.reach({ tolerations: [ALL], ...filters }));
  if (volumeAffinity?.length && !firstUp({ volumeAffinity })) return { code: 'volume', affinity: volumeAffinity };
  if (!firstUp({})) return { code: 'no-machine' };
  if (!firstUp({ nodeSelector, nodeAffinity })) return { code: 'node-selector' };
  const selected = { nodeSelector, nodeAffinity, volumeAffinity };
  const node = firstUp(selected);
  if (!node) return { code: 'volume', affinity: volumeAffinity ?? [] };

  const tolerated = firstUp({ ...selected, tolerations: template.tolerations });
  const missing =
    tolerated && [...podAffinity, ...spread].find(({ topologyKey }) => !tolerated.labels.has(topologyKey));
  if (missing) return { code: 'topology-label', topologyKey: missing.topologyKey };
  const butForCordons = [...(template.tolerations ?? []), ...CORDONED.map(({ key }) => key)];
  if (firstUp({ ...selected, tolerations: butForCordons })) return { code: 'cordoned' };
  // That the control plane keeps pods off is no news, where a worker does too.
  const workers = state
    .reach({ ...selected, tolerations: [ALL] })
    .nodes.filter(({ taints }) => !taints.some(({ key }) => CONTROL_PLANE_TAINT.test(key)));
  const worker = workers.find(({ out }) => !out);
  if (!worker && workers.length > 0) {
    if (volumeAffinity?.length) return { code: 'volume', affinity: volumeAffinity };
    return { code: nodeSelector || nodeAffinity ? 'node-selector' : 'no-machine' };
  }
  return { code: 'taint', key: (worker ?? node).taints.find((taint) => !tolerates(tolerations, [taint]))?.key ?? '' };
}

const CONTROL_PLANE_TAINT = /^node-role\.kubernetes\.io\/(?:control-plane|master)$/;

function neighbourIn({ shapes, topologyKey }: Term, { labels }: Node): string {
  const isNear = (node: Node) => node.labels.get(topologyKey) === labels.get(topologyKey);
  return [...shapes].find(({ on }) => [...on.keys()].some(isNear))?.workload.name ?? '';
}

function lackOfRoom({ resources }: State, { request }: Shape, nodes: Node[]): Obstacle {
  const lacking = (at: number) => nodes.filter(({ free }) => (free[at] ?? 0) < (request[at] ?? 0)).length;
  const at =
    maxBy(
      [...request.keys()].filter((index) => request[index]),
      lacking,
    ) ?? 0;
  const resource = resources[at] ?? '';
  const mostFree = nodes.reduce((most, { free }) => Math.max(most, free[at] ?? 0), 0);
  return {
    code: 'room',
    resource,
    request: inOwnUnit(resource, request[at] ?? 0),
    mostFree: inOwnUnit(resource, mostFree),
    machines: nodes.length,
  };
}

/** For as long as no pod moves. Shapes with no rules of their own that ask for the same meet the same obstacle. */
export function sharingObstacles(state: State): (shape: Shape) => Obstacle {
  const obstaclesIn = memoize((_reach: Reach) => new Map<string, Obstacle>());
  return (shape) => {
    const { reach, size } = shape;
    if (!state.firstLiving(reach)) return outOfReach(state, shape);
    if (!isPlain(shape)) return obstacleFor(state, shape);
    const obstacle = obstaclesIn(reach).get(size) ?? obstacleFor(state, shape);
    obstaclesIn(reach).set(size, obstacle);
    return obstacle;
  };
}

/** Room comes last, so it is named only where nothing else is in the way. */
function obstacleFor(state: State, shape: Shape): Obstacle {
  let { nodes } = shape.reach;
  const view = new View(state, shape);

  function refusingAll<Cause>(refuses: (node: Node) => Cause | undefined, censuses?: Census[]): [Cause, Node] | [] {
    if (censuses?.length === 0) return [];
    const first = nodes.find(({ out }) => !out);
    nodes = view.inOpenDomains(nodes, censuses ?? []).filter((node) => !node.out && !refuses(node));
    const cause = first && nodes.length === 0 && refuses(first);
    return cause ? [cause, first] : [];
  }

  const [unmet] = refusingAll((node) => view.unmetAffinity(node), view.affinity);
  if (unmet) return { code: 'pod-affinity', topologyKey: unmet.rule.topologyKey };
  const [broken, where] = refusingAll((node) => view.brokenAntiAffinity(node), view.antiAffinity);
  if (broken && where) {
    return {
      code: 'pod-anti-affinity',
      topologyKey: broken.rule.topologyKey,
      workload: neighbourIn(broken.rule, where),
    };
  }
  const [skewed] = refusingAll((node) => view.brokenSpread(node), view.spread);
  if (skewed) {
    const { topologyKey, maxSkew, honorsTaints } = skewed.rule;
    return {
      code: 'spread',
      topologyKey,
      maxSkew,
      least: skewed.least,
      nodeTaintsPolicy: honorsTaints ? 'honor' : 'ignore',
    };
  }
  const [holder] = refusingAll((node) => view.portHolder(node));
  const taken = shape.ports.find((own) => holder?.ports.some((other) => clash(own, other)));
  return taken ? { code: 'host-port', port: taken.port } : lackOfRoom(state, shape, nodes);
}
