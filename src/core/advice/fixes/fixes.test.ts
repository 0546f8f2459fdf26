import { product } from '@testing/brute-force';
import { cluster, design, stacked, workers, ZONES } from '@testing/designs';
import { anySizedDesign } from '@testing/live-designs';
import { accept, each, spanning } from '@testing/rule-designs';
import { assertMends, faultOfFix } from '@testing/rule-tester';
import { anyUnwiseDesign } from '@testing/unwise-designs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ASSUMED } from '../../model/assumed';
import { RULES } from '../../rules';
import { check } from '../../rules/check';
import { isOpenError } from '../../rules/report';
import { Effort } from './effort';
import { fixErrors } from './fix-errors';
import { fixesFor } from './fixes';

test('each fix removes its finding and does no harm, and where there is none it says why', () => {
  const seen = new Set();
  const holds = (d) => {
    for (const finding of check(d).findings) {
      const { fixes, whyNone } = fixesFor(d, finding);
      expect(fixes.length > 0).toBe(whyNone === undefined);
      for (const fix of fixes) assertMends(d, finding, fix);
      const meeting = fixes.findLastIndex((fix) => check(fix.design).verdict === 'meets');
      expect(fixes.slice(0, meeting + 1).flatMap(({ leaves }) => leaves)).toEqual([]);
      if (finding.level) expect(fixesFor(d, finding, { most: 1 }).fixes[0]?.label).toBe(fixes[0]?.label);
      seen.add(finding.rule);
    }
  };
  fc.assert(fc.property(anyUnwiseDesign, holds), { numRuns: 100 });
  fc.assert(fc.property(anySizedDesign({ maxRegions: 2, maxNodes: 3 }), holds), { numRuns: 20 });
  const asImported = (drawn) => ({
    ...drawn,
    nodes: drawn.nodes.map((node, index) =>
      index === 0 ? { ...node, host: 'metal' } : { ...node, [ASSUMED]: { ownHost: true } },
    ),
  });
  fc.assert(fc.property(anyUnwiseDesign.map(asImported), holds), { numRuns: 15 });
  expect(seen.size).toBeGreaterThan(0.8 * RULES.length);
});

test('fixing every error ends, gives up nothing that was survived, and leaves only errors with no fix', () => {
  const property = fc.property(anyUnwiseDesign, (d) => {
    const { design: fixed, report, left } = fixErrors(d);
    for (const [level, answer] of Object.entries(check(d).survives)) {
      if (answer) expect(report.survives[level]).not.toBe(false);
    }
    expect(left.map(({ finding }) => finding)).toEqual(check(fixed).findings.filter(isOpenError));
    expect(fixErrors(fixed).applied).toEqual([]);
  });
  fc.assert(property, { numRuns: 60 });
});

const LANES = ['z1', 'z2', 'z3', 'z4'];
const SITES = [
  { id: 'north', zones: LANES.slice(0, 2) },
  { id: 'z3', zones: ['z3'] },
  { id: 'z4', zones: ['z4'] },
];
const ROLES = [['controller', 'etcd'], ['controller', 'etcd', 'worker'], ['etcd'], ['controller']];

/** Nodes and single workers, each in the zone at its place in `zones`. */
function laidOut({ roles, survive, needs }, zones) {
  const pooled = zones.slice(roles.length);
  return {
    ...design({ provider: 'custom', regions: SITES, survive, needs: { workers: needs } }),
    nodes: roles.map((held, index) => ({ name: `n${index}`, roles: held, zone: zones[index] })),
    pools: [
      workers(
        LANES.map((lane) => pooled.filter((zone) => zone === lane).length),
        LANES,
      ),
    ],
  };
}

test("a loss rule's first fix moves as few machines as the best of all layouts that meet the goal, or else mend it", () => {
  const shape = fc.record({
    roles: fc.array(fc.constantFrom(...ROLES), { minLength: 3, maxLength: 4 }),
    survive: fc.constantFrom('zone', 'region'),
    needs: fc.integer({ min: 1, max: 2 }),
  });
  const start = fc.array(fc.constantFrom('z1', 'z1', 'z2', 'z3'), { minLength: 6, maxLength: 6 });
  const compared = [];
  const property = fc.property(shape, start, fc.nat(), (chosen, zones, pick) => {
    const d = laidOut(chosen, zones);
    const before = check(d);
    const losses = before.findings.filter(({ level }) => level === 'zone' || level === 'region');
    const finding = losses[pick % losses.length];
    fc.pre(finding !== undefined);
    const distance = (layout) => layout.filter((zone, index) => zone !== zones[index]).length;
    const near = product(zones.map(() => LANES))
      .filter((layout) => distance(layout) <= 3)
      .sort((a, b) => distance(a) - distance(b));
    const kind = finding.rule.split('-')[0];
    const mends = (layout, isWhole) => {
      const after = check(laidOut(chosen, layout));
      const isLeft = after.findings.some(({ rule, level }) => level && rule.startsWith(kind));
      return !faultOfFix(before, finding, after) && !(isWhole && isLeft);
    };
    const [first] = fixesFor(d, finding, { most: 1 }).fixes;
    const isPartial = first?.leaves.some(({ rule }) => rule.startsWith(kind));
    const best =
      near.find((layout) => mends(layout, true)) ?? (isPartial && near.find((layout) => mends(layout, false)));
    if (!best) return;
    const { edits } = first;
    expect(edits.every(({ type }) => type.startsWith('move-'))).toBe(true);
    expect(edits.reduce((moved, { count = 1 }) => moved + count, 0)).toBe(distance(best));
    compared.push(finding.rule);
  });
  fc.assert(property, { numRuns: 40 });
  expect(compared.length).toBeGreaterThan(20);
  expect(compared).toEqual(expect.arrayContaining(['quorum-zone-loss', 'workers-loss']));
});

