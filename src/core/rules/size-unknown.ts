import { resourcesNeeded, suppliesOf } from '../analysis/capacity';
import { itemOf } from '../cluster/groups';
import { UNITS } from '../model/capacity';
import { unique } from '../model/queries';
import { listOf } from '../model/words';
import type { Rule } from './rule';
import { machineTypeOf } from './support/cause';
import { namesOf, someOf } from './support/sums';

export const sizeUnknown: Rule = {
  id: 'size-unknown',
  check(design, { losses, intact }) {
    if (![intact, ...losses.map(({ outcome }) => outcome)].some(({ capacityMet }) => capacityMet === null))
      return undefined;
    const unsized = resourcesNeeded(design).filter((resource) => suppliesOf(design)[resource].unknown > 0);
    const groups = unsized.flatMap((resource) =>
      [...suppliesOf(design)[resource].each].filter(([, each]) => each === Infinity),
    );
    const at = unique(namesOf(groups.map(([group]) => itemOf(group))));
    if (at.length === 0) return undefined;
    return {
      severity: 'warning',
      title: `The need for ${listOf(unsized.map((resource) => (resource === 'memoryGiB' ? 'memory' : UNITS[resource][1])))} cannot be checked`,
      detail: `No size is known for the machines of ${someOf(at)}. Unknown is never counted as a pass.`,
      at,
      cause: machineTypeOf(at),
    };
  },
};
