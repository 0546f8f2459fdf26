import { uniq } from 'es-toolkit';
import { joinSentences, plural } from '../model/words';
import { isSingle } from '../workloads/play';
import { pendingSentences } from '../workloads/words';
import type { WorkloadRule } from './rule';
import { someOf } from './support/sums';
import { cause, fieldOf, pointers } from './support/workload-findings';

export const workloadSingle: WorkloadRule = {
  id: 'workload-single',
  check(design, { groups, fates }) {
    const singles = groups.filter((group) => isSingle({ group }));
    const [first] = singles;
    if (!first) return [];
    const out = fates.filter((fate) => isSingle(fate) && fate.standing !== 'unknown');
    const stranded = out.filter(({ standing }) => standing === 'stranded');
    const [shown] = stranded;
    const names = uniq(singles.map(({ name }) => name));
    const others = uniq(stranded.slice(1).map(({ group }) => group.name));
    return [
      {
        ...pointers(design, shown ? stranded : out.slice(0, 1)),
        ...(!shown && { involves: [] }),
        severity: shown ? 'warning' : 'info',
        title:
          names.length > 1 ? `${plural(names.length, 'workload')} have one replica` : `${first.name} has one replica`,
        detail: joinSentences([
          names.length > 1
            ? `Each of ${someOf(names)} is out when its machine is lost, until it is rescheduled.`
            : 'It is out when its machine is lost, until it is rescheduled.',
          shown && `${cause(shown) ?? 'Even losing nothing'} strands ${shown.group.name}.`,
          ...(shown ? pendingSentences(shown.answer) : []),
          others.length > 0 && `${someOf(others)} can be stranded too.`,
        ]),
        at: names,
        field: fieldOf(design, shown?.group ?? first),
      },
    ];
  },
};
