// Which pods are judged together, and how many of them are needed.
import { sumBy, uniq } from 'es-toolkit';
import { groupBy } from '../model/group-by';
import { quorumOf } from '../model/quorum';
import { onlyTakesRoom, type Budget, type Workload } from '../model/workloads';
import { isMadeByOperator, namespaceOf, type Shape } from './shapes';
import type { State } from './state';
import type { Group } from './types';

export interface Members {
  group: Group;
  shapes: Shape[];
}

/** Kubernetes rounds a percentage up, of either figure. */
const countOf = (figure: number | string, whole: number) =>
  typeof figure === 'number' ? figure : Math.ceil((parseInt(figure, 10) * whole) / 100);

function keptBy({ minAvailable, maxUnavailable, expectedPods }: Budget, replicas: number): number {
  const expected = expectedPods ?? replicas;
  if (maxUnavailable !== undefined) return Math.max(0, expected - countOf(maxUnavailable, expected));
  return countOf(minAvailable ?? 0, expected);
}

/** An operator's pods with volumes are a StatefulSet in all but name. Its budget keeps all but one, which is no need. */
const isMember = ({ workload, template }: Shape) =>
  workload.kind === 'StatefulSet' || (isMadeByOperator(workload) && !!template.volumeAffinity?.length);

/** An operator may give its primary a budget of its own, and the primary is a member too. */
function majorityAmong(shapes: Shape[], replicas: number): number {
  const workloads = uniq(shapes.map(({ workload }) => workload));
  if (!workloads.every(isMadeByOperator)) return quorumOf(replicas);
  const all = sumBy(workloads, (workload) => workload.replicas ?? 1);
  return quorumOf(all) - (all - replicas);
}

export function groupsOf(state: State, budgets: readonly Budget[], assumed: ReadonlySet<string>): Members[] {
  const isJudged = ({ workload }: Shape) => !onlyTakesRoom(workload);
  const factsOf = (name: string, shapes: Shape[]) => ({
    name,
    workloads: uniq(shapes.map(({ workload }) => workload.name)),
    replicas: sumBy(shapes, ({ template }) => template.replicas),
    ready: sumBy(shapes, ({ ready }) => ready),
    isAssumed: shapes.some(({ workload }) => assumed.has(workload.name)),
  });

  const ofBudgets = budgets.flatMap((budget): Members[] => {
    const shapes = state.select(budget.selector, [namespaceOf(budget.name)]).filter(isJudged);
    if (shapes.length === 0) return [];
    const facts = factsOf(budget.name, shapes);
    const keeps = keptBy(budget, facts.replicas);
    const isQuorum = shapes.every(isMember);
    const atMost = (most: number) => Math.max(1, Math.min(keeps, most));
    const quorum = atMost(majorityAmong(shapes, facts.replicas));
    const need = isQuorum
      ? { left: quorum, running: quorum }
      : { left: 1, running: budget.minAvailable === undefined ? 1 : atMost(facts.replicas) };
    return [{ shapes, group: { ...facts, budget, keeps: budget.syncFailed ? facts.replicas : keeps, isQuorum, need } }];
  });

  const covered = new Set(ofBudgets.flatMap(({ shapes }) => shapes));
  const amongSeveral = new Set(ofBudgets.flatMap(({ shapes, group }) => (group.replicas > 1 ? shapes : [])));
  const byWorkload = groupBy(state.shapes.filter(isJudged), ({ workload }) => workload.name);
  const ofWorkloads = [...byWorkload].flatMap(([name, shapes]): Members[] => {
    const { minAvailable, replicas = 1 } = shapes[0].workload;
    // Budgets of one pod each would let all of them go.
    const isJudgedAlready =
      shapes.every((shape) => covered.has(shape)) &&
      (replicas === 1 || shapes.some((shape) => amongSeveral.has(shape)));
    if (minAvailable === undefined && isJudgedAlready) return [];
    const facts = factsOf(name, shapes);
    const running = Math.min(facts.replicas, countOf(minAvailable ?? 1, facts.replicas));
    return [{ shapes, group: { ...facts, isQuorum: false, need: { left: Math.min(1, running), running } } }];
  });
  return [...ofBudgets, ...ofWorkloads];
}

/** Even with every pod Ready. */
export const allowsNoEviction = ({ keeps, replicas }: Group) => keeps !== undefined && keeps >= replicas;

/** A budget over one pod of several, as operators have for the primary of a database. */
export const isLeaderOf = (group: Group, workload: Workload | undefined) =>
  group.replicas === 1 && (workload?.replicas ?? 1) > 1;
