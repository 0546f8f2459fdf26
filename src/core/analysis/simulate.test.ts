import { anyDesign } from '@testing/arbitraries';
import { agreed, bruteSurvives, whatIsLeft, worlds } from '@testing/brute-force';
import { cluster, design, stacked, workers, ZONES } from '@testing/designs';
import { simulateIds } from '@testing/scenarios';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { placementOf, zoneIds } from '../model/queries';
import { analyze } from './analyze';
import { lossTable } from './loss-table';
import { rttBetweenZones } from './rtt';

const [A, B, C] = ZONES;
const unknowns = (d) =>
  d.nodes.filter((node) => !node.zone).length + d.pools.filter((pool) => placementOf(pool) === 'unknown').length;
const small = anyDesign({ providers: ['custom'], maxNodes: 6, unknowns: true }).filter((d) => unknowns(d) <= 2);
const withZonesDown = small.chain((d) => fc.tuple(fc.constant(d), fc.subarray(zoneIds(d))));

describe('against a model that lists every machine', () => {
  test('survival is the same, unknown zones too', () => {
    const seen = new Set();
    const property = fc.property(
      small,
      fc.constantFrom([], stacked([1, 1, 1], [undefined, 'z1', 'z2'])),
      (drawn, nodes) => {
        fc.pre(nodes.every(({ zone }) => !zone || zoneIds(drawn).includes(zone)));
        const d = nodes.length > 0 ? { ...drawn, nodes } : drawn;
        for (const [goal, answer] of Object.entries(analyze(d).survives)) {
          expect(answer, goal).toBe(bruteSurvives(d, goal));
          seen.add(answer);
        }
      },
    );
    fc.assert(property, { numRuns: 300 });
    expect(seen.size).toBe(3);
  });

  test('so is what several zones leave', () => {
    const property = fc.property(withZonesDown, ([d, down]) => {
      const results = worlds(d).map((world) =>
        world.map((machines) => whatIsLeft(d, machines, ({ zone }) => down.includes(zone), down)),
      );
      const atWorst = (field) => agreed(results.map((all) => all.map((one) => one[field]).sort((a, b) => a - b)[0]));
      const fields = ['writes', 'api', 'needsMet', 'votersUp', 'workersUp'];
      expect(simulateIds(d, { down })).toMatchObject(
        Object.fromEntries(fields.map((field) => [field, atWorst(field)])),
      );
    });
    fc.assert(property, { numRuns: 300 });
  });

  test('and whether either side of a cut takes writes', () => {
    const property = fc.property(withZonesDown, fc.nat(), ([d, down], pick) => {
      const isolate = zoneIds(d)[pick % zoneIds(d).length];
      const writes = worlds(d).map(([machines]) =>
        [true, false].some(
          (inside) =>
            whatIsLeft(d, machines, ({ zone }) => down.includes(zone) || (zone === isolate) !== inside).writes,
        ),
      );
      expect(simulateIds(d, { down, isolate }).writes).toBe(agreed(writes));
    });
    fc.assert(property, { numRuns: 300 });
  });

  test('and the commit time, from a sorted list of round trips', () => {
    const property = fc.property(anyDesign({ providers: ['aws'] }), fc.nat(), (d, pick) => {
      const down = d.nodes.filter((_, index) => index === pick % 8).map(({ name }) => name);
      const voters = d.nodes.filter(({ roles, learner }) => roles.includes('etcd') && !learner);
      const living = voters.filter(({ name }) => !down.includes(name));
      const waits = living.map(
        (leader) =>
          living
            .map((peer) => (peer === leader ? 0 : rttBetweenZones(d, leader.zone, peer.zone).ms))
            .sort((a, b) => a - b)[Math.floor(voters.length / 2)],
      );
      const expected =
        living.length * 2 > voters.length ? { best: Math.min(...waits), worst: Math.max(...waits) } : null;
      expect(simulateIds(d, { down }).commitMs).toEqual(expected);
    });
    fc.assert(property, { numRuns: 200 });
  });
});

test('a cut describes the side that holds a quorum, else the rest', () => {
  const inside = simulateIds(cluster([2, 1]), { down: [], isolate: A });
  expect(inside).toMatchObject({ side: 'isolated', writes: true, api: true, votersUp: 2, workersUp: 2 });
  expect([...inside.nodes.values()]).toEqual(['up', 'up', 'cut-off']);
  expect(simulateIds(cluster([2, 2]), { down: [], isolate: A })).toMatchObject({
    side: 'rest',
    writes: false,
    workersUp: 4,
    commitMs: null,
  });
});

test("a pool's name is one worker, each time that it is given", () => {
  expect(simulateIds(cluster([1, 1, 1]), { down: ['general', 'general', A] }).workersUp).toBe(2);
});

test('a node with no zone stands where its host does', () => {
  const nodes = stacked([1, 2, 1, 1], [A, B, C, undefined]).map((node, index) => ({
    ...node,
    host: index % 4 ? undefined : 'h',
  }));
  expect(simulateIds(design({ nodes }), { down: [A] }).votersUp).toBe(3);
});

test.each([
  ['regional', [true, true, false], true],
  ['zonal', [false, false, false], false],
  ['unknown', [null, null, false], null],
])('a %s managed control plane, whatever is drawn beside it', (kind, survives, api) => {
  const managed = cluster([2], { controlPlane: 'managed', managed: { kind, zones: [A] } });
  expect(Object.values(analyze(managed).survives)).toEqual(survives);
  expect(simulateIds(managed, { down: [A] })).toMatchObject({ api, votersUp: null, quorum: null, commitMs: null });
  expect(simulateIds(managed, { down: [B] }).api).toBe(true);
});

test('an entered figure for two zones beats one for their region, which beats the catalogue', () => {
  const d = design({
    rtts: [
      { between: [B, A], ms: 3 },
      { between: ['eu-west-1', 'eu-west-1'], ms: 5 },
    ],
  });
  expect(
    [
      [A, B],
      [A, C],
      [A, A],
    ].map(([a, b]) => rttBetweenZones(d, a, b).ms),
  ).toEqual([3, 5, 0.25]);
  expect(rttBetweenZones(design(), A, B)).toMatchObject({ ms: 1.01, basis: 'typical' });
});

test('the table has any one node at its worst, then each place, whatever it is called', () => {
  const zones = ['constructor', 'toString'];
  const d = design({
    provider: 'custom',
    regions: [{ id: 'valueOf', zones }],
    nodes: stacked([2, 1], zones),
    pools: [workers([3], zones)],
  });
  expect(
    lossTable(d, analyze(d)).map(({ label, etcd, api, workers: left }) => [label, etcd.text, api.text, left.text]),
  ).toEqual([
    ['Any one node', '2 of 3', 'up', '2 of 3'],
    ['constructor', '1 of 3', 'down', '0 of 3'],
    ['toString', '2 of 3', 'up', '3 of 3'],
    ['valueOf', '0 of 3', 'down', '0 of 3'],
  ]);
});
