// Every single loss, tried on the workloads. Of each workload only its worst fate within the goal is kept.
import { isEqual, memoize, sumBy } from 'es-toolkit';
import { allOf, type Answer } from '../analysis/answer';
import { failureOf, type Scenario } from '../analysis/failure';
import { NO_HARM, tallyKey, worseOf, type Tally, type WorkloadTallies } from '../analysis/workload-tally';
import { clusterOf } from '../cluster/cluster';
import { perDesign } from '../cluster/per-design';
import { nameOf, type Reference } from '../cluster/reference';
import { DOMAIN_KINDS, levelOf } from '../cluster/topology';
import { GOALS, type Design, type Goal } from '../model/design';
import { goalCovers } from '../model/queries';
import { afterDrain, type Group, type GroupAnswer, type Loss, type Snapshot, type Standing } from '../scheduling';
import { autoscalerOf, isSameGroup, type Autoscaler, type Start } from './autoscaler';
import type { PlacedMachine } from './machines';
import { allHold, holds, isSingle, loseSome, STANDINGS, takenBy } from './play';
import { stageOf } from './scene';

/** Under the maintenance goal each machine is drained in turn, before every loss. This bounds machines times pods. */
export const MOST_UNDER_MAINTENANCE = 150_000;

export interface Trial {
  /** `none` is no loss at all. */
  level: Goal;
  down: Reference[];
  /** "eu-west-1a", "a worker of general" */
  name: string;
  lost: string[];
  perhaps: string[];
  zones: string[];
  /** The machine that is out for maintenance. */
  drained?: PlacedMachine;
}

export interface Fate {
  group: Group;
  standing: Standing;
  /** The narrowest losses that give it that standing. */
  trials: Trial[];
  /** The worst of them, and its answer. */
  trial: Trial;
  answer: GroupAnswer;
  /** The machines that an autoscaler would start for its Pending pods. */
  starts: () => Start[];
}

export interface Fates extends WorkloadTallies {
  /** Those that do not meet their need in full. */
  fates: Fate[];
  groups: Group[];
  /** The maintenance goal is set, and the cluster is too large to try it on the workloads. */
  isMaintenanceUntried: boolean;
}

export const scenarioOf = ({ down, drained }: Trial): Scenario => ({
  down: drained ? [...down, drained.reference] : down,
});

export const nameOfMachine = ({ kind, id }: Reference) => (kind === 'pool' ? `a worker of ${id}` : id);

function trialsOf(design: Design): Trial[] {
  const nothing = { lost: [], perhaps: [], zones: [] };
  const machines = stageOf(design)
    .machines.filter(({ down }) => !down)
    .map(({ name, reference }): Trial => {
      return { ...nothing, level: 'node', down: [reference], name: nameOfMachine(reference), lost: [name] };
    });
  const domains = DOMAIN_KINDS.flatMap((kind) =>
    Array.from(clusterOf(design).topology[kind].keys(), (id): Trial => {
      const failure = failureOf(design, [{ kind, id }]);
      const zones = [...failure.lost.zone];
      const { ways, perhaps } = takenBy(stageOf(design, zones), failure);
      const name = kind === 'host' ? `host ${id}` : nameOf(design, { kind, id });
      return { level: levelOf(kind), down: [{ kind, id }], name, lost: ways.flat(), perhaps, zones };
    }),
  );
  const perhaps = stageOf(design).unplaced.map(({ name }) => name);
  const elsewhere: Trial = { ...nothing, level: 'zone', down: [], name: 'a zone', perhaps };
  return [
    { ...nothing, level: 'none', down: [], name: '' },
    ...machines,
    ...domains,
    ...(perhaps.length > 0 ? [elsewhere] : []),
  ];
}

function tallyOf({ groups }: Loss): Tally {
  const count = (isOne: (answer: GroupAnswer) => boolean) => sumBy(groups, (answer) => Number(isOne(answer)));
  return {
    out: count((answer) => holds(answer) === false),
    unknown: count((answer) => holds(answer) === null),
    degraded: count((answer) => !isSingle(answer) && answer.standing === 'degraded'),
    short: count(({ running, replicas, unknown }) => running < replicas || unknown.some((doubt) => doubt !== 'order')),
    singlesOut: count((answer) => isSingle(answer) && ['stranded', 'interrupted'].includes(answer.standing)),
  };
}

/** Lower is worse, or as bad and simpler to bring about. */
const orderOf = (standing: Standing, { level, drained }: Trial) =>
  10 * STANDINGS.indexOf(standing) + 2 * GOALS.indexOf(level) + Number(!!drained);

