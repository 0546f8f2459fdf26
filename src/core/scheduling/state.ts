// Which pods are on which machine. A question changes that in place and then undoes it, so it costs what it moves.
import { uniq } from 'es-toolkit';
import { hasNoPodsYet, ALL } from '../model/workloads';
import { nodesOf, reachAmong, type Filters, type Node, type Reach } from './nodes';
import { addTo, USUAL_RESOURCES } from './resources';
import type { Taint } from './selectors';
import { isModelled, relate, selectAmong, shapeOf, variantsOf, type Select, type Shape } from './shapes';
import type { Scene } from './types';

/** Leaves no entry at zero. */
export function tally<Key>(counts: Map<Key, number>, key: Key, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}

/** What a trial has changed. In flat lists, since a zone's loss moves thousands of pods. */
interface Changes {
  shapes: Shape[];
  nodes: Node[];
  counts: number[];
  /** As they were. The trial works on copies, which spares the collector tables that outlive it. */
  residents: Map<Node, Map<Shape, number>>;
  outBefore: number;
}

function shift(shape: Shape, node: Node, change: number): void {
  tally(shape.on, node, change);
  addTo(node.free, shape.request, -change);
  if (!shape.request[0]) node.withoutCpu += change;
  if (!shape.request[1]) node.withoutMemory += change;
}

export class State {
  readonly resources: string[];
  readonly nodes: Node[];
  readonly byName: ReadonlyMap<string, Node>;
  readonly shapes: Shape[];
  readonly reach: (filters: Filters) => Reach;
  readonly select: Select;
  readonly lowestPriority: number;
  /** Whether the priority of some pod is unknown. */
  readonly hasUnranked: boolean;
  /** The machines that are down, lost or drained. */
  readonly out: Node[];
  readonly #residents: Map<Shape, number>[];
  /** These hold until a machine goes out or comes back. */
  readonly #living = new Map<Reach, Node | undefined>();
  readonly #dead = new Map<Reach, Map<string, ReadonlySet<string>>>();
  #changes?: Changes;

  constructor({ machines, workloads }: Scene) {
    const variants = workloads.flatMap((workload) =>
      variantsOf(workload).map((template, variant) => ({ workload, template, variant })),
    );
    const others = variants.flatMap(({ template }) => Object.keys(template.resources ?? {}));
    this.resources = uniq([...USUAL_RESOURCES, ...others]);
    this.nodes = nodesOf(this.resources, machines);
    this.#residents = this.nodes.map(() => new Map());
    this.byName = new Map(this.nodes.map((node) => [node.name, node]));
    this.out = this.nodes.filter(({ isDown }) => isDown);
    this.reach = reachAmong(this.nodes);
    this.shapes = variants
      .filter(({ template }) => template.replicas > 0)
      .map((variant, rank) => shapeOf(variant, rank, this.resources, this.reach));
    this.select = selectAmong(this.shapes);
    this.lowestPriority = this.shapes.reduce((lowest, { priority }) => Math.min(lowest, priority), Infinity);
    this.hasUnranked = this.shapes.some(({ unknown }) => unknown.includes('priority-class'));
    relate(this.shapes, this.select, this.reach);
    for (const shape of this.shapes) this.#seat(shape);
  }

  #seat(shape: Shape): void {
    const { workload, template } = shape;
    if (workload.kind === 'DaemonSet' && hasNoPodsYet(workload)) {
      for (const node of shape.reach.nodes) if (!node.isDown) this.move(shape, node, 1);
      return;
    }
    const { volumeAffinity } = template;
    const isKnown = isModelled(shape);
    const reachable = isKnown && volumeAffinity ? this.reach({ volumeAffinity, tolerations: [ALL] }).has : undefined;
    // Where `replicas` was lowered by hand, the pods that are too many go.
    let unseated = template.replicas;
    for (const field of ['pods', 'unready'] as const) {
      for (const [name, given] of Object.entries(template[field] ?? {})) {
        const node = this.byName.get(name);
        const count = Math.min(given, unseated);
        if (node?.isDown || count === 0) continue;
        unseated -= count;
        if (!node || reachable?.has(node) === false) {
          shape[isKnown ? 'displaced' : 'adrift'] += count;
          continue;
        }
        shape[field === 'pods' ? 'ready' : 'unready'] += count;
        this.move(shape, node, count);
        if (field === 'pods') shape.readyOn.set(node, count);
      }
    }
    shape.waiting = unseated + shape.displaced;
  }

  residents({ index }: Node): Map<Shape, number> {
    return this.#residents[index] as Map<Shape, number>;
  }

  /** Adds pods to a machine, or takes them from it. */
  move(shape: Shape, node: Node, change: number): void {
    const changes = this.#changes;
    if (changes) {
      changes.shapes.push(shape);
      changes.nodes.push(node);
      changes.counts.push(change);
      if (!changes.residents.has(node)) {
        changes.residents.set(node, this.residents(node));
        this.#residents[node.index] = new Map(this.residents(node));
      }
    }
    tally(this.residents(node), shape, change);
    shift(shape, node, change);
  }

  takeOut(node: Node, taints: Taint[]): void {
    node.out = taints;
    this.out.push(node);
    this.#forget();
  }

  #forget(): void {
    if (this.#living.size > 0) this.#living.clear();
    if (this.#dead.size > 0) this.#dead.clear();
  }

  firstLiving(reach: Reach): Node | undefined {
    if (!this.#living.has(reach))
      this.#living.set(
        reach,
        reach.nodes.find(({ out }) => !out),
      );
    return this.#living.get(reach);
  }

  /** The domains in which all of these machines are out. */
  deadDomains(reach: Reach, topologyKey: string): ReadonlySet<string> {
    const byKey = this.#dead.get(reach) ?? new Map<string, ReadonlySet<string>>();
    const isDead = (domain: string) =>
      reach
        .domains(topologyKey)
        .get(domain)
        ?.every(({ out }) => out);
    const dead =
      byKey.get(topologyKey) ??
      new Set(uniq(this.out.flatMap(({ labels }) => labels.get(topologyKey) ?? [])).filter(isDead));
    this.#dead.set(reach, byKey.set(topologyKey, dead));
    return dead;
  }

  /** Whatever `ask` changes is undone. */
  trial<Answer>(ask: () => Answer): Answer {
    const outer = this.#changes;
    const changes: Changes = { shapes: [], nodes: [], counts: [], residents: new Map(), outBefore: this.out.length };
    this.#changes = changes;
    try {
      return ask();
    } finally {
      this.#changes = outer;
      this.#undo(changes);
    }
  }

  #undo({ shapes, nodes, counts, residents, outBefore }: Changes): void {
    for (let at = shapes.length - 1; at >= 0; at--)
      shift(shapes[at] as Shape, nodes[at] as Node, -(counts[at] as number));
    for (const [{ index }, before] of residents) this.#residents[index] = before;
    if (this.out.length === outBefore) return;
    for (const node of this.out.splice(outBefore)) node.out = undefined;
    this.#forget();
  }
}
