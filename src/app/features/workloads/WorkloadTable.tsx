import { playScenario } from '@app/state/scenario';
import { Pill } from '@app/ui/Pill';
import { Settling } from '@app/ui/Settling';
import { formatNumber, joinSentences } from '@core/model/words';
import type { Workload } from '@core/model/workloads';
import type { WorkloadRow } from '@core/workloads/rows';
import { editWorkload } from './edit-workload';

export interface Line {
  workload: Workload;
  row?: WorkloadRow;
}

const FATES = {
  stranded: { label: 'Stranded', tone: 'error', says: 'It stays under its need.' },
  interrupted: { label: 'Interrupted', tone: 'error', says: 'It is out at once, and comes back.' },
  unknown: { label: 'Unknown', tone: 'neutral', says: '' },
  degraded: { label: 'Degraded', tone: 'warning', says: 'It keeps what it needs.' },
  meets: { label: 'Runs', tone: 'good', says: '' },
};

/** One replica asked for no more, so it is never an error. */
export function fateOf({ standing, isSingle, replicas }: WorkloadRow) {
  if (replicas === 0) return { label: 'Off', tone: 'neutral', says: '' };
  const fate = FATES[standing];
  if (!isSingle || fate.tone !== 'error') return fate;
  return {
    ...fate,
    tone: standing === 'stranded' ? 'warning' : 'neutral',
    says: `Its one replica ${standing === 'stranded' ? 'does not come back' : 'is out at once, and comes back'}.`,
  };
}

function Figures({ row: { left, running, replicas, standing } }: { row: WorkloadRow }) {
  if (left === null && standing === 'meets')
    return (
      <td colSpan={2} className="muted">
        {replicas > 0 && 'all come back'}
      </td>
    );
  return [left, running].map((count, column) => (
    <td key={column} className={count === replicas ? 'muted' : undefined}>
      {count === null ? '?' : formatNumber(count)} of {formatNumber(replicas)}
    </td>
  ));
}

function Why({ row }: { row: WorkloadRow }) {
  const { loss, why } = row;
  const sentences = joinSentences([fateOf(row).says, ...why]);
  if (!sentences) return null;
  return (
    <tr className="workload-why">
      <td colSpan={4} className="muted small">
        {loss && <b>{loss.text}: </b>}
        {sentences}{' '}
        {loss && loss.scenario.down.length > 0 && (
          <button
            type="button"
            className="link"
            aria-label={`Show me ${row.name}`}
            onClick={() => playScenario(loss.scenario)}
          >
            Show me
          </button>
        )}
      </td>
    </tr>
  );
}

/** While it waits, the rows are of the design or the test before. */
export function WorkloadTable({ lines, isWaiting }: { lines: readonly Line[]; isWaiting: boolean }) {
  return (
    <table className="table workload-table" aria-label="Workloads" aria-busy={isWaiting || undefined}>
      <thead>
        <tr>
          <th scope="col">Workload</th>
          <th scope="col">Left</th>
          <th scope="col">Running</th>
          <th scope="col">Fate</th>
        </tr>
      </thead>
      {lines.map(({ workload: { name }, row }) => {
        const { label, tone } =
          row && !isWaiting ? fateOf(row) : { label: isWaiting ? 'Waiting' : 'Not tried', tone: 'neutral' };
        return (
          <tbody key={name} data-standing={isWaiting ? undefined : row?.standing}>
            <tr>
              <th scope="row">
                <button type="button" title="Edit" aria-label={`Edit ${name}`} onClick={() => editWorkload(name)}>
                  {name}
                </button>
              </th>
              {row ? <Figures row={row} /> : <td colSpan={2} />}
              <td>
                <Settling isWaiting={isWaiting}>
                  <Pill tone={tone}>{label}</Pill>
                </Settling>
              </td>
            </tr>
            {row && <Why row={row} />}
          </tbody>
        );
      })}
    </table>
  );
}
