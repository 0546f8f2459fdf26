import { minBy } from 'es-toolkit';
import { allOf, type Answer } from '../../analysis/answer';
import { capacityCells } from '../../analysis/capacity-words';
import { totalCapacity } from '../../analysis/capacity';
import { formatCommit, lossTable } from '../../analysis/loss-table';
import { lossesWithinGoal } from '../../analysis/losses';
import { capacityOf } from '../../analysis/outcome';
import { describeOrigin } from '../../catalog/round-trips';
import { clusterOf } from '../../cluster/cluster';
import { hasWorkloads } from '../../cluster/has-workloads';
import type { Level } from '../../cluster/topology';
import { goalCovers, hasUndrawn, unique } from '../../model/queries';
import { plural } from '../../model/words';
import { check } from '../../rules/check';
import { rowOf, type Cell, type Judged, type Section } from './rows';

type Lost = Level | 'host';

const hasHosts = ({ design }: Judged) => clusterOf(design).topology.host.size > 0;

/** The verdict's answer for a node takes in hosts. Here a machine has its own, where it is a host that is not survived. */
function answerFor(lost: Lost, judged: Judged): Answer {
  const { design, report } = judged;
  const answer = report.survives[lost === 'host' ? 'node' : lost];
  if (lost !== 'node' || answer === true || !hasHosts(judged)) return answer;
  const rows = lossTable(design, report).filter(({ level }) => level === 'node');
  const survivesAll = (ofHosts: boolean) =>
    allOf(rows.filter(({ kind }) => (kind === 'host') === ofHosts).map(({ survives }) => survives));
  const run = typeof report.workloads === 'object' ? report.workloads.survives.none : true;
  return survivesAll(true) === true ? answer : allOf([survivesAll(false), run]);
}

/** The answer is the verdict's. The note gives the other case, so that options with and without maintenance compare. */
function survivalCell(lost: Lost, own: Judged, other: Judged): Cell {
  if (lost === 'host' && !hasHosts(own)) return { text: 'No hosts drawn' };
  const { maintenance, survive } = own.design;
  const [answer, otherwise] = [answerFor(lost, own), answerFor(lost, other)];
  const during = maintenance ? answer : otherwise;
  if (answer) {
    const note = during ? 'Even during' : during === null ? 'Unknown during' : 'But not during';
    return { text: 'Yes', tone: 'good', note: `${note} maintenance` };
  }
  const note = maintenance && otherwise ? 'Only outside maintenance' : undefined;
  const isAsked = goalCovers(survive, lost === 'host' ? 'node' : lost);
  if (answer === null) return { text: 'Unknown', tone: isAsked ? 'warning' : 'neutral', note };
  return { text: 'No', tone: isAsked ? 'error' : 'neutral', note };
}

const workloadsCell = ({ design }: Judged): Cell =>
  hasWorkloads(design)
    ? { text: plural(design.workloads?.length ?? 0, 'workload'), note: 'The answers above take them in' }
    : { text: 'None given', note: 'The answers above are of the machines alone' };

export function survivalSection(options: Judged[]): Section {
  const pairs = options.map((own) => {
    const design = { ...own.design, maintenance: !own.design.maintenance };
    return [own, { design, report: check(design) }] as const;
  });
  const losses: Lost[] = options.some(hasHosts) ? ['node', 'host', 'zone', 'region'] : ['node', 'zone', 'region'];
  const rows = losses.map((lost) =>
    rowOf(
      `Any one ${lost}`,
      pairs.map((pair) => survivalCell(lost, ...pair)),
      { comparesNotes: true },
    ),
  );
  if (options.some(({ design }) => hasWorkloads(design))) rows.push(rowOf('Workloads', options.map(workloadsCell)));
  return { title: 'Survives the loss of', rows };
}

function commitCell({ report: { etcd } }: Judged): Cell {
  if (!etcd) return { text: 'Unknown', note: 'The provider runs etcd' };
  if (etcd.voters === 0) return { text: 'Unknown', note: 'No etcd voter is drawn' };
  if (etcd.votersUp < etcd.quorum) return { text: 'No quorum', tone: 'error' };
  if (!etcd.commitMs) return { text: 'Unknown', note: 'Not every round trip between voters is known' };
  const origins = [etcd.commits?.best.rtt, etcd.commits?.worst.rtt].flatMap((rtt) => (rtt ? describeOrigin(rtt) : []));
  return { text: formatCommit(etcd.commitMs), note: etcd.voters === 1 ? 'One voter' : unique(origins).join('; ') };
}

function coresCell({ design, report }: Judged): Cell {
  const total = totalCapacity(design).cpu.most;
  if (total === 0) return { text: 'No workers' };
  const losses = lossesWithinGoal(design, report.losses);
  const worst = minBy(losses, ({ outcome }) => capacityOf(design, outcome).cpu.least);
  const outcome = worst?.outcome ?? report.intact;
  const cell = capacityCells(design, [outcome]).find(({ resource }) => resource === 'cpu');
  if (!cell) {
    const note = hasUndrawn(design, 'workers') ? 'Not every worker is drawn' : "The workers' size is not known";
    return { text: 'Unknown', note };
  }
  if (!worst) return { text: 'No loss in its goal', note: `${cell.withUnit} with nothing lost` };
  const { least, most } = capacityOf(design, outcome).cpu;
  const share = least === most && total < Infinity ? ` (${Math.floor((100 * least) / total)}%)` : '';
  return {
    text: cell.text === 'unknown' ? 'Unknown' : `${cell.text}${share}`,
    note: `Without ${worst.name}${design.maintenance ? ' and one more machine' : ''}`,
    tone: cell.ok === false ? 'error' : undefined,
  };
}

export const performanceSection = (options: Judged[]): Section => ({
  title: 'Performance',
  rows: [
    rowOf('Commit time', options.map(commitCell)),
    rowOf('Cores left after the worst loss', options.map(coresCell)),
  ],
});
