import { useJudgement } from '@app/state/report';
import { Button } from '@app/ui/Button';
import { compareCost } from '@core/advice/suggest/against';
import { withWorkloadsOf } from '@core/advice/suggest/bring-workloads';
import type { Suggestion } from '@core/advice/suggest/suggest';
import { describeCommit, describeMachines, remarksOn } from '@core/advice/suggest/words';
import { describeCost } from '@core/analysis/cost-words';
import type { CommitRange } from '@core/analysis/latency';
import { formatCommit } from '@core/analysis/loss-table';
import { formatMs } from '@core/analysis/rtt';
import { describeOrigin } from '@core/catalog/round-trips';
import type { Design } from '@core/model/design';
import { zoneIds } from '@core/model/queries';
import { isOpenError } from '@core/rules/report';
import { useMemo, type ReactNode } from 'react';

/** The open design, to hold an option against. */
interface Baseline {
  design: Design;
  commitMs: CommitRange | null | undefined;
}

function Figure({ name, value, note }: { name: string; value: string; note: string | false | null | undefined }) {
  return (
    <div>
      <dt className="eyebrow">{name}</dt>
      <dd>
        <strong>{value}</strong>
        <div className="muted small">{note}</div>
      </dd>
    </div>
  );
}

function WithWorkloads({ design }: { design: Design }) {
  const { verdict, tone, headline, report } = useJudgement(design);
  const [first] = report.findings.filter(isOpenError);
  return (
    <p className="callout small" data-tone={tone} data-verdict={verdict}>
      <strong>With the workloads: {headline}.</strong> {first?.detail}
    </p>
  );
}

interface OptionCardProps {
  option: Suggestion;
  rank: number;
  baseline: Baseline | undefined;
  /** The design whose workloads it is to run. */
  workloadsFrom: Design | undefined;
  onOpen: (design: Design) => void;
  /** The box that puts it on the decision sheet. */
  tick: ReactNode;
}

export function OptionCard({ option, rank, baseline, workloadsFrom, onOpen, tick }: OptionCardProps) {
  const { title, design, report, cost } = option;
  const whole = useMemo(
    () => (workloadsFrom ? withWorkloadsOf(workloadsFrom, design) : design),
    [workloadsFrom, design],
  );
  const rtt = report.etcd?.farthest?.rtt;
  const commitNow = baseline?.commitMs && `, against ${formatCommit(baseline.commitMs)} now`;
  const compared = baseline && compareCost(baseline.design, design);
  return (
    <li className="suggestion">
      <div className="suggestion-head">
        <div>
          <h3>
            <span className="muted">{rank}.</span> {title}
          </h3>
          <p className="muted mono">{zoneIds(design).join(' · ')}</p>
        </div>
        {tick}
        <Button
          variant={rank === 1 ? 'primary' : 'secondary'}
          aria-label={`Open ${title}`}
          onClick={() => onOpen(whole)}
        >
          Open
        </Button>
      </div>
      {workloadsFrom && <WithWorkloads design={whole} />}
      <dl>
        <Figure
          name="Largest round trip"
          value={formatMs(rtt?.ms ?? 0)}
          note={rtt ? describeOrigin(rtt) : 'one member'}
        />
        <Figure name="Commit time" value={describeCommit(option)} note={`network only${commitNow ?? ''}`} />
        <Figure
          name={cost.trafficGB === undefined ? 'Cost before traffic' : 'Cost'}
          value={describeCost(cost)}
          note={compared?.change}
        />
      </dl>
      {compared && compared.differences.length > 0 && (
        <p className="small">
          <strong>The cost is not like for like.</strong> {compared.differences.join(' ')}
        </p>
      )}
      <div className="small">
        <p className="muted">{describeMachines(option)}</p>
        {remarksOn(option).map((remark) => (
          <p key={remark}>{remark}</p>
        ))}
      </div>
    </li>
  );
}
