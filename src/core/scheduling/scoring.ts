// The scheduler's default scores: the least allocated, the best balanced, and its built-in spreading at twice the weight.
import type { Node } from './nodes';
import type { Shape } from './shapes';

/** For the least allocated, a pod that asks for nothing counts as 100m and 200Mi. */
const NOMINAL_CPU = 100;
const NOMINAL_MEMORY = 200 * 2 ** 20;

/** The built-in constraints have a maxSkew of 3 for hosts and 5 for zones, and each adds one less than that. */
const SKEW_ALLOWANCE = 2 + 4;

function shareUsed({ allocatable, free }: Node, at: number, request: number): number {
  const room = allocatable[at] ?? 0;
  if (room === Infinity) return 0;
  return room > 0 ? Math.min(1, (room - (free[at] ?? 0) + request) / room) : 1;
}

function roomScore({ request }: Shape, node: Node): number {
  const cpu = shareUsed(node, 0, (request[0] || NOMINAL_CPU) + node.withoutCpu * NOMINAL_CPU);
  const memory = shareUsed(node, 1, (request[1] || NOMINAL_MEMORY) + node.withoutMemory * NOMINAL_MEMORY);
  return 100 * (1 - (cpu + memory) / 2) + 100 * (1 - Math.abs(cpu - memory) / 2);
}

/** One shape's pods on each machine and in each zone. In plain arrays and loops, since it is asked for each pod that is placed. */
class Crowd {
  readonly #onNode: Int32Array;
  readonly #inZone: Int32Array;
  readonly #sampledIn: Int32Array;
  readonly #crowding: Float64Array;
  #counted: Node[] = [];
  #turn = 0;

  constructor({ length }: Node[]) {
    [this.#onNode, this.#inZone, this.#sampledIn] = [
      new Int32Array(length),
      new Int32Array(length),
      new Int32Array(length),
    ];
    this.#crowding = new Float64Array(length);
  }

  count(shape: Shape): void {
    for (const { index, zone } of this.#counted) this.#onNode[index] = this.#inZone[zone] = 0;
    this.#counted = [];
    for (const [node, pods] of shape.on) this.add(node, pods);
  }

  add(node: Node, pods: number): void {
    this.#counted.push(node);
    this.#onNode[node.index] = (this.#onNode[node.index] ?? 0) + pods;
    this.#inZone[node.zone] = (this.#inZone[node.zone] ?? 0) + pods;
  }

  /** Of equals it takes the first, where the scheduler draws lots. */
  best(shape: Shape, nodes: Node[]): Node | undefined {
    const [onNode, inZone, sampledIn, crowding] = [this.#onNode, this.#inZone, this.#sampledIn, this.#crowding];
    const turn = ++this.#turn;
    let zones = 0;
    for (const { zone } of nodes) {
      if (sampledIn[zone] !== turn) zones++;
      sampledIn[zone] = turn;
    }
    const [hostWeight, zoneWeight] = [Math.log(nodes.length + 2), Math.log(zones + 2)];
    let most = 0;
    for (const { index, zone } of nodes) {
      const here = (onNode[index] ?? 0) * hostWeight + (inZone[zone] ?? 0) * zoneWeight + SKEW_ALLOWANCE;
      crowding[index] = here;
      if (here > most) most = here;
    }
    let chosen: Node | undefined;
    let highest = -Infinity;
    for (const node of nodes) {
      const score = roomScore(shape, node) - (200 * (crowding[node.index] ?? 0)) / most;
      if (score <= highest) continue;
      chosen = node;
      highest = score;
    }
    return chosen;
  }
}

const crowds = new WeakMap<Node[], Crowd>();

/** One serves every loss that is tried on these machines. */
export function crowdOf(nodes: Node[]): Crowd {
  const crowd = crowds.get(nodes) ?? new Crowd(nodes);
  crowds.set(nodes, crowd);
  return crowd;
}
