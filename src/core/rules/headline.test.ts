import { ZONES, cluster, workers } from '@testing/designs';
import { healthy } from '@testing/rule-designs';
import { expect, test } from 'vitest';
import { needsInWords } from '../analysis/capacity-words';
import { fitTest, simulateTest } from '../analysis/failure-test';
import { answersOf, testResult } from '../analysis/failure-words';
import { joinSentences } from '../model/words';
import { check } from './check';
import { passWithShare } from './headline';

const withPool = (fields) => healthy({ pools: [{ ...workers([2, 2, 2]), ...fields }] });

test.each([
  ['is rounded down', healthy(), 'Survives any zone, with 66% of its cores'],
  ['is of the worst loss', withPool(workers([7, 2, 1])), 'Survives any zone, with 30% of its cores'],
  ['is of the goal', healthy({ survive: 'node' }), 'Survives any node, with 83% of its cores'],
  [
    'is never all',
    { ...withPool(workers([400, 400, 400])), survive: 'node' },
    'Survives any node, with 99% of its cores',
  ],
  ['is not none while some are left', withPool(workers([400, 1])), 'Survives any zone, with under 1% of its cores'],
  ['is left out for an unknown size', withPool({ machine: 'm99.large' }), undefined],
  ['is left out with no workers', healthy({ pools: [] }), undefined],
  ['is left out with no goal', healthy({ survive: 'none' }), undefined],
  ['is left out for a design that fails', cluster([3]), undefined],
])('the share of cores %s', (_, design, words) => expect(passWithShare(design, check(design))).toBe(words));

test("needs are the design's and its pools'", () => {
  expect(needsInWords(healthy())).toBeUndefined();
  expect(needsInWords({ ...withPool({ needs: 3 }), needs: { workers: 1, cpu: 8 } })).toBe(
    '1 worker, 8 cores and 3 workers of general',
  );
});

const zones = (...ids) => ({ down: ids.map((id) => ({ kind: 'zone', id })) });
const oneWorker = { down: [], workers: [{ pool: 'general', zone: ZONES[0] }] };
const played = (design, failure) => simulateTest(design, fitTest(design, failure));

test.each([
  [zones(ZONES[0]), {}, true, true, 'Survives this test, with 66% of its cores'],
  [oneWorker, {}, true, true, 'Survives this test, with 83% of its cores'],
  [zones(ZONES[0], ZONES[1]), {}, null, false, 'Fails this test: etcd has no quorum'],
  [zones(ZONES[0]), { needs: { workers: 5 } }, true, false, 'Fails this test: too few workers are left'],
  [oneWorker, { needs: { cpu: 24 } }, true, false, 'Fails this test: too little capacity is left'],
  [zones(ZONES[0]), {}, false, false, 'Fails this test: a workload is out'],
  [zones(ZONES[0]), {}, null, null, 'Not known to survive this test'],
])('the result of test %#', (failure, fields, ofWorkloads, ok, text) => {
  const design = healthy(fields);
  expect(testResult(design, played(design, failure), ofWorkloads)).toEqual({ ok, text });
});

test('a worker that a test takes down takes its cores along', () => {
  const design = healthy({ needs: { cpu: 24 } });
  expect(answersOf(design, played(design, oneWorker)).at(-1)).toMatchObject({ ok: false, answer: '20 of 24' });
});

test('pods are said to carry on only while a worker is left', () => {
  const noteOf = (...ids) => answersOf(healthy(), played(healthy(), zones(...ids)))[1].note;
  expect([noteOf(ZONES[0], ZONES[1]), noteOf(...ZONES)]).toEqual(['No quorum. Running pods carry on', 'No quorum']);
});

test('two figures never meet across a full stop', () => {
  expect(joinSentences(['It needs 2.', false, '2 pods wait.', '1 is gone.'])).toBe(
    'It needs 2. Also, 2 pods wait. 1 is gone.',
  );
});
