// Every single loss, within the goal or beyond it, held against what it did to the earlier design.
import { allOf, type Answer } from '../../analysis/answer';
import type { Loss } from '../../analysis/losses';
import { NO_HARM, tallyCell, tallyKey } from '../../analysis/workload-tally';
import { clusterOf } from '../../cluster/cluster';
import { domainOf } from '../../cluster/reference';
import { LEVELS, type Level } from '../../cluster/topology';
import type { Design } from '../../model/design';
import { regionName } from '../../model/queries';
import { formatNumber } from '../../model/words';
import { check } from '../../rules/check';
import type { Report } from '../../rules/report';
import { someOf } from '../../rules/support/sums';
import type { Regression } from './regression';

interface Tried extends Pick<Loss, 'level' | 'id' | 'name'> {
  /** `pods` is any one machine, for what its loss does to the workloads. */
  kind: Loss['kind'] | 'pods';
  survives: Answer;
  /** The same with no regard to workloads. */
  machinesSurvive: Answer;
}

interface Side {
  design: Design;
  report: Report;
  losses: Tried[];
  /** With nothing lost. */
  works: Answer;
}

const isPlace = ({ kind }: Pick<Tried, 'kind'>) => kind === 'host' || kind === 'zone' || kind === 'region';
const isFatal = ({ survives }: Tried) => survives !== true;
const keyOf = ({ level, kind, id }: Tried) => `${level} ${kind} ${id}`;

function isFatalIn(losses: ReadonlyMap<string, Tried>, loss: Tried): boolean {
  const twin = losses.get(keyOf(loss));
  return !!twin && isFatal(twin);
}

function sideOf(design: Design): Side {
  const report = check(design);
  const workloads = typeof report.workloads === 'object' ? report.workloads : undefined;
  const podsSurvive = (loss: Pick<Tried, 'kind' | 'id'>) =>
    tallyCell(workloads?.tallies.get(tallyKey(loss)) ?? NO_HARM).ok;
  const anyMachine = { level: 'node', kind: 'pods', id: '', name: 'a machine' } as const;
  const losses = report.losses.map(({ outcome: { survives }, ...loss }) => ({
    ...loss,
    machinesSurvive: survives,
    survives: allOf([survives, !isPlace(loss) || podsSurvive(loss)]),
  }));
  return {
    design,
    report,
    losses: [...losses, { ...anyMachine, machinesSurvive: true, survives: podsSurvive(anyMachine) }],
    works: allOf([report.intact.survives, !workloads || workloads.survives.none]),
  };
}

/** To name the host or zone of a machine that cannot be spared adds no weakness. */
function holdsFatalMachine({ design, losses }: Side): (loss: Tried) => boolean {
  const fatal = new Set(
    losses.filter((loss) => !isPlace(loss) && isFatal(loss)).map(({ kind, id }) => `${kind} ${id}`),
  );
  return ({ kind, id, machinesSurvive }) => {
    if (kind === 'pods' || kind === 'managed') return false;
    if (machinesSurvive && fatal.has('pods ')) return true;
    const groups = domainOf(design, { kind, id })?.groups ?? [];
    return groups.some(({ node, pool }) => fatal.has(node ? `node ${node.name}` : `pool ${pool?.name}`));
  };
}

/**
 * Where `old` did not survive every loss of a level. One that both designs name is held against itself. Others are only
 * counted, since a new name may be a rename, and pods move by themselves.
 */
function worseAt(level: Level, old: Side, now: Side): { losses: Tried[]; wereFatal?: number } {
  const byKey = ({ losses }: Side) =>
    new Map(losses.filter((loss) => loss.level === level).map((loss) => [keyOf(loss), loss]));
  const [before, after] = [byKey(old), byKey(now)];
  const fresh = [...after.values()].filter((loss) => isFatal(loss) && !isFatalIn(before, loss));
  const same = fresh.filter(
    (loss) => before.has(keyOf(loss)) && (loss.kind === 'pods' || loss.machinesSurvive !== true),
  );
  if (same.length > 0) return { losses: same };

  const { unplacedNodes, unplacedWorkers } = clusterOf(old.design);
  const wasUnplaced = level !== 'node' && unplacedNodes.length + unplacedWorkers.length > 0;
  if (wasUnplaced || old.report.survives[level] === null) return { losses: [] };
  const isExplained = holdsFatalMachine(now);
  const added = fresh.filter((loss) => !isExplained(loss));
  const mended = [...before.values()].filter((loss) => isFatal(loss) && !isFatalIn(after, loss));
  return added.length > mended.length ? { losses: added, wereFatal: mended.length } : { losses: [] };
}

function regressionAt(level: Level, old: Side, now: Side): Regression | undefined {
  const isWhole = old.report.survives[level] === true;
  const { losses, wereFatal = 0 } = isWhole
    ? { losses: now.losses.filter((loss) => loss.level === level && isFatal(loss)) }
    : worseAt(level, old, now);
  if (isWhole ? now.report.survives[level] === true : losses.length === 0) return undefined;

  const certain = losses.filter(({ survives }) => survives === false);
  const named = certain.length > 0 && wereFatal === 0 ? certain : losses;
  const isKnown =
    named.length > 0 ? named.every(({ survives }) => survives === false) : now.report.survives[level] === false;
  const what =
    named.length > 0
      ? someOf(
          named.map(({ name }) => name),
          'or',
        )
      : `a ${level}`;
  const during = now.design.maintenance ? ' during maintenance' : '';
  const earlier = isWhole
    ? `The earlier design survived the loss of any ${level}.`
    : wereFatal > 0
      ? `These ${formatNumber(named.length)} take the place of ${formatNumber(wereFatal)} that the earlier design did not survive.`
      : 'The earlier design did not depend on that.';
  const areOnlyPods = named.length > 0 && named.every(({ machinesSurvive }) => machinesSurvive);
  return {
    rule: 'loss-not-survived',
    title: `Losing ${what}${during} is no longer ${isKnown ? 'survived' : 'known to be survived'}`,
    detail: `${earlier}${areOnlyPods && isKnown ? ' Now a workload is left under its need.' : ''}`,
    at: named.flatMap(({ kind, id }) =>
      kind === 'pods' || kind === 'managed' ? [] : kind === 'region' ? regionName(now.design, id) : id,
    ),
  };
}

/** Only the narrowest is given, since it is the cause of the wider ones. */
function narrowestRegression(old: Side, now: Side): Regression[] {
  if (old.works !== true) return [];
  if (now.works !== true) {
    const title = `It ${now.works === null ? 'is no longer known to work' : 'no longer works'}, even with nothing lost`;
    return [{ rule: 'loss-not-survived', title, detail: 'The earlier design did.', at: [] }];
  }
  return LEVELS.flatMap((level) => regressionAt(level, old, now) ?? []).slice(0, 1);
}

/**
 * To ask for maintenance is a harder question, and makes the cluster no weaker. Where both ask it, the plain one still
 * comes first: a loss that was fatal only during maintenance may now be fatal always.
 */
export function lossesNoLongerSurvived(old: Design, now: Design): Regression[] {
  const plainly = (design: Design) => sideOf(design.maintenance ? { ...design, maintenance: false } : design);
  const found = narrowestRegression(plainly(old), plainly(now));
  return found.length === 0 && old.maintenance && now.maintenance
    ? narrowestRegression(sideOf(old), sideOf(now))
    : found;
}
