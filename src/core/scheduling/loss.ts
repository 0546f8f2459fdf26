// What runs after some machines are lost: their Nodes stay, tainted, and their pods are cleared and made again.
import { isEqual, omit, sumBy, uniq } from 'es-toolkit';
import { onlyTakesRoom } from '../model/workloads';
import { boundOf, type Bound } from './bound';
import type { Node } from './nodes';
import { sharingObstacles } from './obstacle';
import { schedule, type Run } from './schedule';
import { UNREACHABLE, type Taint } from './selectors';
import { isMadeAgain, type Shape } from './shapes';
import type { Snapshot } from './snapshot';
import { tally, type State } from './state';
import type { Counts, Doubt, Group, Loss, Obstacle, Reason, Standing, WorkloadAnswer } from './types';

/** What a loss takes from one shape. */
interface Toll {
  pods: number;
  ready: number;
}

function clear(state: State, nodes: Node[], taints: Taint[], leaves: (shape: Shape) => boolean): Map<Shape, Toll> {
  const tolls = new Map<Shape, Toll>();
  for (const node of nodes) {
    state.takeOut(node, taints);
    for (const [shape, count] of Array.from(state.residents(node))) {
      if (!leaves(shape)) continue;
      state.move(shape, node, -count);
      if (onlyTakesRoom(shape.workload)) continue;
      const toll = tolls.get(shape) ?? { pods: 0, ready: 0 };
      toll.pods += count;
      toll.ready += shape.readyOn.get(node) ?? 0;
      tolls.set(shape, toll);
    }
  }
  return tolls;
}

const whole = ({ template: { replicas } }: Shape): Counts => ({
  replicas,
  left: replicas,
  running: replicas,
  atLeast: replicas,
  pending: 0,
  reasons: [],
  unknown: [],
});

interface Aftermath {
  state: State;
  bound: Bound;
  run: Run;
  obstacleFor: (shape: Shape) => Obstacle;
}

function countsOf({ state, bound, run, obstacleFor }: Aftermath, shape: Shape, toll: Toll, isInTurn: boolean): Counts {
  const { replicas } = shape.template;
  const left = shape.ready - toll.ready;
  const unready = Math.max(0, shape.unready - (toll.pods - toll.ready));
  const homeless = Math.max(0, replicas - shape.adrift - left - unready);
  const standing = Math.max(0, left - (bound.evicted.get(shape) ?? 0));
  const preemptor = run.preemptedBy.get(shape);
  const counts: Counts = { replicas, left, running: left, atLeast: standing, pending: 0, reasons: [], unknown: [] };

  const unmodelled: Doubt[] = shape.unknown.filter((code) => code !== 'priority-class');
  if (unmodelled.length > 0 && (homeless > 0 || shape.adrift > 0 || preemptor))
    return { ...counts, unknown: uniq(unmodelled) };

  const onTheDead = shape.toleratesOut ? sumBy(state.out, (node) => shape.on.get(node) ?? 0) : 0;
  const unplaced = isMadeAgain(shape.workload)
    ? (run.pending.get(shape) ?? 0)
    : left + unready + homeless - sumBy([...shape.on.values()], (count) => count);
  if (unplaced > 0) {
    const obstacle = isMadeAgain(shape.workload) ? obstacleFor(shape) : ({ code: 'no-controller' } as const);
    counts.reasons.push(
      Object.assign({}, obstacle, { pods: unplaced }, preemptor && { preemptedBy: preemptor.workload.name }),
    );
  }
  if (onTheDead > 0) counts.reasons.push({ code: 'tolerates-loss', pods: onTheDead });
  counts.pending = unplaced + onTheDead;
  counts.running = Math.max(0, left + homeless - counts.pending);
  if (isInTurn && unmodelled.length === 0) {
    const sure = Math.max(standing + (bound.placed.get(shape) ?? 0), bound.kept.get(shape) ?? 0);
    counts.atLeast = Math.min(left + homeless, sure);
  }

  if (shape.adrift > 0) counts.unknown.push('machine-not-given');
  if (shape.unknown.includes('priority-class') && counts.atLeast < left + homeless && !bound.isExact) {
    counts.unknown.push('priority-class');
  }
  if (counts.atLeast < counts.running) {
    counts.unknown.push(shape.reach.nodes.some(({ isSized, out }) => !isSized && !out) ? 'machine-size' : 'order');
  }
  return counts;
}

function merged(reasons: Reason[]): Reason[] {
  const distinct: Reason[] = [];
  for (const reason of reasons) {
    const same = distinct.find((other) => isEqual(omit(other, ['pods']), omit(reason, ['pods'])));
    if (same) same.pods += reason.pods;
    else distinct.push({ ...reason });
  }
  return distinct;
}

const together = (parts: Counts[]): Counts => ({
  replicas: sumBy(parts, ({ replicas }) => replicas),
  left: sumBy(parts, ({ left }) => left),
  running: sumBy(parts, ({ running }) => running),
  atLeast: sumBy(parts, ({ atLeast }) => atLeast),
  pending: sumBy(parts, ({ pending }) => pending),
  reasons: merged(parts.flatMap(({ reasons }) => reasons)),
  unknown: uniq(parts.flatMap(({ unknown }) => unknown)),
});

