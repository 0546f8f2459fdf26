// The fewest pods of a shape that are placed, whatever the order and the scores.
//
// A pod stays Pending only if every machine is closed to it. Closing one takes pods: enough to fill it, or one that
// repels it from the whole domain. Where all the pods on the move cannot do that, one more is placed.
import { sum, sumBy, uniq } from 'es-toolkit';
import { NODE_NAME } from '../../model/node-labels';
import type { Census, SpreadCensus, View } from '../filters';
import { FEW_DOMAINS, type Node } from '../nodes';
import { sharePort, type Term } from '../shapes';
import { tally } from '../state';
import type { Rivals } from './rivals';
import type { Measure, Rooms } from './room';

/** A rule by which one pod can close a whole domain. */
interface Exclusion {
  topologyKey: string;
  rivals: number;
  byOwn: boolean;
  /** How many such pods it takes. It is the same in all domains but those that are `begun`. */
  takes: (node: Node) => number;
  begun: string[];
}

/** Sums of shares are not exact, and a tie must count as closed. */
const ROUNDING = 1e-9;

export interface Question {
  view: View;
  rivals: Rivals;
  rooms: Rooms;
  /** How many it has to place. */
  wanted: number;
  /** Whether the room of pods of a lower priority counts as free. */
  evicts: boolean;
}

function exclusionsOf({ view, rivals }: Question, spread: SpreadCensus[]): Exclusion[] {
  const { shape } = view;
  const terms: (Pick<Exclusion, 'takes' | 'begun'> & { rule: Term })[] = [
    ...view.antiAffinity.map(({ rule }) => ({ rule, takes: () => 1, begun: [] })),
    ...spread.map((census) => ({
      rule: census.rule,
      takes: (node: Node) => census.headroom(census.at(node)),
      begun: [...census.counts.keys()],
    })),
  ];
  if (shape.ports.length > 0) {
    const shapes = new Set(rivals.near(shape).shapes.flatMap(([other]) => (sharePort(shape, other) ? [other] : [])));
    terms.push({ rule: { topologyKey: NODE_NAME, shapes }, takes: () => 1, begun: [] });
  }
  return terms.map(({ rule: { topologyKey, shapes }, takes, begun }) => ({
    topologyKey,
    rivals: rivals.among(shapes, shape),
    byOwn: shapes.has(shape),
    takes,
    begun,
  }));
}

/** The domains that so many pods would do best to close, the richest first, less the worth of the machines that are `shut`. */
function targetsOf(measure: Measure, shut: [Node, number][], { topologyKey, takes, begun }: Exclusion, pods: number) {
  const { byName, richestFirst } = measure.domains(topologyKey);
  const lost = new Map<string | undefined, number>();
  for (const [{ labels }, worth] of shut) tally(lost, labels.get(topologyKey), worth);
  const unusual = [...begun, ...lost.keys()].flatMap((name) => (name === undefined ? [] : (byName.get(name) ?? [])));
  return uniq([...unusual, ...richestFirst.slice(0, unusual.length + pods + 1)])
    .filter(({ name, worth }) => (lost.get(name) ?? 0) < worth)
    .map(({ name, node, worth }) => ({ worth: worth - (lost.get(name) ?? 0), takes: takes(node) }))
    .filter((target) => target.takes > 0)
    .sort((a, b) => b.worth - a.worth);
}

/** Whether the machines can all be closed while only so many of the shape's own pods are placed. */
function closable(
  { view, wanted }: Question,
  measure: Measure,
  rivalWeight: number,
  exclusions: Exclusion[],
  closed: Node[],
) {
  const { open, scale, total } = measure;
  const shut = closed.flatMap((node): [Node, number][] => {
    const free = open.get(node);
    return free ? [[node, scale.worth(free)]] : [];
  });
  const taken = rivalWeight + sumBy(shut, ([, worth]) => worth);
  if (total <= taken) return () => true;
  const ownWeight = scale.weight(view.shape.request);
  const ranked = exclusions.map((exclusion) => ({
    exclusion,
    domains: targetsOf(measure, shut, exclusion, exclusion.rivals + wanted),
  }));
  // An own pod that closes its whole domain takes no room outside it.
  const isAlone = ranked.some(
    ({ exclusion: { byOwn, topologyKey }, domains }) =>
      byOwn && measure.domains(topologyKey).areAll && domains.every(({ takes }) => takes === 1),
  );
  return (own: number) => {
    let most = taken + (isAlone ? 0 : own * ownWeight);
    for (const { exclusion, domains } of ranked) {
      const pods = exclusion.rivals + (exclusion.byOwn ? own : 0);
      const within = domains.filter(({ takes }) => takes <= pods);
      const cheapest = within.reduce((least, { takes }) => Math.min(least, takes), Infinity);
      most += sumBy(within.slice(0, Math.floor(pods / cheapest)), ({ worth }) => worth);
    }
    return total <= most * (1 + ROUNDING);
  };
}

