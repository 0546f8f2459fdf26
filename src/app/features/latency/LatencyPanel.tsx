import { useDesign } from '@app/state/editor';
import { reportOf } from '@app/state/report';
import { Sourced } from '@app/ui/Sourced';
import { PasteRttsButton } from '@app/widgets/paste-rtts/PasteRttsButton';
import type { EtcdAnalysis } from '@core/analysis/analyze';
import { linkBetween } from '@core/analysis/links';
import { formatMs } from '@core/analysis/rtt';
import { describeOrigin } from '@core/catalog/round-trips';
import { timersOf } from '@core/model/defaults';
import type { Design } from '@core/model/design';
import { Figure } from './Figure';
import { VoterMatrix } from './VoterMatrix';
import './latency.css';

function Voters({ design, etcd }: { design: Design; etcd: EtcdAnalysis }) {
  const { heartbeatMs, electionMs } = timersOf(design);
  return (
    <section className="stack">
      <VoterMatrix members={etcd.members} />
      <p className="muted">
        A leader commits once {etcd.quorum} of {etcd.voters} voters, itself among them, have a write. Any voter can
        become leader. These times are the network's share: disks and load come on top.
      </p>
      {etcd.farthest && etcd.maxRttMs !== null && (
        <p>
          The largest round trip governs the timers:{' '}
          <Sourced source={describeOrigin(etcd.farthest.rtt)}>{formatMs(etcd.farthest.rtt.ms)}</Sourced>. The heartbeat
          is {formatMs(heartbeatMs)} and the election timeout {formatMs(electionMs)}.
        </p>
      )}
    </section>
  );
}

export default function LatencyPanel() {
  const design = useDesign();
  const { etcd } = reportOf(design);
  const pairs = design.regions.flatMap((a, index) =>
    design.regions
      .slice(a.zones.length > 1 ? index : index + 1)
      .map((b) => ({ a: a.id, b: b.id, rtts: linkBetween(design, a.id, b.id).rtts })),
  );

  return (
    <div className="panel-section stack latency">
      {etcd && etcd.voters > 1 ? (
        <Voters design={design} etcd={etcd} />
      ) : (
        <p className="callout">
          {etcd
            ? 'Draw two etcd members or more to see what a write costs.'
            : 'The provider runs etcd, so its round trips are not known.'}
        </p>
      )}
      {pairs.length > 0 && (
        <table className="table places">
          <caption className="eyebrow">Between places, in ms</caption>
          <tbody>
            {pairs.map(({ a, b, rtts }) => (
              <tr key={`${a}\n${b}`}>
                <th scope="row" className="mono">
                  {a === b ? `${a}, between zones` : `${a} ↔ ${b}`}
                </th>
                <td>
                  <Figure rtts={rtts} of="regions" between={[a, b]} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div className="row">
        <PasteRttsButton />
        <p className="muted small">Or click a figure to type your own.</p>
      </div>
    </div>
  );
}
