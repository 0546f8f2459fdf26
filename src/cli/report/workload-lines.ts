import { partition, sortBy } from 'es-toolkit';
import { formatNumber, joinSentences, plural } from '@core/model/words';
import { STANDINGS } from '@core/workloads/play';
import type { WorkloadAfter } from '@core/workloads/simulate';
import { paint } from '../output';
import { columns, type Column } from './columns';

const FATES: Record<WorkloadAfter['standing'], Column> = {
  stranded: { text: 'stranded', style: 'red' },
  interrupted: { text: 'interrupted', style: 'red' },
  unknown: { text: 'unknown', style: 'yellow' },
  degraded: { text: 'degraded', style: 'yellow' },
  meets: { text: 'runs' },
};

const figure = (count: number | null): Column => ({ text: count === null ? '?' : formatNumber(count) });

/** Those that lose a pod, the worst first. */
export function workloadLines(workloads: readonly WorkloadAfter[]): string[] {
  if (workloads.length === 0) return [];
  const [whole, touched] = partition(
    workloads,
    ({ left, replicas, standing }) => left === replicas && standing === 'meets',
  );
  const head = ['Workload', 'Replicas', 'Left', 'Running', 'Fate', ''].map((text): Column => ({ text, style: 'bold' }));
  const rows = sortBy(touched, [({ standing }) => STANDINGS.indexOf(standing)]).map(
    ({ name, replicas, left, running, standing, why }) => [
      { text: name },
      ...[replicas, left, running].map(figure),
      FATES[standing],
      { text: joinSentences(why) },
    ],
  );
  const rest = `${plural(whole.length, `${rows.length > 0 ? 'other ' : ''}workload`)} ${whole.length > 1 ? 'lose' : 'loses'} no pod.`;
  return ['', ...(rows.length > 0 ? columns([head, ...rows]) : []), ...(whole.length > 0 ? [paint('dim', rest)] : [])];
}
