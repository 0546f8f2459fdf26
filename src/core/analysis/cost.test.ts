import { anyDesign } from '@testing/arbitraries';
import { cluster, design, stacked, workers, ZONES } from '@testing/designs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tableOf } from '../catalog/lists';
import { usualMachineTypes } from '../catalog/machines';
import { defaultDiskOf, priceList } from '../catalog/prices';
import { machineCount, sum } from '../model/queries';
import { monthlyCost } from './cost';

const HOURS = 730;
const inCents = (amount) => Math.round(amount * 100) / 100;
const month = (provider, machine, region) => inCents(priceList(provider).hourly[machine][region] * HOURS);

const TWO_REGIONS = [
  { id: 'eu-west-1', zones: ZONES },
  { id: 'eu-west-2', zones: ['eu-west-2a'] },
];

function inRegion(provider, id, zones, counts, fields = {}) {
  return design({
    provider,
    regions: [{ id, zones }],
    nodes: stacked([1, 1, 1].slice(0, zones.length), zones),
    pools: [workers(counts, zones)],
    ...fields,
  });
}

describe('machines', () => {
  it('adds up nodes, workers and NAT on AWS', () => {
    const cost = monthlyCost(cluster([1, 1, 1]));
    const machines = 3 * month('aws', 'm6i.large', 'eu-west-1') + 6 * month('aws', 'm6i.xlarge', 'eu-west-1');
    const nat = 3 * priceList('aws').nat.hourly * HOURS;
    expect(cost).toMatchObject({ currency: 'USD', asOf: priceList('aws').asOf, unpriced: [] });
    // 3 × 50 and 6 × 100 GiB at $0.088, and one balancer at $0.0252 an hour.
    const [disks, balancers] = [66, 18.4];
    expect(cost.byKind).toEqual({
      machines: expect.closeTo(machines),
      nat: expect.closeTo(nat),
      'control-plane': 0,
      disks,
      balancers,
      traffic: 0,
    });
    expect(cost.total).toBeCloseTo(machines + nat + disks + balancers);
    expect(cost.priced.map(({ names, count }) => [names, count])).toEqual([
      [['cp-1', 'cp-2', 'cp-3'], 3],
      [['general'], 6],
      [['cp-1', 'cp-2', 'cp-3'], 3],
      [['general'], 6],
      [['For the API'], 1],
      [['NAT gateway'], 3],
    ]);
  });

  it("takes each region's own price, for pinned and spread pools", () => {
    const { byKind } = monthlyCost(
      design({
        regions: [
          { id: 'eu-west-1', zones: ZONES },
          { id: 'sa-east-1', zones: ['sa-east-1a', 'sa-east-1b'] },
        ],
        pools: [
          workers([2, 3], ['eu-west-1a', 'sa-east-1a']),
          { name: 'batch', machine: 'c6i.large', count: 5, over: ['sa-east-1a', 'sa-east-1b'], spot: true },
        ],
      }),
    );
    expect(byKind.machines).toBeCloseTo(
      2 * month('aws', 'm6i.xlarge', 'eu-west-1') +
        3 * month('aws', 'm6i.xlarge', 'sa-east-1') +
        5 * month('aws', 'c6i.large', 'sa-east-1'),
    );
  });

  it("stops at Hetzner's monthly cap, in euros, with no NAT", () => {
    const cost = monthlyCost(inRegion('hetzner', 'fsn1', ['fsn1'], [4]));
    const { ccx13, ccx23 } = priceList('hetzner').monthlyCap;
    expect(ccx13).toBeLessThan(month('hetzner', 'ccx13', 'fsn1'));
    expect(cost).toMatchObject({ currency: 'EUR', total: expect.closeTo(ccx13 + 4 * ccx23), unpriced: [] });
  });
});

