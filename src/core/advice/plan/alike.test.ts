// Steps that are alike share a judgement. Here each one is held against a check of its own design.
import { chosenTarget } from '@core/cluster/target';
import { rateTarget } from '@core/export/rating';
import { validateDesign } from '@core/model/validate';
import { check } from '@core/rules/check';
import { isOpenError } from '@core/rules/report';
import { headline } from '@core/rules/headline';
import { anyDesign } from '@testing/arbitraries';
import { cluster, design, stacked, workers, ZONES } from '@testing/designs';
import { anySizedPair, multiplied, onLayout, planned } from '@testing/plans';
import { mapValues } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlinePlan } from './plan';
import { whyNoPlan } from './refusals';

function expectEachStepJudgedRight(from, to) {
  const { steps, windows } = planned(from, to);
  const old = new Set([from, to].flatMap((end) => check(end).findings.filter(isOpenError)).map(({ rule }) => rule));
  for (const step of steps) {
    const { number, design: after } = step;
    const report = check(after);
    const { verdict, survives, etcd, findings, losses } = report;
    expect([number, step.report, step.rating.kind]).toEqual([
      number,
      { verdict, survives, etcd: etcd && { voters: etcd.voters, votersUp: etcd.votersUp, quorum: etcd.quorum } },
      rateTarget(after, chosenTarget(after)).kind,
    ]);
    if (!step.headline.startsWith('As after step')) expect(step.headline).toBe(headline(after, report));
    const borrowed = step.warnings.filter((warning) => warning.startsWith('As after step'));
    const news = findings.filter((each) => isOpenError(each) && !each.level && !old.has(each.rule));
    expect(news.filter(({ message }) => !step.warnings.includes(message)).length).toBeLessThanOrEqual(borrowed.length);

    const named = windows
      .filter((each) => each.from <= number && number < (each.until ?? Infinity))
      .flatMap(({ at }) => at);
    const minded = losses.filter(({ level }) => level !== 'region' || to.survive === 'region');
    expect(minded.filter(({ id, outcome }) => outcome.survives === false && !named.includes(id))).toEqual([]);
  }
  return steps;
}

const withMachines = (one, machine) =>
  validateDesign({
    ...one,
    nodes: one.nodes.map((node) => ({ ...node, machine })),
    pools: one.pools.map((pool) => ({ ...pool, machine })),
  }).value;

test('every step of a random plan has the verdict, rating and windows of its own design', () => {
  const pairs = fc
    .constantFrom('aws', 'gcp', 'azure', 'hetzner', 'custom')
    .map((provider) => anyDesign({ providers: [provider], maxRegions: 2, maxNodes: 4, unknowns: true, managed: true }))
    .chain((any) => fc.tuple(any, fc.option(any, { freq: 2 }), fc.integer({ min: 2, max: 4 })))
    .map(([one, other, times]) => [one, other ?? withMachines(one, 'other')].map((end) => multiplied(end, times)))
    .filter(([from, to]) => !whyNoPlan(from, to))
    .map((ends) => (outlinePlan(...ends).ok ? ends : ends.map(onLayout)));
  fc.assert(
    fc.property(pairs, ([from, to]) => void expectEachStepJudgedRight(from, to)),
    { numRuns: Number(process.env.RUNS ?? 25), endOnFailure: true },
  );
});

test('so has every step with needs in cores, memory and GPUs, and with tainted pools', () => {
  const pairs = anySizedPair({ names: 'abcdefgh'.split('') }).map((ends) =>
    ends.map((end) => design({ ...end, needs: mapValues(end.needs, (need) => need && 3 * need) })),
  );
  fc.assert(
    fc.property(pairs, ([from, to]) => void expectEachStepJudgedRight(from, to)),
    { numRuns: Number(process.env.RUNS ?? 25), endOnFailure: true },
  );
});

const pools = (count, fields) =>
  Array.from({ length: count }, (_, index) => ({ ...workers([1, 1, 1], ZONES, `p${index}`), ...fields }));
const withSubnets = (prefix) => [
  { id: 'eu-west-1', zones: ZONES.map((id, index) => ({ id, subnet: `10.0.${index}.0/${prefix}` })) },
];

test('a subnet that is full only in the middle of the plan fails just those steps, and says why', () => {
  const from = cluster([1, 1, 1], { regions: withSubnets(26), pools: pools(40) });
  const failing = expectEachStepJudgedRight(from, withMachines(from, 'm6i.2xlarge')).filter(
    ({ report }) => report.verdict === 'fails',
  );
  expect(failing.length).toBeGreaterThan(30);
  for (const { warnings } of failing) expect(warnings.join()).toContain('runs out of addresses');
});

test('in a long stretch of a large plan, a figure that is of another step says so', () => {
  const from = cluster([1, 1, 1], { regions: withSubnets(24), pools: pools(200) });
  const { steps } = planned(from, withMachines(from, 'm6i.2xlarge'));
  const [, number, words] = /^As after step (\d+): (.*)/.exec(steps[150].warnings[0]);
  expect(check(steps[number - 1].design).findings[0].message).toBe(words);
  expect(check(steps[150].design).findings[0].rule).toBe('subnet-too-small');
});

test('a subnet with no room for the old and the new members is refused, since no address may change on the way', () => {
  const from = cluster([9, 9, 9], { regions: withSubnets(28) });
  expect(() => planned(from, withMachines(from, 'm6i.xlarge'))).toThrow(/subnet of eu-west-1\w has no address left/);
});

test('steps between the mending of one pool and the coming of another that is short do not fail', () => {
  const drawn = (list) => cluster([1, 1, 1], { pools: list });
  const from = drawn([{ ...workers([2], ZONES, 'mended'), needs: 1 }]);
  const to = drawn([
    { ...workers([2, 2], ZONES, 'mended'), needs: 1 },
    ...pools(12),
    { ...workers([2], ZONES, 'late'), needs: 1 },
  ]);
  expect(expectEachStepJudgedRight(from, to).map(({ report }) => report.verdict)).toEqual([
    ...Array(13).fill('meets'),
    'fails',
  ]);
});

test.each([
  ['pools', (times) => cluster([1, 1, 1], { pools: pools(20 * times) })],
  ['pools with a need for cores', (times) => cluster([1, 1, 1], { pools: pools(20 * times), needs: { cpu: 8 } })],
  ['nodes', (times) => design({ nodes: stacked([5, 5, 5].map((count) => count * times)), pools: pools(1) })],
])('ten times the %s need no more designs judged', (_, drawn) => {
  const [few, many] = [1, 10].map((times) => {
    let judged = 0;
    const from = drawn(times);
    const { value } = outlinePlan(from, withMachines(from, 'm6i.2xlarge'), () => judged++);
    expect(value.steps.length).toBeGreaterThan(40 * times);
    return judged;
  });
  expect(many).toBeLessThanOrEqual(few);
});
