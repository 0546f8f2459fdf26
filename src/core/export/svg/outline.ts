// A design in the width of a table's column, where the drawing itself would be too small to read.
import { chunk } from 'es-toolkit';
import type { Point } from '../../layout/geometry';
import { boxesIn, type LaneBox } from '../../layout/lanes';
import type { Layout, RegionBox } from '../../layout/layout';
import { formatShare } from '../../layout/words';
import { summaryOf } from '../../layout/zone-summary';
import type { Role } from '../../model/design';
import { box, roleIcon } from './shapes';
import { fit, label, textWidth } from './text';
import { COLOURS } from './theme';
import type { Content } from './xml';

const WIDTH = 312;
const [MARGIN, GAP, PADDING, HEADER, KEY_HEIGHT] = [6, 4, 4, 22, 22];
const TILE_HEIGHT = 56;
/** Each is a zone's width, in a region of any size. */
const SLOTS = 3;
const SLOT_WIDTH = (WIDTH - 2 * MARGIN + GAP) / SLOTS;
const FONT = { size: 12 };

type Mark = [role: Role, text: string];

function drawMarks(marks: Mark[], { x, y }: Point, fill?: string): Content {
  let left = x;
  return marks.map(([role, text]) => {
    const shapes = [roleIcon(role, { x: left + 7, y }), label(text, left + 17, y + 4, { ...FONT, fill })];
    left += 24 + textWidth(text, FONT);
    return shapes;
  });
}

function drawTile(lane: LaneBox, { x, y }: Point, width: number): Content {
  const boxes = boxesIn(lane);
  const { controllers, etcd, workers } = summaryOf(boxes);
  const counted = (role: Role, count: number, text = `${count}`): Mark[] => (count > 0 ? [[role, text]] : []);
  const controlPlane: Mark[] = boxes.some(({ item }) => item.kind === 'managed')
    ? [['controller', 'managed']]
    : [...counted('controller', controllers), ...counted('etcd', etcd)];
  return [
    box({ x, y, width, height: TILE_HEIGHT }, 6, { fill: COLOURS.lane }),
    label(fit(lane.zone ?? '', width - 8, FONT), x + 5, y + 14, FONT),
    drawMarks(controlPlane, { x: x + 4, y: y + 27 }),
    drawMarks(counted('worker', workers.most, formatShare(workers)), { x: x + 4, y: y + 44 }),
  ];
}

const slotsOf = ({ lanes }: RegionBox) => Math.min(SLOTS, Math.max(1, lanes.length));
const heightOf = ({ lanes }: RegionBox) => HEADER + Math.ceil(lanes.length / SLOTS) * (TILE_HEIGHT + GAP);

function drawRegion(placed: RegionBox, { x, y }: Point): Content {
  const width = slotsOf(placed) * SLOT_WIDTH - GAP;
  const step = (width - 2 * PADDING + GAP) / slotsOf(placed);
  const font = { ...FONT, bold: true };
  return [
    box({ x, y, width, height: heightOf(placed) }, 8),
    label(fit(placed.region?.id ?? 'Zone unknown', width - 12, font), x + 8, y + 15, font),
    chunk(placed.lanes, SLOTS).map((lanes, row) =>
      lanes.map((lane, at) =>
        drawTile(lane, { x: x + PADDING + at * step, y: y + HEADER + row * (TILE_HEIGHT + GAP) }, step - GAP),
      ),
    ),
  ];
}

const KEY: Mark[] = [
  ['controller', 'controllers'],
  ['etcd', 'etcd'],
  ['worker', 'workers'],
];

/** Each zone with its machines counted by role. Small regions stand side by side. */
export function drawOutline({ regions }: Layout): { shapes: Content; width: number; height: number } {
  let [slot, top, bottom] = [0, MARGIN, MARGIN];
  const shapes = regions.map((placed) => {
    if (slot + slotsOf(placed) > SLOTS) [slot, top] = [0, bottom + GAP];
    const corner = { x: MARGIN + slot * SLOT_WIDTH, y: top };
    slot += slotsOf(placed);
    bottom = Math.max(bottom, top + heightOf(placed));
    return drawRegion(placed, corner);
  });
  const key = drawMarks(KEY, { x: MARGIN + 8, y: bottom + KEY_HEIGHT / 2 + 2 }, COLOURS.muted);
  return { shapes: [shapes, key], width: WIDTH, height: bottom + KEY_HEIGHT + 4 };
}
