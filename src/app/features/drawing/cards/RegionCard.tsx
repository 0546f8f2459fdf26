import { useShownDesign } from '@app/state/view';
import { Button } from '@app/ui/Button';
import { openDialog } from '@app/ui/open-dialog';
import { Sourced } from '@app/ui/Sourced';
import { regionWords } from '@core/layout/words';
import type { Region } from '@core/model/design';
import { namesOfRegion } from '@core/rules/marks';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badges } from './Badges';
import { CutOff } from './CutOff';
import { isOwnClick } from './Lane';
import { Name } from './Name';
import { Tag } from './Tag';
import { usePart } from './use-part';

export function RegionCard({ region, children }: { region: Region; children?: ReactNode }) {
  const { id } = region;
  const names = namesOfRegion(region);
  const { mode, findings, activate, isTakenDown, control, looks } = usePart({ kind: 'region', id }, names);
  const { place, roundTrip } = regionWords(useShownDesign(), region);

  return (
    <div
      role="group"
      className="region"
      aria-label={`Region ${id}`}
      onClick={(event) => isOwnClick(event) && activate()}
      {...looks}
    >
      <div className="region-head hstack">
        <div className="region-name">
          <button type="button" title={id} aria-label={`Region ${id}`} onClick={activate} {...control}>
            <Name text={id} />
          </button>
          <p className="region-facts muted small">
            {place && <span>{place}</span>}
            {region.zones.length === 0 && <span>No zone yet</span>}
            {roundTrip && (
              <span>
                <Sourced source={roundTrip.origin}>{roundTrip.text}</Sourced>
              </span>
            )}
          </p>
        </div>
        <Tag of={isTakenDown ? 'down' : undefined} />
        {mode === 'testing' && <CutOff kind="region" id={id} />}
        {mode === 'editing' && (
          <Button
            variant="ghost"
            compact
            icon={Plus}
            aria-label={`Add zone to ${id}`}
            onClick={() => openDialog(() => import('../pickers/ZonePicker'), { region: id })}
          >
            Zone
          </Button>
        )}
      </div>
      {children}
      <Badges findings={findings} />
    </div>
  );
}

export function TrayCard({ children }: { children?: ReactNode }) {
  return (
    <div role="group" className="region tray" aria-label="Zone unknown">
      <div className="region-head hstack">
        <div className="region-name">
          <strong>Zone unknown</strong>
          <p className="region-facts muted small">Unknown is never a pass</p>
        </div>
      </div>
      {children}
    </div>
  );
}