const labels = (d) => fixErrors(d).applied.map(({ fix }) => fix.label);
const TWO_ZONES = { regions: [{ id: 'eu-west-1', zones: ZONES.slice(0, 2) }], pools: [workers([2, 2])] };

test.each([
  ['uses a drawn zone', cluster([3]), ['Move cp-2 to eu-west-1b and cp-3 to eu-west-1c']],
  ['adds a zone only if it must', cluster([2, 1], TWO_ZONES), ['Move cp-2 to eu-west-1c (a new zone)']],
  ['adds a member where no move helps', cluster([2, 1, 1]), ['Add 1 controller + etcd node in eu-west-1b']],
  [
    'leaves an accepted risk alone',
    cluster([2, 1], { accepted: [{ rule: 'quorum-zone-loss', at: ZONES, reason: 'Known' }] }),
    [],
  ],
])('fixing %s', (_, d, expected) => expect(labels(d)).toEqual(expected));

test('a fix may mend another kind of loss in passing, and bring its wider loss into view', () => {
  const roles = [ROLES[0], ROLES[0], ROLES[1]];
  const d = laidOut({ roles, survive: 'region', needs: 2 }, ['z1', 'z2', 'z1', 'z1', 'z2', 'z2']);
  const finding = check(d).findings.find(({ rule }) => rule === 'workers-loss');
  expect(fixesFor(d, finding).fixes[0].label).toMatch(/^Move n2 to z3 and 1 worker /);
});

describe('with a goal wider than the finding', () => {
  const REGIONS = { 'eu-central-1': ['eu-central-1a'], 'eu-central-2': ['eu-central-2a'], 'eu-west-3': ['eu-west-3a'] };
  const oneShort = (fields = {}) =>
    spanning('aws', REGIONS, {
      survive: 'region',
      pools: [workers([1, 2, 2], Object.values(REGIONS).flat())],
      needs: { workers: 4 },
      ...fields,
    });
  const offered = (d) =>
    fixesFor(d, check(d).findings[0]).fixes.map(({ label, leaves }) => [label, ...leaves.map(({ title }) => title)]);

  test('what meets the goal comes first, and what does not says so', () => {
    expect(offered(oneShort())).toEqual([
      ['Add 1 worker to general in eu-central-1a'],
      [expect.stringMatching(/^Move .*\(2 new regions\)$/)],
      [expect.stringMatching(/^Move .*\(2 new zones\)$/), 'Losing eu-central-2 or eu-west-3 leaves too few workers'],
    ]);
    expect(labels(oneShort())).toEqual(['Add 1 worker to general in eu-central-1a']);
  });

  test('a wider loss that is accepted is left alone', () => {
    const accepted = [accept('quorum-region-loss', 'eu-west-1')];
    expect(offered(cluster([2, 1], { survive: 'region', accepted }))[0][0]).toBe('Move cp-2 to eu-west-1c');
  });

  test('voters that share a host go straight to other zones', () => {
    const rack = { host: 'rack-1' };
    expect(labels(cluster([], { nodes: each(stacked([3]), rack, rack) }))).toEqual([
      expect.stringMatching(/^Move cp-\d to eu-west-1[bc] and cp-\d to eu-west-1[bc]$/),
    ]);
  });

  test('where the goal is out of reach, the narrower loss is still mended', () => {
    const d = cluster([2, 1], { provider: 'custom', survive: 'region', pools: [] });
    expect(offered(d)[0]).toEqual(['Move cp-2 to eu-west-1c', 'Losing eu-west-1 breaks etcd quorum']);
  });
});

test('the drawn zones come first, even where a new one would save a move', () => {
  const zones = ['us-east-1a', 'us-east-1b', 'us-east-1c'];
  const d = design({
    regions: [{ id: 'us-east-1', zones }],
    nodes: stacked([2, 1], zones).map((node) => ({ ...node, roles: [...node.roles, 'worker'] })),
    pools: [workers([0, 2, 3], zones)],
    needs: { workers: 5 },
  });
  const [first, second] = fixesFor(d, check(d).findings[0]).fixes;
  expect([first.label, second.label]).toEqual([
    'Move cp-2 to us-east-1c and 1 worker of general from us-east-1c to us-east-1a',
    'Move cp-2 to us-east-1d (a new zone)',
  ]);
});

test('a fix that would take too long to try is left out, with no worse one in its place', () => {
  const d = cluster([2, 1]);
  expect(fixesFor(d, check(d).findings[0], { effort: new Effort(1) })).toEqual({
    fixes: [],
    whyNone: expect.stringContaining('"quorate fix" searches for longer'),
  });
});

test('far regions come with timers to fit', () => {
  const zones = ['af-south-1a', 'af-south-1b', 'af-south-1c'];
  const { design: fixed, report } = fixErrors(
    design({
      survive: 'region',
      regions: [{ id: 'af-south-1', zones }],
      nodes: stacked([1, 1, 1], zones),
      pools: [workers([2, 2], zones)],
    }),
  );
  expect(report.verdict).toBe('meets');
  expect(fixed.etcd.electionMs).toBeGreaterThanOrEqual(10 * report.etcd.maxRttMs);
});

test('a large design is mended with no move to spare', () => {
  const d = cluster([60, 21, 20], { pools: [workers([3000, 500, 500])], needs: { workers: 2600 } });
  const { placement, verdict } = fixErrors(d).report;
  expect([verdict, placement.get(ZONES[0])]).toMatchObject(['meets', { stacked: 50, workers: 1400 }]);
});
