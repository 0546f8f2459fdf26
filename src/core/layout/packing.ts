// Arranges regions, and the lanes in them, to the shape of the room that they are shown in.
import { chunk, clamp, maxBy, range, sumBy, uniqBy } from 'es-toolkit';
import type { Region } from '../model/design';
import { isWorthScrolling, LEGIBLE_ZOOM, SIZES, zoomToFit, type Point, type Size } from './geometry';
import { leastWidthOf, mostWidthOf } from './lane-widths';
import { measureLine, stackHeight, type LaneContent, type Line } from './lanes';
import { widthOfBrackets } from './links';

export interface RegionContent {
  /** Undefined for the tray. */
  region: Region | undefined;
  lanes: LaneContent[];
}

const { gap, laneWidth, regionPadding, regionHeader, besideRegion, belowRegion, belowShelf } = SIZES;
const MOST_ACROSS = 12;
/** A region with no more zones than this, and no other beside it, has room to spare. */
const FEW_ZONES = 4;
/** Letters, on two lines. */
const LONGEST_AT_SIDE = 28;

/** With `side`, the region's name has that much room to the left of its lanes, and none above. */
function measureCard(region: Region | undefined, lines: Line[], side: number) {
  const lanesAt = side > 0 ? { x: side, y: regionPadding } : { x: regionPadding, y: regionHeader };
  const widthBy = (widthOf: (line: Line) => number) =>
    lanesAt.x + Math.max(laneWidth, ...lines.map(widthOf)) + regionPadding;
  return {
    region,
    lines,
    lanesAt,
    width: widthBy((line) => line.width),
    leastWidth: widthBy(leastWidthOf),
    mostWidth: widthBy(mostWidthOf),
    height: lanesAt.y + Math.max(SIZES.chipHeight, stackHeight(lines) - gap) + regionPadding,
  };
}

export type Card = ReturnType<typeof measureCard>;

export const hasNameAtSide = ({ lanesAt }: { lanesAt: Point }): boolean => lanesAt.x > regionPadding;

export const widthOfShelf = (widths: number[]): number => sumBy(widths, (width) => width + besideRegion) - besideRegion;

/** What the eye finds its way by: how many regions stand side by side, and over how many lines their lanes may wrap. */
export interface Arrangement {
  across: number;
  wraps: number;
  regions: number;
  /** To be read at a legible zoom, by scrolling if need be. Otherwise it is seen whole, however small. */
  isInCards: boolean;
}

function shelve(cards: Card[], across: number, wraps: number) {
  const shelves = chunk(cards, across).map((some) => ({
    cards: some,
    height: Math.max(...some.map(({ height }) => height)),
  }));
  const between = across === 1 ? belowRegion : belowShelf;
  const brackets = across === 1 ? widthOfBrackets(cards.filter(({ region }) => region).length) : 0;
  const widthBy = (key: 'width' | 'leastWidth') =>
    brackets + Math.max(0, ...shelves.map((shelf) => widthOfShelf(shelf.cards.map((card) => card[key]))));
  const height = Math.max(0, sumBy(shelves, (shelf) => shelf.height + between) - between);
  const isWrapped = cards.some(({ lines }) => lines.length > 1);
  return {
    shelves,
    across,
    wraps,
    isWrapped,
    between,
    brackets,
    height,
    width: widthBy('width'),
    leastWidth: widthBy('leastWidth'),
  };
}

export type Packing = ReturnType<typeof shelve>;

/** The plainest first. */
function* packings(regions: RegionContent[]): Generator<Packing> {
  const mostZones = Math.max(1, ...regions.map(({ lanes }) => lanes.length));
  const isRoomy = regions.filter(({ region }) => region).length <= 1 && mostZones <= FEW_ZONES;
  const highest = Math.max(1, ...regions.flatMap(({ lanes }) => lanes.map(({ cells }) => stackHeight(cells))));
  const longestName = Math.max(...regions.map(({ region }) => region?.id.length ?? 0));
  const side = Math.min(196, Math.max(140, Math.ceil(longestName * 8.5) + 26));
  const inALine = (wraps: number) => Math.ceil(mostZones / wraps);

  for (let columns = 1; columns === 1 || highest / columns > 110; columns = Math.ceil(columns * 1.3)) {
    const style = { isRoomy, tallest: Math.ceil(highest / columns) };
    for (const wraps of uniqBy([1, 2, 3, 6], inALine)) {
      const lined = regions.map(({ region, lanes }) => ({
        region,
        lines: chunk(lanes, inALine(wraps)).map((some) => measureLine(some, style)),
      }));
      const cardsWith = (room: number) => lined.map(({ region, lines }) => measureCard(region, lines, room));
      const cards = cardsWith(0);
      for (const across of range(Math.min(Math.max(1, cards.length), MOST_ACROSS), 0, -1))
        yield shelve(cards, across, wraps);
      if (regions.length > 1 && longestName <= LONGEST_AT_SIDE) yield shelve(cardsWith(side), 1, wraps);
    }
  }
}

