import { usePlayed } from '@app/state/scenario';
import { RoleIcon } from '@app/ui/RoleIcon';
import { boxesIn, type LaneBox } from '@core/layout/lanes';
import { formatShare } from '@core/layout/words';
import { summaryOf } from '@core/layout/zone-summary';
import { plural } from '@core/model/words';
import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { HealthTag } from './Tag';
import './lane-counts.css';

function Count({ icon, count, of }: { icon: ReactNode; count: string; of: [one: string, many: string] }) {
  return (
    <li title={`${count} ${of[count === '1' ? 0 : 1]}`}>
      {icon}
      <strong>{count}</strong> <span>{of[count === '1' ? 0 : 1]}</span>
    </li>
  );
}

/** A lane's machines, by role. In a test, those that are left. */
export function LaneCounts({ lane }: { lane: LaneBox }) {
  const [all, { etcd, controllers, workers, down }] = [summaryOf(boxesIn(lane)), summaryOf(boxesIn(lane), usePlayed())];
  const { hosts } = lane;
  return (
    <ul className="lane-counts" aria-label="Machines">
      {all.controllers > 0 && (
        <Count icon={<RoleIcon kind="controller" />} count={`${controllers}`} of={['controller', 'controllers']} />
      )}
      {all.etcd > 0 && <Count icon={<RoleIcon kind="etcd" />} count={`${etcd}`} of={['etcd', 'etcd']} />}
      {all.workers.most > 0 && (
        <Count icon={<RoleIcon kind="workers" />} count={formatShare(workers)} of={['worker', 'workers']} />
      )}
      {hosts.length > 0 && <Count icon={<Server size={16} />} count={`${hosts.length}`} of={['host', 'hosts']} />}
      {down > 0 && (
        <li className="down-count" title={`${plural(down, 'machine')} down`}>
          <HealthTag text={`${down} down`} />
        </li>
      )}
    </ul>
  );
}
