// One likely run of the scheduler: by priority, each pod on the best machine, until nothing more can be placed.
import { mayLandOnTheDead, View } from './filters';
import type { Node } from './nodes';
import { bestEviction, type Allowance } from './preemption';
import { fitsIn } from './resources';
import { crowdOf } from './scoring';
import { isMadeAgain, type Shape } from './shapes';
import { tally, type State } from './state';

/** In a large cluster the scheduler scores a sample of the machines that fit, of at least this size. */
const SAMPLE = 100;
/** So many requests, lest looking through them take as long as looking at the machines. */
const REMEMBERED = 16;

export interface Run {
  pending: Map<Shape, number>;
  preemptedBy: Map<Shape, Shape>;
}

/** Leaves the pods in `state`. Without `allowance`, none is evicted. */
export function schedule(state: State, waiting: ReadonlyMap<Shape, number>, allowance?: Allowance): Run {
  const run: Run = { pending: new Map(waiting), preemptedBy: new Map() };
  const crowd = crowdOf(state.nodes);
  let next = 0;

  /** The requests that none of some machines has room for. That lasts until a pod is evicted. */
  const tooLarge = new Map<Node[], number[][]>();

  function sample(view: View): Node[] {
    const { reach, request, toleratesOut } = view.shape;
    const nodes = view.inOpenDomains(reach.nodes);
    const found: Node[] = [];
    if (!toleratesOut && tooLarge.get(nodes)?.some((smaller) => fitsIn(request, smaller))) {
      next += nodes.length;
      return found;
    }
    for (let tried = 0, at = next % nodes.length; tried < nodes.length && found.length < SAMPLE; tried++, next++) {
      const node = nodes[at];
      if (node && view.fitsInOpenDomain(node)) found.push(node);
      if (++at === nodes.length) at = 0;
    }
    if (found.length === 0 && !nodes.some(({ out, free }) => !out && fitsIn(free, request)))
      tooLarge.set(nodes, [request, ...(tooLarge.get(nodes) ?? [])].slice(0, REMEMBERED));
    return found;
  }

  function makeRoom(view: View): Node | undefined {
    const eviction = allowance && bestEviction(view, allowance);
    if (!eviction) return undefined;
    tooLarge.clear();
    for (const victim of eviction.victims) {
      view.move(victim, eviction.node, -1);
      run.preemptedBy.set(victim, view.shape);
      if (isMadeAgain(victim.workload)) tally(run.pending, victim, 1);
    }
    return eviction.node;
  }

  function placeSome(shape: Shape): boolean {
    if (!state.firstLiving(shape.reach) && !mayLandOnTheDead(state, shape)) return false;
    const view = new View(state, shape);
    crowd.count(shape);
    const before = run.pending.get(shape);
    while (run.pending.has(shape)) {
      const node = crowd.best(shape, sample(view)) ?? makeRoom(view);
      if (!node) break;
      view.move(shape, node, 1);
      crowd.add(node, 1);
      tally(run.pending, shape, -1);
    }
    return run.pending.get(shape) !== before;
  }

  // A pod that is placed or evicted can open a domain for one that was refused before it.
  for (let hasMoved = true; hasMoved;) {
    const queue = [...run.pending.keys()].sort((a, b) => b.priority - a.priority || a.rank - b.rank);
    hasMoved = queue.map(placeSome).includes(true);
  }
  return run;
}
