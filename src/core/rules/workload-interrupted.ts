import type { Design } from '../model/design';
import { formatNumber, joinSentences } from '../model/words';
import type { Fate } from '../workloads/fates';
import { doubtText, pendingSentences, startsSentence } from '../workloads/words';
import type { WorkloadRule } from './rule';
import { isOrAre } from './support/sums';
import { cause, circumstances, fatesThatAre, findingsOf, needText, share } from './support/workload-findings';

const ID = 'workload-interrupted';

function comeback({ workloads = [] }: Design, { group, answer, trial }: Fate): string {
  if (answer.unknown.some((doubt) => doubt !== 'order'))
    return `Whether it comes back is not known: ${doubtText(answer.unknown)}.`;
  const run = `Then ${formatNumber(answer.running)} ${answer.running > 1 ? 'run' : 'runs'}`;
  if (trial.level === 'none') return `${run} once the scheduler has placed them.`;
  // Kubernetes never makes a StatefulSet's pod again while the old one might be alive.
  return workloads.some(({ name, kind }) => kind === 'StatefulSet' && group.workloads.includes(name))
    ? `${run} again once the lost Nodes are deleted or marked out of service.`
    : `${run} again once rescheduled, which by default takes over five minutes.`;
}

function wordsFor(design: Design, fate: Fate) {
  const { group, answer } = fate;
  const loss = cause(fate);
  const waitsForMachines = answer.standing === 'stranded';
  const sum = waitsForMachines
    ? `${share(answer.running, group)} ${answer.running > 1 ? 'run' : 'runs'} on the machines that are left, and ${needText(group.need.running, group)}.`
    : `${share(answer.left, group)} ${isOrAre(answer.left || 1)} ${loss ? 'left' : 'Ready'}, and ${needText(group.need.left, group)}.`;
  return {
    severity: 'error' as const,
    title: loss ? `${loss} interrupts ${group.name}` : `${group.name} is out even with nothing lost`,
    detail: joinSentences([
      sum,
      !waitsForMachines && comeback(design, fate),
      ...pendingSentences(answer),
      startsSentence(fate.starts()),
      ...circumstances(fate),
    ]),
  };
}

export const workloadInterrupted: WorkloadRule = {
  id: ID,
  check: (design, fates) =>
    findingsOf(design, ID, fatesThatAre('interrupted', fates), (fate) => wordsFor(design, fate), 'can be interrupted'),
};
