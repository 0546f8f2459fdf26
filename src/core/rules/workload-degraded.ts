import { joinSentences } from '../model/words';
import type { Fate } from '../workloads/fates';
import { pendingSentences, startsSentence } from '../workloads/words';
import type { WorkloadRule } from './rule';
import { cause, circumstances, fatesThatAre, findingsOf, share } from './support/workload-findings';

const ID = 'workload-degraded';

function wordsFor(fate: Fate) {
  const { group, answer } = fate;
  const loss = cause(fate);
  return {
    severity: 'warning' as const,
    title: loss ? `${loss} leaves pods of ${group.name} Pending` : `${group.name} has pods that find no machine`,
    detail: joinSentences([
      `${share(answer.running, group)} ${answer.running > 1 ? 'run' : 'runs'}, which meets its need.`,
      ...pendingSentences(answer),
      startsSentence(fate.starts()),
      ...circumstances(fate),
    ]),
  };
}

export const workloadDegraded: WorkloadRule = {
  id: ID,
  check: (design, fates) => findingsOf(design, ID, fatesThatAre('degraded', fates), wordsFor, 'can have pods Pending'),
};
