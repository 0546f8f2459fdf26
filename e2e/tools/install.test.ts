// Installs what a fresh clone of the working tree gives, outside the checkout. npm fetches the build's dependencies.
import { execFile, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { cluster } from '@testing/designs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { scratch } from '../cli/quorate';
import { serving } from '../cli/serving';

const home = mkdtempSync(join(tmpdir(), 'quorate-install-'));
const clone = join(home, 'clone');
// As in a user's shell: no test mode, and none of the checkout's programs.
const env = {
  ...process.env,
  NODE_ENV: undefined,
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
};
const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;

const WAYS = {
  async 'a git URL'(prefix) {
    await run(home, 'npm', 'install', '--prefix', prefix, `git+${pathToFileURL(clone).href}`);
    return { bin: join(prefix, 'node_modules/.bin/quorate'), modules: join(prefix, 'node_modules') };
  },
  // The other way fetches the build's dependencies, so this one borrows the checkout's.
  async "npm pack's tarball"(prefix) {
    symlinkSync(realpathSync('node_modules'), join(clone, 'node_modules'));
    const tarball = join(clone, (await run(clone, 'npm', 'pack', '--silent')).trim().split('\n').at(-1));
    rmSync(join(clone, 'node_modules'));
    await run(home, 'npm', 'install', '--global', '--offline', '--prefix', prefix, tarball);
    return { bin: join(prefix, 'bin/quorate'), modules: join(prefix, 'lib/node_modules') };
  },
};

const installed = {};

beforeAll(async () => {
  const files = (await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter(existsSync)) cpSync(file, join(clone, file));
  await run(clone, 'git', 'init', '--quiet');
  await run(clone, 'git', 'add', '.');
  await run(
    clone,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '-m',
    'Test',
  );
  await Promise.all(
    Object.entries(WAYS).map(async ([way, install]) => {
      const prefix = join(home, way.replace(/\W/g, '-'));
      mkdirSync(prefix);
      installed[way] = await install(prefix);
    }),
  );
});
afterAll(() => rmSync(home, { recursive: true, force: true }));

/** Each with its exit status and something that it prints. */
const CALLS = [
  ['check good.yaml', 0, /^MEETS/],
  ['check good.yaml bad.yaml --against good.yaml --format sarif', 1, /"ruleId": "loss-not-survived"/],
  ['check bad.yaml --format github', 1, /^::error file=bad.yaml,line=\d+,/],
  ['export good.yaml', 0, /^module "/m],
  ['link good.yaml', 0, /#q1\./],
  ['fmt good.yaml', 0, /quorate"?: 1/],
  ['simulate good.yaml --down eu-west-1a --json', 0, /"votersUp": 2/],
  ['ok-to-stop bad.yaml eu-west-1a --json', 1, /"code": "quorum"/],
  ['fix bad.yaml', 0, /eu-west-1c/],
  ['import main.tf', 0, /^controlPlane: managed/m],
  ['plan bad.yaml good.yaml --runbook', 0, /etcdctl/],
  ['suggest --provider aws --survive zone --include eu-west-1 --pick 1', 0, /^provider: aws/m],
  ['compare good.yaml bad.yaml', 0, /^\| /m],
];

describe.each(Object.keys(WAYS))('installed from %s', (way) => {
  let bin, modules;
  beforeAll(() => void ({ bin, modules } = installed[way]));
  const quorate = (cwd, ...args) => spawnSync(bin, args, { cwd, env, encoding: 'utf8' });

  test('it brings no other package, and the licences of those that it bundles', () => {
    expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['quorate']);
    expect(readdirSync(join(modules, 'quorate'))).not.toContain('node_modules');
    const read = (path) => readFileSync(join(modules, 'quorate', path), 'utf8');
    expect(read('dist-cli/licenses.txt')).toMatch(/^commander \d.*\n\n[^=]*Permission is hereby granted/m);
    for (const name of ['react', 'monaco-editor', 'web-tree-sitter', 'workbox-core']) {
      expect(read('dist/licenses.txt')).toMatch(new RegExp(`^${name} \\d`, 'm'));
    }
  });

  test('serve gives the app, its script and the schema', async () => {
    const address = await serving(bin, [], home);
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text());
    expect((await fetch(new URL(script, address))).headers.get('content-type')).toContain('javascript');
    expect((await (await fetch(new URL('quorate.schema.json', address))).json()).title).toBe('Quorate design');
  });

  test('every command that --help lists is run here', () => {
    const listed = quorate(home, '--help').stdout.match(/(?<=^ {2})(?!help)[a-z][a-z-]*/gm);
    expect(new Set(listed)).toEqual(new Set(['serve', ...CALLS.map(([call]) => call.split(' ')[0])]));
  });

  test.each(CALLS)('quorate %s', (call, status, printed) => {
    const terraform = readFileSync('src/core/import/fixtures/eks.tf');
    const cwd = scratch({ 'good.yaml': cluster([1, 1, 1]), 'bad.yaml': cluster([2, 1, 0]), 'main.tf': terraform });
    expect(quorate(cwd, ...call.split(' '))).toMatchObject({ status, stdout: expect.stringMatching(printed) });
  });

  test('export --out writes every module that main.tf calls', () => {
    const cwd = scratch({ 'good.yaml': cluster([1, 1, 1]) });
    expect(quorate(cwd, 'export', 'good.yaml', '--out', 'out').status).toBe(0);
    const sources = readFileSync(join(cwd, 'out/main.tf'), 'utf8').match(/\.\/modules\/[^"]+(?=")/g);
    expect(sources.length).toBeGreaterThan(2);
    for (const source of sources) expect(readdirSync(join(cwd, 'out', source))).toContain('main.tf');
  });
});
