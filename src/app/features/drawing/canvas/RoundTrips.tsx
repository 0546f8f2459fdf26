import { selectionKey } from '@app/state/selection';
import { select, useMode, useView, type Selection } from '@app/state/view';
import { linkBetween, rttWords } from '@core/analysis/links';
import { rttBetweenZones } from '@core/analysis/rtt';
import type { Point } from '@core/layout/geometry';
import { boxesIn } from '@core/layout/lanes';
import type { Layout } from '@core/layout/layout';
import type { Design } from '@core/model/design';
import { isEtcd } from '@core/model/queries';
import type { Rtt } from '@core/providers/provider';

interface Trip {
  path: string;
  label: Point;
  isLow?: boolean;
  rtts: (Rtt | undefined)[];
  selection: Extract<Selection, { kind: 'rtt' }>;
}

const betweenRegions = (design: Design, layout: Layout): Trip[] =>
  layout.links.map(({ between, points, label, isLow }) => ({
    path: `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`,
    label,
    isLow,
    rtts: linkBetween(design, ...between).rtts,
    selection: { kind: 'rtt', of: 'regions', between },
  }));

const ARC_HEIGHT = 56;
const LABEL_INSET = 36;

/** From one etcd member to each of the others, with the figure on the far one's chip. */
function fromMember(design: Design, layout: Layout, name: string): Trip[] {
  const members = layout.regions
    .flatMap((box) => box.lanes.flatMap(boxesIn))
    .flatMap(({ item, rect }) =>
      item.kind === 'node' && isEtcd(item.node) && item.zone !== undefined
        ? { name: item.node.name, zone: item.zone, x: rect.x + rect.width - LABEL_INSET, rect }
        : [],
    );
  const from = members.find((member) => member.name === name);
  if (!from) return [];
  return members
    .filter((to) => to !== from)
    .map((to) => {
      const [start, end] = [from.rect.y, to.rect.y];
      return {
        path: `M${from.x} ${start}Q${(from.x + to.x) / 2} ${Math.min(start, end) - (from.x === to.x ? 0 : ARC_HEIGHT)} ${to.x} ${end}`,
        label: { x: to.x, y: end + to.rect.height / 2 },
        rtts: [rttBetweenZones(design, from.zone, to.zone)],
        selection: { kind: 'rtt', of: 'zones', between: [from.zone, to.zone] },
      };
    });
}

function Label({ label, isLow, rtts, selection }: Trip) {
  const isEditing = useMode() === 'editing';
  const { figure, basis, origin } = rttWords(rtts);
  const isKnown = rtts.some(Boolean);
  return (
    <div className="rtt-anchor" style={{ left: label.x, top: label.y }}>
      <button
        type="button"
        className={`rtt-label of-${selection.of} nopan`}
        data-low={isLow}
        title={`${origin}. Click to enter your own.`}
        aria-label={`Round trip between ${selection.between.join(' and ')}: ${isKnown ? `${figure}, ` : ''}${origin}`}
        data-selection={selectionKey(selection)}
        onClick={() => isEditing && select(selection)}
      >
        <strong>{figure}</strong>
        <span>{isKnown ? basis : 'enter it'}</span>
      </button>
    </div>
  );
}

/** The lines between regions, and those from the selected etcd member where its chip is drawn. */
export function RoundTrips({ design, layout, isSummary }: { design: Design; layout: Layout; isSummary: boolean }) {
  const isEditing = useMode() === 'editing';
  const member = useView(({ selection }) => (isEditing && selection?.kind === 'node' ? selection.id : undefined));
  const trips = [
    ...betweenRegions(design, layout),
    ...(member === undefined || isSummary ? [] : fromMember(design, layout, member)),
  ];
  return (
    <>
      <svg className="rtt-lines" aria-hidden>
        {trips.map(({ path, selection }) => (
          <path key={path} d={path} className={`rtt-line of-${selection.of}`} />
        ))}
      </svg>
      {trips.map((trip, index) => (
        <Label key={`${selectionKey(trip.selection)}${trip.selection.of === 'zones' ? index : ''}`} {...trip} />
      ))}
    </>
  );
}
