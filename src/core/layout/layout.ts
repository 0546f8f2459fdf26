import { sumBy } from 'es-toolkit';
import type { Design, Region } from '../model/design';
import { groupBy } from '../model/group-by';
import { regionsOfBoth } from '../model/queries';
import { changedHosts, changedItems } from './changes';
import { SIZES, type Point, type Rect, type Size } from './geometry';
import { hostItemsOf } from './hosts';
import { itemsOf, type HostItem, type Item } from './items';
import { laneWidths } from './lane-widths';
import { contentOf, placeLane, stackHeight, type LaneBox } from './lanes';
import { BRACKET_DEPTH, linkRegions, type RegionLink } from './links';
import { pack, widthOfShelf, type Card, type RegionContent } from './packing';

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
}

export interface LayoutOptions {
  /** Items are marked by how they differ from this. */
  before?: Design;
  /** What the drawing is packed to fill. */
  room?: Size;
  /** Empty lanes widen, to be dropped on. No region moves. */
  opensEmpty?: boolean;
}

const { gap, regionPadding, besideRegion } = SIZES;

/** A picture in a document. */
const PAGE = { width: 900, height: 720 };

export const hasNameAtSide = ({ lanesAt }: Pick<RegionBox, 'lanesAt'>): boolean => lanesAt.x > regionPadding;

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
  if (before)
    return contentsOf(regionsOfBoth(design, before), changedItems(design, before), changedHosts(design, before));
  const items = itemsOf(design);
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
function cardWidths(cards: Card[], total: number): number[] {
  const extra = total - widthOfShelf(cards.map(({ width }) => width));
  const giveOf = (card: Card) => (extra < 0 ? card.width - card.leastWidth : card.mostWidth - card.width);
  const share = Math.min(1, extra / Math.max(1, sumBy(cards, giveOf)));
  return cards.map((card) => Math.floor(card.width + share * giveOf(card)));
}

/** The picture of a design. */
export function layoutDesign(design: Design, { before, room = PAGE, opensEmpty = false }: LayoutOptions = {}): Layout {
  const { shelves, between, brackets, height, ...packing } = pack(contentsFor(design, before), room);
  const widths = shelves.map(({ cards }) => cardWidths(cards, packing.width - brackets));
  const width = Math.max(0, ...widths.map(widthOfShelf));
  const isStacked = shelves.every(({ cards }) => cards.length === 1);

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
  return { width: width + brackets, height: lowest, regions: placed.flat(), links, hasNarrowLanes };
}
