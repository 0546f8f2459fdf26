import { totalCapacity, type CapacityNeed } from '../analysis/capacity';
import type { Outcome } from '../analysis/outcome';
import { amountOf } from '../model/capacity';
import type { Design } from '../model/design';
import { formatNumber, joinSentences, listOf } from '../model/words';
import type { Rule } from './rule';
import { TOO_FEW_WORKERS } from './support/cause';
import { fatalLosses, idleAlready, lossError, worstOf } from './support/fatal-losses';
import { isOrAre } from './support/sums';

const ID = 'capacity-loss';

const LACKS = { cpu: 'too few cores', memoryGiB: 'too little memory', gpus: 'too few GPUs' };

const shortIn = ({ capacityNeeds }: Outcome) => capacityNeeds.filter(({ left, needed }) => left.most < needed);

function sumOf(design: Design, { resource, left, needed }: CapacityNeed): string {
  const total = totalCapacity(design)[resource].most;
  const share =
    total < Infinity ? `${formatNumber(left.most)} of ${amountOf(resource, total)}` : amountOf(resource, left.most);
  return `${left.least < left.most ? 'At most ' : ''}${share} ${isOrAre(left.most)} left and ${formatNumber(needed)} ${isOrAre(needed)} needed.`;
}

const lackIn = (outcome: Outcome) => listOf(shortIn(outcome).map(({ resource }) => LACKS[resource]));
const sumsIn = (design: Design, outcome: Outcome) =>
  shortIn(outcome)
    .map((need) => sumOf(design, need))
    .join(' ');

export const capacityLoss: Rule = {
  id: ID,
  check(design, { losses, intact }) {
    const fatal = losses.filter(({ outcome }) => outcome.capacityMet === false);
    return fatalLosses(design, fatal, () => ID).map((reported) => {
      const worst = worstOf(reported, ({ outcome }) =>
        Math.min(...shortIn(outcome).map(({ left, needed }) => left.most / needed)),
      );
      const which = reported.losses.length > 1 && `That is without ${worst.name}.`;
      const error = lossError(design, 'workers', reported, worst, `leaves ${lackIn(worst.outcome)}`, [
        sumsIn(design, worst.outcome),
        which,
      ]);
      if (intact.capacityMet !== false) return error;
      return {
        ...error,
        title: `The cluster has ${lackIn(intact)} even with nothing lost`,
        detail: joinSentences([sumsIn(design, intact), idleAlready(design, 'workers')]),
        cause: TOO_FEW_WORKERS,
        involves: [],
        field: ['needs'],
      };
    });
  },
};
