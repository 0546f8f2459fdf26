import { anyDesign } from '@testing/arbitraries';
import { design, workers, ZONES } from '@testing/designs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sum } from '../model/queries';
import { costsOfBoth, monthlyCost } from './cost';
import { describeCost, describeCostChange, describeTrafficRate } from './cost-words';
import { crossingsOf } from './traffic';
import { readTraffic } from './typed-traffic';

/** `places` gives each region's workers by zone. */
const spread = (provider, places, trafficGB) =>
  design({
    provider,
    trafficGB,
    regions: Object.entries(places).map(([id, zones]) => ({ id, nat: 'none', zones: Object.keys(zones) })),
    pools: [{ name: 'general', zones: Object.assign({}, ...Object.values(places)) }],
  });
const inZones = (counts, trafficGB) =>
  spread('aws', { 'eu-west-1': Object.fromEntries(ZONES.map((zone, index) => [zone, counts[index]])) }, trafficGB);
const inRegions = (provider, suffix, ids, trafficGB = 9000) =>
  spread(provider, Object.fromEntries(ids.map((id) => [id, { [id + suffix]: 1 }])), trafficGB);
const linesOf = (drawn) =>
  monthlyCost(drawn).priced.flatMap(({ kind, count, each, monthly }) =>
    kind === 'traffic' ? [[count, each, monthly]] : [],
  );

describe('of 9,000 GB', () => {
  it.each([
    ['nothing leaves one zone', inZones([6, 0, 0], 9000), []],
    ['two thirds leave three even zones, and AWS bills both ends', inZones([2, 2, 2], 9000), [[6000, 0.02, 120]]],
    // 1 - (16 + 1 + 1) / 36
    ['half leaves zones of 4, 1 and 1', inZones([4, 1, 1], 9000), [[4500, 0.02, 90]]],
    [
      'Google bills one end',
      spread('gcp', { 'us-east4': { 'us-east4-a': 1, 'us-east4-b': 1 } }, 9000),
      [[4500, 0.01, 45]],
    ],
    [
      'Azure bills nothing between zones',
      spread('azure', { eastus: { 'eastus-1': 1, 'eastus-2': 1 } }, 9000),
      [[4500, 0, 0]],
    ],
    // 2 of 9 pairs are between Ireland's zones, and 4 between the regions.
    [
      'zones and regions are told apart',
      spread('aws', { 'eu-west-1': { 'eu-west-1a': 1, 'eu-west-1b': 1 }, 'eu-west-2': { 'eu-west-2a': 1 } }, 9000),
      [
        [2000, 0.02, 40],
        [4000, 0.02, 80],
      ],
    ],
    [
      "each sender pays its region's price",
      inRegions('aws', 'a', ['eu-west-1', 'sa-east-1']),
      [
        [2250, 0.02, 45],
        [2250, 0.138, 310.5],
      ],
    ],
    [
      'Virginia and Ohio have a price of their own',
      inRegions('aws', 'a', ['us-east-1', 'us-east-2', 'us-west-2']),
      [
        [2000, 0.01, 20],
        [4000, 0.02, 80],
      ],
    ],
    [
      'Azure bills both ends of a peering',
      inRegions('azure', '-1', ['westeurope', 'northeurope', 'japaneast']),
      [
        [2000, 0.07, 140],
        [4000, 0.125, 500],
      ],
    ],
    ["Hetzner's private network is free", inRegions('hetzner', '', ['fsn1', 'nbg1', 'hel1']), [[6000, 0, 0]]],
    [
      'a spread pool counts in each of its zones',
      design({ trafficGB: 9000, pools: [{ name: 'all', count: 6, over: ZONES }] }),
      [[6000, 0.02, 120]],
    ],
    [
      'controllers count only if they run workloads',
      design({
        trafficGB: 9000,
        nodes: ZONES.map((zone, index) => ({
          name: `cp-${index}`,
          zone,
          roles: ['controller', 'etcd', ...(index < 2 ? ['worker'] : [])],
        })),
      }),
      [[4500, 0.02, 90]],
    ],
  ])('%s', (_, drawn, lines) => expect(linesOf(drawn)).toEqual(lines));

  it.each([
    ['between regions with no price', inRegions('gcp', '-b', ['us-east1', 'europe-west1']), 4500],
    [
      'of workers in unknown zones',
      design({ trafficGB: 9000, pools: [workers([1]), { name: 'odd', count: 2 }] }),
      9000,
    ],
  ])('what goes %s is named, and makes the total a floor', (_, drawn, count) => {
    const cost = monthlyCost(drawn);
    expect(cost.unpriced.filter(({ kind }) => kind === 'traffic')).toMatchObject([{ count }]);
    expect(describeCost(cost)).toMatch(/^at least .* some traffic unpriced$/);
  });
});

it('never has all of it cross, since a worker also sends to its own zone', () => {
  fc.assert(
    fc.property(anyDesign({ unknowns: true, managed: true }), (drawn) => {
      expect(sum((crossingsOf(drawn) ?? []).map(({ share }) => share))).toBeLessThan(1);
    }),
  );
});

describe('a comparison', () => {
  const change = (a, b) => describeCostChange(...costsOfBoth(a, b));

  it('says that traffic is left out where the spread changes what it would cost', () => {
    expect(change(inZones([6, 0, 0]), inZones([2, 2, 2]))).toBe('costs the same, before traffic');
    expect(change(inZones([1, 1, 1]), inZones([2, 2, 2]))).toMatch(/^adds about \$\d+ a month$/);
    expect(describeTrafficRate(monthlyCost(inZones([2, 2, 2])))).toBe('$13.33 for each 1,000 GB');
  });

  it('counts it for both once either gives it', () => {
    expect(change(inZones([6, 0, 0], 9000), inZones([2, 2, 2]))).toBe('adds about $120 a month');
    expect(change(inZones([2, 2, 2]), inZones([2, 2, 2], 9000))).toBe('costs the same');
    expect(change(inZones([6, 0, 0], 0), inZones([2, 2, 2], 0))).toBe('costs the same');
  });

  it('does not let unpriced traffic on other ways cancel out', () => {
    const [a, b] = [
      ['us-east1', 'europe-west1'],
      ['us-central1', 'europe-west1'],
    ].map((ids) => inRegions('gcp', '-b', ids));
    expect(change(a, a)).toBe('costs the same');
    expect(change(a, b)).toBe('changes the cost by an unknown amount, with some traffic unpriced');
  });
});

it('reads an amount as people type it', () => {
  expect(['5000', '5,000 GB', '20 TB', '1.5tb', '0'].map((text) => readTraffic(text).value)).toEqual([
    5000, 5000, 20_480, 1536, 0,
  ]);
  expect(['-1', 'lots', '1,5', '4 cores', '9999999 TB'].filter((text) => readTraffic(text).ok)).toEqual([]);
});
