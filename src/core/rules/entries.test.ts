import { ZONES, cluster, workers } from '@testing/designs';
import { accept, each, healthy, node, sized, threeSites } from '@testing/rule-designs';
import { anyUnwiseDesign } from '@testing/unwise-designs';
import { on, running, withVolumes, ONE_A_ZONE } from '@testing/workload-designs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from './check';
import { citedParts } from './cited';
import { entriesOf, isNote, marksOf } from './entries';

const listed = (design) => entriesOf(check(design).findings).map(({ findings }) => findings.map(({ rule }) => rule));
const crowded = (fields = {}) => cluster([3], { pools: [workers([4, 1, 1])], needs: { workers: 3 }, ...fields });
const down = (design, ...changes) => ({ ...design, nodes: each(design.nodes, ...changes) });

test.each([
  [
    'a long round trip',
    threeSites([2, 250, 250]),
    [
      'etcd-election-short',
      'etcd-rtt',
      'etcd-heartbeat-short',
      'commit-depends-on-leader',
      'commit-slow-after-loss',
      ...Array(3).fill('worker-far-from-api'),
    ],
  ],
  ['a zone that holds the voters and the workers', crowded(), ['quorum-zone-loss', 'workers-loss']],
  ['a dead voter', down(healthy(), { down: true }), ['machine-down', 'quorum-node-loss']],
  ['no control plane', cluster([]), ['etcd-missing', 'controller-missing']],
  ['too small a cluster', healthy({ needs: { workers: 50, cpu: 500 } }), ['workers-loss', 'capacity-loss']],
  ['too small a machine type', sized('t3.micro', 6), ['controller-undersized', 'etcd-undersized']],
  [
    'a zone that holds two workloads',
    running([on('dns', ['a1', 'a2']), on('web', ['a1', 'a2'])]),
    ['workload-interrupted', 'workload-interrupted'],
  ],
])('%s is one entry', (_, design, rules) => expect(listed(design)).toEqual([rules]));

test.each([
  ['losses of other zones', crowded({ pools: [workers([1, 4, 1])] }), [['quorum-zone-loss'], ['workers-loss']]],
  [
    'a risk that is accepted and one that is not',
    crowded({ accepted: [accept('workers-loss', ZONES[0])] }),
    [['quorum-zone-loss'], ['workers-loss']],
  ],
  [
    'a dead voter and a flaw that is there without it',
    down(cluster([3, 1, 1]), {}, {}, {}, { down: true }),
    [['quorum-zone-loss'], ['machine-down']],
  ],
  [
    'workloads that fail at any zone',
    running([withVolumes('db', ONE_A_ZONE), withVolumes('queue', ONE_A_ZONE)]),
    [['workload-degraded'], ['workload-degraded']],
  ],
])('%s stay apart', (_, design, entries) => expect(listed(design)).toEqual(entries));

test('a far controller joins the distance between voters only where it stands with one', () => {
  const sites = threeSites([2, 50, 50]);
  const far = node('far', 'controller', 'west');
  expect(listed({ ...sites, nodes: [...sites.nodes, far] })).toHaveLength(1);
  const nodes = [...each(sites.nodes, {}, {}, { zone: 'south' }), far];
  expect(listed({ ...sites, nodes })).toContainEqual(['controller-far-from-etcd']);
});

test('a note under an error marks nothing', () => {
  const design = cluster([3], { pools: [workers([1, 1, 1]), workers([1], ZONES, 'lone')] });
  const [entry] = entriesOf(check(design).findings);
  expect(entry.findings.map(({ rule }) => rule)).toEqual(['quorum-zone-loss', 'pool-in-one-zone']);
  expect(marksOf(entry).flatMap(({ involves }) => involves)).toEqual([ZONES[0]]);
});

test('each finding is listed once, under one at least as grave, with its sources apart and no figures that run together', () => {
  const grave = ({ severity }) => ['info', 'warning', 'error'].indexOf(severity);
  fc.assert(
    fc.property(anyUnwiseDesign, (design) => {
      const { findings } = check(design);
      const entries = entriesOf(findings);
      expect(entries.flatMap((entry) => entry.findings).toSorted((a, b) => a.number - b.number)).toEqual(findings);
      for (const { findings: alike } of entries) expect(grave(alike[0])).toBe(Math.max(...alike.map(grave)));
      const notes = entries.map((entry) => Number(isNote(entry.findings[0])));
      expect(notes).toEqual(notes.toSorted((a, b) => a - b));
      for (const { detail, rtts } of findings) {
        expect(detail).not.toMatch(/\d\. \d/);
        for (const { text } of citedParts(detail, rtts)) expect(text).not.toMatch(/ms \(\w+: /);
      }
    }),
    { numRuns: 150 },
  );
});

test('a figure that ends like another keeps its own source, and a guess says that it is one', () => {
  const [short, long] = [2, 12].map((ms) => ({ ms, basis: 'assumed', source: 'us' }));
  expect(citedParts('12 ms (assumed: us), not 2 ms (assumed: us)', [short, long]).filter(({ text }) => text)).toEqual([
    { text: '12 ms (assumed)', source: 'assumed: us' },
    { text: ', not ' },
    { text: '2 ms (assumed)', source: 'assumed: us' },
  ]);
});
