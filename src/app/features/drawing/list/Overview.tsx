import { usePlayed } from '@app/state/scenario';
import { elementOf } from '@app/state/selection';
import type { LaneBox } from '@core/layout/lanes';
import type { RegionBox } from '@core/layout/layout';
import { zoneFacts } from '@core/layout/zone-facts';
import { LaneCounts } from '../cards/LaneCounts';
import { Name } from '../cards/Name';
import { ShareBar } from '../cards/ShareBar';
import { useShown } from '../cards/use-shown';
import './overview.css';

function goTo(zone: string): void {
  const name = elementOf({ kind: 'zone', id: zone });
  name?.focus({ preventScroll: true });
  name?.scrollIntoView({ block: 'start' });
}

function ZoneTile({ zone, lane }: { zone: string; lane: LaneBox }) {
  const { share, percent } = useShown((design) => zoneFacts(design, zone));
  return (
    <div className="zone-tile" data-state={usePlayed()?.simulation.zones.get(zone)}>
      <button type="button" aria-label={`Go to ${zone}`} onClick={() => goTo(zone)}>
        <Name text={zone} />
      </button>
      <LaneCounts lane={lane} />
      {!!share && (
        <div className="hstack muted" title={`${percent} of cores`}>
          <ShareBar share={share} />
          {percent}
        </div>
      )}
    </div>
  );
}

/** The whole cluster on one small screen, above a list that is too long for it. */
export function Overview({ regions }: { regions: RegionBox[] }) {
  return (
    <nav className="overview" aria-label="Zones">
      {regions.map(
        ({ region, lanes }) =>
          region && (
            <div key={region.id} className="overview-region" style={{ flexGrow: lanes.length }}>
              <strong className="truncate">{region.id}</strong>
              <div>
                {lanes.map(
                  (lane) => lane.zone !== undefined && <ZoneTile key={lane.zone} zone={lane.zone} lane={lane} />,
                )}
              </div>
            </div>
          ),
      )}
    </nav>
  );
}
