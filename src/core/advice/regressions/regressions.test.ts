import { anyEditOf } from '@testing/arbitraries';
import { cluster, design, stacked, workers, ZONES } from '@testing/designs';
import { anyLiveDesign } from '@testing/live-designs';
import { accept, each, healthy, managed, plainSites } from '@testing/rule-designs';
import { ALL_SIX, budgetFor, on, ONE_A_ZONE, running, withVolumes } from '@testing/workload-designs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LEVELS } from '../../cluster/topology';
import { tryEdits } from '../../model/apply-edit';
import { check } from '../../rules/check';
import { STARTER_LIST } from '../starter-list';
import { starterOn } from '../starters';
import { regressionsOf } from './index';

const [A, B, C] = ZONES;
const found = (old, now) => regressionsOf(old, now).map(({ rule, at }) => [rule, ...at].join(' '));
const v2 = (fields) => healthy({ quorate: 2, ...fields });
const pool = (name, needs) => ({ ...workers([2, 2, 2], ZONES, name), needs });
const pools = (...all) => healthy({ pools: [workers([2, 2, 2]), ...all] });

/** A site of these halls, with so many members in each of the first and two workers in every one. */
const campus = (halls, counts, fields = {}) =>
  design({
    quorate: 2,
    provider: 'custom',
    regions: [{ id: 'campus', zones: halls }],
    nodes: stacked(counts, halls),
    pools: [
      workers(
        halls.map(() => 2),
        halls,
      ),
    ],
    ...fields,
  });

const cases = (rows) => test.each(rows)('%s', (_, old, now, ...expected) => expect(found(old, now)).toEqual(expected));

describe('the goal', () => {
  cases([
    ['lowered', healthy(), healthy({ survive: 'node' }), 'goal-lowered'],
    ['left to its default', healthy({ survive: 'region' }), healthy(), 'goal-lowered'],
    ['raised', healthy({ survive: 'node' }), healthy({ survive: 'region' })],
    ['maintenance off', v2({ maintenance: true }), healthy(), 'goal-lowered'],
    ['maintenance on, which three members cannot meet', healthy(), v2({ maintenance: true })],
    ['a standard dropped', healthy({ standards: ['scs-0214'] }), healthy(), 'goal-lowered'],
  ]);
});

describe('needs', () => {
  cases([
    ...['workers', 'cpu', 'memoryGiB', 'gpus'].flatMap((need) => [
      [`${need} lowered`, v2({ needs: { [need]: 3 } }), v2({ needs: { [need]: 2 } }), 'need-lowered'],
      [`${need} removed`, v2({ needs: { [need]: 3 } }), healthy(), 'need-lowered'],
      [`${need} raised`, v2({ needs: { [need]: 2 } }), v2({ needs: { [need]: 3 } })],
    ]),
    ['the default, no longer written', healthy({ needs: { workers: 1 } }), healthy()],
    ['every worker removed', healthy(), healthy({ pools: [] }), 'need-lowered'],
    ['a limit raised', healthy({ etcd: { maxRttMs: 5 } }), healthy({ etcd: { maxRttMs: 9 } }), 'need-lowered'],
    ['a limit removed', healthy({ etcd: { maxRttMs: 5 } }), healthy(), 'need-lowered'],
    ['a limit tightened', healthy({ etcd: { maxRttMs: 5 } }), healthy({ etcd: { maxRttMs: 4 } })],
    ["a pool's lowered", pools(pool('db', 3)), pools(pool('db', 2)), 'need-lowered db'],
    ["a pool's removed", pools(pool('db', 3)), pools(pool('db')), 'need-lowered db'],
    ['a pool removed with its need', pools(pool('db', 3)), pools(), 'need-lowered db'],
    ['a pool renamed, and its need lowered', pools(pool('db', 3)), pools(pool('data', 2)), 'need-lowered db'],
    ['a pool removed that had none', pools(pool('db')), pools()],
    ['two pools renamed', pools(pool('a', 1), pool('b', 3)), pools(pool('y', 3), pool('x', 1))],
  ]);
});

