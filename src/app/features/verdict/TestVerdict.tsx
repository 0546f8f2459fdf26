import { useTested } from '@app/state/scenario';
import { useShownDesign, useView } from '@app/state/view';
import { useWorkloadRows } from '@app/state/workloads/rows';
import { Settling } from '@app/ui/Settling';
import { describeTest, testResult } from '@core/analysis/failure-words';
import { hasWorkloads } from '@core/cluster/has-workloads';
import { Face, LossesLink } from './Face';

/** During a test, its result. `headline` is the design's own verdict, which a test does not change. */
export default function TestVerdict({ headline }: { headline: string }) {
  const [design, played] = [useShownDesign(), useTested()];
  const preview = useView((state) => state.overlay?.caption);
  const { result, isWaiting } = useWorkloadRows();
  if (!played) return null;
  const { ok, text } = testResult(design, played.simulation, !hasWorkloads(design) || (result?.summary?.ok ?? null));
  const verdict = ok === null ? (isWaiting ? 'waiting' : 'unknown') : ok ? 'meets' : 'fails';
  const tested = describeTest(design, played.test);

  return (
    <Settling isWaiting={verdict === 'waiting'} data-test-result={verdict}>
      <Face verdict={verdict} headline={verdict === 'waiting' ? 'Working out the workloads' : text}>
        <p className="verdict-facts">
          <span className="truncate" title={tested}>
            {tested}.{preview && ` ${preview}.`}{' '}
          </span>
        </p>
        <p className="verdict-basis">
          <span className="truncate" title={headline}>
            The design's verdict: {headline}.{' '}
          </span>
        </p>
        <div className="verdict-links">
          <LossesLink />
        </div>
      </Face>
    </Settling>
  );
}
