import { formatMs } from '../analysis/rtt';
import { timersOf } from '../model/defaults';
import type { Rule } from './rule';
import { VOTERS_APART } from './support/cause';
import { describeLink, endsOf } from './support/round-trips';
import { tidy } from './support/sums';

export const etcdElectionShort: Rule = {
  id: 'etcd-election-short',
  check(design, { etcd }) {
    const { electionMs } = timersOf(design);
    if (!etcd?.farthest) return undefined;
    const needed = tidy(10 * etcd.farthest.rtt.ms);
    if (needed <= electionMs) return undefined;
    return {
      severity: 'error',
      title: 'A slow packet can unseat a healthy etcd leader',
      detail: `${describeLink(etcd.farthest)}. 10 times that is ${formatMs(needed)}, and the election timeout is ${formatMs(electionMs)}.`,
      involves: endsOf(etcd.farthest),
      cause: VOTERS_APART,
      rtts: [etcd.farthest.rtt],
      field: ['etcd', 'electionMs'],
    };
  },
};
