// How lanes that stand side by side share the width that their region is given.
import { sumBy } from 'es-toolkit';
import { SIZES } from './geometry';
import type { Line, MeasuredLane } from './lanes';

const { laneWidth, leastLaneWidth } = SIZES;
const MOST_STRETCH = 1.45;
/** Less than half of the narrowest lane, so that opening them moves no lane from under its own middle. */
const MOST_SHIFT = 44;

const squeezed = ({ width }: MeasuredLane) => Math.ceil((width * leastLaneWidth) / laneWidth);
const inUse = ({ lanes }: Line) => lanes.filter(({ isNarrow }) => !isNarrow);

export const leastWidthOf = (line: Line): number =>
  line.width - sumBy(inUse(line), (lane) => lane.width - squeezed(lane));

export const mostWidthOf = (line: Line): number =>
  line.width + Math.floor(sumBy(inUse(line), ({ width }) => width) * (MOST_STRETCH - 1));

/** The lanes in use stretch or shrink to make up `total`. They also give the room that empty ones open by. */
export function laneWidths(line: Line, total: number, opensEmpty: boolean): number[] {
  const used = inUse(line);
  const empty = line.lanes.length - used.length;
  const extra = Math.min(total, used.length > 0 ? mostWidthOf(line) : total) - line.width;
  if (used.length === 0) return line.lanes.map(({ width }) => Math.min(laneWidth, width + Math.floor(extra / empty)));

  const toSpare = line.width + extra - leastWidthOf(line);
  const opening = opensEmpty && empty > 0 ? Math.min(toSpare / empty, MOST_SHIFT / Math.max(empty - 1, 0.7)) : 0;
  const stretch = 1 + (extra - opening * empty) / sumBy(used, ({ width }) => width);
  return line.lanes.map(({ width, isNarrow }) => Math.floor(isNarrow ? width + opening : width * stretch));
}
