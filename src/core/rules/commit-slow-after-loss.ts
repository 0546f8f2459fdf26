import { describeRtt } from '../analysis/rtt';
import { goalCovers, regionName, unique } from '../model/queries';
import type { Rule } from './rule';
import { VOTERS_APART } from './support/cause';
import { describeLosses } from './support/fatal-losses';
import { ADVISED_MS } from './support/round-trips';

export const commitSlowAfterLoss: Rule = {
  id: 'commit-slow-after-loss',
  check(design, { etcd, losses }) {
    const now = etcd?.commits?.best.rtt;
    if (!now || now.ms > ADVISED_MS) return undefined;
    const slow = losses.filter(
      ({ level, outcome }) => goalCovers(design.survive, level) && (outcome.commitMs?.best ?? 0) > ADVISED_MS,
    );
    const [first] = slow;
    const after = first?.outcome.commits?.best.rtt;
    if (!after) return undefined;
    const narrowest = slow.filter(({ level }) => level === first.level);
    const which = narrowest.length > 1 ? `Without ${describeLosses([first])} a commit` : 'A commit then';
    return {
      severity: 'warning',
      title: `Losing ${describeLosses(narrowest)} slows every write`,
      detail: `${which} takes at least ${describeRtt(after)} whoever leads, against ${describeRtt(now)} now.`,
      at: unique(slow.map(({ id }) => id)),
      involves: narrowest.map(({ kind, id }) => (kind === 'region' ? regionName(design, id) : id)),
      scenario: first.scenario,
      cause: VOTERS_APART,
      rtts: [after, now],
    };
  },
};
