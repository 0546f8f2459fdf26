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

/** `inZone` counts the shape's pods. Of equals it takes the first, where the scheduler draws lots. */
export function best(shape: Shape, nodes: Node[], inZone: readonly number[]): Node | undefined {
  // Plain loops, since this runs for each pod that is placed.
  const isSampled: boolean[] = [];
  for (const { zone } of nodes) isSampled[zone] = true;
  const hostWeight = Math.log(nodes.length + 2);
  const zoneWeight = Math.log(isSampled.filter(Boolean).length + 2);
  const crowding: number[] = [];
  let most = 0;
  for (const node of nodes) {
    const here = (shape.on.get(node) ?? 0) * hostWeight + (inZone[node.zone] ?? 0) * zoneWeight + SKEW_ALLOWANCE;
    crowding.push(here);
    if (here > most) most = here;
  }
  let chosen: Node | undefined;
  let highest = -Infinity;
  let at = 0;
  for (const node of nodes) {
    const score = roomScore(shape, node) - (200 * (crowding[at++] ?? 0)) / most;
    if (score <= highest) continue;
    chosen = node;
    highest = score;
  }
  return chosen;
}
