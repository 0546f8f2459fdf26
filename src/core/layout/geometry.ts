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
  leastLaneWidth: 184,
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

/** Whether enough of it shows at a legible size that scrolling serves better than summaries. */
export function isWorthScrolling(room: Size, drawing: Size): boolean {
  const shown = (extent: keyof Size) => Math.min(1, room[extent] / (drawing[extent] * LEGIBLE_ZOOM));
  return shown('width') * shown('height') >= 0.62;
}