function firstThat(holds: (count: number) => boolean, from: number, to: number): number {
  if (from >= to || !holds(to - 1)) return to;
  let [low, high] = [from, to - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Gives the fewest own pods with which all of some machines can be closed. It leaves one spread to the caller. */
function closer(question: Question, except?: SpreadCensus): (nodes: Node[]) => number {
  const { view, rivals, rooms, wanted, evicts } = question;
  const { shape } = view;
  const spread = view.spread.filter((census) => census !== except);
  const exclusions = exclusionsOf(question, spread);
  const priority = evicts ? shape.priority : -Infinity;
  const barriers = [...view.antiAffinity, ...spread];
  const closedBy = (census: Census) =>
    [...census.counts.keys()]
      .flatMap((domain) => shape.reach.domains(census.rule.topologyKey).get(domain) ?? [])
      .filter((node) => view.closes(census, node));
  const closed = uniq(barriers.filter((census) => !view.hasFewDomains(census)).flatMap(closedBy));
  const isDrawnToFew = view.affinity.some((census) => !view.hasFewDomains(census));
  const asked = [...view.affinity, ...barriers];
  const volumeId = evicts ? `${priority} ${shape.asksFor}` : shape.asksFor;

  return (nodes) => {
    const near = view.inOpenDomains(nodes, asked);
    const room = rooms(view, isDrawnToFew ? near.filter((node) => !view.unmetAffinity(node)) : near, evicts);
    let fewest = 0;
    function raise(measure: Measure, sharedAs?: string): void {
      const rivalWeight = rivals.weight(shape, measure.scale, priority, sharedAs);
      fewest = firstThat(closable(question, measure, rivalWeight, exclusions, closed), fewest, wanted);
    }
    // What holds for some machines holds for all, so with room to spare a few are enough to look at.
    for (let turn = 0, look; fewest < wanted && (look = room.look(turn)); turn++) raise(look, volumeId);
    for (const measure of fewest < wanted ? room.otherMeasures() : []) if (fewest < wanted) raise(measure);
    return fewest;
  };
}

/** The emptiest domain is never closed by its skew, so it must be full. That sets how far the others can rise. */
function fewestUnder(question: Question, census: SpreadCensus): number {
  const { view, rivals, wanted } = question;
  const { topologyKey, shapes } = census.rule;
  const toClose = closer(question, census);
  const reach = view.shape.reach.domains(topologyKey);
  const others = rivals.among(shapes, view.shape);
  const domains = [...census.domains.keys()]
    .filter((domain) => !census.gone.has(domain))
    .map((domain) => ({ count: census.counts.get(domain) ?? 0, holds: toClose(reach.get(domain) ?? []) }));
  if (!census.self) {
    return Math.min(wanted, sum(domains.map(({ count, holds }) => (census.headroom(count) > others ? holds : 0))));
  }
  const least = census.hasTooFewDomains
    ? 0
    : domains.reduce((low, { count, holds }) => Math.min(low, count + holds), Infinity);
  const placed = sum(domains.map(({ count, holds }) => Math.min(holds, census.headroom(count, least))));
  return Math.min(wanted, placed - others);
}

/** The first pod may go to any domain, and the rest must follow it there. */
function fewestTogether(question: Question): number {
  const { view, rivals } = question;
  const { shape, affinity, spread } = view;
  if (affinity.some(({ rule }) => rivals.among(rule.shapes, shape) > 0)) return 0;
  const toClose = closer(question);
  const [term, second] = affinity;
  if (toClose(shape.reach.nodes) === 0) return 0;
  if (!term || second || spread.length > 0) return 1;
  const domains = [...shape.reach.domains(term.rule.topologyKey).values()].filter((nodes) =>
    nodes.some(({ out }) => !out),
  );
  return Math.max(
    1,
    domains.reduce((least, nodes) => Math.min(least, toClose(nodes)), Infinity),
  );
}

export function fewestPlaced(question: Question): number {
  const { view, wanted } = question;
  if (view.affinity.length > 0 && view.isFirstOfItsKind) return fewestTogether(question);
  // Each way is sound by itself. Domain by domain is the quicker where there are few domains, as with zones.
  const ways = [() => closer(question)(view.shape.reach.nodes)];
  for (const census of view.spread) {
    ways[census.domains.size <= FEW_DOMAINS ? 'unshift' : 'push'](() => fewestUnder(question, census));
  }
  return ways.reduce((fewest, way) => (fewest < wanted ? Math.max(fewest, way()) : fewest), 0);
}
