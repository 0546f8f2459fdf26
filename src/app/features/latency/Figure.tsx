import { select, useView, type Pair } from '@app/state/view';
import { Sourced } from '@app/ui/Sourced';
import { describePair } from '@core/analysis/rtt';
import { rttWords } from '@core/analysis/links';
import type { Rtt } from '@core/providers/provider';

function enterOwn(pair: Pair): void {
  useView.setState({ scenario: undefined, phonePane: 'drawing' });
  select({ kind: 'rtt', ...pair });
}

export function Figure({ rtts, ...pair }: Pair & { rtts: (Rtt | undefined)[] }) {
  const { ms, figure, basis, origin } = rttWords(rtts);
  return (
    <div className="figure">
      <button
        type="button"
        title={`Enter your own: ${describePair(pair.between)}`}
        aria-label={figure}
        onClick={() => enterOwn(pair)}
      >
        {ms}
      </button>{' '}
      {rtts.some(Boolean) ? <Sourced source={origin}>{basis}</Sourced> : <span>unknown</span>}
    </div>
  );
}
