import { formatMs } from '../analysis/rtt';
import { timersOf } from '../model/defaults';
import type { Rule } from './rule';
import { VOTERS_APART } from './support/cause';
import { describeLink, endsOf } from './support/round-trips';
import { tidy } from './support/sums';

export const heartbeatFor = (rttMs: number): number => tidy(1.5 * rttMs);

export const etcdHeartbeatShort: Rule = {
  id: 'etcd-heartbeat-short',
  check(design, { etcd }) {
    const { heartbeatMs } = timersOf(design);
    if (!etcd?.farthest) return undefined;
    const advised = heartbeatFor(etcd.farthest.rtt.ms);
    if (advised <= heartbeatMs) return undefined;
    return {
      severity: 'warning',
      title: "etcd's heartbeat leaves too little margin",
      detail: `${describeLink(etcd.farthest)}. 1.5 times that is ${formatMs(advised)}, and the heartbeat is ${formatMs(heartbeatMs)}.`,
      involves: endsOf(etcd.farthest),
      cause: VOTERS_APART,
      rtts: [etcd.farthest.rtt],
      field: ['etcd', 'heartbeatMs'],
    };
  },
};