/** A workload that an autoscaler would find room for is out for longer, and not for good. */
function standingWith(autoscaler: Autoscaler, { lost, zones }: Trial, answer: GroupAnswer): Standing {
  if (answer.standing !== 'stranded') return answer.standing;
  const after = autoscaler.after(lost, zones)?.groups.find(({ group }) => isSameGroup(group, answer.group));
  return after && after.running >= answer.group.need.running ? 'interrupted' : 'stranded';
}

/** How the groups stand after one of the losses that the goal covers. None has a better fate than that. */
export function standingsAfter(design: Design, { down }: Scenario): [Group, Standing][] {
  const trial = trialsOf(design).find((one) => goalCovers(design.survive, one.level) && isEqual(one.down, down));
  if (!trial) return [];
  const { snapshot } = stageOf(design, trial.zones);
  const autoscaler = autoscalerOf(design, snapshot);
  const { groups } = loseSome(snapshot, trial.lost, trial.perhaps);
  return groups.map((answer) => [answer.group, standingWith(autoscaler, trial, answer)]);
}

export const fatesOf = perDesign((design): Fates => {
  const { machines, snapshot: whole } = stageOf(design);
  const trials = trialsOf(design);
  const answers: Record<Goal, Answer> = { none: true, node: true, zone: true, region: true };
  const tallies = new Map<string, Tally>();
  const fates = new Map<string, Fate>();

  function record(trial: Trial, loss: Loss, autoscaler: Autoscaler): void {
    answers[trial.level] = allOf([answers[trial.level], allHold(loss)]);
    for (const key of trial.down.map(tallyKey)) tallies.set(key, worseOf(tallies.get(key) ?? NO_HARM, tallyOf(loss)));
    if (!goalCovers(design.survive, trial.level)) return;
    for (const answer of loss.groups) {
      const { group } = answer;
      const key = `${group.budget ? 'budget' : 'workload'} ${group.name}`;
      const known = fates.get(key);
      const before = known ? orderOf(known.standing, known.trial) : Infinity;
      if (answer.standing === 'meets' || orderOf(answer.standing, trial) > before) continue;
      const standing = standingWith(autoscaler, trial, answer);
      const order = orderOf(standing, trial);
      if (order > before) continue;
      const alike = known && order === before ? known.trials : [];
      alike.push(trial);
      const isWorse =
        !known || order < before || answer.running + answer.left < known.answer.running + known.answer.left;
      const starts = () => {
        const after = answer.pending > 0 && autoscaler.after(trial.lost, trial.zones);
        const own = after && after.groups.find((other) => isSameGroup(other.group, group));
        return own && own.pending < answer.pending ? autoscaler.starts(trial.lost, trial.zones) : [];
      };
      if (isWorse) fates.set(key, { group, standing, trials: alike, trial, answer, starts });
    }
  }

  function tryAll(drained?: PlacedMachine): void {
    const prepared = memoize((base: Snapshot) => {
      const snapshot = drained ? afterDrain(base, [drained.name]) : base;
      return { snapshot, autoscaler: autoscalerOf(design, snapshot) };
    });
    for (const trial of trials) {
      const { snapshot, autoscaler } = prepared(stageOf(design, trial.zones).snapshot);
      const lost = drained ? [...trial.lost, drained.name] : trial.lost;
      record({ ...trial, lost, drained }, loseSome(snapshot, lost, trial.perhaps), autoscaler);
    }
  }

  tryAll();
  const living = machines.filter(({ down }) => !down);
  const pods = sumBy(design.workloads ?? [], ({ replicas = 1 }) => replicas);
  const isMaintenanceUntried = !!design.maintenance && living.length * (pods + living.length) > MOST_UNDER_MAINTENANCE;
  if (isMaintenanceUntried) {
    answers.none = allOf([answers.none, null]);
    for (const [key, tally] of tallies) tallies.set(key, { ...tally, unknown: whole.groups.length - tally.out });
  } else if (design.maintenance) living.forEach(tryAll);

  const upTo = (goal: Goal) => allOf(GOALS.filter((level) => goalCovers(goal, level)).map((level) => answers[level]));
  return {
    survives: { none: upTo('none'), node: upTo('node'), zone: upTo('zone'), region: upTo('region') },
    tallies,
    fates: [...fates.values()],
    groups: whole.groups,
    isMaintenanceUntried,
  };
});
