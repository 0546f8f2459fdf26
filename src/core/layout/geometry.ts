export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export const SIZES = {
  gap: 6,
  laneWidth: 224,
  /** What a lane can be squeezed to, in a narrow window or for a neighbour that opens. */
  leastLaneWidth: 190,
  lanePadding: 6,
  laneHeader: 32,
  laneFooter: 22,
  rowLabel: 22,
  chipHeight: 42,
  cardHeight: 52,
  noteHeight: 16,
  hostHeader: 28,
  hostPadding: 5,
  regionPadding: 8,
  regionHeader: 54,
  /** Room for the label of a round trip: on two lines between regions side by side, and on one between stacked ones. */
  besideRegion: 88,
  belowRegion: 34,
  /** Lines that slant from one row of regions to the next need more. */
  belowShelf: 60,
} as const;

/** Names are 14 px high, so at this zoom they are 12. */
export const LEGIBLE_ZOOM = 0.86;

export const zoomToFit = (room: Size, drawing: Size): number =>
  Math.min(room.width / drawing.width, room.height / drawing.height);

/** A drawing no higher than this is worth scrolling in any window. */
const SHORT_SCROLL = 760;

/** Whether it can be read by scrolling a little way down, which then serves better than summaries. */
export const isWorthScrolling = (room: Size, { width, height }: Size): boolean =>
  width * LEGIBLE_ZOOM <= room.width && height * LEGIBLE_ZOOM <= Math.max(SHORT_SCROLL, 1.5 * room.height);
