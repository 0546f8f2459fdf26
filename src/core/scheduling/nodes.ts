// The machines as the scheduler sees them, and the filters that look at nothing but a machine's labels and taints.
import { memoize, zip } from 'es-toolkit';
import { HOSTNAME, NODE_NAME, ZONE } from '../model/node-labels';
import { groupBy } from '../model/group-by';
import type { Template } from '../model/workloads';
import { addTo, roomOf } from './resources';
import {
  CORDONED,
  matches,
  parseSelector,
  parseTaint,
  tolerates,
  UNREACHABLE,
  type Labels,
  type Requirement,
  type Taint,
} from './selectors';
import type { Machine } from './types';

export interface Node {
  /** Its place among all of them. */
  index: number;
  name: string;
  labels: Labels;
  /** Its zone's place among the zones. Those with none count as one. */
  zone: number;
  taints: Taint[];
  isSized: boolean;
  isDown: boolean;
  allocatable: number[];
  free: number[];
  /** How many of its pods ask for none. */
  withoutCpu: number;
  withoutMemory: number;
  /** While it is lost or drained: the taints that this gives it. */
  out?: Taint[];
}

/** The machines that pass some filters, in order. Templates that ask the same share one. */
export interface Reach {
  nodes: Node[];
  has: ReadonlySet<Node>;
  /** Their room when empty, leaving out what has no limit. */
  room: number[];
  domains: (topologyKey: string) => ReadonlyMap<string, Node[]>;
  allHave: (topologyKey: string) => boolean;
}

export type Filters = Pick<Template, 'nodeSelector' | 'nodeAffinity' | 'volumeAffinity' | 'tolerations'> & {
  /** Labels that it must have. */
  keys?: string[];
};

function nodeOf(resources: string[], machine: Machine, zone: number): Node {
  const { name, taints = [], cordoned, down = false } = machine;
  const labels = { [HOSTNAME]: name, 'kubernetes.io/os': 'linux', ...machine.labels, [NODE_NAME]: name };
  const allocatable = roomOf(resources, machine);
  return {
    index: 0,
    name,
    labels: new Map(Object.entries(labels)),
    zone,
    taints: [...taints.map(parseTaint), ...(cordoned ? CORDONED : [])],
    isSized: machine.allocatable !== undefined,
    isDown: down,
    allocatable,
    free: [...allocatable],
    withoutCpu: 0,
    withoutMemory: 0,
    out: down ? UNREACHABLE : undefined,
  };
}

/** One from each zone in turn, as the scheduler lists them, so that a sample holds every zone. */
export function nodesOf(resources: string[], machines: readonly Machine[]): Node[] {
  const zones = groupBy(machines, ({ labels }) => labels?.[ZONE] ?? '').values();
  const turns = zip(...Array.from(zones, (here, zone) => here.map((machine) => nodeOf(resources, machine, zone))));
  const nodes = turns.flat().filter((node) => node !== undefined);
  nodes.forEach((node, index) => (node.index = index));
  return nodes;
}

function reachOf(nodes: Node[]): Reach {
  const room: number[] = [];
  for (const { allocatable } of nodes)
    addTo(
      room,
      allocatable.map((amount) => (amount < Infinity ? amount : 0)),
      1,
    );
  const domains = memoize((key: string) => groupBy(nodes, ({ labels }) => labels.get(key)));
  const allHave = memoize((key: string) => nodes.every(({ labels }) => labels.has(key)));
  return { nodes, has: new Set(nodes), room, domains, allHave };
}

/** Up to so many, as with zones, a rule is asked once for each domain, and not for each machine. */
export const FEW_DOMAINS = 8;

const narrowings = new WeakMap<Node[], Map<string, Node[]>>();

/** The same question gets the same list, so that what is worked out for it can be shared. */
export function outside(nodes: Node[], topologyKey: string, domains: (string | undefined)[]): Node[] {
  if (domains.length === 0) return nodes;
  const known = narrowings.get(nodes) ?? new Map<string, Node[]>();
  const id = JSON.stringify([topologyKey, domains]);
  const rest = known.get(id) ?? nodes.filter(({ labels }) => !domains.includes(labels.get(topologyKey)));
  narrowings.set(nodes, known.set(id, rest));
  return rest;
}

const matchesAny = (terms: Requirement[][], { labels }: Node) =>
  terms.length === 0 || terms.some((term) => matches(term, labels));

export function reachAmong(nodes: Node[]): (filters: Filters) => Reach {
  const all = reachOf(nodes);

  /** A local volume names its machine, and thousands of them must not each look at every machine. */
  function near([term, other]: Requirement[][]): Node[] {
    const named = other ? undefined : term?.find(({ operator, values }) => operator === 'in' && values.length === 1);
    return named ? (all.domains(named.key).get(named.values[0] ?? '') ?? []) : nodes;
  }

  function find({ nodeSelector = {}, nodeAffinity = [], volumeAffinity = [], tolerations = [], keys = [] }: Filters) {
    const wanted = Object.entries(nodeSelector);
    const terms = nodeAffinity.map(parseSelector);
    const volumes = volumeAffinity.map(parseSelector);
    const tolerated = tolerations.map(parseTaint);
    return near(volumes).filter(
      (node) =>
        wanted.every(([key, value]) => node.labels.get(key) === value) &&
        matchesAny(terms, node) &&
        matchesAny(volumes, node) &&
        tolerates(tolerated, node.taints) &&
        keys.every((key) => node.labels.has(key)),
    );
  }

  const shared = memoize(
    (filters: Filters) => {
      const found = find(filters);
      return found.length === nodes.length ? all : reachOf(found);
    },
    { getCacheKey: (filters) => JSON.stringify(filters) },
  );
  return shared;
}
