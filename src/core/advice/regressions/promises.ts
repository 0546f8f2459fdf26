// What a design asks of its machines.
import { sortBy } from 'es-toolkit';
import { clusterOf } from '../../cluster/cluster';
import type { Design, Pool } from '../../model/design';
import { goalCovers, keyOf } from '../../model/queries';
import { formatNumber, plural } from '../../model/words';
import { nameOf, pairUp } from '../compare/pair-up';
import type { Regression } from './regression';

export function goalsLowered(old: Design, now: Design): Regression[] {
  const lowered = (field: keyof Design, title: string, detail: string): Regression => ({
    rule: 'goal-lowered',
    title,
    detail,
    at: [],
    field: [field],
  });
  const dropped = (old.standards ?? []).filter((standard) => !now.standards?.includes(standard));
  return [
    !goalCovers(now.survive, old.survive) &&
      lowered(
        'survive',
        `The goal is lowered from ${old.survive} to ${now.survive}`,
        `The loss of a ${old.survive} no longer has to be survived.`,
      ),
    !!old.maintenance &&
      !now.maintenance &&
      lowered('maintenance', 'Maintenance is switched off', 'The goal no longer has to hold while a machine is out.'),
    ...dropped.map((standard) =>
      lowered('standards', `The standard ${standard} is dropped`, 'It is no longer checked.'),
    ),
  ].filter((found) => found !== false);
}

const NEEDS = {
  workers: { of: 'workers', amount: (design: Design) => clusterOf(design).forWorkers.needed },
  cpu: { of: 'cores', amount: ({ needs }: Design) => needs?.cpu ?? 0 },
  memoryGiB: { of: 'GiB of memory', amount: ({ needs }: Design) => needs?.memoryGiB ?? 0 },
  gpus: { of: 'GPUs', amount: ({ needs }: Design) => needs?.gpus ?? 0 },
};

export const fromTo = (before: number, after: number): string =>
  `is lowered from ${formatNumber(before)} to ${formatNumber(after)}`;

function designNeeds(old: Design, now: Design): Regression[] {
  return Object.entries(NEEDS).flatMap(([field, { of, amount }]): Regression[] => {
    const [before, after] = [amount(old), amount(now)];
    if (after >= before) return [];
    const detail = `It says how many ${of} must outlive a loss.`;
    const title = `needs.${field} ${fromTo(before, after)}`;
    return [{ rule: 'need-lowered', title, detail, at: [], field: ['needs', field] }];
  });
}

function roundTripLimit({ etcd: old }: Design, { etcd: now }: Design): Regression[] {
  const [before, after] = [old?.maxRttMs, now?.maxRttMs];
  if (before === undefined || (after !== undefined && after <= before)) return [];
  return [
    {
      rule: 'need-lowered',
      title: `The limit on round trips is ${after === undefined ? 'dropped' : `raised to ${formatNumber(after)} ms`}`,
      detail: `etcd's voters had to be within ${formatNumber(before)} ms of each other.`,
      at: [],
      field: ['etcd', 'maxRttMs'],
    },
  ];
}

const needOf = ({ needs = 0 }: Pool) => needs;

function poolNeeds(old: Design, now: Design): Regression[] {
  const neediestFirst = ({ pools }: Design) => sortBy(pools, [(pool) => -needOf(pool)]);
  // A pool is renamed or replaced by a new one that takes over its need.
  const { pairs, removed } = pairUp(neediestFirst(old), neediestFirst(now), [
    { same: nameOf },
    { same: keyOf },
    (before, after) => needOf(before) > 0 && needOf(after) >= needOf(before),
  ]);
  return [
    ...pairs
      .filter(([before, after]) => needOf(after) < needOf(before))
      .map(([before, after]): Regression => ({
        rule: 'need-lowered',
        title: `The need of pool ${after.name} ${fromTo(needOf(before), needOf(after))}`,
        detail: 'It says how many of its workers must outlive a loss.',
        at: [after.name],
        field: ['pools', now.pools.indexOf(after), 'needs'],
      })),
    ...removed.filter(needOf).map((pool): Regression => ({
      rule: 'need-lowered',
      title: `Pool ${pool.name} is gone, and its need with it`,
      detail: `${plural(needOf(pool), 'worker')} of it had to outlive a loss, and no new pool takes that over.`,
      at: [pool.name],
      field: ['pools'],
    })),
  ];
}

export const needsLowered = (old: Design, now: Design): Regression[] =>
  [designNeeds, poolNeeds, roundTripLimit].flatMap((find) => find(old, now));
