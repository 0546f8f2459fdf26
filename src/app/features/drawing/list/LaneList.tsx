import { drop } from '@app/state/actions';
import { useEditor } from '@app/state/editor';
import { elementOf, nameOfItem } from '@app/state/selection';
import { useMode, useShownDesign, useView, type Selection } from '@app/state/view';
import { CommandButton } from '@app/ui/CommandButton';
import { Select } from '@app/ui/Select';
import { Starters } from '@app/widgets/Starters';
import { standsAt } from '@core/advice/drop';
import { isGhost, type HostItem, type Item, type ItemBox } from '@core/layout/items';
import { boxesIn, type HostBox, type LaneBox } from '@core/layout/lanes';
import { layoutDesign } from '@core/layout/layout';
import { isBlank, zoneIds } from '@core/model/queries';
import { spotKey } from '@core/model/workers';
import { Plus } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef } from 'react';
import { onAddition } from '../additions';
import { HostCard } from '../cards/HostCard';
import { Lane, TrayLane } from '../cards/Lane';
import { Machine } from '../cards/Machine';
import { RegionCard, TrayCard } from '../cards/RegionCard';
import { addRegionCommand } from '../commands';
import { Toolbar } from '../Toolbar';
import { Overview } from './Overview';
import './lane-list.css';

/** Past this many in a zone, a host is typed in the inspector. */
const MOST_HOSTS_OFFERED = 60;

/** Past this many cards, an overview stands above them. */
const SHORT_LIST = 9;

function MoveTo({ item, hosts }: { item: Item | HostItem; hosts: HostBox[] }) {
  const zones = zoneIds(useShownDesign());
  if (item.kind === 'managed' || isGhost(item)) return null;
  const { zone } = item;
  const nearby = item.kind === 'host' || zone === undefined || hosts.length > MOST_HOSTS_OFFERED ? [] : hosts;
  const targets = [
    ...zones.map((id) => ({ to: { zone: id }, label: id === zone ? `${id}, on no host` : id })),
    ...nearby.map(({ host }) => ({ to: { zone: zone ?? '', host: host.name }, label: `Host ${host.label}` })),
  ].filter(({ to }) => !standsAt(item, to));
  if (targets.length === 0) return null;
  const options = targets.map(({ to, label }) => ({ value: spotKey(to), label }));
  function choose(key: string) {
    const target = targets.find(({ to }) => spotKey(to) === key);
    if (target && item.kind !== 'managed') drop(item, target.to);
  }
  return (
    <Select
      aria-label={`Move to another zone${nearby.length > 0 ? ' or host' : ''}: ${nameOfItem(item)}`}
      value=""
      options={[{ value: '', label: 'Move to', disabled: true }, ...options]}
      onChoose={choose}
    />
  );
}

function ListedLane({ lane: { zone, items, hosts } }: { lane: LaneBox }) {
  const isEditing = useMode() === 'editing';
  const rowOf = ({ item }: ItemBox) => (
    <div key={item.id} className="listed-machine hstack">
      <div>
        <Machine item={item} />
      </div>
      {isEditing && <MoveTo item={item} hosts={hosts} />}
    </div>
  );
  const rows = [
    ...items.map(rowOf),
    ...hosts.map((box) => (
      <HostCard key={box.host.id} host={box.host}>
        {isEditing && <MoveTo item={box.host} hosts={hosts} />}
        {box.items.map(rowOf)}
      </HostCard>
    )),
  ];
  return zone === undefined ? <TrayLane>{rows}</TrayLane> : <Lane zone={zone}>{rows}</Lane>;
}

function scrollTo(part: Selection | undefined): void {
  const control = part && elementOf(part);
  // The whole card where it fits, and in any case its name.
  control?.closest('.machine, .host, .lane, .region')?.scrollIntoView({ block: 'nearest' });
  control?.scrollIntoView({ block: 'nearest' });
}

/** The drawing on a small screen: the same cards, in a list that scrolls. */
export default function LaneList() {
  const design = useShownDesign();
  const before = useView((state) => state.overlay?.before);
  const isEditing = useMode() === 'editing';
  const opening = useEditor((state) => state.opening);
  const isEmpty = isBlank(design);
  const { regions } = layoutDesign(design, { before });
  const lanes = regions.flatMap((region) => region.lanes);
  const isLong = lanes.length > 1 && (regions.length > 1 || lanes.flatMap(boxesIn).length > SHORT_LIST);
  const list = useRef<HTMLDivElement>(null);
  // The starters stand at the foot of the list, and what they draw at its head.
  useLayoutEffect(() => {
    list.current?.scrollTo(0, 0);
  }, [opening, isEmpty]);
  useEffect(() => onAddition(scrollTo), []);
  // The inspector takes room from the list, and must not hide what was just picked.
  useEffect(() => {
    const observer = new ResizeObserver(() => scrollTo(useView.getState().selection));
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={list} className="lane-list">
      <Toolbar />
      {isLong && <Overview regions={regions} />}
      {regions.map(({ region, lanes: its }) => {
        const listed = its.map((lane) => <ListedLane key={lane.zone ?? ''} lane={lane} />);
        return region ? (
          <RegionCard key={region.id} region={region}>
            {listed}
          </RegionCard>
        ) : (
          <TrayCard key="">{listed}</TrayCard>
        );
      })}
      {isEditing && <CommandButton command={addRegionCommand} icon={Plus} />}
      {isEditing && isEmpty && <Starters />}
    </div>
  );
}