describe('disks', () => {
  const GCP = ['europe-west3-a', 'europe-west3-b', 'europe-west3-c'];
  const AZURE = ['westeurope-1', 'westeurope-2', 'westeurope-3'];
  const managed = (zones, pool = {}) => ({
    controlPlane: 'managed',
    nodes: [],
    pools: [{ ...workers([1, 1, 1], zones), ...pool }],
  });
  const disksOf = (drawn) =>
    monthlyCost(drawn).priced.flatMap(({ disk, count, each }) => (disk ? [[count, disk, each]] : []));

  it.each([
    [
      'Google Cloud',
      inRegion('gcp', 'europe-west3', GCP, [2, 2, 2]),
      [
        [3, '100 GiB pd-ssd', 20.4],
        [6, '100 GiB pd-balanced', 12],
      ],
    ],
    [
      'Azure',
      inRegion('azure', 'westeurope', AZURE, [2, 2, 2]),
      [
        [3, '256 GiB Premium_LRS', 41.81],
        [6, '128 GiB StandardSSD_LRS', 9.6],
      ],
    ],
    [
      'Typhoon',
      cluster([1, 1, 1], { terraform: { target: 'typhoon' } }),
      [
        [3, '30 GiB gp3', 2.64],
        [6, '30 GiB gp3', 2.64],
      ],
    ],
    ['EKS', design(managed(ZONES)), [[3, '20 GiB gp3', 1.76]]],
    ['a pool that gives its size', design(managed(ZONES, { diskGiB: 500 })), [[3, '500 GiB gp3', 44]]],
    [
      'Hyperdisk',
      inRegion('gcp', 'europe-west3', GCP, [], managed(GCP, { machine: 'n4-standard-4' })),
      [[3, '100 GiB hyperdisk-balanced', 8]],
    ],
    [
      'AKS with 16 cores',
      inRegion('azure', 'westeurope', AZURE, [], managed(AZURE, { machine: 'Standard_D16s_v5' })),
      [[3, '512 GiB Premium_LRS', 80.54]],
    ],
    [
      "Azure's next tier",
      inRegion('azure', 'westeurope', AZURE, [], managed(AZURE, { diskGiB: 129 })),
      [[3, '129 GiB Premium_LRS', 41.81]],
    ],
    ['Hetzner, whose servers include them', inRegion('hetzner', 'fsn1', ['fsn1'], [4]), []],
  ])('of %s', (_, drawn, disks) => expect(disksOf(drawn)).toEqual(disks));

  it('names one that has no price', () => {
    const { unpriced } = monthlyCost(inRegion('azure', 'westeurope', AZURE, [], managed(AZURE, { diskGiB: 5000 })));
    expect(unpriced).toMatchObject([{ kind: 'disks', count: 3 }]);
  });

  const MODULES = import.meta.glob('../../terraform/*-{nodes,pool}/{main,variables}.tf', {
    eager: true,
    query: '?raw',
    import: 'default',
  });

  it.each(
    ['aws', 'gcp', 'azure'].flatMap((provider) => [
      [provider, 'nodes'],
      [provider, 'pool'],
    ]),
  )('are those of the module %s-%s', (provider, module) => {
    const file = (name) => MODULES[`../../terraform/${provider}-${module}/${name}.tf`];
    const giB = Number(/variable "disk_gb" {[^}]*default += (\d+)/.exec(file('variables'))[1]);
    const [, pattern, matching, otherwise] =
      /type += (?:can\(regex\("(.+)", [\w.]+\)\) \? "(.+)" : )?"(gp3|pd-\w+|\w+_LRS)"/.exec(file('main'));
    const machines = [
      ...usualMachineTypes(provider).map(({ id }) => id),
      ...tableOf({ provider, name: 'more-machines' }).types,
    ];
    for (const machine of machines) {
      const type = pattern && new RegExp(pattern).test(machine) ? matching : otherwise;
      expect(defaultDiskOf(provider)({ target: 'machines', isNode: module === 'nodes', machine }), machine).toEqual({
        type,
        giB,
      });
    }
  });
});

describe('load balancers', () => {
  const spread = { regions: TWO_REGIONS, nodes: stacked([1, 1, 1], ['eu-west-1a', 'eu-west-1b', 'eu-west-2a']) };
  const aks = (nat) =>
    design({
      provider: 'azure',
      controlPlane: 'managed',
      regions: [{ id: 'westeurope', nat, zones: ['westeurope-1'] }],
      pools: [workers([1], ['westeurope-1'])],
    });

  it.each([
    ['one in each region with a controller', design(spread), 18.4 + 19.32],
    ['one in apiRegion', design({ ...spread, apiRegion: 'eu-west-2' }), 19.32],
    ['none for a managed control plane', aks('per-zone'), 0],
    ["one for AKS's way out where there is no NAT", aks('none'), 18.25],
    ['none on Hetzner', inRegion('hetzner', 'fsn1', ['fsn1'], [4]), 0],
  ])('%s', (_, drawn, amount) => expect(monthlyCost(drawn).byKind.balancers).toBeCloseTo(amount));
});

