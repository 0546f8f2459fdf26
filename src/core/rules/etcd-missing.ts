import { hasUndrawn, isEtcd } from '../model/queries';
import type { Rule } from './rule';
import { NO_CONTROL_PLANE } from './support/cause';

export const etcdMissing: Rule = {
  id: 'etcd-missing',
  check(design, { etcd }) {
    if (etcd?.voters !== 0 || hasUndrawn(design, 'etcd')) return undefined;
    const members = design.nodes.some(isEtcd) ? 'Each etcd member is a learner' : 'No etcd member is drawn';
    return {
      severity: 'error',
      title: 'The cluster has nowhere to keep its state',
      detail: `${members}, and at least 1 voter is needed.`,
      field: ['nodes'],
      cause: NO_CONTROL_PLANE,
    };
  },
};
