import { once, sumBy } from 'es-toolkit';
import type { Design, Region } from '../model/design';
import { groupBy } from '../model/group-by';
import { regionsOfBoth } from '../model/queries';
import { changedHosts, changedItems } from './changes';
import { SIZES, type Point, type Rect, type Size } from './geometry';
import { hardwareOf } from './hardware';
import { hostItemsOf } from './hosts';
import { isGhost, itemsOf, type HostItem, type Item } from './items';
import { laneWidths, MOST_STRETCH } from './lane-widths';
import { contentOf, placeLane, stackHeight, type LaneBox } from './lanes';
import { BRACKET_DEPTH, linkRegions, type RegionLink } from './links';
import { heightened, pack, widthOfShelf, type Arrangement, type Card, type RegionContent } from './packing';

export interface RegionBox {
  /** Undefined for the tray. */
  region: Region | undefined;
  rect: Rect;
  /** Where its lanes begin, from its own corner. Its name stands above them or to their left. */
  lanesAt: Point;
  lanes: LaneBox[];
}

/** Every rectangle is in the drawing's own coordinates, from its top left corner. */
export interface Layout extends Size {
  regions: RegionBox[];
  links: RegionLink[];
  hasNarrowLanes: boolean;
  arrangement: Arrangement;
}

export interface LayoutOptions {
  /** Items are marked by how they differ from this. */
  before?: Design;
  /** What the drawing is packed to fill. */
  room?: Size;
  /** Empty lanes widen, to be dropped on. No region moves. */
  opensEmpty?: boolean;
  /** Zoomed out, its lanes show summaries. */
  hasSummaries?: boolean;
  /** That of the drawing before an edit, to be kept. */
  last?: Arrangement;
}

const { gap, regionPadding, besideRegion } = SIZES;

/** A picture in a document. */
const PAGE = { width: 900, height: 720 };

function contentsOf(regions: Region[], items: Item[], hosts: HostItem[]): RegionContent[] {
  const [itemsIn, hostsIn] = [groupBy(items, ({ zone = '' }) => zone), groupBy(hosts, ({ zone = '' }) => zone)];
  return [...regions, ...(itemsIn.has('') || hostsIn.has('') ? [undefined] : [])].map((region) => ({
    region,
    lanes: (region?.zones.map(({ id }) => id) ?? [undefined]).map((zone) =>
      contentOf(zone, itemsIn.get(zone ?? '') ?? [], hostsIn.get(zone ?? '') ?? []),
    ),
  }));
}

/** The regions with what stands in them, in reading order. With `before`, what is gone is there as a ghost. */
function contentsFor(design: Design, before: Design | undefined): RegionContent[] {
  const items = (before ? changedItems(design, before) : itemsOf(design)).map((item) =>
    item.kind === 'workers' ? { ...item, hardware: hardwareOf(before && isGhost(item) ? before : design, item) } : item,
  );
  if (before) return contentsOf(regionsOfBoth(design, before), items, changedHosts(design, before));
  return contentsOf(design.regions, items, hostItemsOf(design, items));
}

function placeCard({ region, lines, lanesAt }: Card, rect: Rect, opensEmpty: boolean): RegionBox {
  const spareHeight = rect.height - lanesAt.y - regionPadding - (stackHeight(lines) - gap);
  let y = rect.y + lanesAt.y;
  const lanes = lines.flatMap((line) => {
    const widths = laneWidths(line, rect.width - lanesAt.x - regionPadding, opensEmpty);
    const [top, height] = [y, line.height + Math.floor(spareHeight / lines.length)];
    let x = rect.x + lanesAt.x;
    y += height + gap;
    return line.lanes.map((lane, index) => {
      const box = placeLane(lane, line, { x, y: top, width: widths[index] ?? lane.width, height });
      x += box.rect.width + gap;
      return box;
    });
  });
  return { region, rect, lanesAt, lanes };
}

/** Each takes its share of what the shelf has to spare, or lacks. */
function cardWidths(cards: Card[], total: number, isStacked: boolean): number[] {
  const extra = total - widthOfShelf(cards.map(({ width }) => width));
  const mostOf = (card: Card) => (isStacked ? card.mostWidth : Math.min(card.mostWidth, card.width * MOST_STRETCH));
  const giveOf = (card: Card) => (extra < 0 ? card.width - card.leastWidth : mostOf(card) - card.width);
  const share = Math.min(1, extra / Math.max(1, sumBy(cards, giveOf)));
  return cards.map((card) => Math.floor(card.width + share * giveOf(card)));
}

/** The picture of a design. */
export function layoutDesign(design: Design, options: LayoutOptions = {}): Layout {
  const { before, room = PAGE, opensEmpty = false, hasSummaries, last } = options;
  const { arrangement, ...packed } = pack(contentsFor(design, before), room, last);
  const { shelves, between, brackets, height, ...packing } =
    hasSummaries && !arrangement.isInCards ? heightened(packed, room) : packed;
  const isStacked = shelves.every(({ cards }) => cards.length === 1);
  const widths = shelves.map(({ cards }) => cardWidths(cards, packing.width - brackets, isStacked));
  const width = Math.max(0, ...widths.map(widthOfShelf));

  let y = 0;
  const placed = shelves.map((shelf, row) => {
    const [top, its = []] = [y, widths[row]];
    let x = isStacked ? 0 : Math.floor((width - widthOfShelf(its)) / 2);
    y += shelf.height + between;
    return shelf.cards.map((card, index) => {
      const box = placeCard(card, { x, y: top, width: its[index] ?? card.width, height: shelf.height }, opensEmpty);
      x += box.rect.width + besideRegion;
      return box;
    });
  });
  const links = linkRegions(
    placed.flatMap((boxes, shelf) =>
      boxes.flatMap(({ region, rect }, place) => (region ? { id: region.id, shelf, place, rect } : [])),
    ),
    shelves.length === 1,
  );
  const lowest = Math.max(height, ...links.map((link) => link.label.y + BRACKET_DEPTH / 2));
  const lines = shelves.flatMap(({ cards }) => cards.flatMap((card) => card.lines));
  const hasNarrowLanes = lines.some(({ lanes }) => lanes.some(({ isNarrow }) => isNarrow));
  return { width: width + brackets, height: lowest, regions: placed.flat(), links, hasNarrowLanes, arrangement };
}

/** Lays out one design after another in a room, each arranged as the last. What is only previewed leaves no trace. */
export function arrangerFor(room: Size) {
  let last: Arrangement | undefined;
  return (design: Design, before?: Design) => {
    const options = { before, room, last, hasSummaries: true };
    const atRest = layoutDesign(design, options);
    if (!before) last = atRest.arrangement;
    return { atRest, opened: once(() => layoutDesign(design, { ...options, opensEmpty: true })) };
  };
}
