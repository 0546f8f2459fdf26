import { usePlayed } from '@app/state/scenario';
import { useMode } from '@app/state/view';
import { RoleIcon } from '@app/ui/RoleIcon';
import { boxesIn, type LaneBox } from '@core/layout/lanes';
import { formatShare } from '@core/layout/words';
import { summaryOf, type ZoneSummary } from '@core/layout/zone-summary';
import { formatNumber, plural } from '@core/model/words';
import { Server } from 'lucide-react';
import { useCallback, useState } from 'react';
import { Name } from '../cards/Name';
import { HealthTag } from '../cards/Tag';
import { zoomInOn } from './viewport';
import './summary.css';

const POOL_LINE_PX = 20;

/** What stands in a lane, for when its cards would be too small to read. */
export function LaneSummary({ lane }: { lane: LaneBox }) {
  const isTesting = useMode() === 'testing';
  const items = boxesIn(lane).map(({ item }) => item);
  const { etcd, controllers, workers, down, pools } = summaryOf(items, usePlayed());
  const all = summaryOf(items, undefined);
  const hosts = lane.hosts.length;
  const counts = [
    all.controllers > 0 && {
      icon: <RoleIcon kind="controller" />,
      count: `${controllers}`,
      of: controllers === 1 ? 'controller' : 'controllers',
    },
    all.etcd > 0 && { icon: <RoleIcon kind="etcd" />, count: `${etcd}`, of: 'etcd' },
    all.workers.most > 0 && {
      icon: <RoleIcon kind="workers" />,
      count: formatShare(workers),
      of: workers.most === 1 ? 'worker' : 'workers',
    },
    hosts > 0 && { icon: <Server size={16} />, count: formatNumber(hosts), of: hosts === 1 ? 'host' : 'hosts' },
  ].filter((count) => count !== false);
  const said = [...counts.map(({ count, of }) => `${count} ${of}`), ...(down > 0 ? [`${down} down`] : [])].join(', ');

  return (
    <div className="lane-summary" title={said}>
      <ul className="lane-counts" aria-label="Machines">
        {counts.map(({ icon, count, of }) => (
          <li key={of} className="hstack">
            {icon}
            <strong>{count}</strong> <span>{of}</span>
          </li>
        ))}
        {down > 0 && (
          <li>
            <HealthTag text={`${formatNumber(down)} down`} />
          </li>
        )}
      </ul>
      <PoolLines pools={pools} most={all.pools[0]?.workers.most ?? 1} />
      {!isTesting && (
        <button
          type="button"
          className="zoom-in-on"
          aria-label={`Zoom in on ${lane.zone ?? 'the machines with no zone'}`}
          onClick={() => zoomInOn(lane.rect)}
        />
      )}
    </div>
  );
}

/** As many as there is room for, and the number of the rest. */
function PoolLines({ pools, most }: { pools: ZoneSummary['pools']; most: number }) {
  const [room, setRoom] = useState(0);
  const ref = useCallback((list: HTMLUListElement) => {
    const observer = new ResizeObserver(() => setRoom(Math.floor(list.clientHeight / POOL_LINE_PX)));
    observer.observe(list);
    return () => observer.disconnect();
  }, []);
  const shown = pools.length <= room ? pools : pools.slice(0, Math.max(0, room - 1));
  return (
    <ul ref={ref} className="pool-lines" aria-label="Pools">
      {shown.map(({ name, workers }) => (
        <li key={name}>
          <Name text={name} />
          <span className="share-bar">
            <span style={{ width: `${(100 * workers.most) / Math.max(1, most)}%` }} />
          </span>
          <strong>{formatShare(workers)}</strong>
        </li>
      ))}
      {shown.length > 0 && shown.length < pools.length && (
        <li className="muted">and {plural(pools.length - shown.length, 'more pool')}</li>
      )}
    </ul>
  );
}