describe("workloads' needs", () => {
  const api = (fields, more) => running(on('api', ALL_SIX, fields), more);
  const budgeted = (figures) => api({}, budgetFor('api', figures));
  const db = (machines, figures) => running(withVolumes('db', machines), figures && budgetFor('db', figures));
  cases([
    ['lowered', api({ minAvailable: 3 }), api({ minAvailable: 2 }), 'need-lowered api'],
    ['removed', api({ minAvailable: 3 }), api(), 'need-lowered api'],
    ['a share lowered', api({ minAvailable: '50%' }), api({ minAvailable: '30%' }), 'need-lowered api'],
    ['the same as a share', api({ minAvailable: 3 }), api({ minAvailable: '50%' })],
    ['the same share of fewer', api({ minAvailable: '50%' }), running(on('api', ONE_A_ZONE, { minAvailable: '50%' }))],
    ['moved into a budget', api({ minAvailable: 3 }), budgeted({ minAvailable: 3 })],
    ['a budget lowered', budgeted({ minAvailable: 3 }), budgeted({ minAvailable: 2 }), 'need-lowered api'],
    ['a budget removed', budgeted({ minAvailable: 3 }), api(), 'need-lowered api'],
    ["a quorum's budget removed", db(ONE_A_ZONE, { maxUnavailable: 1 }), db(ONE_A_ZONE), 'need-lowered db'],
    ['a smaller quorum', db([...ONE_A_ZONE, 'a2', 'b2'], { maxUnavailable: 1 }), db(ONE_A_ZONE, { maxUnavailable: 1 })],
    ['removed with its workload', api({ minAvailable: 3 }), healthy(), 'need-lowered api'],
    ['a workload removed that had none', api(), healthy()],
    ['renamed', api({ minAvailable: 3 }), running(on('web', ALL_SIX, { minAvailable: 3 }))],
    ...[[3], [2, 'need-lowered front']].map(([minAvailable, ...expected]) => [
      `renamed and resized, under the same budget with ${minAvailable}`,
      budgeted({ name: 'front', minAvailable: 3 }),
      running(on('web', [...ALL_SIX, ...ONE_A_ZONE], { cpu: 0.01 }), budgetFor('web', { name: 'front', minAvailable })),
      ...expected,
    ]),
    ['down to one replica, which never fails', api(), running(on('api', ['a1'])), 'need-lowered api'],
  ]);
});

