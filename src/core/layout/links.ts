import { SIZES, type Point, type Rect } from './geometry';

export interface RegionLink {
  between: [string, string];
  /** A line through these points, clear of every card. */
  points: Point[];
  label: Point;
  /** There is room for only one line of text. */
  isLow?: boolean;
}

interface Card {
  id: string;
  shelf: number;
  /** From the left. */
  place: number;
  rect: Rect;
}

/** With more regions than this, lines between all pairs would hide the drawing, so only neighbours are joined. */
const MOST_FULLY_LINKED = 4;
export const BRACKET_DEPTH = 40;

const centre = (rect: Rect) => rect.x + rect.width / 2;
const right = (rect: Rect) => rect.x + rect.width;
const bottom = (rect: Rect) => rect.y + rect.height;
const along = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

function sideBySide(a: Rect, b: Rect) {
  const from = { x: right(a), y: a.y + a.height / 2 };
  const to = { ...from, x: b.x };
  return { points: [from, to], label: along(from, to, 0.5) };
}

function under(a: Rect, b: Rect, depth: number) {
  const from = { x: centre(a), y: bottom(a) + depth };
  const to = { ...from, x: centre(b) };
  return { points: [{ ...from, y: bottom(a) }, from, to, { ...to, y: bottom(b) }], label: along(from, to, 0.5) };
}

function beside(a: Rect, b: Rect, x: number) {
  // Off the middle, so that two brackets that meet at one region stay apart.
  const [from, to] = [
    { x, y: a.y + 0.6 * a.height },
    { x, y: b.y + 0.4 * b.height },
  ];
  return { points: [{ ...from, x: right(a) }, from, to, { ...to, x: right(b) }], label: along(from, to, 0.5) };
}

function downwards(a: Rect, b: Rect) {
  const [left, end] = [Math.max(a.x, b.x), Math.min(right(a), right(b))];
  const straight = end - left > SIZES.laneWidth / 2 ? (left + end) / 2 : undefined;
  const lean = (rect: Rect) => Math.max(-rect.width / 4, Math.min(rect.width / 4, (centre(b) - centre(a)) / 4));
  const from = { x: straight ?? centre(a) + lean(a), y: bottom(a) };
  const to = { x: straight ?? centre(b) - lean(b), y: b.y };
  // Two slanting lines may cross in the middle, so their labels stand before it.
  const label = along(from, to, Math.abs(to.x - from.x) > SIZES.laneWidth ? 0.3 : 0.5);
  return { points: [from, to], label, isLow: true };
}

/** What stacked regions need on their right, for the lines between those that are not neighbours. */
export const widthOfBrackets = (regions: number): number =>
  regions > 2 && regions <= MOST_FULLY_LINKED ? (((regions - 1) * (regions - 2)) / 2 + 0.9) * BRACKET_DEPTH : 0;

export function linkRegions(cards: Card[], isOneShelf: boolean): RegionLink[] {
  const isStacked = cards.every((card) => card.place === 0);
  const edge = Math.max(...cards.map(({ rect }) => right(rect)));
  let brackets = 0;
  function route(a: Card, b: Card, areNeighbours: boolean) {
    if (a.shelf === b.shelf && areNeighbours) return sideBySide(a.rect, b.rect);
    const isFew = cards.length <= MOST_FULLY_LINKED;
    if (b.shelf === a.shelf + 1 && (isFew || a.place === b.place)) return downwards(a.rect, b.rect);
    if (isFew && isStacked) return beside(a.rect, b.rect, edge + BRACKET_DEPTH * ++brackets);
    return isFew && isOneShelf ? under(a.rect, b.rect, BRACKET_DEPTH * ++brackets) : undefined;
  }
  return cards.flatMap((a, index) =>
    cards.slice(index + 1).flatMap((b, distance): RegionLink[] => {
      const line = route(a, b, distance === 0);
      return line ? [{ between: [a.id, b.id], ...line }] : [];
    }),
  );
}
