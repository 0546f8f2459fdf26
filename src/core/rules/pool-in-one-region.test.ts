import { workers } from '@testing/designs';
import { accept, healthy, spanning } from '@testing/rule-designs';
import { testRule } from '@testing/rule-tester';
import { expect, test } from 'vitest';
import { STARTER_LIST } from '../advice/starter-list';
import { starterOn } from '../advice/starters';
import { suggest } from '../advice/suggest/suggest';
import { check } from './check';
import { poolInOneRegion } from './pool-in-one-region';

const LONDON = ['eu-west-2a', 'eu-west-2b'];
const PARIS = ['eu-west-3a', 'eu-west-3b'];
const REGIONS = { 'eu-west-2': LONDON, 'eu-west-3': PARIS, 'eu-central-1': ['eu-central-1a'] };
const general = workers([2, 2], [LONDON[0], PARIS[0]]);
const beside = (pools, fields = {}) =>
  spanning('aws', REGIONS, { survive: 'region', pools: [general, ...pools], ...fields });
const gpu = workers([2, 2], LONDON, 'gpu');
const inOneZone = workers([1], LONDON, 'gpu');

testRule(poolInOneRegion, {
  quiet: {
    'over two regions': beside([]),
    'with its needs stated': beside([{ ...gpu, needs: 0 }]),
    'for an empty pool': beside([workers([0, 0], LONDON, 'gpu')]),
    'for unknown zones': beside([{ name: 'gpu', count: 4 }]),
    'for the goal zone': beside([gpu], { survive: 'zone' }),
    'where pool-in-one-zone reports it': beside([inOneZone]),
    'where workers-loss reports it': healthy({ survive: 'region' }),
  },
  fires: {
    'for a pinned pool': [
      beside([{ ...gpu, zones: { ...gpu.zones, [PARIS[0]]: 0 } }]),
      {
        severity: 'info',
        at: ['gpu'],
        scenario: { down: [{ kind: 'region', id: 'eu-west-2' }] },
        message:
          'Losing eu-west-2 takes all of pool gpu: it has 4 workers there and none elsewhere. Spread it, or state its needs.',
        fixes: ['Move 2 workers of gpu to eu-west-3', 'State that no worker of gpu must outlive a failure'],
      },
    ],
    'once for many pools': [
      beside([gpu, { name: 'batch', count: 4, over: PARIS }]),
      {
        severity: 'info',
        at: ['gpu', 'batch'],
        message:
          'Losing eu-west-2 or eu-west-3 takes whole pools: each of gpu and batch has all its workers in one region. Spread them, or state their needs.',
        fixes: [
          'Move half of each of 2 pools to its nearest region',
          'State that no worker of gpu or batch must outlive a failure',
        ],
      },
    ],
    'once the loss of its zone is accepted': [
      beside([inOneZone], { accepted: [accept('pool-in-one-zone', 'gpu')] }),
      { severity: 'info', at: ['gpu'], fixes: ['State that no worker of gpu must outlive a failure'] },
    ],
  },
});

test('no starter or suggestion has such a pool', () => {
  const suggested = [1, 2, 4].flatMap(
    (count) => suggest({ provider: 'aws', survive: 'region', home: 'Frankfurt', workers: count }).value.options,
  );
  expect(suggested.length).toBeGreaterThan(3);
  const reports = [
    ...suggested.map(({ report }) => report),
    ...STARTER_LIST.map(({ label }) => check(starterOn(label, 'aws'))),
  ];
  expect(reports.flatMap(({ findings }) => findings.filter(({ rule }) => rule === poolInOneRegion.id))).toEqual([]);
});
