// Each workload has a finding of its own, so that its risk can be accepted by itself. Past a screenful they share one.
import { uniq } from 'es-toolkit';
import type { Design } from '../../model/design';
import { groupBy } from '../../model/group-by';
import type { Path } from '../../model/problem';
import { regionName } from '../../model/queries';
import { formatNumber, plural } from '../../model/words';
import type { Group, Standing } from '../../scheduling';
import { nameOfMachine, scenarioOf, type Fate, type Fates, type Trial } from '../../workloads/fates';
import { isSingle } from '../../workloads/play';
import { acceptanceOf, type Observation } from '../rule';
import { lossOf } from './cause';
import { someOf } from './sums';

const MOST_BY_THEMSELVES = 10;

export const fatesThatAre = (standing: Standing, { fates }: Fates): Fate[] =>
  fates.filter((fate) => fate.standing === standing && !isSingle(fate));

/** "Losing eu-west-1a", or nothing where it is so already. */
export function cause({ trials, trial: { level, drained } }: Fate): string | undefined {
  if (level === 'none') return drained && `Draining ${someOf(uniq(trials.map(drainedName)), 'or')}`;
  return `Losing ${someOf(uniq(trials.map(({ name }) => name)), 'or')}${drained ? ' during maintenance' : ''}`;
}

const drainedName = ({ drained }: Trial) => (drained ? nameOfMachine(drained.reference) : '');

/** Which loss the figures are of, and whether the pods are real. */
export function circumstances({ trials, trial, group }: Fate): (string | false)[] {
  const isOneOfSeveral = trials.some(({ name }) => name !== trial.name);
  const drained = trial.drained && trial.level !== 'none' ? `, with ${drainedName(trial)} drained` : '';
  return [
    (isOneOfSeveral || !!drained) && `These figures are for the loss of ${trial.name}${drained}.`,
    group.isAssumed && !trial.drained && 'Its pods were placed as the scheduler would place them.',
  ];
}

/** "1 of 3 replicas" */
export const share = (count: number, { replicas }: Group): string =>
  `${count === 0 ? 'None' : formatNumber(count)} of ${plural(replicas, 'replica')}`;

export const needText = (count: number, { isQuorum }: Group): string =>
  isQuorum && count > 1 ? `its quorum needs ${formatNumber(count)}` : `it needs ${formatNumber(count)}`;

export function fieldOf({ workloads = [], budgets = [] }: Design, { name, budget }: Group): Path {
  const [field, items] = budget ? ['budgets', budgets] : ['workloads', workloads];
  return [field, items.findIndex((item) => item.name === name)];
}

/** What to point at and to play. */
export function pointers(
  design: Design,
  fates: readonly Fate[],
): Pick<Observation, 'at' | 'involves' | 'scenario' | 'field'> {
  const [first] = fates;
  const places = fates.flatMap(({ trials }) => trials.flatMap(({ down }) => down));
  const scenario = first && scenarioOf(first.trial);
  return {
    at: uniq(fates.map(({ group }) => group.name)),
    // A whole pool is not at fault for one worker.
    involves: uniq(
      places.flatMap(({ kind, id }) =>
        kind === 'region' ? regionName(design, id) : kind === 'pool' || kind === 'worker' ? [] : id,
      ),
    ),
    scenario: scenario?.down.length ? scenario : undefined,
    field: first && fieldOf(design, first.group),
  };
}

/** Where one loss alone does it. Workloads that fail at any of several have each a reason of their own. */
function sharedCause(fates: readonly Fate[]): string | undefined {
  const isOfLoss = fates.every(({ trial }) => trial.down.length > 0);
  const [only, another] = uniq(fates.flatMap(({ trials }) => trials.map(({ down }) => lossOf(down))));
  return isOfLoss && another === undefined ? only : undefined;
}

type Words = Pick<Observation, 'severity' | 'title' | 'detail'>;

/** `rest` says what the remaining ones are, after "12 more workloads". */
export function findingsOf(
  design: Design,
  rule: string,
  fates: readonly Fate[],
  wordsFor: (fate: Fate) => Words,
  rest: string,
): Observation[] {
  const largestFirst = fates.toSorted((a, b) => b.group.replicas - a.group.replicas);
  const byRisk = groupBy(largestFirst, ({ group }) => String(acceptanceOf(design, rule, [group.name])));
  return [...byRisk.values()].flatMap((all) => {
    const shown = all.length > MOST_BY_THEMSELVES + 1 ? MOST_BY_THEMSELVES : all.length;
    const own = all
      .slice(0, shown)
      .map((fate) => ({ ...wordsFor(fate), ...pointers(design, [fate]), cause: sharedCause([fate]) }));
    const others = all.slice(shown);
    if (!own[0] || others.length === 0) return own;
    const title = `${plural(others.length, 'more workload')} ${rest}`;
    const detail = `They are ${someOf(others.map(({ group }) => group.name))}.`;
    return [
      ...own,
      { severity: own[0].severity, title, detail, ...pointers(design, others), cause: sharedCause(others) },
    ];
  });
}
