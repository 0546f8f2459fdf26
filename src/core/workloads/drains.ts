// Whether machines can be drained: the budgets allow each eviction, and each evicted pod finds a place.
import { minBy, uniq } from 'es-toolkit';
import { failureOf } from '../analysis/failure';
import type { Drained } from '../analysis/ok-to-stop';
import type { Reference } from '../cluster/reference';
import type { Design } from '../model/design';
import { formatNumber, joinSentences, listOf, plural } from '../model/words';
import { drain, type Drain, type Hindrance } from '../scheduling';
import { autoscalerOf } from './autoscaler';
import { isSingle, takenBy } from './play';
import { stageOf } from './scene';
import { doubtText, reasonSentences, startsSentence } from './words';

/** The rest are counted. */
const MOST_NAMED = 5;

const ANSWERS = ['no', 'unknown', 'yes'];

export function reasonOf(hindrance: Hindrance): Drained['reasons'][number] {
  switch (hindrance.code) {
    case 'budget': {
      const { budget, ready, keeps } = hindrance;
      const message = `The budget ${budget} allows no eviction: it keeps ${plural(keeps, 'pod')} Ready, and ${formatNumber(ready)} ${ready === 1 ? 'is' : 'are'}.`;
      return { code: 'budget', holds: false, message };
    }
    case 'several-budgets': {
      const message = `The pods of ${hindrance.workload} cannot be evicted, since more than one budget selects them: ${listOf(hindrance.budgets)}.`;
      return { code: 'budget', holds: false, message };
    }
    case 'unplaced': {
      const message = joinSentences([`${hindrance.workload} cannot move.`, ...reasonSentences(hindrance.reasons)]);
      return { code: 'pods', holds: false, message };
    }
    case 'unknown': {
      const message = `It is not known whether ${hindrance.workload} can move: ${doubtText(hindrance.unknown)}.`;
      return { code: 'pods', holds: null, message };
    }
  }
}

export function remedyOf(hindrance: Hindrance): string | undefined {
  if (hindrance.code === 'budget') {
    const { budget, replicas, keeps } = hindrance;
    return keeps < replicas
      ? `wait until ${plural(keeps + 1, 'pod')} under the budget ${budget} ${keeps > 0 ? 'are' : 'is'} Ready`
      : `let the budget ${budget} allow an eviction`;
  }
  if (hindrance.code === 'several-budgets') return `leave ${hindrance.workload} one budget`;
  if (hindrance.code === 'unknown') return undefined;
  const codes = hindrance.reasons.map(({ code }) => code);
  if (codes.includes('no-controller')) return `delete ${hindrance.workload}, or run it elsewhere`;
  if (codes.includes('tolerates-loss')) return `let ${hindrance.workload} tolerate only the taints that it must`;
  if (codes.includes('volume'))
    return `add a machine that can use the volumes of ${hindrance.workload}, or accept that it waits`;
  if (codes.includes('spread')) return `give the spread constraint of ${hindrance.workload} "nodeTaintsPolicy: Honor"`;
  return `add a worker elsewhere that ${hindrance.workload} can use`;
}

function notesOf({ after }: Drain): string[] {
  const singles = after.groups.filter((answer) => isSingle(answer) && answer.left < answer.group.ready);
  const names = listOf(
    singles.map(({ group }) => group.name),
    'and',
    MOST_NAMED,
  );
  // Without a budget, a drain evicts them all at once.
  const gone = after.groups.filter(
    ({ group, left }) => !isSingle({ group }) && !group.keeps && group.ready > 0 && left === 0,
  );
  const allAtOnce = listOf(
    gone.map(({ group }) => group.name),
    'and',
    MOST_NAMED,
  );
  return [
    'The budgets allow each eviction, and each pod finds a place.',
    ...(gone.length > 0
      ? [
          `It takes every Ready pod of ${allAtOnce} at once, which is an outage until they have moved. A budget would prevent that.`,
        ]
      : []),
    ...(singles.length > 0
      ? [`With one replica, ${names} ${singles.length > 1 ? 'are' : 'is'} out while moving.`]
      : []),
  ];
}

/** Where a pool stands for any of its workers, the answer holds for each. */
export function drainOf(design: Design, stopped: readonly Reference[]): Drained {
  const failure = failureOf(design, stopped);
  const zones = [...failure.lost.zone];
  const stage = stageOf(design, zones);
  const { ways, areAllWays, perhaps } = takenBy(stage, failure, stopped);
  const tried = ways.map((lost) => ({ lost, result: drain(stage.snapshot, lost) }));
  const { lost = [], result = drain(stage.snapshot, []) } =
    minBy(tried, (each) => ANSWERS.indexOf(each.result.answer)) ?? {};

  const hindrances = result.hindrances.toSorted((a, b) => Number(a.code === 'unknown') - Number(b.code === 'unknown'));
  const reasons = hindrances.slice(0, MOST_NAMED).map(reasonOf);
  const more = hindrances.slice(MOST_NAMED).map(reasonOf);
  if (more[0])
    reasons.push({
      ...more[0],
      message: `${plural(more.length, 'more workload or budget is', 'more workloads or budgets are')} in the way.`,
    });
  const doubt = (message: string) => reasons.push({ code: 'pods', holds: null, message });
  if (reasons.length === 0 && !areAllWays) doubt('There are too many ways to choose those workers. Name them.');
  if (reasons.length === 0 && perhaps.length > 0 && drain(stage.snapshot, [...lost, ...perhaps]).answer !== 'yes')
    doubt(`It is not known whether the pods can move: ${doubtText(['machine-zone'])}.`);

  const starts =
    hindrances.some(({ code }) => code === 'unplaced') &&
    startsSentence(autoscalerOf(design, stage.snapshot).starts(lost, zones));
  return {
    reasons,
    remedies: uniq(hindrances.slice(0, MOST_NAMED).flatMap((hindrance) => remedyOf(hindrance) ?? [])),
    notes: reasons.length === 0 ? notesOf(result) : starts ? [starts] : [],
  };
}
