// A shape is those pods of a workload that the scheduler cannot tell apart, with the pods that their rules look at.
import { omit, sumBy, uniq } from 'es-toolkit';
import { groupBy } from '../model/group-by';
import { ALL, onlyTakesRoom, type AffinityTerm, type Spread, type Variant, type Workload } from '../model/workloads';
import type { Filters, Node, Reach } from './nodes';
import { requestOf } from './resources';
import {
  clash,
  CORDONED,
  matches,
  parseHostPort,
  parseSelector,
  parseTaint,
  tolerates,
  UNREACHABLE,
  type HostPort,
  type Labels,
  type Taint,
} from './selectors';
import type { Doubt } from './types';

export interface Term {
  topologyKey: string;
  shapes: ReadonlySet<Shape>;
}

export interface SpreadRule extends Term {
  maxSkew: number;
  minDomains: number;
  honorsTaints: boolean;
  /** The machines whose domains and pods count. */
  counted: Reach;
}

export interface Shape {
  /** Its place among all shapes, which breaks ties. */
  rank: number;
  workload: Workload;
  template: Variant;
  /** 0 for the replicas that are as the workload says, and then its variants from 1. */
  variant: number;
  namespace: string;
  labels: Labels;
  request: number[];
  priority: number;
  /** Its request and priority, as a key. */
  size: string;
  /** Which resources it asks for at all, as a key. */
  asksFor: string;
  tolerations: Taint[];
  /** Whether it tolerates a machine that is lost, or one that is drained. */
  toleratesOut: boolean;
  ports: HostPort[];
  reach: Reach;
  affinity: Term[];
  /** Its own terms, and those of other pods that select it. */
  antiAffinity: Term[];
  spread: SpreadRule[];
  unknown: Doubt[];
  /** Where its pods are, Ready or not. A trial changes this, and puts it back. */
  on: Map<Node, number>;
  /** The rest is the cluster before any loss. */
  readyOn: Map<Node, number>;
  ready: number;
  unready: number;
  /** On no machine, or on one that is down. */
  waiting: number;
  /** Those of the waiting whose machine was removed, or moved away from their volumes. */
  displaced: number;
  /** Those of which it is unknown where they are. */
  adrift: number;
}

export const namespaceOf = (name: string) => (name.includes('/') ? name.slice(0, name.indexOf('/')) : 'default');

export const isMadeAgain = (workload: Workload) => !onlyTakesRoom(workload) && workload.kind !== 'Pod';
const USUAL_KINDS = ['Deployment', 'Rollout', 'ReplicaSet', 'ReplicationController', 'StatefulSet'];
export const isMadeByOperator = (workload: Workload) =>
  isMadeAgain(workload) && !USUAL_KINDS.includes(workload.kind ?? 'Deployment');
/** An unknown priority changes whom it evicts, and not where it fits. */
export const isModelled = ({ unknown }: Shape) => unknown.every((code) => code === 'priority-class');

/** It has no rule about other pods, so within its reach only room counts. */
export const isPlain = ({ affinity, antiAffinity, spread, ports }: Shape) =>
  affinity.length + antiAffinity.length + spread.length + ports.length === 0;

/** The replicas that are as the workload says, and then each variant in full. */
export function variantsOf(workload: Workload): Variant[] {
  const { replicas = 1, variants = [], pods, unready } = workload;
  const template = omit(workload, ['variants', 'pods', 'unready']);
  const rest = Math.max(0, replicas - sumBy(variants, (variant) => variant.replicas));
  return [{ ...template, replicas: rest, pods, unready }, ...variants.map((variant) => ({ ...template, ...variant }))];
}

/** The DaemonSet controller lets its pods onto cordoned machines. */
export const daemonFilters = ({ nodeSelector, nodeAffinity, tolerations = [] }: Filters): Filters => ({
  nodeSelector,
  nodeAffinity,
  tolerations: [...tolerations, 'node.kubernetes.io/unschedulable'],
});

export function shapeOf(
  { workload, template, variant }: Pick<Shape, 'workload' | 'template' | 'variant'>,
  rank: number,
  resources: string[],
  reach: (filters: Filters) => Reach,
): Shape {
  const { nodeSelector, nodeAffinity, volumeAffinity, tolerations, podAffinity = [], spread = [] } = template;
  const keys = uniq([...podAffinity, ...spread].map(({ topologyKey }) => topologyKey));
  const filters = { nodeSelector, nodeAffinity, volumeAffinity, tolerations, keys };
  const [request, priority] = [requestOf(resources, template), template.priority ?? 0];
  const tolerated = (tolerations ?? []).map(parseTaint);
  return {
    rank,
    workload,
    template,
    variant,
    namespace: namespaceOf(workload.name),
    labels: new Map(Object.entries(template.labels ?? {})),
    request,
    priority,
    size: `${request.join()} ${priority}`,
    asksFor: request.map(Math.sign).join(),
    tolerations: tolerated,
    toleratesOut: tolerates(tolerated, UNREACHABLE) || tolerates(tolerated, CORDONED),
    ports: (template.hostPorts ?? []).map(parseHostPort),
    reach: reach(workload.kind === 'DaemonSet' ? daemonFilters(template) : filters),
    affinity: [],
    antiAffinity: [],
    spread: [],
    unknown: [...(template.unknown ?? [])],
    on: new Map(),
    readyOn: new Map(),
    ready: 0,
    unready: 0,
    waiting: 0,
    displaced: 0,
    adrift: 0,
  };
}

