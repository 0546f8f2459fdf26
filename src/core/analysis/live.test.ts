import { agreed, bruteSurvives, whatIsLeft, worlds } from '@testing/brute-force';
import { cluster, design, stacked, ZONES } from '@testing/designs';
import { anyLiveDesign, anySizedDesign } from '@testing/live-designs';
import { omit } from 'es-toolkit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LEVELS } from '../cluster/topology';
import { hostsOf, workerNames, zoneIds } from '../model/queries';
import { check } from '../rules/check';
import { survivesGoal } from '../rules/report';
import { analyze } from './analyze';
import { failureOf } from './failure';
import { fitTest, simulateTest } from './failure-test';
import { lossTable } from './loss-table';
import { okToStop, okToStopEach } from './ok-to-stop';
import { capacityOf, outcomeOf } from './outcome';

const UNPLACED = { maxRegions: 1, maxNodes: 5, unknowns: true };
const SMALL = { maxRegions: 2, maxNodes: 7 };

/** Most random designs survive nothing, so these are given a control plane that may. */
const FEW_NODES = { maxRegions: 2, maxNodes: 3 };
const anySturdyDesign = fc.oneof(anyLiveDesign(FEW_NODES), anySizedDesign(FEW_NODES)).map((drawn) => {
  const zones = zoneIds(drawn);
  const members = [0, 1, 2, 3, 4, 5].map((index) => ({
    name: `m-${index}`,
    roles: ['controller', 'etcd'],
    zone: zones[index % zones.length],
  }));
  return design({ ...drawn, nodes: [...drawn.nodes, ...members] });
});
const anyKnownDesign = fc.oneof(anyLiveDesign(SMALL), anySturdyDesign, anySturdyDesign);

