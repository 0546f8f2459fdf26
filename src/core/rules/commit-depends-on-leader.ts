import { describeRtt } from '../analysis/rtt';
import type { Rule } from './rule';
import { VOTERS_APART } from './support/cause';
import { ADVISED_MS, NOTABLE_MS } from './support/round-trips';
import { tidy } from './support/sums';

export const commitDependsOnLeader: Rule = {
  id: 'commit-depends-on-leader',
  check(_, { etcd }) {
    const { best, worst } = etcd?.commits ?? {};
    if (!best?.rtt || !worst?.rtt || tidy(worst.ms - best.ms) <= NOTABLE_MS) return undefined;
    return {
      severity: worst.ms > ADVISED_MS ? 'warning' : 'info',
      title: `Writes slow down whenever ${worst.leader} leads`,
      detail: `A commit then takes at least ${describeRtt(worst.rtt)}, against ${describeRtt(best.rtt)} under ${best.leader}. Any voter can be elected.`,
      involves: [worst.leader],
      cause: VOTERS_APART,
      rtts: [worst.rtt, best.rtt],
    };
  },
};
