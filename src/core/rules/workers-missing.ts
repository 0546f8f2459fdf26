import { clusterOf } from '../cluster/cluster';
import { hasUndrawn } from '../model/queries';
import type { Rule } from './rule';
import { TOO_FEW_WORKERS } from './support/cause';

export const workersMissing: Rule = {
  id: 'workers-missing',
  check(design) {
    if (clusterOf(design).workers > 0 || hasUndrawn(design, 'workers')) return undefined;
    return {
      severity: 'warning',
      title: 'Nothing can run workloads',
      detail: 'No pool has a worker, and no node has the worker role.',
      field: ['pools'],
      cause: TOO_FEW_WORKERS,
    };
  },
};
