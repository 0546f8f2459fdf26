import { cluster, design, stacked } from '@testing/designs';
import { anyLiveDesign } from '@testing/live-designs';
import { assertMends } from '@testing/rule-tester';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isDown } from '../../model/health';
import { hostZonesOf, spotsOf } from '../../model/workers';
import { check } from '../../rules/check';
import { isOpenError } from '../../rules/report';
import { fixErrors } from './fix-errors';
import { fixesFor } from './fixes';

const labelsOf = (drawn, rule) =>
  fixesFor(
    drawn,
    check(drawn).findings.find((finding) => finding.rule === rule),
  ).fixes.map(({ label }) => label);

function onPremises(memberHosts, workerHosts, { count = 3, ...fields } = {}) {
  return design({
    provider: 'custom',
    survive: 'node',
    regions: [{ id: 'campus', zones: ['hall'] }],
    hosts: Array.from({ length: count }, (_, index) => ({ name: `esx-${index + 1}`, zone: 'hall' })),
    nodes: stacked([memberHosts.length], ['hall']).map((node, index) => ({
      ...node,
      host: `esx-${memberHosts[index]}`,
    })),
    pools: [{ name: 'general', hosts: workerHosts }],
    ...fields,
  });
}

describe('on hosts', () => {
  const spread = { 'esx-1': 2, 'esx-2': 2 };

  test('a member goes to a host that has none', () => {
    expect(labelsOf(onPremises([1, 1, 2], spread), 'quorum-node-loss')[0]).toBe('Move cp-2 to another host (on esx-3)');
  });

  test('with two hosts it takes a new one, and says so', () => {
    expect(labelsOf(onPremises([1, 1, 2], spread, { count: 2 }), 'quorum-node-loss')[0]).toBe(
      'Move cp-2 to another host (on a new host)',
    );
  });

  test('workers are moved, spread or added', () => {
    expect(labelsOf(onPremises([1, 2, 3], { 'esx-1': 6 }), 'workers-loss')).toEqual([
      'Move 1 worker of general from esx-1 to another host (on esx-2)',
      'Spread general evenly over esx-1, esx-2 and esx-3',
      'Add 1 worker to general in hall',
    ]);
  });

  test('no machine that a fix brings is left without a host', () => {
    const { design: fixed, report } = fixErrors(onPremises([1], { 'esx-1': 2 }, { needs: { workers: 5 } }));
    expect(report.verdict).toBe('meets');
    expect(fixed.nodes.map(({ host }) => host)).toEqual(['esx-1', 'esx-2', 'esx-3']);
    expect(spotsOf(fixed.pools[0], hostZonesOf(fixed)).filter(({ host, count }) => !host && count)).toEqual([]);
  });
});

test.each([
  ['node', 5],
  ['zone', 9],
])('to outlive a %s in three zones during maintenance takes %i members', (survive, voters) => {
  const { report } = fixErrors(cluster([1, 1, 1], { survive, maintenance: true, needs: { workers: 4 } }));
  expect([report.verdict, report.etcd.voters]).toEqual(['meets', voters]);
});

test('every fix of a running cluster holds, and none calls a dead node healthy', () => {
  let offered = 0;
  fc.assert(
    fc.property(anyLiveDesign({ maxRegions: 2, maxNodes: 5, unknowns: true }), (drawn) => {
      const dead = drawn.nodes.filter(isDown).map(({ name }) => name);
      for (const finding of check(drawn).findings.filter((one) => isOpenError(one) || one.rule === 'machine-down')) {
        for (const fix of fixesFor(drawn, finding).fixes) {
          offered++;
          assertMends(drawn, finding, fix);
          expect(
            fix.design.nodes.filter((node) => dead.includes(node.name) && !node.down),
            fix.label,
          ).toEqual([]);
        }
      }
    }),
    { numRuns: 40, endOnFailure: true },
  );
  expect(offered).toBeGreaterThan(40);
});

test('no fix removes the machine that it has just put in place of a dead one', () => {
  const three = cluster([1, 1, 1]);
  for (const dead of [{ roles: ['etcd'] }, { roles: ['controller', 'etcd'], zone: three.nodes[0].zone }]) {
    const drawn = design({ ...three, nodes: [...three.nodes, { name: 'dead', down: true, ...dead }] });
    const labels = labelsOf(drawn, 'etcd-even-members');
    expect(labels).toContain('Remove dead');
    expect(labels.filter((label) => /, and (remove|take) /.test(label))).toEqual([]);
  }
});
