// What stands in a lane, and the rows that lanes side by side share, so that an imbalance shows at a glance.
import { chunk, sumBy } from 'es-toolkit';
import { groupBy } from '../model/group-by';
import { isController } from '../model/queries';
import { SIZES, type Rect } from './geometry';
import type { HostItem, Item, ItemBox } from './items';
import { workerLines } from './words';

const ROWS = ['Control plane', 'etcd', 'Workers', 'Hosts'] as const;
type Row = (typeof ROWS)[number];

export interface HostBox {
  host: HostItem;
  rect: Rect;
  items: ItemBox[];
}

export interface LaneBox {
  /** Undefined for the tray of machines whose zone is unknown. */
  zone: string | undefined;
  rect: Rect;
  /** The rows that have a label. `top` is measured from the lane's own top. */
  rows: { row: Row; top: number }[];
  /** Those that are on no host. */
  items: ItemBox[];
  hosts: HostBox[];
}

export const boxesIn = ({ items, hosts }: LaneBox): ItemBox[] => [...items, ...hosts.flatMap((host) => host.items)];

type Cell = { row: Row; height: number } & ({ item: Item } | { host: HostItem; guests: Item[] });

export interface LaneContent {
  zone: string | undefined;
  cells: Cell[];
}

const { gap, laneWidth, lanePadding, laneHeader, laneFooter, rowLabel, hostHeader, hostPadding } = SIZES;

function rowOf(item: Item): Row {
  if (item.kind === 'workers') return 'Workers';
  return item.kind === 'node' && !isController(item.node) ? 'etcd' : 'Control plane';
}

const heightOf = (item: Item) =>
  item.kind === 'workers'
    ? SIZES.cardHeight + Math.max(0, workerLines(item).length - 1) * SIZES.noteHeight
    : SIZES.chipHeight;

export function contentOf(zone: string | undefined, items: Item[], hosts: HostItem[]): LaneContent {
  const inOrder = items.toSorted((a, b) => ROWS.indexOf(rowOf(a)) - ROWS.indexOf(rowOf(b)));
  const onHost = groupBy(inOrder, ({ host }) => host);
  const hostCells = hosts.map((host): Cell => {
    const guests = onHost.get(host.name) ?? [];
    const holding = sumBy(guests, (guest) => heightOf(guest) + hostPadding);
    // An empty one keeps room for a drop.
    return { row: 'Hosts', host, guests, height: hostHeader + Math.max(rowLabel, holding) };
  });
  const loose = inOrder.filter(({ host }) => host === undefined);
  return { zone, cells: [...loose.map((item) => ({ row: rowOf(item), item, height: heightOf(item) })), ...hostCells] };
}

export const stackHeight = (cells: { height: number }[]): number => sumBy(cells, ({ height }) => height + gap);

export interface LaneStyle {
  /** With named rows, and with empty lanes as wide as the others. */
  isRoomy: boolean;
  /** A lane that would be taller than this takes more columns. */
  tallest: number;
}

const widthOfName = (zone = '') => Math.min(SIZES.leastLaneWidth, Math.max(96, Math.ceil(zone.length * 7.8) + 20));

function measureLane({ zone, cells }: LaneContent, { isRoomy, tallest }: LaneStyle) {
  const columns = Math.max(1, Math.min(cells.length, Math.ceil(stackHeight(cells) / tallest)));
  const byRow = groupBy(cells, ({ row }) => (row === 'etcd' && !isRoomy ? 'Control plane' : row));
  const linesIn = (row: Row) =>
    chunk(byRow.get(row) ?? [], columns).map((line) => ({
      cells: line,
      height: Math.max(...line.map(({ height }) => height)),
    }));
  const isNarrow = cells.length === 0 && !isRoomy;
  const width = isNarrow ? widthOfName(zone) : laneWidth + (columns - 1) * (laneWidth - 2 * lanePadding + gap);
  return { zone, columns, isNarrow, width, lines: new Map(ROWS.map((row) => [row, linesIn(row)])) };
}

export type MeasuredLane = ReturnType<typeof measureLane>;

/** A first drawing shows where its machines will go, and the first drops move nothing else. */
const FIRST_ROWS: Partial<Record<Row, number>> = {
  'Control plane': 2 * (SIZES.chipHeight + gap),
  Workers: SIZES.cardHeight + gap,
};

const FEW_POOLS_HIGH = 3 * (SIZES.cardHeight + SIZES.noteHeight + gap);

/** Lanes that stand side by side. */
export function measureLine(contents: LaneContent[], style: LaneStyle) {
  const lanes = contents.map((content) => measureLane(content, style));
  const heightOfRow = (row: Row) => Math.max(0, ...lanes.map(({ lines }) => stackHeight(lines.get(row) ?? [])));
  const isFirstDrawing = style.isRoomy && heightOfRow('Hosts') === 0 && heightOfRow('Workers') <= FEW_POOLS_HIGH;
  const labelHeight = style.isRoomy ? rowLabel : 0;
  const rows: LaneBox['rows'] = [];
  let top: number = laneHeader;
  for (const row of ROWS) {
    const height = Math.max(heightOfRow(row), (isFirstDrawing && FIRST_ROWS[row]) || 0);
    if (height === 0) continue;
    rows.push({ row, top });
    top += labelHeight + height;
  }
  const height = Math.max(top, laneHeader + SIZES.chipHeight + gap) + laneFooter;
  return { lanes, rows, labelHeight, height, width: sumBy(lanes, ({ width }) => width + gap) - gap };
}

export type Line = ReturnType<typeof measureLine>;

function placeGuests(items: Item[], { x, y, width }: Rect): ItemBox[] {
  let top = y + hostHeader;
  return items.map((item) => {
    const rect = { x: x + hostPadding, y: top, width: width - 2 * hostPadding, height: heightOf(item) };
    top += rect.height + hostPadding;
    return { item, rect };
  });
}

export function placeLane({ zone, columns, lines }: MeasuredLane, { rows, labelHeight }: Line, rect: Rect): LaneBox {
  const lane: LaneBox = { zone, rect, rows: labelHeight > 0 ? rows : [], items: [], hosts: [] };
  const width = Math.floor((rect.width - 2 * lanePadding + gap) / columns) - gap;
  for (const { row, top } of rows) {
    let y = rect.y + top + labelHeight;
    for (const { cells, height } of lines.get(row) ?? []) {
      cells.forEach((cell, column) => {
        const place = { x: rect.x + lanePadding + column * (width + gap), y, width, height };
        if ('item' in cell) lane.items.push({ item: cell.item, rect: { ...place, height: cell.height } });
        else lane.hosts.push({ host: cell.host, rect: place, items: placeGuests(cell.guests, place) });
      });
      y += height + gap;
    }
  }
  return lane;
}
