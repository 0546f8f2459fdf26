import { isAmong, toggleDown, usePlayed } from '@app/state/scenario';
import { focusPart } from '@app/state/selection';
import { useMode } from '@app/state/view';
import { RoleIcon } from '@app/ui/RoleIcon';
import { boxesIn, type HostBox, type LaneBox } from '@core/layout/lanes';
import { formatShare, stateOf } from '@core/layout/words';
import { summaryOf, type ZoneSummary } from '@core/layout/zone-summary';
import { partition, sortBy } from 'es-toolkit';
import { useCallback, useState, type ReactNode } from 'react';
import { LaneCounts } from '../cards/LaneCounts';
import { Name } from '../cards/Name';
import { ShareBar } from '../cards/ShareBar';
import { zoomInOn } from './viewport';
import './summary.css';

const LINE_PX = 20;
const TILE = { width: 78, height: 26 };

/** How many of a list's entries it has room for, each of this size. */
function useRoomFor(height: number, width?: number) {
  const [room, setRoom] = useState(0);
  const ref = useCallback(
    (list: HTMLElement | null) => {
      if (!list) return undefined;
      const observer = new ResizeObserver(() =>
        setRoom(Math.floor(list.clientHeight / height) * (width ? Math.floor(list.clientWidth / width) : 1)),
      );
      observer.observe(list);
      return () => observer.disconnect();
    },
    [height, width],
  );
  return [ref, room] as const;
}

/** The last place goes to the number of the rest. */
function fitted<Entry>(entries: Entry[], room: number, draw: (entry: Entry) => ReactNode): ReactNode[] {
  if (entries.length <= room) return entries.map(draw);
  const rest = (
    <li key="" className="muted">
      {entries.length - room + 1} more
    </li>
  );
  return room > 1 ? [...entries.slice(0, room - 1).map(draw), rest] : [];
}

function Pools({ pools }: Pick<ZoneSummary, 'pools'>) {
  const [ref, room] = useRoomFor(LINE_PX);
  return (
    <ul ref={ref} className="pool-lines" aria-label="Pools" style={{ maxHeight: pools.length * LINE_PX }}>
      {fitted(pools, room, ({ name, workers, share }) => (
        <li key={name}>
          <Name text={name} />
          <ShareBar share={share} />
          <strong>{formatShare(workers)}</strong>
        </li>
      ))}
    </ul>
  );
}

const collator = new Intl.Collator('en', { numeric: true });
const byName = (a: HostBox, b: HostBox) => collator.compare(a.host.name, b.host.name);

function Hosts({ hosts }: { hosts: HostBox[] }) {
  const [played, isTesting] = [usePlayed(), useMode() === 'testing'];
  const [ref, room] = useRoomFor(TILE.height, TILE.width);
  const tiles = hosts
    .toSorted(byName)
    .map(({ host, items }) => ({ host, state: stateOf(host, played), ...summaryOf(items) }));
  // Where some are left out, it is not those that matter most.
  const foremost = sortBy(tiles, [({ state, down }) => Number(state !== 'down' && down === 0), ({ etcd }) => -etcd]);
  const shown = new Set(foremost.slice(0, tiles.length > room ? room - 1 : room));
  return (
    <ul ref={ref} className="host-tiles" aria-label="Hosts">
      {fitted(partition(tiles, (tile) => shown.has(tile)).flat(), room, ({ host, state, etcd, down }) => (
        <li key={host.id} className="hstack" data-state={state} data-down={down > 0 || undefined}>
          {etcd > 0 && <RoleIcon kind="etcd" />}
          <Name text={host.label} />
          {isTesting && (
            <button
              type="button"
              aria-label={`Host ${host.name}`}
              aria-pressed={isAmong(played?.test.down, { kind: 'host', id: host.name })}
              onClick={() => toggleDown({ kind: 'host', id: host.name })}
            />
          )}
        </li>
      ))}
    </ul>
  );
}

/** What stands in a lane, for when its cards would be too small to read. */
export function LaneSummary({ lane }: { lane: LaneBox }) {
  const isTesting = useMode() === 'testing';
  const { pools } = summaryOf(boxesIn(lane), usePlayed());
  const { zone, hosts, rect } = lane;
  function zoomIn() {
    // This button goes with the summary.
    if (zone !== undefined) focusPart({ kind: 'zone', id: zone });
    zoomInOn(rect);
  }
  return (
    <div className="lane-summary">
      <LaneCounts lane={lane} />
      {pools.length > 0 && <Pools pools={pools} />}
      {hosts.length > 0 && <Hosts hosts={hosts} />}
      {!isTesting && (
        <button
          type="button"
          className="zoom-in-on"
          aria-label={`Zoom in on ${zone ?? 'the machines with no zone'}`}
          onClick={zoomIn}
        />
      )}
    </div>
  );
}