describe('losses', () => {
  const onHosts = (...hosts) => v2({ nodes: each(stacked([3]), ...hosts.map((host) => ({ host }))) });
  const twoSites = (first, second) =>
    campus([first, second], [2, 1], { regions: plainSites(first, second), survive: 'node' });
  const alone = (fields) => cluster([1], { quorate: 2, nodes: each(stacked([1]), fields) });
  const api = (...machines) => running(on('api', machines));
  cases([
    ['beyond the goal', healthy({ survive: 'node' }), cluster([2, 1], { survive: 'node' }), `loss-not-survived ${A}`],
    ['only the narrowest', healthy(), cluster([1, 1]), 'loss-not-survived cp-1 cp-2'],
    ['another zone than before', cluster([2, 1]), cluster([1, 2]), `loss-not-survived ${B}`],
    ['one more zone than before', cluster([2, 1]), cluster([2, 2]), `loss-not-survived ${B}`],
    ['the same zone as before', cluster([2, 1]), cluster([3, 2])],
    [
      'fatal during maintenance, and now always',
      cluster([2, 2, 1], { quorate: 2, survive: 'node', maintenance: true }),
      cluster([3, 1, 1], { quorate: 2, survive: 'node', maintenance: true }),
      `loss-not-survived ${A}`,
    ],
    [
      'fatal only during maintenance',
      cluster([2, 2, 1], { quorate: 2, survive: 'node', maintenance: true }),
      cluster([1, 1, 1], { quorate: 2, survive: 'node', maintenance: true }),
      'loss-not-survived cp-1 cp-2 cp-3',
    ],
    ['mended', cluster([2, 1]), healthy()],
    [
      'a member down',
      healthy(),
      v2({ nodes: each(stacked([1, 1, 1]), { down: true }) }),
      'loss-not-survived cp-2 cp-3',
    ],
    ['no longer working', healthy(), healthy({ nodes: [] }), 'loss-not-survived'],
    ['never working', healthy({ nodes: [] }), cluster([1])],
    ['a zonal control plane', managed(), managed({ managed: { kind: 'zonal' } }), 'loss-not-survived'],
    ['renamed zones', campus(['a', 'b'], [2, 1]), campus(['x', 'y'], [2, 1])],
    ['renamed sites', twoSites('a', 'b'), twoSites('x', 'y')],
    ['renamed and worse', campus(['a', 'b', 'c'], [1, 1, 1]), campus(['x', 'y', 'z'], [2, 1]), 'loss-not-survived x'],
    ['renamed, and one more', campus(['a', 'b'], [2, 1]), campus(['x', 'y'], [2, 2]), 'loss-not-survived x y'],
    ['a harmless new zone', campus(['a', 'b'], [2, 1]), campus(['a', 'b', 'c'], [2, 1])],
    ['a fatal new zone', campus(['a', 'b'], [2, 1]), campus(['a', 'c', 'b'], [2, 2]), 'loss-not-survived c'],
    ['a renamed node', alone({}), alone({ name: 'boss' })],
    ['the host of a lone node named', alone({}), alone({ host: 'esx-1' })],
    [
      'the zone of a lone node named',
      campus([], [], { regions: [], nodes: stacked([1], []), pools: [] }),
      campus(['a'], [1], { pools: [] }),
    ],
    ['hosts named', onHosts(), onHosts('h1', 'h2', 'h3')],
    ['two on one host', onHosts('h1', 'h2', 'h3'), onHosts('h4', 'h4', 'h3'), 'loss-not-survived h4'],
    ['a renamed host', onHosts('h1', 'h1', 'h3'), onHosts('h4', 'h4', 'h3')],
    ['unknown zones filled in', healthy({ nodes: stacked([3], []) }), cluster([2, 1])],
    ['pods gathered in a zone', api('a1', 'b1'), api('a1', 'a2'), `loss-not-survived ${A}`],
    ['pods gathered on a machine', api('a1', 'b1'), api('a1', 'a1'), 'loss-not-survived'],
    ['pods that moved together', api('a1', 'a2'), api('c1', 'c2')],
  ]);

  test('yes to unknown counts, and is not called a no', () => {
    const [only, other] = regressionsOf(healthy(), healthy({ nodes: stacked([1, 1, 1], [A, B]) }));
    expect([only.rule, other]).toEqual(['loss-not-survived', undefined]);
    expect(only.title).toContain('known to be');
  });
});

