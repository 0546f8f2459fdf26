import { addHost } from '@app/state/actions';
import { useDrag } from '@app/state/drag';
import { useEditor } from '@app/state/editor';
import { usePlayed } from '@app/state/scenario';
import { useShownDesign, useView } from '@app/state/view';
import { Button } from '@app/ui/Button';
import { perDesign } from '@core/cluster/per-design';
import { findZone, hostsOf, zoneIds } from '@core/model/queries';
import { isUnnamedZone } from '@core/model/unnamed-zones';
import { providerOf } from '@core/providers';
import { VERDICT_TONES } from '@core/rules/marks';
import { Plus } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { Badges } from './Badges';
import { CutOff } from './CutOff';
import { DropVerdict } from './DropVerdict';
import { LaneFoot } from './LaneFoot';
import { Name } from './Name';
import { Tag } from './Tag';
import { usePart } from './use-part';
import './places.css';

/** On the part's own surface, and not on something that stands on it. */
export const isOwnClick = ({ target, currentTarget }: MouseEvent) =>
  target instanceof Element && target.closest('button, select, [role=group]') === currentTarget;

/** On a cloud, hosts are the provider's business until the design names one. */
const offersHosts = perDesign((design) => !providerOf(design).isCloud || hostsOf(design).length > 0);

interface LaneProps {
  zone: string;
  /** The machines and hosts that it stands for, where they are not drawn. It shows their findings and selection. */
  standsFor?: string[];
  /** Some of those differ from the design before. */
  isChanged?: boolean;
  isEmpty?: boolean;
  children: ReactNode;
}

export function Lane({ zone, standsFor, isChanged, isEmpty, children }: LaneProps) {
  const { mode, findings, activate, control, looks } = usePart({ kind: 'zone', id: zone }, [
    zone,
    ...(standsFor ?? []),
  ]);
  const holdsSelection = useView(({ selection }) => {
    if (!standsFor || !selection || mode !== 'editing') return false;
    if (selection.kind === 'pool') return selection.zone === zone;
    return (selection.kind === 'node' || selection.kind === 'host') && standsFor.includes(selection.id);
  });
  const state = usePlayed()?.simulation.zones.get(zone);
  const dropVerdict = useDrag(({ verdicts }) => verdicts?.get(zone));
  const isUnderPointer = useDrag(({ over, overHost }) => over === zone && !overHost);
  const canAddHost = useEditor(({ design }) => mode === 'editing' && offersHosts(design));
  const change = useView(({ overlay }) => {
    if (overlay && !findZone(overlay.before, zone)) return 'added';
    if (overlay && !findZone(overlay.design, zone)) return 'removed';
    return isChanged ? 'changed' : undefined;
  });

  return (
    <div
      role="group"
      className="lane"
      aria-label={zone}
      data-lane={zone}
      data-empty={isEmpty || undefined}
      data-state={state}
      data-change={change}
      data-tone={dropVerdict && VERDICT_TONES[dropVerdict]}
      data-target={(isUnderPointer && dropVerdict !== undefined) || undefined}
      onClick={(event) => isOwnClick(event) && activate()}
      {...looks}
      {...(holdsSelection && { 'data-selected': true })}
    >
      <div className="lane-body">
        <div className="lane-head hstack">
          <button
            type="button"
            className={isUnnamedZone(zone) ? 'lane-name unnamed' : 'lane-name'}
            title={isUnnamedZone(zone) ? `${zone}: select it to give its name` : zone}
            aria-label={`Zone ${zone}`}
            onClick={activate}
            {...control}
          >
            <Name text={zone} />
          </button>
          <DropVerdict verdict={dropVerdict} />
          {canAddHost && !dropVerdict && (
            <Button
              variant="ghost"
              compact
              icon={Plus}
              aria-label={`Add host to ${zone}`}
              onClick={() => addHost(zone)}
            >
              Host
            </Button>
          )}
          <Tag of={change ?? state} />
          {mode === 'testing' && <CutOff kind="zone" id={zone} />}
          <Badges findings={findings} />
        </div>
        {children}
        <LaneFoot zone={zone} />
      </div>
    </div>
  );
}

export function TrayLane({ children }: { children: ReactNode }) {
  const hasZones = zoneIds(useShownDesign()).length > 0;
  return (
    <div className="lane tray">
      <div className="lane-body">
        <div className="lane-head muted small hstack">
          {hasZones ? 'Move each to its zone' : 'Add their zones first'}
        </div>
        {children}
      </div>
    </div>
  );
}
