import { formatMs } from '../analysis/rtt';
import type { Rule } from './rule';
import { VOTERS_APART } from './support/cause';
import { ADVISED_MS, describeLink, endsOf, severityOfRtt } from './support/round-trips';

const TITLES = {
  error: 'etcd voters are farther apart than your limit',
  warning: 'The distance between etcd voters leaves too little margin',
  info: 'The distance between etcd voters adds latency',
};

export const etcdRtt: Rule = {
  id: 'etcd-rtt',
  check(design, { etcd }) {
    if (!etcd?.farthest) return undefined;
    const { ms } = etcd.farthest.rtt;
    const limit = design.etcd?.maxRttMs ?? Infinity;
    const severity = ms > limit ? 'error' : severityOfRtt(ms);
    if (!severity) return undefined;
    const bound =
      severity === 'error'
        ? `and etcd.maxRttMs is ${formatMs(limit)}`
        : `${severity === 'info' ? 'within' : 'above'} the ${ADVISED_MS} ms that OpenShift advises`;
    return {
      severity,
      title: TITLES[severity],
      detail: `${describeLink(etcd.farthest)}, ${bound}.`,
      involves: endsOf(etcd.farthest),
      cause: VOTERS_APART,
      rtts: [etcd.farthest.rtt],
    };
  },
};
