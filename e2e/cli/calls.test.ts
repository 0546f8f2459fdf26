import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { quorate, scratch } from './quorate';

const COMMANDS = [
  'serve',
  'check',
  'export',
  'link',
  'fmt',
  'simulate',
  'ok-to-stop',
  'fix',
  'import',
  'plan',
  'suggest',
  'compare',
];

test('--version prints the version alone', () => {
  expect(quorate(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
});

test('--help lists every command', () => {
  const { status, stdout, stderr } = quorate(['--help']);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout.match(/(?<=^ {2})[a-z][a-z-]*/gm)).toEqual([...COMMANDS, 'help']);
});

test.each(COMMANDS)('%s has its own help', (command) => {
  const { status, stdout } = quorate([command, '--help']);
  expect([status, stdout]).toEqual([0, expect.stringMatching(`^Usage: quorate ${command} `)]);
});

test('with no command, the help goes to standard error', () => {
  expect(quorate([])).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/^Usage: quorate/) });
});

test.each([
  ['chekc a.yaml', 'Did you mean check?'],
  ['check', "missing required argument 'FILE'"],
  ['fmt a.yaml a.yaml', 'too many arguments'],
  ['check a.yaml --format xml', 'It must be text, json, github or sarif.'],
  ['check a.yaml --json --format sarif', 'cannot be used with'],
  ['check a.yaml --jsno', 'Did you mean --json?'],
  ['check a.yaml --survive', 'argument missing'],
  ['check a.yaml --survive zoen', 'Did you mean "zone"?'],
  ['check missing.yaml', 'Cannot read missing.yaml: no such file or directory.'],
  ['check empty.yaml', 'empty'],
  ['check -', 'empty'],
  ['check newer.yaml', 'newer.yaml:1: This design was made by a newer version'],
  ['link a.yaml --base example.com', 'It must be an address such as'],
  ['fmt - --write', 'this is standard input'],
  ['serve --port 65536', 'a whole number from 0 to 65,535'],
])('quorate %s exits with 2 and one message', (call, cause) => {
  const design = 'quorate: 1\nprovider: aws\n';
  const cwd = scratch({ 'a.yaml': design, 'empty.yaml': '', 'newer.yaml': 'quorate: 3\n' });
  const { status, stdout, stderr } = quorate(call.split(' '), { cwd, input: call.startsWith('fmt') ? design : '' });
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(cause);
  expect(stderr).toMatch(/^quorate: .*\n(?:\(Did you mean .*\n)?$/);
});