function standingOf({ need }: Group, counts: Counts, adrift: number): Standing {
  const isModelled = counts.unknown.every((code) => code === 'order' || code === 'machine-size');
  if (counts.running < need.running && isModelled) return 'stranded';
  if (counts.left + adrift < need.left) return 'interrupted';
  if (counts.left < need.left || counts.atLeast < need.running) return 'unknown';
  return counts.pending > 0 ? 'degraded' : 'meets';
}

const isTiedToOthers = (shape: Shape, waiting: ReadonlyMap<Shape, number>) =>
  [...shape.affinity, ...shape.antiAffinity, ...shape.spread].some(({ shapes }) =>
    [...shapes].some((other) => other !== shape && waiting.has(other)),
  );

function settle({ inner }: Snapshot, tolls: ReadonlyMap<Shape, Toll>): Map<Shape, Counts> {
  const { state, ailing, shapesOf, membersOf } = inner;
  const waiting = new Map<Shape, number>();
  for (const shape of new Set([...ailing, ...tolls.keys()])) {
    if (isMadeAgain(shape.workload)) tally(waiting, shape, shape.waiting + (tolls.get(shape)?.pods ?? 0));
  }
  const bound = boundOf(state, waiting);
  const isSure = (shape: Shape) =>
    (bound.placed.get(shape) ?? 0) >= (waiting.get(shape) ?? 0) + (bound.evicted.get(shape) ?? 0);

  const allowance = (shape: Shape) =>
    Math.min(
      ...(membersOf.get(shape) ?? []).map(({ group, shapes }) =>
        group.keeps === undefined
          ? Infinity
          : group.ready - sumBy(shapes, (each) => tolls.get(each)?.ready ?? 0) - group.keeps,
      ),
    );
  // With nothing in doubt the scheduler is played only to learn why some pods stay Pending.
  const isMoot =
    bound.isExact && [...waiting.keys()].every((shape) => isSure(shape) || !isTiedToOthers(shape, waiting));
  const run = schedule(state, new Map([...waiting].filter(([shape]) => !isMoot || !isSure(shape))), allowance);

  /** A StatefulSet makes a pod only when those before it are Ready, and a list of pods does not say if it is Parallel. */
  function isInTurn(shape: Shape): boolean {
    const { kind, parallel, name } = shape.workload;
    if (kind !== 'StatefulSet' || parallel) return true;
    return (shapesOf.get(name) ?? []).every((other) => {
      const { pods = 0, ready = 0 } = tolls.get(other) ?? {};
      return other.unready === pods - ready && (other === shape || isSure(other));
    });
  }

  const touched = new Set([...ailing, ...tolls.keys(), ...bound.evicted.keys(), ...run.preemptedBy.keys()]);
  const judged = [...touched].filter(({ workload }) => !onlyTakesRoom(workload)).sort((a, b) => a.rank - b.rank);
  const aftermath = { state, bound, run, obstacleFor: sharingObstacles(state) };
  const none = { pods: 0, ready: 0 };
  return new Map(judged.map((shape) => [shape, countsOf(aftermath, shape, tolls.get(shape) ?? none, isInTurn(shape))]));
}

/** Takes machines out, with the taints that this gives them and the pods that leave them. */
export function takeAway(snapshot: Snapshot, nodes: Node[], taints: Taint[], leaves: (shape: Shape) => boolean): Loss {
  const { state, shapesOf, membersOf } = snapshot.inner;
  const counts = state.trial(() => settle(snapshot, clear(state, nodes, taints, leaves)));
  const partOf = (shape: Shape) => counts.get(shape) ?? whole(shape);
  const total = (shapes: Shape[]) => (shapes[0] && !shapes[1] ? partOf(shapes[0]) : together(shapes.map(partOf)));
  const touched = [...counts.keys()];
  return {
    workloads: uniq(touched.map(({ workload }) => workload.name)).map((name) => ({
      name,
      ...total(shapesOf.get(name) ?? []),
    })),
    groups: uniq(touched.flatMap((shape) => membersOf.get(shape) ?? [])).map(({ group, shapes }) => {
      const sums = total(shapes);
      return {
        group,
        ...sums,
        standing: standingOf(
          group,
          sums,
          sumBy(shapes, ({ adrift }) => adrift),
        ),
      };
    }),
  };
}

/** Names that are no machine of the snapshot, such as a member of etcd alone, hold no pods. */
export const livingNodes = ({ inner }: Snapshot, machines: Iterable<string>): Node[] =>
  [...new Set(machines)].flatMap((name) => inner.state.byName.get(name) ?? []).filter(({ isDown }) => !isDown);

export const lose = (snapshot: Snapshot, machines: Iterable<string>): Loss =>
  takeAway(snapshot, livingNodes(snapshot, machines), UNREACHABLE, () => true);

/** With those that the loss leaves alone, and without those that only take room. */
export function everyWorkload({ scene, inner }: Snapshot, loss: Loss): WorkloadAnswer[] {
  const touched = new Map(loss.workloads.map((answer) => [answer.name, answer]));
  return scene.workloads
    .filter((workload) => !onlyTakesRoom(workload))
    .map(({ name }) => touched.get(name) ?? { name, ...together((inner.shapesOf.get(name) ?? []).map(whole)) });
}
