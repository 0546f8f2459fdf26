// Outcomes in words, the same in the app, the terminal and Markdown.
import { maxBy, partition } from 'es-toolkit';
import { isSame } from '../cluster/reference';
import type { Level } from '../cluster/topology';
import type { Design } from '../model/design';
import { hasUndrawn } from '../model/queries';
import { formatNumber } from '../model/words';
import type { Analysis } from './analyze';
import { allOf, type Answer, type Bounds } from './answer';
import { capacityCells, type CapacityCell } from './capacity-words';
import type { Scenario } from './failure';
import { clusterOf } from '../cluster/cluster';
import type { CommitRange } from './latency';
import type { Loss } from './losses';
import { scenarioToShow } from './maintenance';
import type { Outcome } from './outcome';
import { formatMs } from './rtt';
import { NO_HARM, tallyCell, tallyKey, worseOf } from './workload-tally';

export interface Cell {
  text: string;
  ok: Answer;
}

export interface Cells {
  /** "2 of 3" */
  etcd: Cell;
  /** "up" */
  api: Cell;
  /** "13 of 14" */
  workers: Cell;
  /** One for each of `resourcesShown`. */
  capacity: CapacityCell[];
  /** "0.25 to 1.01 ms", or nothing where there is no figure. */
  commit: string;
}

export interface LossRow extends Cells {
  /** "Any one node", "Host rack-1", or the id of a zone or region. */
  label: string;
  level: Level;
  kind: Loss['kind'];
  survives: Answer;
  /** Only where the design has any. */
  workloads?: Cell;
  scenario: Scenario;
}

export const formatBounds = ({ least, most }: Bounds): string =>
  least === most ? formatNumber(most) : `${formatNumber(least)} to ${formatNumber(most)}`;

export const formatCommit = ({ best, worst }: CommitRange): string =>
  best === worst ? formatMs(best) : `${formatNumber(best)} to ${formatMs(worst)}`;

/** Of several outcomes, each cell shows the worst. */
export function cellsOf(design: Design, outcomes: readonly Outcome[]): Cells {
  const { voters, forWorkers } = clusterOf(design);
  const worst = (field: 'writes' | 'api' | 'workersMet') => allOf(outcomes.map((outcome) => outcome[field]));
  const fewest = (field: 'voters' | 'workers', total: number) => {
    const lowest = (end: keyof Bounds) => Math.min(...outcomes.map((outcome) => outcome[field][end]));
    return `${formatBounds({ least: lowest('least'), most: lowest('most') })} of ${formatNumber(total)}`;
  };
  const commits = outcomes.flatMap((outcome) => outcome.commitMs ?? []);
  const slowest = (end: keyof CommitRange) => Math.max(...commits.map((commit) => commit[end]));
  const api = worst('api');
  const isManaged = outcomes[0]?.quorum === null;
  const votersLeft = hasUndrawn(design, 'etcd') ? 'unknown' : fewest('voters', voters.length);
  const fewestDrawn = Math.min(...outcomes.map(({ workers }) => workers.least));
  const workersLeft = !hasUndrawn(design, 'workers')
    ? fewest('workers', forWorkers.total)
    : fewestDrawn > 0
      ? `${formatNumber(fewestDrawn)} or more`
      : 'unknown';

  return {
    etcd: isManaged ? { text: 'managed', ok: true } : { text: votersLeft, ok: worst('writes') },
    api: { text: api === null ? 'unknown' : api ? 'up' : 'down', ok: api },
    workers: { text: workersLeft, ok: worst('workersMet') },
    capacity: capacityCells(design, outcomes),
    commit: commits.length < outcomes.length ? '' : formatCommit({ best: slowest('best'), worst: slowest('worst') }),
  };
}

function workloadsAfter({ workloads }: Analysis, group: readonly Loss[]): Cell | undefined {
  if (typeof workloads !== 'object') return workloads && { text: 'waiting', ok: null };
  return tallyCell(group.map((loss) => workloads.tallies.get(tallyKey(loss)) ?? NO_HARM).reduce(worseOf));
}

const survivesAll = (analysis: Analysis, group: readonly Loss[]) =>
  allOf([...group.map(({ outcome }) => outcome.survives), (workloadsAfter(analysis, group) ?? { ok: true }).ok]);

/** Each figure is at its worst, and the worst of the losses is the one to play. */
function rowOf(design: Design, analysis: Analysis, label: string, group: [Loss, ...Loss[]]): LossRow {
  const harm = (loss: Loss) =>
    1e12 * [true, null, false].indexOf(survivesAll(analysis, [loss])) -
    1e6 * loss.outcome.voters.most -
    loss.outcome.workers.most;
  const worst = maxBy(group, harm);
  const [{ level, kind }, scenario] = [worst, scenarioToShow(design, worst)];
  const outcomes = group.map((loss) => loss.outcome);
  const cells = { ...cellsOf(design, outcomes), workloads: workloadsAfter(analysis, group) };
  return { label, level, kind, scenario, survives: survivesAll(analysis, group), ...cells };
}

const isMachine = (loss: Loss) => loss.level === 'node' && loss.kind !== 'host';

const repeatsItsZone = (design: Design, { kind, id }: Loss) =>
  kind === 'region' && isSame(design, { kind, id }, { kind: 'zone', id });

/** Every host, zone and region, each of which can have a row of its own. */
export const placesLost = (design: Design, { losses }: Analysis): Loss[] =>
  losses.filter((loss) => !isMachine(loss) && !repeatsItsZone(design, loss));

export const placeRow = (design: Design, analysis: Analysis, loss: Loss): LossRow =>
  rowOf(design, analysis, loss.kind === 'host' ? `Host ${loss.id}` : loss.name, [loss]);

/** Past this many, only the hosts whose loss is not survived have rows of their own, and only this many of them. */
export const MOST_HOST_ROWS = 8;

/** One row for any one node at its worst, then one for each host, zone and region. */
export function lossTable(design: Design, analysis: Analysis): LossRow[] {
  const machines = analysis.losses.filter(isMachine);
  const [hosts, wider] = partition(placesLost(design, analysis), ({ kind }) => kind === 'host');
  const isShown = (loss: Loss) => hosts.length <= MOST_HOST_ROWS || survivesAll(analysis, [loss]) === false;
  const shown = new Set(hosts.filter(isShown).slice(0, MOST_HOST_ROWS));
  const others = hosts.filter((loss) => !shown.has(loss));
  const anyOf = (label: string, [first, ...rest]: Loss[]) =>
    first ? [rowOf(design, analysis, label, [first, ...rest])] : [];
  return [
    ...anyOf('Any one node', machines),
    ...[...shown].map((loss) => placeRow(design, analysis, loss)),
    ...anyOf(shown.size > 0 ? 'Any other host' : 'Any one host', others),
    ...wider.map((loss) => placeRow(design, analysis, loss)),
  ];
}
