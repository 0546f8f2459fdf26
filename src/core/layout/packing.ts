// Arranges regions, and the lanes in them, to the shape of the room that they are shown in.
import { chunk, clamp, maxBy, range, sumBy } from 'es-toolkit';
import type { Region } from '../model/design';
import { isWorthScrolling, LEGIBLE_ZOOM, SIZES, zoomToFit, type Size } from './geometry';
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

export const widthOfShelf = (widths: number[]): number => sumBy(widths, (width) => width + besideRegion) - besideRegion;

function shelve(cards: Card[], across: number) {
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
  return { shelves, isWrapped, between, brackets, height, width: widthBy('width'), leastWidth: widthBy('leastWidth') };
}

export type Packing = ReturnType<typeof shelve>;

/** The plainest first. */
function* packings(regions: RegionContent[]): Generator<Packing> {
  const mostZones = Math.max(1, ...regions.map(({ lanes }) => lanes.length));
  const isRoomy = regions.filter(({ region }) => region).length <= 1 && mostZones <= FEW_ZONES;
  const highest = Math.max(1, ...regions.flatMap(({ lanes }) => lanes.map(({ cells }) => stackHeight(cells))));
  const longestName = Math.max(...regions.map(({ region }) => region?.id.length ?? 0));
  const side = Math.min(196, Math.max(140, Math.ceil(longestName * 8.5) + 26));
  const inALine = new Set([1, 2, 3, 6].map((lines) => Math.ceil(mostZones / lines)));

  for (let columns = 1; columns === 1 || highest / columns > 110; columns = Math.ceil(columns * 1.3)) {
    const style = { isRoomy, tallest: Math.ceil(highest / columns) };
    for (const count of inALine) {
      const lined = regions.map(({ region, lanes }) => ({
        region,
        lines: chunk(lanes, count).map((some) => measureLine(some, style)),
      }));
      const cardsWith = (room: number) => lined.map(({ region, lines }) => measureCard(region, lines, room));
      const cards = cardsWith(0);
      for (const across of range(Math.min(Math.max(1, cards.length), MOST_ACROSS), 0, -1)) yield shelve(cards, across);
      if (regions.length > 1) yield shelve(cardsWith(side), 1);
    }
  }
}

const squeezed = (packing: Packing): Size => ({ width: packing.leastWidth, height: packing.height });
const halfSqueezed = ({ width, leastWidth, height }: Packing): Size => ({ width: (width + leastWidth) / 2, height });

/** All the width that the room has at the zoom that it is shown at, within what its lanes can take. */
function widened(packing: Packing, room: Size): Packing {
  // Summaries have a use for more width than cards have, and nothing to gain from less.
  const [zoom, least, stretch] = isWorthScrolling(room, squeezed(packing))
    ? [clamp(zoomToFit(room, halfSqueezed(packing)), LEGIBLE_ZOOM, 1), packing.leastWidth, 1.16]
    : [zoomToFit(room, packing), packing.width, 1.45];
  return { ...packing, width: Math.floor(clamp(room.width / zoom, least, packing.width * stretch)) };
}

/** Squeezed lanes cut names short, and wrapped ones are harder to compare, so both count for less than they save. */
const scoreIn = (room: Size, packing: Packing) =>
  Math.min(1, zoomToFit(room, halfSqueezed(packing))) * (packing.isWrapped ? 0.75 : 1);

/** The first that fits whole. Else the one that is shown largest, if possible of those that can be read by scrolling. */
export function pack(regions: RegionContent[], room: Size): Packing {
  const tried: Packing[] = [];
  for (const packing of packings(regions)) {
    if (!packing.isWrapped && zoomToFit(room, packing) >= 1) return widened(packing, room);
    tried.push(packing);
  }
  const legible = tried.filter((packing) => isWorthScrolling(room, squeezed(packing)));
  return widened(maxBy(legible.length > 0 ? legible : tried, (packing) => scoreIn(room, packing)) as Packing, room);
}
