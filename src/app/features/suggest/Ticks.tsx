// Layouts are ticked for the decision sheet. They stay ticked while the request changes, so that goals can be compared.
import { openSheet } from '@app/features/sheet';
import { currentDesign } from '@app/state/editor';
import { Button } from '@app/ui/Button';
import { MOST_OPTIONS, type Option } from '@core/advice/sheet/options';
import { withWorkloadsOf } from '@core/advice/suggest/bring-workloads';
import { withTraffic } from '@core/analysis/cost';
import { isEqual } from 'es-toolkit';
import { Columns3 } from 'lucide-react';

export interface Ticks {
  ticked: Option[];
  setTicked: (ticked: Option[]) => void;
}

export function Tick({ option: { title, design }, ticked, setTicked }: Ticks & { option: Option }) {
  const layout = withTraffic(design, undefined);
  const others = ticked.filter((one) => !isEqual(one.design, layout));
  return (
    <label className="check hstack">
      <input
        type="checkbox"
        aria-label={`Compare ${title}`}
        checked={others.length < ticked.length}
        disabled={others.length >= MOST_OPTIONS}
        onChange={({ target }) => setTicked(target.checked ? [...others, { title, design: layout }] : others)}
      />
      Compare
    </label>
  );
}

interface ToSheetProps extends Ticks {
  trafficGB: number | undefined;
  bringsWorkloads: boolean;
}

export function ToSheet({ ticked, setTicked, trafficGB, bringsWorkloads }: ToSheetProps) {
  const whole = ({ title, design }: Option) => ({
    title,
    design: bringsWorkloads ? withWorkloadsOf(currentDesign(), design) : design,
  });
  return (
    <>
      <p className="suggest-ticked muted small">
        {ticked.length > 0 ? `${ticked.length} ticked` : 'Tick layouts, of one goal or several, to compare them.'}{' '}
        {ticked.length > 0 && (
          <button type="button" className="link" onClick={() => setTicked([])}>
            Clear
          </button>
        )}
      </p>
      <Button
        icon={Columns3}
        disabled={ticked.length === 0}
        onClick={() => openSheet({ options: ticked.map(whole), trafficGB })}
      >
        Decision sheet
      </Button>
    </>
  );
}
