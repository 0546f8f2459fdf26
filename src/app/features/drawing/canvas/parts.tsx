// The parts of the drawing, each with its rectangle.
import { CommandButton } from '@app/ui/CommandButton';
import type { Rect } from '@core/layout/geometry';
import type { HostItem, Item, ItemBox } from '@core/layout/items';
import { boxesIn, type LaneBox } from '@core/layout/lanes';
import type { Layout, RegionBox } from '@core/layout/layout';
import { hasNameAtSide } from '@core/layout/packing';
import { isEqual } from 'es-toolkit';
import { Plus } from 'lucide-react';
import { memo, type CSSProperties } from 'react';
import { HostCard } from '../cards/HostCard';
import { Lane, TrayLane } from '../cards/Lane';
import { Machine } from '../cards/Machine';
import { RegionCard, TrayCard } from '../cards/RegionCard';
import { addRegionCommand } from '../commands';
import { LaneSummary } from './LaneSummary';

type Content =
  | ({ kind: 'region' } & Pick<RegionBox, 'region' | 'lanesAt'>)
  | ({ kind: 'lane'; isEmpty: boolean; summed?: LaneBox } & Pick<LaneBox, 'zone' | 'rows'>)
  | { kind: 'host'; host: HostItem }
  | { kind: 'machine'; item: Item }
  | { kind: 'add-region' };

export interface Part {
  id: string;
  rect: Rect;
  zIndex: number;
  content: Content;
}

/** It stands in the margin below the drawing. */
const ADD_REGION = { gap: 10, width: 124, height: 32 };

/** Pools are left out, since a finding about one would show in every lane. */
const namesIn = (lane: LaneBox) => [
  ...boxesIn(lane).flatMap(({ item }) => (item.kind === 'node' ? item.node.name : [])),
  ...lane.hosts.map(({ host }) => host.name),
];

const holdsChange = (lane: LaneBox) =>
  boxesIn(lane).some(({ item }) => item.change) || lane.hosts.some(({ host }) => host.change);

function PartContent({ content }: { content: Content }) {
  if (content.kind === 'machine') return <Machine item={content.item} />;
  if (content.kind === 'host') return <HostCard host={content.host} />;
  if (content.kind === 'add-region')
    return <CommandButton command={addRegionCommand} variant="ghost" icon={Plus} className="add-region nopan" />;
  if (content.kind === 'region') {
    const { region, lanesAt } = content;
    const style = { '--lanes-x': `${lanesAt.x}px`, '--lanes-y': `${lanesAt.y}px` } as CSSProperties;
    return (
      <div className={hasNameAtSide(content) ? 'name-at-side' : 'name-above'} style={style}>
        {region ? <RegionCard region={region} /> : <TrayCard />}
      </div>
    );
  }
  const { zone, rows, isEmpty, summed } = content;
  const inside = summed ? (
    <LaneSummary lane={summed} />
  ) : (
    rows.map(({ row, top }) => (
      <span key={row} className="row-label eyebrow" data-row={row} style={{ top }}>
        {row}
      </span>
    ))
  );
  return zone === undefined ? (
    <TrayLane>{inside}</TrayLane>
  ) : (
    <Lane zone={zone} isEmpty={isEmpty} standsFor={summed && namesIn(summed)} isChanged={summed && holdsChange(summed)}>
      {inside}
    </Lane>
  );
}

// An edit makes every part anew, and changes few of them.
export const PartView = memo(PartContent, isEqual);

// React Flow puts ids into selectors and attributes, so users' names go in encoded.
const part = (name: string | undefined, rect: Rect, zIndex: number, content: Content): Part => ({
  id: `${content.kind}:${encodeURIComponent(name ?? '')}`,
  rect,
  zIndex,
  content,
});

const machinePart = ({ item, rect }: ItemBox) => part(item.id, rect, 3, { kind: 'machine', item });

function laneParts(lane: LaneBox, isSummary: boolean): Part[] {
  const { zone, rect, rows, items, hosts } = lane;
  const isEmpty = items.length + hosts.length === 0;
  const drawn = { kind: 'lane', zone, isEmpty } as const;
  if (isSummary) return [part(zone, rect, 1, { ...drawn, rows: [], summed: isEmpty ? undefined : lane })];
  return [
    part(zone, rect, 1, { ...drawn, rows }),
    ...items.map(machinePart),
    ...hosts.flatMap(({ host, ...box }) => [
      part(host.id, box.rect, 2, { kind: 'host', host }),
      ...box.items.map(machinePart),
    ]),
  ];
}

/** In reading order, which is also the order of Tab. */
export function partsOf(
  layout: Layout,
  { canAddRegion, isSummary }: Record<'canAddRegion' | 'isSummary', boolean>,
): Part[] {
  const drawn = layout.regions.flatMap(({ region, rect, lanesAt, lanes }) => [
    part(region?.id, rect, 0, { kind: 'region', region, lanesAt }),
    ...lanes.flatMap((lane) => laneParts(lane, isSummary)),
  ]);
  const { gap, ...size } = ADD_REGION;
  const below = { x: 0, y: layout.height + gap, ...size };
  return canAddRegion ? [...drawn, part('', below, 0, { kind: 'add-region' })] : drawn;
}
