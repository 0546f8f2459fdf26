import { useDesign } from '@app/state/editor';
import { useUnrepaired } from '@app/state/unrepaired';
import { useEveryDrain } from '@app/state/workloads/drains';
import { runCommand } from '@app/ui/command';
import { Settling } from '@app/ui/Settling';
import { looksOf } from '@app/widgets/StopAnswer';
import { namesOfDown } from '@core/model/health';
import { listOf } from '@core/model/words';
import { useMemo } from 'react';
import { stopCommand } from './command';
import { stopSummary } from './stop-list';
import './down-banner.css';

/** While a machine is down, the answer is given before it is asked. */
export default function DownBanner() {
  const [drawn, unrepaired] = [useDesign(), useUnrepaired()];
  const design = unrepaired ?? drawn;
  const drains = useEveryDrain(design);
  const { ok, text } = useMemo(() => stopSummary(design, drains), [design, drains]);
  const { word, tone, Icon } = looksOf(ok);
  return (
    <Settling className="down-row" isWaiting={drains.isWaiting}>
      <button
        type="button"
        className="down-banner hstack"
        data-tone={ok ? 'warning' : tone}
        data-ok={word}
        aria-haspopup="dialog"
        title="See the answer for every machine, host and zone"
        onClick={() => runCommand(stopCommand)}
      >
        {!ok && <Icon size={18} strokeWidth={2.5} />}
        <span>
          <strong>{text}.</strong> Down now: {listOf(namesOfDown(design), 'and', 3)}.
          {unrepaired && ' The verdict above holds only once the drawn change is made.'}
        </span>
      </button>
    </Settling>
  );
}
