import type { Loss } from '../analysis/losses';
import type { Outcome } from '../analysis/outcome';
import { formatNumber, joinSentences, plural } from '../model/words';
import type { Rule } from './rule';
import { TOO_FEW_WORKERS } from './support/cause';
import { fatalLosses, idleAlready, lossError, worstOf } from './support/fatal-losses';
import { isOrAre, leftOf } from './support/sums';

const ID = 'workers-loss';

function sums({ shortfalls }: Outcome, afterLoss: boolean): string {
  const sentences = shortfalls.slice(0, 3).map(({ pool, total, up, left, needed }) => {
    const sum =
      afterLoss || up < total
        ? leftOf(left, total, 'worker', needed)
        : `${plural(total, 'worker')} ${isOrAre(total)} drawn and ${formatNumber(needed)} ${isOrAre(needed)} needed`;
    return `${sum}${pool ? ` in pool ${pool.name}` : ''}`;
  });
  return sentences.join('. ');
}

export const workersLoss: Rule = {
  id: ID,
  check(design, { losses, intact }) {
    const fatal = losses.filter(({ outcome }) => outcome.workersMet === false);
    return fatalLosses(design, fatal, () => ID).map((reported) => {
      const worst = worstOf(reported, ({ outcome }) => outcome.workers.most);
      const leaves = ({ outcome }: Loss) =>
        JSON.stringify(outcome.shortfalls.map(({ pool, left }) => [pool?.name, left]));
      const which = reported.losses.some((loss) => leaves(loss) !== leaves(worst)) ? ` (without ${worst.name})` : '';
      const error = lossError(design, 'workers', reported, worst, 'leaves too few workers', [
        `${sums(worst.outcome, true)}${which}.`,
      ]);
      if (intact.workersMet !== false) return error;
      return {
        ...error,
        title: 'There are too few workers even with nothing lost',
        detail: joinSentences([`${sums(intact, false)}.`, idleAlready(design, 'workers')]),
        cause: TOO_FEW_WORKERS,
        involves: intact.shortfalls.flatMap(({ pool }) => pool?.name ?? []),
        field: intact.shortfalls.some(({ pool }) => pool === undefined) ? ['needs'] : undefined,
      };
    });
  },
};
