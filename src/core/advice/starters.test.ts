import { anyDesign } from '@testing/arbitraries';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { machineCount } from '../model/queries';
import { validateDesign } from '../model/validate';
import { PROVIDER_IDS } from '../providers';
import { check } from '../rules/check';
import { STARTER_LIST } from './starter-list';
import { starterOn } from './starters';
import { switchProvider } from './switch-provider';

const LESSONS = { 'Find the flaw': ['quorum-zone-loss'], 'A cluster with workloads': ['workload-degraded'] };

test.each(STARTER_LIST.flatMap(({ label }) => ['aws', 'gcp', 'azure'].map((provider) => [label, provider])))(
  '"%s" on %s has no warning or error but the one that it is for',
  (label, provider) => {
    const { findings } = check(starterOn(label, provider));
    const loud = findings.filter(({ severity }) => severity !== 'info').map(({ rule }) => rule);
    expect(loud).toEqual(LESSONS[label] ?? []);
  },
);

test.each([
  ['Two data centres and a witness', { node: true, zone: true }],
  ['Hosts on premises', { node: true, zone: false }],
])('"%s" stays on your own sites, meets its goal with no finding, and enters no round trip', (label, survives) => {
  const design = starterOn(label, 'gcp');
  expect(validateDesign(design).value).toMatchObject({ provider: 'custom', rtts: [] });
  const report = check(design);
  expect(report).toMatchObject({ verdict: 'meets', survives, findings: [] });
  expect(report.etcd.farthest.rtt.basis).toBe('assumed');
});

test('without its witness, two data centres survive the loss of neither', () => {
  const design = starterOn('Two data centres and a witness', 'custom');
  expect(check({ ...design, nodes: design.nodes.filter(({ zone }) => zone !== 'witness') }).survives.zone).toBe(false);
});

test('another provider gets every machine, and a zone is survived there if it was before', () => {
  fc.assert(
    fc.property(anyDesign({ maxRegions: 2, unknowns: true }), fc.constantFrom(...PROVIDER_IDS), (design, provider) => {
      const moved = switchProvider(design, provider);
      if (!moved.ok) {
        expect(moved.problems[0].message).toContain('has no place left');
        return;
      }
      expect(machineCount(moved.value)).toBe(machineCount(design));
      // At Hetzner a zone is a region, so it may hold the API's one endpoint.
      if (check(design).survives.zone && !design.apiRegion) expect(check(moved.value).survives.zone).toBe(true);
    }),
    { numRuns: 300 },
  );
});
