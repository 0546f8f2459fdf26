// What workloads need, whether they say so themselves or by a budget.
import { maxBy } from 'es-toolkit';
import { hasWorkloads } from '../../cluster/has-workloads';
import type { Design } from '../../model/design';
import { groupBy } from '../../model/group-by';
import { formatNumber, plural } from '../../model/words';
import type { Workload } from '../../model/workloads';
import { fieldOf } from '../../rules/support/workload-findings';
import type { Group } from '../../scheduling';
import { stageOf } from '../../workloads/scene';
import { nameOf, pairUp } from '../compare/pair-up';
import { fromTo } from './promises';
import type { Regression } from './regression';

const alikeIn = (...fields: (keyof Workload)[]) => ({
  same: (workload: Workload) => JSON.stringify(fields.map((field) => workload[field])),
});

/** What each workload of `old` is called in `now`. One that is gone is renamed if a new one is like it. */
export function workloadNames(old: Design, now: Design): Map<string, string> {
  const { pairs } = pairUp(old.workloads ?? [], now.workloads ?? [], [
    { same: nameOf },
    alikeIn('kind', 'replicas', 'minAvailable', 'cpu', 'memoryGiB'),
    alikeIn('kind', 'minAvailable', 'cpu', 'memoryGiB'),
    alikeIn('kind', 'replicas', 'minAvailable'),
  ]);
  return new Map(pairs.map(([before, after]) => [before.name, after.name]));
}

interface Judged extends Group {
  /** As it is written, in the budget or else in the workload. */
  minAvailable?: number | string;
}

function judgedIn(design: Design): Judged[] {
  if (!hasWorkloads(design)) return [];
  const written = new Map(design.workloads?.map(({ name, minAvailable }) => [name, minAvailable]));
  return stageOf(design)
    .snapshot.groups.filter(({ replicas }) => replicas > 0)
    .map((group) => ({ ...group, minAvailable: group.budget ? group.budget.minAvailable : written.get(group.name) }));
}

/** A share or a majority is fewer pods of fewer replicas, and asks no less for that. */
function onlyShrank(before: Judged, after: Judged): boolean {
  const [was, is] = [before.minAvailable, after.minAvailable];
  if (before.isQuorum !== after.isQuorum) return false;
  if (typeof was === 'string' && typeof is === 'string') return parseInt(is, 10) >= parseInt(was, 10);
  return before.isQuorum && was === is && before.budget?.maxUnavailable === after.budget?.maxUnavailable;
}

function lowering(now: Design, before: Judged, heirs: Judged[]): Omit<Regression, 'rule'> | undefined {
  const needed = before.need.running;
  const after = maxBy(heirs, ({ need, replicas }) => need.running + (replicas > 1 ? 0.5 : 0));
  if (!after) {
    // To retire a workload that asked for nothing is no loss.
    if (needed === 0 || (needed === 1 && before.minAvailable === undefined)) return undefined;
    const detail = `${plural(needed, 'replica')} of it had to run after a loss.`;
    return { title: `${before.name} is gone, and its need with it`, detail, at: [before.name], field: ['workloads'] };
  }
  const where = { at: [after.name], field: fieldOf(now, after) };
  if (before.replicas > 1 && heirs.every(({ replicas }) => replicas === 1)) {
    const detail = `It had ${formatNumber(before.replicas)}. A workload of one replica is out when its machine is, and never fails the goal.`;
    return { ...where, title: `${after.name} is down to one replica`, detail, field: [...where.field, 'replicas'] };
  }
  if (after.need.running >= needed || heirs.some((heir) => onlyShrank(before, heir))) return undefined;
  return {
    ...where,
    title: `The need of ${after.name} ${fromTo(needed, after.need.running)}`,
    detail: `It says how many replicas must run after a loss.${before.budget && !after.budget ? ` The budget ${before.name} no longer covers it.` : ''}`,
    field: [...where.field, after.budget?.maxUnavailable === undefined ? 'minAvailable' : 'maxUnavailable'],
  };
}

export function workloadNeedsLowered(old: Design, now: Design): Regression[] {
  const names = workloadNames(old, now);
  const judged = judgedIn(now);
  const judging = groupBy(judged, ({ workloads }) => workloads);
  const budgeted = groupBy(judged, ({ budget, name }) => budget && name);
  return judgedIn(old).flatMap((before): Regression[] => {
    const heirs = before.workloads.flatMap((name) => judging.get(names.get(name) ?? '') ?? []);
    // A budget that stays knows its workload, however much that changed with its name.
    const kept = heirs.length === 0 && before.budget && budgeted.get(before.name);
    const found = lowering(now, before, kept || heirs);
    return found ? [{ rule: 'need-lowered', ...found }] : [];
  });
}
