import { useJudgement, type Judgement } from '@app/state/report';
import { describeQuorum, describeSurvival } from '@core/advice/plan/step-words';
import { costsOfBoth, type Cost } from '@core/analysis/cost';
import { describeCost, describeCostChange, hidesTraffic, TRAFFIC_LEFT_OUT } from '@core/analysis/cost-words';
import { formatCommit } from '@core/analysis/loss-table';
import { formatMs } from '@core/analysis/rtt';
import { describeOrigin } from '@core/catalog/round-trips';
import { LEVELS } from '@core/cluster/topology';
import type { Design } from '@core/model/design';
import { machineCount, unique } from '@core/model/queries';
import { formatNumber } from '@core/model/words';
import type { Rtt } from '@core/providers/provider';
import { clsx } from 'clsx';
import { useMemo } from 'react';
import { AddTraffic } from '@app/features/cost';
import { VerdictPill } from './VerdictPill';

interface Figure {
  text: string;
  /** The round trips that it rests on. */
  rtts?: (Rtt | undefined)[];
}

function figuresOf(design: Design, { report }: Judgement, cost: Cost): Record<string, Figure> {
  const { survives, etcd } = report;
  const missing = !etcd ? 'managed' : etcd.votersUp < etcd.quorum ? 'no quorum' : 'unknown';
  return {
    ...Object.fromEntries(LEVELS.map((level) => [`A ${level}'s loss`, { text: describeSurvival(survives[level]) }])),
    etcd: { text: describeQuorum(etcd) },
    'Largest round trip': {
      text: etcd?.commits ? formatMs(etcd.maxRttMs ?? 0) : missing,
      rtts: [etcd?.commits && etcd.farthest?.rtt],
    },
    'Commit time': {
      text: etcd?.commitMs ? formatCommit(etcd.commitMs) : missing,
      rtts: [etcd?.commits?.best.rtt, etcd?.commits?.worst.rtt],
    },
    Machines: { text: formatNumber(machineCount(design)) },
    Cost: { text: describeCost(cost) },
  };
}

function Cell({ figure, differs = false }: { figure: Figure | undefined; differs?: boolean }) {
  const rtts = figure?.rtts?.filter((rtt) => rtt !== undefined) ?? [];
  return (
    <td className={clsx({ differs })}>
      {figure?.text}
      {rtts.length > 0 && (
        <span className="muted small" title={unique(rtts.map(describeOrigin)).join('\n')}>
          {' '}
          {unique(rtts.map(({ basis }) => basis)).join(', ')}
        </span>
      )}
    </td>
  );
}

/** Only what differs, beside the few that are always asked for, so that the steps stay in view. */
export function Figures({ from, to }: { from: Design; to: Design }) {
  const [was, is] = [useJudgement(from), useJudgement(to)];
  const costs = useMemo(() => costsOfBoth(from, to), [from, to]);
  const [before, after] = [figuresOf(from, was, costs[0]), figuresOf(to, is, costs[1])];
  const rows = Object.entries(after).filter(
    ([label, { text }]) => label === 'etcd' || label === 'Cost' || text !== before[label]?.text,
  );
  const costChange = describeCostChange(...costs);
  return (
    <>
      <table className="table compare-figures" aria-label="Before and after">
        <thead>
          <tr>
            <td />
            <th scope="col">Before</th>
            <th scope="col">After</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">Verdict</th>
            <td>
              <VerdictPill verdict={was.verdict} />
            </td>
            <td>
              <VerdictPill verdict={is.verdict} />
            </td>
          </tr>
          {rows.map(([label, figure]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <Cell figure={before[label]} />
              <Cell figure={figure} differs={figure.text !== before[label]?.text} />
            </tr>
          ))}
        </tbody>
      </table>
      {costChange && (
        <p className="muted small">
          The new design {costChange}.{' '}
          {costs[1].trafficGB === undefined && (
            <>
              {!hidesTraffic(...costs) && `${TRAFFIC_LEFT_OUT}. `}
              <AddTraffic />
            </>
          )}
        </p>
      )}
    </>
  );
}