describe('accepted risks', () => {
  const RULE = 'quorum-zone-loss';
  const taking = (counts, ...accepted) => cluster(counts, { accepted });
  const inHalls = (halls, ...at) => campus(halls, [2, 1], { accepted: [accept(RULE, ...at)] });
  const stranded = (name, machines) =>
    running(on(name, machines), { accepted: [accept('workload-interrupted', name)] });
  cases([
    ['new', taking([2, 1]), taking([2, 1], accept(RULE, A)), `risk-accepted ${A}`],
    ['before it is needed', healthy(), taking([1, 1, 1], accept('etcd-rtt')), 'risk-accepted'],
    ['widened', taking([2, 1], accept(RULE, A)), taking([2, 1], accept(RULE, A, B)), `risk-accepted ${B}`],
    ['moved', taking([2, 1], accept(RULE, A)), taking([2, 1], accept(RULE, C)), `risk-accepted ${C}`],
    [
      'of another rule',
      taking([2, 1], accept(RULE, A)),
      taking([2, 1], accept('workers-loss', A)),
      `risk-accepted ${A}`,
    ],
    ['narrowed', taking([2, 1], accept(RULE, A, B)), taking([2, 1], accept(RULE, A))],
    ['withdrawn', taking([2, 1], accept(RULE, A)), taking([2, 1])],
    ['reworded', taking([2, 2], accept(RULE, A, B)), taking([2, 2], { ...accept(RULE, B, A), reason: 'Other' })],
    ['joined, to no effect', taking([2, 1], accept(RULE, A), accept(RULE, B)), taking([2, 1], accept(RULE, A, B))],
    [
      'joined, to cover a finding',
      taking([2, 2], accept(RULE, A), accept(RULE, B)),
      taking([2, 2], accept(RULE, A, B)),
      `risk-accepted ${A} ${B}`,
    ],
    ['following a renamed zone', inHalls(['a', 'b'], 'a'), inHalls(['x', 'b'], 'x')],
    ['following one, and widened', inHalls(['a', 'b'], 'a'), inHalls(['x', 'y'], 'x', 'y'), 'risk-accepted y'],
    ['in place of a name that meant nothing', inHalls(['a', 'b'], 'q'), inHalls(['x', 'b'], 'x'), 'risk-accepted x'],
    ['following a renamed workload', stranded('api', ['a1', 'a2']), stranded('web', ['a1', 'a2'])],
  ]);
});

test.each(STARTER_LIST)(
  '$label is no worse for a new name, a worker more or its lists in another order',
  ({ label }) => {
    const old = starterOn(label, 'aws');
    const grown = old.pools.map((one) => ({
      ...one,
      name: `${one.name}-2`,
      zones: Object.fromEntries(Object.entries(one.zones).map(([zone, count]) => [zone, count + 1])),
    }));
    const nodes = old.nodes.toReversed().map((node) => ({ ...node, name: `new-${node.name}` }));
    expect(found(old, { ...old, name: 'Other', nodes, pools: grown, regions: old.regions.toReversed() })).toEqual([]);
  },
);

test('no design is worse for new names throughout, with all its errors accepted', () => {
  fc.assert(
    fc.property(anyLiveDesign(), (drawn) => {
      const errors = check(drawn).findings.filter(({ severity }) => severity === 'error');
      const old = { ...drawn, accepted: errors.map(({ rule, at }) => accept(rule, ...at)) };
      const renames = [
        ...old.regions.flatMap(({ zones }) => zones.map(({ id }) => ({ type: 'rename-zone', id, to: `z-${id}` }))),
        ...(old.hosts ?? []).map(({ name }) => ({ type: 'rename-host', name, to: `h-${name}` })),
        ...old.nodes.map(({ name }) => ({ type: 'rename-node', name, to: `n-${name}` })),
        ...old.pools.map(({ name }) => ({ type: 'rename-pool', name, to: `p-${name}` })),
      ];
      const now = tryEdits(old, renames);
      fc.pre(now.ok);
      expect(found(old, now.value)).toEqual([]);
    }),
    { numRuns: 100 },
  );
});

test('an edit that takes a yes away is always reported, and one that leaves a yes for regions never', () => {
  const anyChange = anyLiveDesign().chain((old) => anyEditOf(old).map((edit) => [old, tryEdits(old, [edit])]));
  fc.assert(
    fc.property(anyChange, ([old, now]) => {
      fc.pre(now.ok);
      const [before, after] = [old, now.value].map((one) => check(one).survives);
      const isReported = regressionsOf(old, now.value).some(({ rule }) => rule === 'loss-not-survived');
      if (LEVELS.some((level) => before[level] && !after[level])) expect(isReported).toBe(true);
      if (after.region) expect(isReported).toBe(false);
    }),
    { numRuns: 100 },
  );
});
