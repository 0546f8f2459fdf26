// How lanes that stand side by side share the width that their region is given.
import { sumBy } from 'es-toolkit';
import { SIZES } from './geometry';
import type { Line, MeasuredLane } from './lanes';

const { laneWidth, leastLaneWidth } = SIZES;
export const MOST_STRETCH = 1.45;
/** Less than half of the narrowest lane, so that opening them moves no lane from under its own middle. */
const MOST_SHIFT = 44;

const squeezed = ({ width }: MeasuredLane) => Math.ceil((width * leastLaneWidth) / laneWidth);
const inUse = ({ lanes }: Line) => lanes.filter(({ isNarrow }) => !isNarrow);

export const leastWidthOf = (line: Line): number =>
  line.width - sumBy(inUse(line), (lane) => lane.width - squeezed(lane));

/** Empty lanes make up for what wider neighbours hold, so that stacked regions end in line. */
export const mostWidthOf = ({ width, lanes }: Line): number =>
  Math.floor(MOST_STRETCH * (width + sumBy(lanes, (lane) => Math.max(0, laneWidth - lane.width))));

/** The lanes in use stretch or shrink to make up `total`, as far as they can. They also give what empty ones open by. */
export function laneWidths(line: Line, total: number, opensEmpty: boolean): number[] {
  const used = sumBy(inUse(line), ({ width }) => width);
  const empty = line.lanes.length - inUse(line).length;
  const extra = (used > 0 ? Math.min(total, mostWidthOf(line)) : total) - line.width;
  const forUsed = Math.min(extra, used * (MOST_STRETCH - 1));
  const toSpare = line.width + forUsed - leastWidthOf(line);
  const opening = opensEmpty && empty > 0 ? Math.min(toSpare / empty, MOST_SHIFT / Math.max(empty - 1, 0.7)) : 0;
  return line.lanes.map(({ width, isNarrow }) =>
    Math.floor(
      isNarrow ? width + (extra - forUsed) / empty + opening : width * (1 + (forUsed - opening * empty) / used),
    ),
  );
}
