import { hasWorkloads } from '../../cluster/has-workloads';
import { builderOf } from '../../export/rating';
import { unlistedOf } from '../../model/assumed';
import type { Design } from '../../model/design';
import { ok, refuse, type Result } from '../../model/problem';
import { check } from '../../rules/check';
import { checkMachines, isOpenError } from '../../rules/report';
import type { Change } from '../compare/change';
import { changesBetween } from '../compare/changes';
import { withDeadOf } from '../compare/learn-health';
import { likenessOf } from './alike';
import { drainsOf } from './drains';
import { holdWatcher, StepHeldBack } from './held-on-the-way';
import { isEachStepTried, judge, judgeSteps } from './judge';
import { withRegionNamesOf } from './places';
import { recoveryOf, type Recovery } from './recovery';
import { whyNoPlan } from './refusals';
import { routeBetween } from './route';
import { stepOf, type Step, type StepOutline } from './step';
import { checkedAfter, InvalidStep, stepsWithDesigns, validated } from './step-designs';
import { stillHeld } from './still-held';
import { drainWarnings, warningsFor, type Warning } from './warnings';
import { fatalIn, windowsOf, type Window } from './windows';

/** A plan as plain data, which is no larger than its two ends and its steps. */
export interface PlanOutline {
  /** The old design as the first step finds it: on the regions of both, with the new one's goal. */
  start: Design;
  /** As the last step leaves it. */
  final: Design;
  changes: Change[];
  steps: StepOutline[];
  windows: Window[];
  warnings: Warning[];
  /** Set where quorum is lost, and then there are no steps. */
  recovery?: Recovery;
}

export interface Plan extends PlanOutline {
  steps: Step[];
}

export const withDesigns = (outline: PlanOutline): Plan => ({ ...outline, steps: stepsWithDesigns(outline) });

function outlineOf(old: Design, from: Design, to: Design, onProgress?: (done: number) => void): PlanOutline {
  const route = routeBetween(from, to);
  const { start, moves } = route;
  const final = moves.length > 0 ? validated(route.final) : route.final;
  const builder = builderOf(from);
  const watcher = builder && holdWatcher(from, builder);
  if (moves.length > 0) watcher?.see(moves.length, final);
  watcher?.refuseIfGone();
  const { workloads, budgets } = start;
  const isAsFrom = !from.maintenance === !to.maintenance && from.workloads === workloads;
  const before = check(isAsFrom ? from : { ...from, maintenance: to.maintenance, workloads, budgets });
  // The last step has the whole verdict of the new design.
  const after = checkMachines(to);
  const errorsAtEnds = new Set([...before.findings, ...after.findings].filter(isOpenError).map(({ rule }) => rule));
  const likeness = likenessOf(start, moves);
  const triesEach = hasWorkloads(start) && isEachStepTried(start, moves.length);
  const judgements = judgeSteps(
    // No sum says where pods fit.
    likeness.map(({ key }, index) => (triesEach ? String(index) : key)),
    (index) => {
      const design = checkedAfter({ start, final }, moves, index + 1);
      if (design !== final) watcher?.see(index + 1, design);
      return judge(design, errorsAtEnds, triesEach || index === moves.length - 1);
    },
    onProgress,
  );
  watcher?.refuseIfGone();
  const drains = drainsOf(start, moves, final);
  const steps = moves.flatMap((move, index) => {
    const [judged, alike] = [judgements[index], likeness[index]];
    return judged && alike ? stepOf(start, index + 1, move, alike, judged, drains[index]) : [];
  });

  const states = steps.length > 0 ? [{ survives: before.survives, fatal: fatalIn(before) }, ...judgements] : [];
  const windows = windowsOf(states, route.mindsRegions || before.survives.region === true, to.maintenance);
  const warnings = [...drainWarnings(steps), ...warningsFor(from, to, route, stillHeld(old, to, route, final))];
  return { start, final, changes: changesBetween(old, to), steps, windows, warnings };
}

/** Steps from one design to the other. It refuses, with the reason, where no order is safe. */
export function outlinePlan(old: Design, to: Design, onProgress?: (done: number) => void): Result<PlanOutline> {
  const named = withRegionNamesOf(old, to);
  // A list that shows what is down has the last word on that.
  const from = unlistedOf(old)?.includes('health') === false ? named : withDeadOf(named, to);
  const recovery = recoveryOf(from);
  if (recovery) {
    const changes = changesBetween(old, to);
    const start = { ...from, distribution: to.distribution ?? from.distribution };
    return ok({ start, final: start, changes, steps: [], windows: [], warnings: [], recovery });
  }
  const reason = whyNoPlan(from, to);
  if (reason) return refuse(reason);
  try {
    return ok(outlineOf(old, from, to, onProgress));
  } catch (error) {
    if (error instanceof InvalidStep) return refuse(`The two designs cannot stand side by side. ${error.message}`);
    if (error instanceof StepHeldBack) return refuse(`There is no safe order: ${error.message}`);
    throw error;
  }
}

/** The same, with each step a whole design. */
export function planChange(old: Design, to: Design): Result<Plan> {
  const outline = outlinePlan(old, to);
  return outline.ok ? ok(withDesigns(outline.value)) : outline;
}
