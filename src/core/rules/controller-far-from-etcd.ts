import { clusterOf } from '../cluster/cluster';
import { describeRtt } from '../analysis/rtt';
import type { Rule } from './rule';
import { distanceBetween } from './support/cause';
import { etcdClients, farthestOf, severityOfRtt, zonesOfNodes } from './support/round-trips';
import { namesOf, someOf } from './support/sums';

export const controllerFarFromEtcd: Rule = {
  id: 'controller-far-from-etcd',
  check(design) {
    const voterZones = zonesOfNodes(clusterOf(design).voters);
    return [...etcdClients(design)].flatMap(([zone, controllers]) => {
      const farthest = farthestOf(design, [zone], voterZones);
      const severity = farthest && severityOfRtt(farthest.rtt.ms);
      if (!severity) return [];
      const at = namesOf(controllers);
      return {
        severity,
        title: `Requests through ${someOf(at)} wait on distant etcd members`,
        detail: `The farthest voter, in ${farthest.place}, is ${describeRtt(farthest.rtt)} away, and a controller with no etcd of its own uses each member in turn.`,
        at,
        cause: distanceBetween(design, zone, farthest.place),
        rtts: [farthest.rtt],
      };
    });
  },
};
