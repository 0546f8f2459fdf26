// What the rules and the target say of each step. Of steps that are alike, only so many are judged as it takes to
// find where that changes.
import type { Answer } from '../../analysis/answer';
import { groupBy } from '../../model/group-by';
import type { Level } from '../../cluster/topology';
import { chosenTarget } from '../../cluster/target';
import { chosenRating, findTarget } from '../../export/rating';
import type { Fit } from '../../export/target';
import type { Design } from '../../model/design';
import { machineCount, sum } from '../../model/queries';
import { check } from '../../rules/check';
import { isOpenError, reportWith, type Verdict } from '../../rules/report';
import { headline } from '../../rules/headline';
import type { Finding } from '../../rules/rule';
import { fatalIn, isMachine, type Fatal } from './windows';

export interface Judgement {
  verdict: Verdict;
  survives: Record<Level, Answer>;
  fatal: Fatal[];
  headline: string;
  rating: Fit['kind'];
  /** The errors that neither end of the plan has. Losses are told as windows. */
  newErrors: string[];
  exportRemarks: string[];
}

interface Judged extends Judgement {
  /** All that must be the same at two steps for it to hold between them. */
  codes: string;
  worksIntact: boolean;
  size: number;
  /** By rule, what its errors are about. */
  errors: Map<string, string[]>;
}

/** In steps times nodes and pools. A stretch within it is judged step by step where the words at its ends differ. */
const FOR_EXACT_WORDS = 5000;

/** In steps times pods and machines. Past it, only the two ends and the drains are tried on the workloads. */
const FOR_WORKLOADS = 150_000;
const UNTRIED = 'The plan is too large to try every step on the workloads: check this one by itself';

/** The maintenance goal tries every loss once for each machine. */
export function isEachStepTried(start: Design, steps: number): boolean {
  const machines = machineCount(start);
  const size = machines + sum((start.workloads ?? []).map(({ replicas = 1 }) => replicas));
  return steps * size * (start.maintenance ? machines : 1) <= FOR_WORKLOADS;
}

const subjectOf = ({ at }: Finding) => at.join();

function remarksOn(design: Design, rating: Fit): string[] {
  const target = chosenTarget(design);
  if (rating.kind === 'cannot')
    return [`Target ${target} cannot express this step. ${rating.reason} Make it with whatever built the cluster.`];
  return rating.differences.map((difference) => `Target ${target} builds this step differently. ${difference}`);
}

/** `errorsAtEnds` holds the rules that the old or the new design breaks, which are no news. */
export function judge(design: Design, errorsAtEnds: ReadonlySet<string>, triesWorkloads: boolean): Judged {
  const [report, rating] = [triesWorkloads ? check(design) : reportWith(design), chosenRating(design)];
  const { verdict, survives } = report;
  const errors = report.findings.filter(({ severity }) => severity === 'error');
  const news = errors.filter((each) => isOpenError(each) && !each.level && !errorsAtEnds.has(each.rule));
  const fatal = fatalIn(report);
  const byRule = groupBy(errors, ({ rule, level, acceptedBy }) => [rule, level, acceptedBy].join());
  return {
    verdict,
    survives,
    fatal,
    headline: report.workloads === 'waiting' && verdict === 'unknown' ? UNTRIED : headline(design, report),
    rating: rating.kind,
    newErrors: news.map(({ message }) => message),
    exportRemarks: remarksOn(design, rating),
    size: design.nodes.length + design.pools.length,
    worksIntact: report.intact.survives !== false,
    codes: JSON.stringify([
      verdict,
      survives,
      fatal.filter((loss) => !isMachine(loss)),
      [...byRule.keys()],
      news.map(({ rule, at }) => [rule, at]),
      rating.kind === 'cannot'
        ? findTarget(chosenTarget(design)).requires.findIndex((precondition) => precondition(design) !== undefined)
        : rating.differences,
    ]),
    errors: new Map([...byRule].map(([rule, found]) => [rule, found[0].level ? [''] : found.map(subjectOf)])),
  };
}

/** Each rule must have an error that lasts: one may have been mended, and another made, in between. */
function agree(first: Judged, last: Judged): boolean {
  if (first.codes !== last.codes) return false;
  return [...first.errors].every(([rule, subjects]) => {
    const later = new Set(last.errors.get(rule));
    return subjects.some((subject) => later.has(subject));
  });
}

const wordsOf = (judged: Judged) => JSON.stringify([judged.headline, judged.newErrors, judged.exportRemarks]);

/** For the steps between two that agree. Words that differ hold a figure or a name, so they say whose they are. */
function between(first: Judged, last: Judged, lastNumber: number): Judgement {
  const same = new Set([first.headline, ...first.newErrors, ...first.exportRemarks]);
  const told = (words: string) => (same.has(words) ? words : `As after step ${lastNumber}: ${words}`);
  return {
    ...last,
    headline: told(last.headline),
    newErrors: last.newErrors.map(told),
    exportRemarks: last.exportRemarks.map(told),
  };
}

/** One for each key, in order. `judgeStep` is given a step's index. */
export function judgeSteps(
  keys: readonly string[],
  judgeStep: (index: number) => Judged,
  onProgress?: (done: number) => void,
): Judgement[] {
  const judgements = new Map<number, Judgement>();
  function judged(index: number): Judged {
    const judgement = judgeStep(index);
    judgements.set(index, judgement);
    onProgress?.(judgements.size / keys.length);
    return judgement;
  }

  /** `alike` begins and ends with the two that are judged. */
  function fill(alike: number[], first: Judged, last: Judged): void {
    const [from = 0, to = 0] = [alike[0], alike.at(-1)];
    if (alike.length <= 2) return;
    // A window names the machines of all its steps. Those of two steps stand for the ones between only in one window.
    const isUnbroken = to - from < alike.length || !first.worksIntact;
    const hasSameMachines = isUnbroken || JSON.stringify(first.fatal) === JSON.stringify(last.fatal);
    if (
      agree(first, last) &&
      hasSameMachines &&
      (alike.length * first.size > FOR_EXACT_WORDS || wordsOf(first) === wordsOf(last))
    ) {
      const shared = between(first, last, to + 1);
      for (const index of alike.slice(1, -1)) judgements.set(index, shared);
      return;
    }
    const half = Math.floor(alike.length / 2);
    const middle = judged(alike[half] ?? from);
    fill(alike.slice(0, half + 1), first, middle);
    fill(alike.slice(half), middle, last);
  }

  for (const alike of groupBy(keys.keys(), (index) => keys[index]).values()) {
    const first = judged(alike[0]);
    if (alike.length > 1) fill(alike, first, judged(alike.at(-1) ?? 0));
  }
  return keys.flatMap((_, index) => judgements.get(index) ?? []);
}