const squeezed = (packing: Packing): Size => ({ width: packing.leastWidth, height: packing.height });
const halfSqueezed = ({ width, leastWidth, height }: Packing): Size => ({ width: (width + leastWidth) / 2, height });

/** All the width that the room has at the zoom that it is shown at, within what its lanes can take. */
function widened(packing: Packing, room: Size, isInCards: boolean): Packing {
  // Summaries have a use for more width than cards have, and nothing to gain from less.
  const [zoom, least, stretch] = isInCards
    ? [clamp(zoomToFit(room, halfSqueezed(packing)), LEGIBLE_ZOOM, 1), packing.leastWidth, 1.16]
    : [zoomToFit(room, packing), packing.width, 1.45];
  return { ...packing, width: Math.floor(clamp(room.width / zoom, least, packing.width * stretch)) };
}

/** Squeezed lanes cut names short, and wrapped ones are harder to compare, so both count for less than they save. */
const scoreIn = (room: Size, packing: Packing) =>
  Math.min(1, zoomToFit(room, halfSqueezed(packing))) * (packing.isWrapped ? 0.75 : 1);

/** An arrangement in summaries is given up for one that is this much larger. */
const WORTH_REARRANGING = 1.3;

const fitsWhole = (room: Size, packing: Packing) => !packing.isWrapped && zoomToFit(room, packing) >= 1;
const fitsAcross = (room: Size, packing: Packing) => packing.leastWidth * LEGIBLE_ZOOM <= room.width;
const largest = (room: Size, some: Packing[]) => maxBy(some, (packing) => scoreIn(room, packing));

/**
 * The first that fits whole. Else the one that is shown largest, if possible of those that can be read by scrolling.
 * An edit must not send regions elsewhere, so the `last` arrangement stays for as long as it serves.
 */
function choose(regions: RegionContent[], room: Size, last?: Arrangement): Packing {
  const isAsLast = ({ across, wraps }: Packing) => across === last?.across && wraps === last.wraps;
  const mayMove = last?.regions !== regions.length;
  const tried: Packing[] = [];
  for (const packing of packings(regions)) {
    if ((mayMove || isAsLast(packing)) && fitsWhole(room, packing)) return packing;
    tried.push(packing);
  }
  const legible = tried.filter((packing) => isWorthScrolling(room, squeezed(packing)));
  // Summaries have no room for a name at the side.
  const inSummaries = tried.filter(({ shelves }) => shelves.every(({ cards }) => !cards.some(hasNameAtSide)));
  const best =
    tried.find((packing) => fitsWhole(room, packing)) ??
    largest(room, legible) ??
    (largest(room, inSummaries) as Packing);
  const serves = (packing: Packing) =>
    last?.isInCards ? fitsAcross(room, packing) : WORTH_REARRANGING * scoreIn(room, packing) >= scoreIn(room, best);
  const serving = (last?.isInCards ? tried : inSummaries).filter(serves);
  const unwrapped = last?.isInCards && legible.length === 0 ? serving.filter(({ isWrapped }) => !isWrapped) : [];
  return largest(room, serving.filter(isAsLast)) ?? largest(room, unwrapped) ?? best;
}

/** On the screen, what a lane's summary needs for its name, two more lines and its share. */
const SUMMARY_HEIGHT_PX = 92;

/** Low lanes take the height that the room has left, so that their summaries are whole. */
export function heightened(packing: Packing, room: Size): Packing {
  const zoom = zoomToFit(room, packing);
  const lackOf = ({ cards }: Packing['shelves'][number]) =>
    Math.max(0, ...cards.map(({ lines }) => sumBy(lines, ({ height }) => SUMMARY_HEIGHT_PX / zoom - height)));
  const share = clamp((room.height / zoom - packing.height) / Math.max(1, sumBy(packing.shelves, lackOf)), 0, 1);
  const gainOf = (shelf: Packing['shelves'][number]) => Math.floor(share * lackOf(shelf));
  const shelves = packing.shelves.map((shelf) => ({ ...shelf, height: shelf.height + gainOf(shelf) }));
  return { ...packing, shelves, height: packing.height + sumBy(packing.shelves, gainOf) };
}

export function pack(regions: RegionContent[], room: Size, last?: Arrangement) {
  const packing = choose(regions, room, last);
  const isInCards = last?.isInCards ?? isWorthScrolling(room, squeezed(packing));
  const arrangement: Arrangement = { across: packing.across, wraps: packing.wraps, regions: regions.length, isInCards };
  return { ...widened(packing, room, isInCards), arrangement };
}
