import { poolSize, unique } from '../model/queries';
import { plural } from '../model/words';
import { domainThatTakes, poolInOneZone } from './pool-in-one-zone';
import { acceptanceOf, type Rule } from './rule';
import { lossOf } from './support/cause';
import { someOf } from './support/sums';

export const poolInOneRegion: Rule = {
  id: 'pool-in-one-region',
  check(design, { losses }) {
    if (design.survive !== 'region') return undefined;
    // One cause gives one finding: `workers-loss` has these regions, and `pool-in-one-zone` the narrower case.
    const fatal = losses.filter(({ level, outcome }) => level === 'region' && outcome.needsMet === false);
    const lost = design.pools.flatMap((pool) => {
      const region = pool.needs === undefined ? domainThatTakes(design, pool, 'region') : undefined;
      if (region === undefined || fatal.some(({ id }) => id === region)) return [];
      const isReported =
        domainThatTakes(design, pool, 'zone') && acceptanceOf(design, poolInOneZone.id, [pool.name]) === undefined;
      return isReported ? [] : { name: pool.name, size: poolSize(pool), region };
    });
    const [first] = lost;
    if (!first) return undefined;
    const names = lost.map(({ name }) => name);
    const regions = unique(lost.map(({ region }) => region));
    return {
      severity: 'info',
      title: `Losing ${someOf(regions, 'or')} takes ${lost.length === 1 ? `all of pool ${first.name}` : 'whole pools'}`,
      detail:
        lost.length === 1
          ? `It has ${plural(first.size, 'worker')} there and none elsewhere. Spread it, or state its needs.`
          : `Each of ${someOf(names)} has all its workers in one region. Spread them, or state their needs.`,
      at: names,
      scenario: { down: [{ kind: 'region', id: first.region }] },
      cause: lossOf(regions.map((id) => ({ kind: 'region', id }))),
    };
  },
};