export const sharePort = (a: Shape, b: Shape) => a.ports.some((own) => b.ports.some((other) => clash(own, other)));

export type Select = (selector: string, namespaces: string[]) => Shape[];

export function selectAmong(shapes: Shape[]): Select {
  const byLabel = groupBy(shapes, ({ labels }) => Array.from(labels, ([key, value]) => `${key}=${value}`));
  return (selector, namespaces) => {
    const requirements = parseSelector(selector);
    const lists = requirements
      .filter(({ operator }) => operator === 'in')
      .map(({ key, values }) => uniq(values).flatMap((value) => byLabel.get(`${key}=${value}`) ?? []));
    const fewest = lists.reduce((a, b) => (b.length < a.length ? b : a), shapes);
    return fewest.filter(
      ({ namespace, labels }) =>
        (namespaces.includes(ALL) || namespaces.includes(namespace)) && matches(requirements, labels),
    );
  };
}

/** Works out once which shapes each affinity term and spread constraint counts. */
export function relate(shapes: Shape[], select: Select, reach: (filters: Filters) => Reach): void {
  const byWorkload = groupBy(shapes, ({ workload }) => workload.name);
  const known = new Map<string, ReadonlySet<Shape>>();
  const repelled = new Map<Shape, Map<string, Set<Shape>>>();

  function selected(shape: Shape, { selector, namespaces = [shape.namespace] }: AffinityTerm): ReadonlySet<Shape> {
    const id = JSON.stringify(selector === undefined ? shape.workload.name : [selector, namespaces]);
    const found =
      known.get(id) ??
      new Set(selector === undefined ? byWorkload.get(shape.workload.name) : select(selector, namespaces));
    known.set(id, found);
    return found;
  }

  function repel(shape: Shape, topologyKey: string, other: Shape) {
    const byKey = repelled.get(shape) ?? new Map<string, Set<Shape>>();
    repelled.set(shape, byKey.set(topologyKey, (byKey.get(topologyKey) ?? new Set<Shape>()).add(other)));
  }

  function spreadRule(shape: Shape, rule: Spread, keys: string[]): SpreadRule {
    const { topologyKey, maxSkew = 1, minDomains = 1, selector } = rule;
    const { nodeSelector, nodeAffinity, tolerations } = shape.template;
    const honorsTaints = rule.nodeTaintsPolicy === 'honor';
    const counted = reach({
      ...(rule.nodeAffinityPolicy === 'ignore' ? {} : { nodeSelector, nodeAffinity }),
      tolerations: honorsTaints ? tolerations : [ALL],
      keys,
    });
    // The scheduler counts no pod for an empty selector.
    const counts = selector === ALL ? new Set<Shape>() : selected(shape, { topologyKey, selector });
    return { topologyKey, shapes: counts, maxSkew, minDomains, honorsTaints, counted };
  }

  for (const shape of shapes) {
    const { podAffinity = [], podAntiAffinity = [], spread = [], unknown = [] } = shape.template;
    const keys = spread.map(({ topologyKey }) => topologyKey);
    shape.spread = spread.map((rule) => spreadRule(shape, rule, keys));

    // Only a pod that matches all of the affinity terms counts for any of them.
    const [first = [], ...others] = podAffinity.map((term) => selected(shape, term));
    const friends = new Set([...first].filter((other) => others.every((set) => set.has(other))));
    shape.affinity = podAffinity.map(({ topologyKey }) => ({ topologyKey, shapes: friends }));

    for (const term of podAntiAffinity) {
      const isGuessed = unknown.includes('namespace-selector') && term.namespaces?.includes(ALL);
      for (const other of selected(shape, term)) {
        repel(shape, term.topologyKey, other);
        repel(other, term.topologyKey, shape);
        if (isGuessed && !other.unknown.includes('namespace-selector')) other.unknown.push('namespace-selector');
      }
    }
  }
  for (const [shape, byKey] of repelled) {
    shape.antiAffinity = Array.from(byKey, ([topologyKey, others]) => ({ topologyKey, shapes: others }));
  }
}
