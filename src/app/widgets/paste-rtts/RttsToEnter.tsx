import { overridesOf } from '@core/analysis/links';
import { describePair, formatMs, pairKey } from '@core/analysis/rtt';
import type { PastedRtt } from '@core/import/round-trips/paste';
import { areZones } from '@core/import/round-trips/places';
import { rttBetweenPlaces } from '@core/import/round-trips/to-measure';
import type { Design } from '@core/model/design';
import { formatNumber, plural } from '@core/model/words';

/** All pairs of twenty places. */
const MOST_SHOWN = 210;

function RttRow({ design, rtt: { between, ms, how } }: { design: Design; rtt: PastedRtt }) {
  const now = rttBetweenPlaces(design, between);
  const areRegions = !areZones(design, between);
  const overrides = overridesOf(design, ...between).length;
  return (
    <tr>
      <th scope="row">
        {areRegions && between[0] === between[1] ? `${between[0]}, between zones` : describePair(between)}
      </th>
      <td>
        <strong>{formatMs(ms)}</strong>
        <div className="muted small">
          {how}
          {overrides > 0 && `. It yields to ${plural(overrides, 'figure')} entered for single zones`}
        </div>
      </td>
      <td className="muted">
        {now ? formatMs(now.ms) : 'unknown'}
        <div className="small">{now?.basis}</div>
      </td>
    </tr>
  );
}

export function RttsToEnter({ design, rtts }: { design: Design; rtts: PastedRtt[] }) {
  return (
    <table className="table rtts-to-enter" aria-label="Round trips to enter">
      <thead>
        <tr>
          <th scope="col">Between</th>
          <th scope="col">Will be</th>
          <th scope="col">Is now</th>
        </tr>
      </thead>
      <tbody>
        {rtts.slice(0, MOST_SHOWN).map((rtt) => (
          <RttRow key={pairKey(...rtt.between)} design={design} rtt={rtt} />
        ))}
        {rtts.length > MOST_SHOWN && (
          <tr>
            <td colSpan={3}>And {formatNumber(rtts.length - MOST_SHOWN)} more</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
