import { spawnSync } from 'node:child_process';
import { statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '@core/model/limits';
import { fixture, SECRETS, yaml } from '@testing/cluster-files';
import { budget, deployment, dump, node, pod } from '@testing/cluster-objects';
import { cluster } from '@testing/designs';
import { writeLargeDump } from '@testing/large-dump';
import { describe, expect, test } from 'vitest';
import { BIN, quorate, scratch } from './quorate';

describe('--with', () => {
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, stringData: { key: 'PLANTED' } };
  const FILES = {
    'design.yaml': cluster([1, 1, 1]),
    'nodes.json': dump(['a', 'b', 'c'].map((zone) => node(`w-${zone}`, `eu-west-1${zone}`))),
    'eksctl.yaml': fixture('eksctl.yaml'),
    'chart/templates/web.yaml': yaml(deployment('web', 3), secret),
    'chart/templates/budget.yaml': yaml(budget('web', { maxUnavailable: 0 })),
    'secret.yaml': yaml(secret),
    'dump.json': dump([node('other', 'z'), pod('db', 0, 'other')]),
  };
  const run = (args, input = '') => quorate(args.split(' '), { cwd: scratch(FILES), input });

  test.each(['design.yaml', 'nodes.json', 'eksctl.yaml'])('runs a folder of manifests on %s', (file) => {
    const { stdout, stderr } = run(`simulate ${file} --with chart --json`);
    expect(JSON.parse(stdout).workloads).toMatchObject([{ name: 'shop/web', replicas: 3 }]);
    expect(stderr).toContain('Secret (1)');
  });

  test('gives what the imported design does, and no secret', () => {
    const saved = run('import nodes.json --with chart');
    expect(saved.stdout + saved.stderr).not.toMatch(SECRETS);
    for (const [command, rest] of [
      ['check', ' --json'],
      ['ok-to-stop', ' w-a --json'],
      ['link', ''],
      ['fix', ''],
    ]) {
      const direct = run(`${command} nodes.json${rest} --with chart`);
      const withoutPlaces = ({ stdout }) => stdout.replace(/^ *"(?:file|line)": .*\n/gm, '');
      expect(withoutPlaces(direct)).toBe(withoutPlaces(run(`${command} -${rest}`, saved.stdout)));
      expect(direct.stdout).not.toBe(run(`${command} nodes.json${rest}`).stdout);
      expect(direct.stdout + direct.stderr).not.toMatch(SECRETS);
    }
  }, 60_000);

  test("takes standard input, and another cluster's pods without its nodes", () => {
    const { stdout, stderr } = run('simulate design.yaml --with - --with dump.json --json', yaml(deployment('api', 2)));
    expect(JSON.parse(stdout).workloads.map(({ name }) => name)).toEqual(['shop/api', 'shop/db']);
    expect(stderr).toContain('The nodes among the workloads');
  });

  test.each([
    ['check design.yaml --with secret.yaml', /secret\.yaml: This holds no pods/],
    ['check nodes.json --with design.yaml', /design\.yaml: This holds no pods/],
    ['check design.yaml --with -', /stdin: This holds no pods/],
    ['check - --with -', /cannot be both/],
    ['fix design.yaml --with chart --write', /cannot be used with/],
    ['check chart/templates/web.yaml', /Give a design or a list of nodes/],
  ])('%s is an error', (args, message) => {
    expect(run(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

test('a dump that is too long to hold is read in a small heap, and its saved design answers the same', () => {
  const cwd = scratch();
  writeLargeDump(join(cwd, 'dump.json'), 1800);
  expect(statSync(join(cwd, 'dump.json')).size).toBeGreaterThan(LIMITS.heldBytes);
  const shell = (line) =>
    spawnSync('sh', ['-c', `quorate() { "$NODE" --max-old-space-size=256 "$BIN" "$@"; }; ${line}`], {
      cwd,
      env: { ...process.env, NODE: process.execPath, BIN },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });

  const imported = shell('cat dump.json | quorate import - | tee saved.yaml');
  expect(imported.stderr).toContain('1,440 workloads with 14,400 replicas');
  expect(imported.stdout + imported.stderr).not.toMatch(SECRETS);
  const [direct, saved] = ['dump.json', 'saved.yaml'].map((file) =>
    shell(`quorate simulate ${file} --down eu-west-1a --json`),
  );
  expect(JSON.parse(direct.stdout).workloads).toHaveLength(1440);
  expect(saved.stdout).toBe(direct.stdout);
  expect(shell('quorate link saved.yaml')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/too large for a link.*file instead/),
  });
}, 300_000);

test('a file past the limit is refused unread', () => {
  const cwd = scratch({ 'dump.json': '' });
  truncateSync(join(cwd, 'dump.json'), LIMITS.dumpBytes + 1);
  expect(quorate(['check', 'dump.json'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('limit of 4 GB'),
  });
});

test('a review of a design that is too large for a link has none', () => {
  const input = { ...cluster([1, 1, 1]), 'x-notes': 'x'.repeat(LIMITS.linkBytes) };
  const { stdout } = quorate(['export', '-', '--target', 'markdown'], { input });
  expect(stdout).toContain('too large for a link');
  expect(stdout).not.toContain('#q1.');
});
