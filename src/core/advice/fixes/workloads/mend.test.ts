import { cluster, workers } from '@testing/designs';
import { ALL_SIX, HOSTNAME, namedPool, on, running } from '@testing/workload-designs';
import { expect, test } from 'vitest';
import { check } from '../../../rules/check';
import { fixesFor } from '../fixes';

test.each([
  ['workload-stranded', on('web', ALL_SIX, { cpu: 1, minAvailable: 6, podAntiAffinity: [HOSTNAME] })],
  ['workload-degraded', on('web', ALL_SIX, { cpu: 1, podAntiAffinity: [HOSTNAME] })],
  ['workload-interrupted', on('web', ['a1', 'a1'], { cpu: 1 })],
  ['workload-unknown', { name: 'web', replicas: 3, cpu: 1 }],
])('%s names workers of unknown size as why it has no fix', (rule, workload) => {
  const design = running(workload, { pools: [namedPool({ machine: undefined })] });
  const finding = check(design).findings.find((each) => each.rule === rule);
  expect(fixesFor(design, finding)).toEqual({
    fixes: [],
    whyNone: expect.stringContaining('The size of the workers of general is not known'),
  });
});

test('findings that share their trials get the fixes that each gets alone', () => {
  const workloads = [2, 3, 5, 6].map((replicas, index) => ({
    name: `app-${index}`,
    replicas,
    cpu: 1,
    minAvailable: index < 3 ? replicas : 1,
  }));
  const drawn = cluster([1, 1, 1], { pools: [workers([1, 1, 1])], workloads });
  const findings = check(drawn).findings.filter(({ rule }) => rule.startsWith('workload-'));
  const labels = (design, finding) => fixesFor(design, finding).fixes.map(({ label }) => label);
  const alone = findings.map((finding) => labels({ ...drawn }, finding));
  expect(findings.map((finding) => labels(drawn, finding))).toEqual(alone);
  expect(new Set(alone.flat().filter((label) => label.startsWith('Add'))).size).toBeGreaterThan(1);
});
