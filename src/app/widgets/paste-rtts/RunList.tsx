import { Select } from '@app/ui/Select';
import { formatMs } from '@core/analysis/rtt';
import type { Reading } from '@core/import/round-trips/paste';
import { placeIds } from '@core/import/round-trips/places';
import type { Design } from '@core/model/design';

interface RunListProps {
  design: Design;
  runs: Reading[];
  onPlace: (index: number, ends: Reading['ends']) => void;
}

/** Ping's output names no zone, so where each run was made is shown, and can be changed. */
export function RunList({ design, runs, onPlace }: RunListProps) {
  const options = [{ value: undefined, label: 'Choose…' }, ...placeIds(design).map((id) => ({ value: id, label: id }))];
  return (
    <ul className="list" aria-label="Runs of ping">
      {runs.map(({ title, ms, how, ends: [from, to] }, index) => (
        <li key={index}>
          <fieldset className="ping-run">
            <legend>
              {title}: <strong>{formatMs(ms)}</strong> <span className="muted">{how}</span>
            </legend>
            <label className="hstack">
              From
              <Select value={from} options={options} onChoose={(place) => onPlace(index, [place, to])} />
            </label>
            <label className="hstack">
              To
              <Select value={to} options={options} onChoose={(place) => onPlace(index, [from, place])} />
            </label>
            {(from === undefined || to === undefined) && (
              <p className="muted small">It is left out until both places are chosen.</p>
            )}
          </fieldset>
        </li>
      ))}
    </ul>
  );
}
