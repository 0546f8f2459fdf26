import { hasUndrawn, isController, isManaged } from '../model/queries';
import type { Rule } from './rule';
import { NO_CONTROL_PLANE } from './support/cause';

export const controllerMissing: Rule = {
  id: 'controller-missing',
  check(design) {
    if (isManaged(design) || design.nodes.some(isController) || hasUndrawn(design, 'controllers')) return undefined;
    return {
      severity: 'error',
      title: 'Nothing serves the Kubernetes API',
      detail: 'No controller is drawn, and at least 1 is needed.',
      field: ['nodes'],
      cause: NO_CONTROL_PLANE,
    };
  },
};
