// What is sure after a loss, in whatever order the pods are placed and whomever they evict.
import { memoize, sumBy } from 'es-toolkit';
import { mayLandOnTheDead, View } from '../filters';
import type { Reach } from '../nodes';
import { isMadeAgain, isPlain, type Shape } from '../shapes';
import { tally, type State } from '../state';
import { fewestPlaced, type Question } from './fewest';
import { mostPlaced } from './most';
import { Rivals } from './rivals';
import { sharingRooms } from './room';
import { evictedBy, heaviestLoad, highest, lowest, threatsOf } from './threats';

export interface Bound {
  /** The fewest that are placed on living machines. */
  placed: Map<Shape, number>;
  /** The most that may be evicted from where they stand. It has every shape that may lose any pod. */
  evicted: Map<Shape, number>;
  /** For some of those: the fewest that run in all, even so. */
  kept: Map<Shape, number>;
  /** Whether `placed` is also the most, and nothing is evicted. */
  isExact: boolean;
}

/** Rounds in which evictions may lead to more, before it is taken that they never end. */
const PATIENCE = 4;

/** Shapes with no rules of their own that ask for the same get the same answer. */
function sharingAnswers(): (question: Question) => number {
  const answersIn = memoize((_reach: Reach) => new Map<string, number>());
  return (question) => {
    const { view, wanted, evicts, rivals } = question;
    const { reach, size } = view.shape;
    if (!isPlain(view.shape)) return fewestPlaced(question);
    const id = `${size} ${wanted} ${evicts} ${rivals.upheaval?.before.moving.get(view.shape)}`;
    const answer = answersIn(reach).get(id) ?? fewestPlaced(question);
    answersIn(reach).set(id, answer);
    return answer;
  };
}

/** A spread that counts only the shape's own pods refuses none until there are `maxSkew` of them. */
function keptDespiteSpread({ view: { state, shape }, rivals, rooms, wanted }: Question): number {
  const countsItsOwn =
    shape.affinity.length === 0 && shape.spread.every(({ shapes }) => shapes.size === 1 && shapes.has(shape));
  if (!countsItsOwn || shape.unready > 0) return 0;
  const few = Math.min(wanted, ...shape.spread.map(({ maxSkew }) => maxSkew));
  return fewestPlaced({ view: new View(state, shape, []), rivals, rooms, wanted: few, evicts: false });
}

function round(
  state: State,
  waiting: ReadonlyMap<Shape, number>,
  evicted: ReadonlyMap<Shape, number>,
  request?: number[],
) {
  const wanted = new Map(waiting);
  for (const [shape, count] of evicted) if (isMadeAgain(shape.workload)) tally(wanted, shape, count);
  const everyone = new Rivals(wanted);
  const asked = Array.from(wanted, ([shape, count]) => {
    const view = new View(state, shape);
    const stays = (other: Shape) => !evicted.has(other) && (other === shape || lowest(other) >= highest(shape));
    return { shape, view, stays, most: mostPlaced(view, count, everyone, stays) };
  }).filter(({ most }) => most > 0);
  const moving = new Map(asked.map(({ shape, most }) => [shape, most]));
  const before =
    request && new Rivals(new Map(asked.map(({ shape, most }) => [shape, Math.min(most, waiting.get(shape) ?? 0)])));
  const rivals = new Rivals(moving, request && before && { request, before });

  const [placed, kept, preemptors] = [new Map<Shape, number>(), new Map<Shape, number>(), new Map<Shape, number>()];
  const [ask, rooms] = [sharingAnswers(), sharingRooms()];
  let isExact = true;
  for (const { shape, view, stays, most } of asked) {
    const question = { view, rivals, rooms, wanted: most, evicts: false };
    // The count of a domain that it relies on must not fall.
    const leansOn = [...shape.affinity, ...shape.spread].flatMap(({ shapes }) => [...shapes]);
    const isShaken = leansOn.some((other) => evicted.has(other));
    let fewest = isShaken ? 0 : ask(question);
    if (fewest < most && shape.template.preempts !== false) {
      preemptors.set(shape, evicted.has(shape) ? Infinity : most - fewest);
      const canCountOnIt = shape.priority > state.lowestPriority && !state.hasUnranked && leansOn.every(stays);
      if (canCountOnIt) fewest = Math.max(fewest, ask({ ...question, evicts: true }));
    }
    if (!mayLandOnTheDead(state, shape)) {
      placed.set(shape, fewest);
      if (isShaken) kept.set(shape, keptDespiteSpread(question));
    }
    isExact &&= placed.get(shape) === most;
  }
  // An evicted daemon comes back to its machine, and evicts in its turn.
  for (const shape of evicted.keys()) if (shape.workload.kind === 'DaemonSet') preemptors.set(shape, Infinity);
  return { placed, kept, isExact, rivals, threats: threatsOf(state, preemptors, rivals) };
}

/** `state` has the lost pods cleared, and none placed yet. Each round reckons with the evictions of the last. */
export function boundOf(state: State, waiting: ReadonlyMap<Shape, number>): Bound {
  const evicted = new Map<Shape, number>();
  for (let rounds = 1, times = 0; ; rounds++) {
    const request = times > 0 && times < Infinity && heaviestLoad(state, evicted).map((amount) => amount * times);
    const { placed, kept, isExact, rivals, threats } = round(state, waiting, evicted, request || undefined);
    const lasting = rounds > PATIENCE ? threats.map((threat) => ({ ...threat, times: Infinity })) : threats;
    const more = [...evictedBy(state, lasting, rivals)].filter(([shape, count]) => count > (evicted.get(shape) ?? -1));
    const timesNow = sumBy(lasting, (threat) => threat.times);
    if (more.length === 0 && (timesNow <= times || evicted.size === 0)) {
      return { placed, kept, evicted, isExact: isExact && evicted.size === 0 };
    }
    for (const [shape, count] of more) evicted.set(shape, count);
    times = Math.max(times, timesNow);
  }
}
