import { cluster, stacked, ZONES } from '@testing/designs';
import { accept, healthy, managed } from '@testing/rule-designs';
import { expect, test } from 'vitest';
import { quorate, scratch } from './quorate';

const [A, B, C] = ZONES;
const json = (input, ...options) => JSON.parse(quorate(['check', '-', '--json', ...options], { input }).stdout);

test.each([
  ['meets', 0, healthy()],
  ['accepted', 0, cluster([2, 1], { accepted: [accept('quorum-zone-loss', A)] })],
  ['fails', 1, cluster([2, 1])],
  ['unknown', 1, healthy({ nodes: stacked([1, 1, 1], [A, B]) })],
])('the verdict %s exits %i, in words and as JSON', (verdict, status, input) => {
  const [text, data] = [[], ['--json']].map((options) => quorate(['check', '-', ...options], { input }));
  expect(text).toMatchObject({ status, stderr: '', stdout: expect.stringMatching(`^${verdict.toUpperCase()}: `) });
  expect([data.status, JSON.parse(data.stdout).verdict]).toEqual([status, verdict]);
});

test('the JSON has every key that is promised, and no other', () => {
  const counts = (count, workers) => ({ etcd: 0, controllers: 0, stacked: count, workers });
  expect(json(cluster([2, 1]))).toEqual({
    verdict: 'fails',
    survives: { node: true, zone: false, region: false },
    etcd: { voters: 3, votersUp: 3, quorum: 2, maxRttMs: 1.01, commitMs: { best: 0.25, worst: 1.01 } },
    placement: { [A]: counts(2, 2), [B]: counts(1, 2), [C]: counts(0, 2) },
    totals: counts(3, 6),
    findings: [
      {
        rule: 'quorum-zone-loss',
        severity: 'error',
        message: expect.stringMatching(/^Losing eu-west-1a breaks etcd quorum: 1 of 3 /),
        at: [A],
        accepted: false,
        file: 'stdin',
        line: expect.any(Number),
        fixes: [{ label: `Move cp-2 to ${C}` }, { label: expect.stringMatching(/^Add 2 /) }],
      },
    ],
  });
});

test('a finding with no fix says why, and a managed control plane has no etcd', () => {
  const { etcd, findings } = json(managed({ survive: 'region' }));
  expect(etcd).toBeNull();
  expect(findings[0]).toMatchObject({ fixes: [], whyNone: expect.stringContaining('stays within one region') });
});

test("--survive takes the place of the design's goal", () => {
  expect(json(cluster([2, 1]), '--survive', 'node').verdict).toBe('meets');
  expect(json(healthy(), '--survive', 'region').verdict).toBe('fails');
});

const FILE = `quorate: 1
provider: aws
regions:
  - id: eu-west-1
    zones:
      - eu-west-1b
      - eu-west-1a
      - eu-west-1c
nodes:
  - { name: cp-1, roles: [controller, etcd], zone: eu-west-1a }
  - { name: cp-2, roles: [controller, etcd], zone: eu-west-1a }
  - { name: cp-3, roles: [controller, etcd], zone: eu-west-1b }
pools:
  - { name: batch, spot: true, zones: { eu-west-1b: 2, eu-west-1c: 2 } }
etcd:
  heartbeatMs: 100
  electionMs: 400
`;

test.each([
  ['as it was typed', FILE],
  ['saved on Windows', `\uFEFF${FILE.replaceAll('\n', '\r\n')}`],
])('each finding is at its line of a file %s', (_, text) => {
  const { stdout } = quorate(['check', 'shop.quorate.yaml'], { cwd: scratch({ 'shop.quorate.yaml': text }) });
  expect(stdout.match(/^\S+:\d+: .*/gm)).toEqual([
    'shop.quorate.yaml:7: error: Losing eu-west-1a breaks etcd quorum [quorum-zone-loss]',
    'shop.quorate.yaml:17: error: etcd refuses to start with these timers [etcd-timers-invalid]',
    'shop.quorate.yaml:14: warning: The cloud can take back every worker at once [workers-all-spot]',
  ]);
  expect(stdout).toContain(`  Fix: Move cp-2 to ${C}; costs the same\n`);
  expect(stdout).toMatch(/^eu-west-1a +no +1 of 3 +down +4 of 4 +16 of 16$/m);
  expect(stdout).toContain('Not checked: pods, volumes, disks');
});

test('a terminal obeys nothing in a reason', () => {
  const accepted = [{ rule: 'quorum-zone-loss', at: [A], reason: 'Known \u202Eevil' }];
  expect(quorate(['check', '-'], { input: cluster([2, 1], { accepted }) }).stdout).toContain('Known \\u202eevil');
});

test.each([
  [['missing.yaml'], /Cannot read missing\.yaml: no such file/],
  [['bad.yaml', '--json'], /bad\.yaml:12: .*"eu-west-1z".* not declared/],
  [['good.yaml', '--survive', 'zones'], /Did you mean "zone"/],
  [[], /FILE/],
])('check %j exits 2 with one message', (args, message) => {
  const cwd = scratch({ 'good.yaml': FILE, 'bad.yaml': FILE.replace('zone: eu-west-1b', 'zone: eu-west-1z') });
  const { status, stdout, stderr } = quorate(['check', ...args], { cwd });
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
