// What the parts of a drawing say, the same on the screen, in the picture and in the review.
import type { Bounds } from '../analysis/answer';
import { workersDown, type FailureTest } from '../analysis/failure-test';
import { linkBetween, rttWords } from '../analysis/links';
import type { Simulation, State } from '../analysis/simulate';
import { catalogRegion } from '../catalog/regions';
import { keepsPodsOff } from '../model/capacity';
import type { ClusterNode, Design, Region } from '../model/design';
import { isDown, isDownAs, isWhollyDown } from '../model/health';
import { poolSize, sum } from '../model/queries';
import { formatNumber, listOf } from '../model/words';
import { countOf } from '../model/workers';
import { countIn, isGhost, type Change, type HostItem, type Item, type WorkersItem } from './items';

/** A test, and how it comes out. */
export interface Played {
  test: FailureTest;
  simulation: Simulation;
}

export const TAGS: Record<Change | State, string | undefined> = {
  added: 'new',
  moved: 'moved here',
  changed: 'changed',
  left: 'moved out',
  removed: 'removed',
  up: undefined,
  down: 'down',
  'cut-off': 'cut off',
  unknown: 'unknown',
};

export const joinNotes = (notes: (string | false | undefined)[]): string => notes.filter(Boolean).join(' · ');

/** "2", or "2–3" for a spread pool's share of a zone. */
export const formatShare = ({ least, most }: Bounds): string =>
  least === most ? formatNumber(most) : `${formatNumber(least)}–${formatNumber(most)}`;

/** Those that the test takes down on a card, without naming them. */
export const downOn = ({ pool, zone, host }: WorkersItem, played: Played | undefined): number =>
  played ? workersDown(played.test, { pool: pool.name, zone, host }) : 0;

const takes = ({ test }: Played, kind: 'host' | 'worker', name: string | undefined) =>
  test.down.some((down) => down.kind === kind && down.id === name);

/** Down already, or taken by the test one by one. */
function goneFrom(item: WorkersItem, played: Played | undefined): number {
  const named = played?.test.down.some(({ kind }) => kind === 'worker')
    ? item.described
        .flatMap(({ down, names }) => (!down && names) || [])
        .filter((name) => takes(played, 'worker', name))
    : [];
  return countIn(item, 'down') + downOn(item, played) + named.length;
}

/** What a test makes of the zone and the host that something stands in. */
export function stateOfPlace(
  zone: string | undefined,
  host: string | undefined,
  played: Played | undefined,
): State | undefined {
  if (!played) return undefined;
  if (takes(played, 'host', host)) return 'down';
  return zone === undefined ? undefined : played.simulation.zones.get(zone);
}

/** Outside a test, only what is wholly down has a state. The ghost of what is no longer there has none. */
export function stateOf(item: Item | HostItem, played: Played | undefined): State | undefined {
  if (isGhost(item)) return undefined;
  if (item.kind === 'node') return isWhollyDown(item.node) ? 'down' : played?.simulation.nodes.get(item.node.name);
  if (item.kind === 'workers' && item.most > 0 && goneFrom(item, played) >= item.most) return 'down';
  return stateOfPlace(item.zone, item.kind === 'host' ? item.name : item.host, played);
}

/** The state, where the design's own health does not say it already. */
export const testedStateOf = (item: Item, played: Played | undefined): State | undefined =>
  played && !stateOf(item, undefined) ? stateOf(item, played) : undefined;

/** "down", or "etcd down" where the machine itself runs. */
export function nodeHealth(node: ClusterNode): string | undefined {
  if (!isDown(node)) return undefined;
  const { down, roles } = node;
  return Array.isArray(down) && roles.some((role) => !down.includes(role)) ? `${listOf(down)} down` : 'down';
}

/** What else a running cluster says of it. */
export const nodeStatus = (node: ClusterNode): string[] => [
  ...(node.leader && !isDownAs(node, 'etcd') ? ['leader'] : []),
  ...(node.cordoned ? ['cordoned'] : []),
];

export const nodeNotes = (node: ClusterNode): string => joinNotes([node.learner && 'learner', ...nodeStatus(node)]);

/** "1 down" */
export function workerHealth(item: WorkersItem, state: 'down' | 'cordoned'): string | undefined {
  const count = countIn(item, state);
  return count > 0 ? `${formatNumber(count)} ${state}` : undefined;
}

/** "tainted", or "2 tainted" where only some of the card's are. */
export function workerTaints({ pool, described, most }: WorkersItem): string | undefined {
  const count = sum(described.filter(({ taints }) => taints?.some(keepsPodsOff)).map(countOf));
  if (pool.taints?.some(keepsPodsOff) || (count > 0 && count >= most)) return 'tainted';
  return count > 0 ? `${formatNumber(count)} tainted` : undefined;
}

export const workerNotes = (item: WorkersItem): string =>
  joinNotes([
    item.was !== undefined && `was ${formatNumber(item.was)}`,
    workerHealth(item, 'cordoned'),
    workerTaints(item),
    item.pool.over && `of ${formatNumber(poolSize(item.pool))}, spread`,
    item.pool.spot && 'spot',
    item.pool.stateful && 'stateful',
  ]);

/** The letters that a line of the narrowest card holds, and those that a tag takes from them. */
const [LINE_LETTERS, TAG_LETTERS] = [30, 9];

/** The lines under a card's name: its type and size, on one line or on two, and its notes. The first may bear a tag. */
export function workerLines(item: WorkersItem): string[] {
  const { type = '', size = '' } = item.hardware ?? {};
  const [machine, tag] = [joinNotes([type, size]), countIn(item, 'down') > 0 ? TAG_LETTERS : 0];
  const lines = [...(machine.length + tag > LINE_LETTERS ? [type, size] : [machine]), workerNotes(item)];
  return lines.filter((line, index) => line || (index === 0 && tag > 0));
}

/** The workers on a card that are up. */
export function workersLeft(item: WorkersItem, played: Played | undefined): Bounds {
  const down = isGhost(item) ? 0 : stateOf(item, played) === 'down' ? item.most : goneFrom(item, played);
  return { least: Math.max(0, item.least - down), most: item.most - down };
}

/** "4", or "4, 1 down", or "2 of 4" once a test has taken some. */
export function workerCount(item: WorkersItem, played?: Played): string {
  const left = workersLeft(item, played);
  if (left.most < workersLeft(item, undefined).most) return `${formatShare(left)} of ${formatShare(item)}`;
  const down = workerHealth(item, 'down');
  return down ? `${formatShare(item)}, ${down}` : formatShare(item);
}

/** "Dublin", and "1.01 ms between zones, typical" with its source in full. */
export function regionWords(design: Design, { id, zones }: Region) {
  const rtt = zones.length > 1 ? rttWords(linkBetween(design, id, id).rtts) : undefined;
  return {
    place: catalogRegion(design.provider, id)?.place,
    roundTrip: rtt && { text: `${rtt.figure} between zones, ${rtt.basis}`, origin: rtt.origin },
  };
}
