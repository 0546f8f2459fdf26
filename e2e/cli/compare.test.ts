import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cluster } from '@testing/designs';
import { expect, it } from 'vitest';
import { quorate, scratch } from './quorate';

const suggested = (goal) =>
  quorate(`suggest --provider aws --survive ${goal} --include eu-west-1 --workers 4 --pick 1`.split(' ')).stdout;
const rowOf = (markdown, label) => markdown.split('\n').find((line) => line.startsWith(`| ${label} |`));

it('gives an approver one sheet of what runs now and two suggestions', () => {
  const accepted = [{ rule: 'quorum-zone-loss', at: ['eu-west-1a'], reason: 'Until the move in May' }];
  const cwd = scratch({
    'now.yaml': cluster([2, 1], { accepted }),
    'zone.yaml': suggested('zone'),
    'region.yaml': suggested('region'),
  });
  const compare = (...flags) => quorate(['compare', 'now.yaml', 'zone.yaml', 'region.yaml', ...flags], { cwd });

  const { status, stdout } = compare();
  expect(status).toBe(0);
  expect(stdout).toContain('| A: now.yaml | B: dublin |');
  expect(rowOf(stdout, 'Any one region')).toMatch(/\| No \| No \| ✅ \*\*Yes\*\*/);
  expect(rowOf(stdout, 'Accepted')).toContain('Until the move in May');
  expect(stdout).toMatch(/Total, before traffic.*is not counted.*--traffic/s);
  expect(stdout.match(/```mermaid/g)).toHaveLength(3);

  expect(compare('--traffic', '9000', '--out', 'decision').status).toBe(0);
  const written = readFileSync(join(cwd, 'decision/decision.md'), 'utf8');
  expect(rowOf(written, 'Traffic')).toContain('Between regions (67%): 6,000 GB × \\$0.02');
  expect(written).not.toContain('before traffic');
  expect(readdirSync(join(cwd, 'decision'))).toEqual(
    expect.arrayContaining(['option-a.svg', 'option-b.svg', 'option-c.svg']),
  );

  const { trafficGB, options } = JSON.parse(compare('--traffic', '9000', '--json').stdout);
  expect(trafficGB).toBe(9000);
  expect(options[1]).toMatchObject({
    verdict: 'meets',
    survives: { zone: true, region: false },
    monthlyCost: 1475,
    priced: { traffic: 120 },
  });
});

it.each([
  [['a.yaml'], 'Give from 2 to 4 designs to compare, and not 1.'],
  [['-', '-'], 'Standard input can be read for only one'],
  [['a.yaml', 'missing.yaml'], 'Cannot read missing.yaml'],
  [['a.yaml', 'a.yaml', '--traffic', 'lots'], 'such as 5000 GB or 20 TB'],
])('refuses %j', (args, message) => {
  const cwd = scratch({ 'a.yaml': cluster([1, 1, 1]) });
  expect(quorate(['compare', ...args], { cwd })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