describe('with dead machines, hosts, maintenance, sizes and taints', () => {
  test('survival is what brute force finds', () => {
    const seen = new Set();
    fc.assert(
      fc.property(anyKnownDesign, (drawn) => {
        const { survives } = analyze(drawn);
        for (const goal of LEVELS) expect(survives[goal], goal).toBe(bruteSurvives(drawn, goal));
        seen.add(`${!!drawn.maintenance} ${survives.node}`);
      }),
      { numRuns: 250 },
    );
    expect(seen.size).toBe(4);
  });

  test('a host has the outcome that it has when tried alone, though those that are alike share one', () => {
    const anyHost = fc.record({
      zone: fc.constantFrom(ZONES[0], ZONES[1]),
      pool: fc.constantFrom('a', 'b'),
      workers: fc.record({ count: fc.constantFrom(1, 2) }),
      differs: fc.constantFrom(
        {},
        {},
        { down: true },
        { cordoned: true },
        { machine: 'm6i.4xlarge' },
        { allocatable: { cpu: 3, memoryGiB: 5 } },
        { taints: ['team=ml:NoSchedule'] },
      ),
    });
    let shared = 0;
    fc.assert(
      fc.property(fc.array(anyHost, { minLength: 12, maxLength: 12 }), fc.boolean(), (all, maintenance) => {
        const named = all.map((host, index) => ({ ...host, name: `esx-${index}` }));
        const pools = ['a', 'b'].map((name) => {
          const own = named.filter(({ pool }) => pool === name);
          return {
            name,
            needs: own.length,
            hosts: Object.fromEntries(own.map((host) => [host.name, host.workers.count])),
            workers: own.map((host) => ({ host: host.name, ...host.workers, ...host.differs })),
          };
        });
        const nodes = stacked([1, 1, 1]);
        Object.assign(nodes[0], { zone: named[0].zone, host: 'esx-0' });
        const hosts = named.map(({ name, zone }) => ({ name, zone }));
        const drawn = design({ maintenance, hosts, nodes, pools, needs: { cpu: 30 } });
        const figures = (outcome) => [omit(outcome, ['failure']), capacityOf(drawn, outcome)];
        const losses = analyze(drawn).losses.filter(({ kind }) => kind === 'host');
        for (const { scenario, outcome } of losses) {
          const alone = outcomeOf(drawn, { ...failureOf(drawn, scenario.down), oneMore: maintenance });
          expect(figures(outcome)).toEqual(figures(alone));
        }
        shared += losses.length - new Set(losses.map(({ outcome }) => outcome)).size;
      }),
      { numRuns: 30 },
    );
    expect(shared).toBeGreaterThan(0);
  });

  test('where zones are unknown, every yes and no is what brute force finds', () => {
    const isSmall = (drawn) => zoneIds(drawn).length <= 3 && drawn.pools.length < 3;
    fc.assert(
      fc.property(fc.oneof(anyLiveDesign(UNPLACED), anySizedDesign(UNPLACED)).filter(isSmall), (drawn) => {
        const { survives } = analyze(drawn);
        for (const goal of LEVELS) expect([null, bruteSurvives(drawn, goal)], goal).toContain(survives[goal]);
      }),
      { numRuns: 80 },
    );
  });

  test('it is OK to stop some things where brute force finds the cluster working without them', () => {
    fc.assert(
      fc.property(anyKnownDesign, fc.gen(), (drawn, generate) => {
        const things = Object.entries({
          node: drawn.nodes.map(({ name }) => name),
          worker: workerNames(drawn),
          host: hostsOf(drawn),
          zone: zoneIds(drawn),
        }).flatMap(([kind, ids]) => ids.map((id) => ({ kind, id })));
        const stopped = generate(() => fc.shuffledSubarray(things, { maxLength: Math.min(3, things.length) }));
        const ids = stopped.map(({ id }) => id);
        const isLost = ({ name, host, zone }) => [name, host, zone].some((id) => ids.includes(id));
        const [world] = worlds(drawn);
        const results = world.map((machines) => whatIsLeft(drawn, machines, isLost, ids));
        const { ok, outcome, reasons } = okToStop(drawn, stopped);
        expect(ok).toBe(results.every(({ api, needsMet }) => api && needsMet));
        expect(outcome.votersUp).toBe(agreed(results.map(({ votersUp }) => votersUp)));
        expect(outcome.workersUp).toBe(Math.min(...results.map(({ workersUp }) => workersUp)));
        for (const [resource, { least }] of Object.entries(drawn.pools[0]?.size ? capacityOf(drawn, outcome) : {})) {
          expect(least, resource).toBe(Math.min(...results.map(({ capacity }) => capacity[resource])));
        }
        expect(reasons.length === 0).toBe(ok);
      }),
      { numRuns: 250 },
    );
  });

  test("the list's answer for a machine is the answer for it alone", () => {
    fc.assert(
      fc.property(anyKnownDesign, (drawn) => {
        for (const { reference, state, answer } of okToStopEach(drawn)) {
          if (reference.kind !== 'pool' || state === 'up')
            expect(answer).toMatchObject(omit(okToStop(drawn, [reference]), ['outcome']));
        }
      }),
      { numRuns: 40 },
    );
  });

  test('a goal that is missed has an error, and what it plays shows the failure', () => {
    fc.assert(
      fc.property(fc.oneof(anyKnownDesign, anyLiveDesign({ ...SMALL, unknowns: true, managed: true })), (drawn) => {
        const report = check(drawn);
        if (survivesGoal(drawn, report) === false) expect(report.verdict).toBe('fails');
        const shown = [
          ...report.findings.filter(({ level }) => level),
          ...lossTable(drawn, report).filter(({ survives }) => survives === false),
        ];
        for (const { scenario } of drawn.controlPlane === 'self' ? shown : []) {
          expect(simulateTest(drawn, fitTest(drawn, scenario)).survives, JSON.stringify(scenario)).toBe(false);
        }
      }),
      { numRuns: 200 },
    );
  });
});

test.each([
  [[1, 1, 1], { node: false, zone: false }],
  [[2, 2, 1], { node: true, zone: false }],
  [[3, 3, 3], { node: true, zone: true }],
])('members %j with one out for maintenance', (counts, survives) => {
  expect(analyze(cluster(counts, { maintenance: true })).survives).toMatchObject(survives);
});

test('a dead member leads no commit, and the round trips between members are still known', () => {
  const nodes = stacked([1, 1, 1]).map((node, index) => ({ ...node, down: index > 0 }));
  const { etcd } = analyze(design({ nodes }));
  expect(etcd).toMatchObject({ votersUp: 1, commitMs: null, maxRttMs: analyze(cluster([1, 1, 1])).etcd.maxRttMs });
});

test('of many hosts, those that are survived share one row', () => {
  const hosts = Array.from({ length: 20 }, (_, index) => ({ name: `esx-${index}`, zone: ZONES[0] }));
  const pools = [{ name: 'general', hosts: { 'esx-0': 5, 'esx-1': 1 }, needs: 2 }];
  const drawn = cluster([1, 1, 1], { hosts, pools });
  const rows = lossTable(drawn, analyze(drawn)).filter(({ kind }) => kind === 'host');
  expect(rows.map(({ label, survives }) => [label, survives])).toEqual([
    ['Host esx-0', false],
    ['Any other host', true],
  ]);
});
