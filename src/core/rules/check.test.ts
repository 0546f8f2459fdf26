import { cluster, stacked, workers, ZONES } from '@testing/designs';
import { accept } from '@testing/rule-designs';
import { anyUnwiseDesign } from '@testing/unwise-designs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulate } from '../analysis/simulate';
import { applyEdit } from '../model/apply-edit';
import { zoneIds } from '../model/queries';
import { check } from './check';
import { survivesGoal } from './report';
import { headline } from './headline';

const [A, B, C] = ZONES;
const isLoss = ({ rule, level }) => level !== undefined || /^(etcd|controller)-missing$/.test(rule);

test('the rules find a loss exactly when the simulator does, and each one plays as a failure', () => {
  const property = fc.property(anyUnwiseDesign, (d) => {
    const report = check(d);
    const losses = report.findings.filter(isLoss);
    if (d.survive !== 'none') expect(losses.length > 0).toBe(survivesGoal(d, report) === false);
    if (report.verdict === 'meets') expect(survivesGoal(d, report)).toBe(true);
    for (const { scenario } of losses) if (scenario) expect(simulate(d, scenario).survives).toBe(false);
  });
  fc.assert(property, { numRuns: 400 });
});

test('adding a worker never creates a quorum or controller finding', () => {
  const found = (d) =>
    check(d)
      .findings.filter(({ rule }) => /^quorum-|^controller-loss/.test(rule))
      .map(({ rule, at, title }) => [rule, at, title]);
  const property = fc.property(anyUnwiseDesign, fc.nat(), (d, pick) => {
    // The one endpoint stands wherever its region has machines.
    fc.pre(d.apiRegion === undefined);
    const pool = { name: 'extra', zones: { [zoneIds(d)[pick % zoneIds(d).length]]: 1 } };
    expect(found(applyEdit(d, { type: 'add-pool', pool }))).toEqual(found(d));
  });
  fc.assert(property, { numRuns: 200 });
});

test.each([
  [cluster([1, 1, 1]), 'meets', 'Survives the loss of any zone'],
  [
    cluster([1, 1, 1], { pools: [] }),
    'meets',
    'No workers are drawn: only the control plane survives the loss of any zone',
  ],
  [
    cluster([1], { survive: 'none', pools: [workers([0])] }),
    'meets',
    'No workers are drawn: only the control plane works while nothing fails',
  ],
  [cluster([2, 1]), 'fails', `Does not survive the loss of ${A}`],
  [
    cluster([2, 2], { accepted: [accept('quorum-zone-loss', A)] }),
    'fails',
    `Does not survive the loss of ${A} or ${B}`,
  ],
  [cluster([2, 1], { accepted: [accept('quorum-zone-loss')] }), 'fails', `Does not survive the loss of ${A}`],
  [
    cluster([2, 1], { accepted: [accept('quorum-zone-loss', A, C)] }),
    'accepted',
    `Does not survive the loss of ${A}: risk accepted`,
  ],
  [
    cluster([1, 1, 1], { etcd: { electionMs: 400 }, accepted: [accept('etcd-timers-invalid')] }),
    'accepted',
    'Survives the loss of any zone, with 1 accepted risk',
  ],
  [cluster([], { nodes: stacked([1, 1, 1], [A, B]) }), 'unknown', 'Not known to survive the loss of a zone'],
  [
    cluster([], { nodes: stacked([1, 1, 1], [A, B]), survive: 'node', etcd: { maxRttMs: 5 } }),
    'unknown',
    'The limit on round trips cannot be checked',
  ],
])('gives verdict %# its headline', (d, verdict, words) => {
  expect([check(d).verdict, headline(d, check(d))]).toEqual([verdict, words]);
});
