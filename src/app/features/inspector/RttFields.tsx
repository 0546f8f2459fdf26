import { act } from '@app/state/actions';
import { dispatch, useDesign } from '@app/state/editor';
import type { Pair } from '@app/state/view';
import { Button } from '@app/ui/Button';
import { NumberField } from '@app/ui/fields';
import { Sourced } from '@app/ui/Sourced';
import { PasteRttsButton } from '@app/widgets/paste-rtts/PasteRttsButton';
import { describeOrigin } from '@core/catalog/round-trips';
import { linkBetween, overridesOf } from '@core/analysis/links';
import { describePair, formatMs, pairKey, rttBetweenRegions, rttBetweenZones } from '@core/analysis/rtt';
import type { EnteredRtt } from '@core/model/design';
import { regionOfZone } from '@core/model/queries';
import './rtt-fields.css';

function Override({ entry: { between, ms } }: { entry: EnteredRtt }) {
  const pair = describePair(between);
  function clear({ currentTarget }: { currentTarget: Element }) {
    const field = currentTarget.closest('.wide-field')?.querySelector('input');
    if (act([{ type: 'set-rtt', between, ms: undefined }], `Cleared the round trip of ${pair}`)) field?.focus();
  }
  return (
    <li className="hstack">
      <span>
        <strong>{formatMs(ms)}</strong> holds for {pair}
      </span>
      <Button compact aria-label={`Clear ${formatMs(ms)} for ${pair}`} onClick={clear}>
        Clear
      </Button>
    </li>
  );
}

export function RttField({ label, of, between }: Pair & { label: string }) {
  const design = useDesign();
  const rtt = (of === 'zones' ? rttBetweenZones : rttBetweenRegions)(design, ...between);
  const entered = design.rtts.find((entry) => pairKey(...entry.between) === pairKey(...between));
  const overrides = of === 'regions' ? overridesOf(design, ...between) : [];
  function hint() {
    if (of === 'regions' && !linkBetween(design, ...between).usesRegionFigure)
      return 'Not in use: a figure for two zones comes first.';
    if (entered) return 'Entered in this design. Empty the field to drop it.';
    if (!rtt) return 'No figure is known.';
    return (
      <Sourced source={describeOrigin(rtt)}>
        {formatMs(rtt.ms)}, {rtt.basis}
      </Sourced>
    );
  }
  return (
    <div className="wide-field">
      <NumberField
        label={label}
        value={entered?.ms}
        placeholder={rtt?.ms ?? 'Unknown'}
        hint={hint()}
        onCommit={(ms) => dispatch([{ type: 'set-rtt', between, ms }])}
      />
      {overrides.length > 0 && (
        <ul className="rtt-overrides list tight" aria-label="Entered for single zones">
          {overrides.map((entry) => (
            <Override key={pairKey(...entry.between)} entry={entry} />
          ))}
        </ul>
      )}
    </div>
  );
}

export function RttFields({ of, between }: Pair) {
  const design = useDesign();
  const [from, to] = between.map((zone) => (of === 'zones' ? regionOfZone(design, zone)?.id : undefined));
  const hasWiderPair =
    from !== undefined && to !== undefined && between[0] !== between[1] && (from !== between[0] || to !== between[1]);
  return (
    <div className="fields">
      <RttField label="Your own round trip, in ms" of={of} between={between} />
      {hasWiderPair && (
        <RttField
          label={from === to ? `Or between all zones of ${from}` : `Or between all of ${from} and ${to}`}
          of="regions"
          between={[from, to]}
        />
      )}
      <div className="rtt-paste">
        <PasteRttsButton between={between} />
      </div>
    </div>
  );
}
