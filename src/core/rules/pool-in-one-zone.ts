import { clusterOf } from '../cluster/cluster';
import { loadsOf, type Level } from '../cluster/topology';
import type { Design, Pool } from '../model/design';
import { groupBy } from '../model/group-by';
import { goalCovers, poolSize } from '../model/queries';
import { plural } from '../model/words';
import type { Rule } from './rule';
import { lossOf } from './support/cause';

/** A zone or region whose loss can take every worker of a pool. */
export function domainThatTakes(design: Design, pool: Pool, level: Level): string | undefined {
  const size = poolSize(pool);
  const { groupsOfPool, regionOf } = clusterOf(design);
  const loads = loadsOf(groupsOfPool.get(pool) ?? [], regionOf);
  return [...loads[level]].find(([, count]) => count > 0 && count === size)?.[0];
}

/** What the pools have in common that are one group a zone, such as nodes-eu-west-1a and nodes-eu-west-1b. */
function familyOf({ name, machine, taints = [] }: Pool, zone: string): string {
  const stem = name.includes(zone) ? name.replace(zone, '') : name.replace(/(?<=[-_.])(?:\d?[a-z]|(?:az)?\d)$/, '');
  return JSON.stringify([stem, machine, taints.toSorted()]);
}

function lonePools(design: Design): { pool: Pool; zone: string }[] {
  const confined = design.pools.flatMap((pool) => {
    const zone = domainThatTakes(design, pool, 'zone');
    return zone === undefined ? [] : { pool, zone, family: familyOf(pool, zone) };
  });
  const pinned = groupBy(
    confined.filter(({ pool }) => !pool.over?.[1]),
    ({ family }) => family,
  );
  return confined.filter(({ family, zone }) => !pinned.get(family)?.some((other) => other.zone !== zone));
}

export const poolInOneZone: Rule = {
  id: 'pool-in-one-zone',
  check: (design) =>
    (goalCovers(design.survive, 'zone') ? lonePools(design) : []).flatMap(({ pool, zone }) => {
      const size = poolSize(pool);
      // Once its needs are stated, `workers-loss` judges it.
      if (pool.needs !== undefined) return [];
      return {
        severity: 'info',
        title: `Losing ${pool.over?.[1] ? 'one zone' : zone} takes all of pool ${pool.name}`,
        detail: `It has ${plural(size, 'worker')} there and none elsewhere. Spread it, or state its needs.`,
        at: [pool.name],
        scenario: { down: [{ kind: 'zone', id: zone }] },
        cause: pool.over?.[1] ? undefined : lossOf([{ kind: 'zone', id: zone }]),
      };
    }),
};
