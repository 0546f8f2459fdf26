import { joinSentences } from '../model/words';
import type { Fate } from '../workloads/fates';
import { pendingSentences } from '../workloads/words';
import type { WorkloadRule } from './rule';
import { cause, circumstances, fatesThatAre, findingsOf, needText, share } from './support/workload-findings';

const ID = 'workload-stranded';

function wordsFor(fate: Fate) {
  const { group, answer } = fate;
  const loss = cause(fate);
  const runs = `${share(answer.running, group)} ${answer.running > 1 ? 'run' : 'runs'}${loss ? ' afterwards' : ''}`;
  return {
    severity: 'error' as const,
    title: loss ? `${loss} strands ${group.name}` : `${group.name} is under its need even with nothing lost`,
    detail: joinSentences([
      `${runs}, and ${needText(group.need.running, group)}.`,
      ...pendingSentences(answer),
      ...circumstances(fate),
    ]),
  };
}

export const workloadStranded: WorkloadRule = {
  id: ID,
  check: (design, fates) => findingsOf(design, ID, fatesThatAre('stranded', fates), wordsFor, 'can be stranded'),
};
