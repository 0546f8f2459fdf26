import { groupBy } from '../model/group-by';
import { capitalised, formatNumber, joinSentences } from '../model/words';
import { MOST_UNDER_MAINTENANCE, type Fate } from '../workloads/fates';
import { doubtText } from '../workloads/words';
import type { Observation, WorkloadRule } from './rule';
import { someOf } from './support/sums';
import { fatesThatAre, needText, pointers } from './support/workload-findings';

const UNTRIED: Observation = {
  severity: 'warning',
  title: 'The workloads are not tried under maintenance',
  detail: `Each machine would be drained before each loss, which is done only up to ${formatNumber(MOST_UNDER_MAINTENANCE)} machines times pods. Ask ok-to-stop about the machine that is meant.`,
  field: ['maintenance'],
};

const range = ({ group, answer: { atLeast, running, unknown }, trial }: Fate) =>
  unknown.every((doubt) => doubt === 'order') &&
  `${trial.name ? `Without ${trial.name}` : 'With nothing lost'}, ${formatNumber(running)} of ${group.name} are likely to run and ${formatNumber(atLeast)} sure to, and ${needText(group.need.running, group)}.`;

export const workloadUnknown: WorkloadRule = {
  id: 'workload-unknown',
  check(design, fates) {
    const byDoubt = groupBy(fatesThatAre('unknown', fates), ({ answer }) => doubtText(answer.unknown));
    const findings = Array.from(byDoubt, ([doubt, alike]): Observation => {
      const names = someOf(alike.map(({ group }) => group.name));
      const title = `It is not known whether ${names} ${alike.length > 1 ? 'survive' : 'survives'}`;
      const detail = joinSentences([
        `${alike.length > 1 ? `For each, ${doubt}` : capitalised(doubt)}.`,
        range(alike[0]),
      ]);
      return { severity: 'warning', title, detail, ...pointers(design, alike) };
    });
    return fates.isMaintenanceUntried ? [...findings, UNTRIED] : findings;
  },
};