describe('NAT', () => {
  const gateway = (provider) => priceList(provider).nat.hourly * HOURS;
  const natOf = (drawn) => monthlyCost(drawn).byKind.nat;

  it.each([
    ['per-zone', 2],
    ['single', 1],
    ['none', 0],
  ])('on AWS, %s with two of three zones in use has %i', (nat, count) => {
    const regions = [
      { id: 'eu-west-1', nat, zones: ZONES },
      { id: 'eu-west-2', zones: ['eu-west-2a'] },
    ];
    expect(natOf(design({ regions, pools: [workers([1, 1, 0])] }))).toBeCloseTo(count * gateway('aws'));
  });

  it('is one gateway a region on Azure', () => {
    const zones = ['westeurope-1', 'westeurope-2', 'westeurope-3'];
    expect(natOf(inRegion('azure', 'westeurope', zones, [1, 1, 1]))).toBeCloseTo(gateway('azure'));
  });

  it('goes by the machine on GCP, up to a ceiling', () => {
    const zones = ['europe-west3-a', 'europe-west3-b', 'europe-west3-c'];
    const perVm = priceList('gcp').nat.hourlyPerVm * HOURS;
    expect(natOf(inRegion('gcp', 'europe-west3', zones, [2, 2, 2]))).toBeCloseTo(9 * perVm);
    expect(natOf(inRegion('gcp', 'europe-west3', zones, [20, 20, 20]))).toBeCloseTo(32 * perVm);
  });
});

it('charges for a managed control plane, and for NAT in its zones', () => {
  const { byKind } = monthlyCost(design({ controlPlane: 'managed', pools: [workers([1])] }));
  expect(byKind['control-plane']).toBeCloseTo(priceList('aws').controlPlane.hourly * HOURS);
  expect(byKind.nat).toBeCloseTo(3 * priceList('aws').nat.hourly * HOURS);
});

describe('machines in unknown zones of the only region', () => {
  const costOf = (count, region = {}, pools = []) =>
    monthlyCost(design({ regions: [{ id: 'eu-west-1', ...region }], pools: [...pools, { name: 'odd', count }] }));
  const gateways = ({ priced, unpriced }) =>
    [priced, unpriced].map((items) => sum(items.map((item) => (item.kind === 'nat' ? item.count : 0))));

  it('are priced there', () => {
    expect(costOf(5).byKind.machines).toBeCloseTo(5 * month('aws', 'm6i.xlarge', 'eu-west-1'));
  });

  it.each([
    ['five', costOf(5), [1, 2]],
    ['one', costOf(1), [1, 0]],
    ['five behind a single gateway', costOf(5, { nat: 'single' }), [1, 0]],
    ['five with no NAT', costOf(5, { nat: 'none' }), [0, 0]],
    ['five beside two zones in use', costOf(5, { zones: ZONES }, [workers([1, 1])]), [2, 1]],
  ])('%s have certain and possible NAT gateways', (_, cost, expected) => {
    expect(gateways(cost)).toEqual(expected);
  });
});

describe('what has no price is named', () => {
  const pool = (fields) => design({ pools: [{ name: 'odd', ...fields }] });

  it.each([
    [pool({ machine: 'p99.48xlarge', zones: { 'eu-west-1a': 2 } }), 'p99.48xlarge is not in the catalogue'],
    [pool({ machine: 'constructor', zones: { 'eu-west-1a': 2 } }), 'constructor is not in the catalogue'],
    [design({ regions: TWO_REGIONS, pools: [{ name: 'odd', count: 2 }] }), 'the zone is unknown, and so the region'],
    [
      design({ provider: 'hetzner', regions: [{ id: 'ash', zones: ['ash'] }], pools: [workers([2], ['ash'], 'odd')] }),
      'no price for ccx23 in ash',
    ],
    [design({ provider: 'custom', pools: [workers([2], ZONES, 'odd')] }), 'custom sites have no price list'],
  ])('case %#', (drawn, reason) => {
    expect(monthlyCost(drawn)).toMatchObject({
      byKind: { machines: 0 },
      unpriced: [{ names: ['odd'], count: 2, reason }],
    });
  });

  it('a managed control plane on Hetzner', () => {
    const { unpriced } = monthlyCost(design({ provider: 'hetzner', controlPlane: 'managed' }));
    expect(unpriced).toMatchObject([{ kind: 'control-plane', reason: 'no price for one on Hetzner' }]);
  });

  it('every machine is either priced above zero or named', () => {
    fc.assert(
      fc.property(anyDesign({ unknowns: true, managed: true }), (drawn) => {
        const { priced, unpriced } = monthlyCost(drawn);
        const machines = [...priced.filter((item) => item.each > 0), ...unpriced].filter(
          ({ kind }) => kind === 'machines',
        );
        expect(sum(machines.map((item) => item.count))).toBe(machineCount(drawn));
      }),
    );
  });
});
