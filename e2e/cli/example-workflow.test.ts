// Runs the shell of the example workflow on a pull request, as GitHub checks one out: merged, and two commits deep.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseEnv } from 'node:util';
import { STARTER_LIST } from '@core/advice/starter-list';
import { starterOn } from '@core/advice/starters';
import { printYaml } from '@core/codec/yaml/print';
import { cluster } from '@testing/designs';
import { healthy } from '@testing/rule-designs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { BIN, scratch } from './quorate';

const { steps } = parse(readFileSync('docs/examples/check-designs.yml', 'utf8')).jobs.check;
const [BASE, CHECK] = ['Check out the base', 'Check every design'].map(
  (name) => steps.find((step) => step.name === name).run,
);

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd, stdio: 'pipe' });

/** A file that is `null` is removed. */
function commit(folder, files) {
  for (const [path, design] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (design) writeFileSync(join(folder, path), printYaml(design));
    else rmSync(join(folder, path));
  }
  git(folder, 'add', '.');
  git(folder, 'commit', '-m', 'Test');
}

function checkedOut(changes) {
  const [origin, workspace] = [scratch(), scratch()];
  git(origin, 'init', '--initial-branch', 'main');
  commit(origin, { 'eu west/prod.quorate.yaml': healthy(), '-dev.quorate.yaml': healthy({ survive: 'none' }) });
  git(origin, 'switch', '--create', 'change');
  commit(origin, changes);
  git(origin, 'switch', 'main');
  // The base has moved on, and the branch must not be blamed for lacking that.
  commit(origin, { '-dev.quorate.yaml': healthy() });
  git(origin, 'merge', '--no-ff', '--no-edit', 'change');
  git(workspace, 'clone', '--depth', `${steps[0].with['fetch-depth']}`, pathToFileURL(origin).href, '.');
  return workspace;
}

function run(changes, scripts) {
  const cwd = checkedOut(changes);
  const temp = scratch({ env: '', 'bin/quorate': `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n` });
  chmodSync(join(temp, 'bin/quorate'), 0o755);
  const read = (name) => readFileSync(join(temp, name), 'utf8');
  const env = {
    PATH: join(temp, 'bin') + delimiter + process.env.PATH,
    RUNNER_TEMP: temp,
    GITHUB_ENV: join(temp, 'env'),
  };
  const ran = scripts.map((script) =>
    spawnSync('bash', ['--norc', '-ec', script], { cwd, env: { ...env, ...parseEnv(read('env')) }, encoding: 'utf8' }),
  );
  expect(ran.map(({ stderr }) => stderr).join('')).toMatch(/^(?:quorate: .* is gone.*\n)?$/);
  const { status, stdout } = ran.at(-1);
  const annotated = Array.from(stdout.matchAll(/^::error (?:file=(.*),line=\d+,)?title=(.*?)::/gm), ([, file, rule]) =>
    file ? `${rule} ${file}` : rule,
  );
  expect(JSON.parse(read('quorate.sarif')).runs[0].results.filter(({ level }) => level === 'error')).toHaveLength(
    annotated.length,
  );
  return [status, ...annotated];
}

const PROD = 'eu west/prod.quorate.yaml';
const MOVED = 'new/prod.quorate.yaml';
const LOWERED = healthy({ survive: 'node' });
const REWRITTEN = starterOn(STARTER_LIST[0].label, 'gcp');

test.each([
  ['a harmless change', { [PROD]: cluster([2, 2, 1]) }, [0]],
  ['a new design', { 'new.quorate.yaml': LOWERED }, [0]],
  ['a design removed', { [PROD]: null }, [2, 'unreadable']],
  ['a design renamed out of the check', { [PROD]: null, 'eu west/prod.yaml': LOWERED }, [2, 'unreadable']],
  ['a design moved and rewritten', { [PROD]: null, [MOVED]: REWRITTEN }, [2, 'unreadable']],
  ['a design moved', { [PROD]: null, [MOVED]: healthy() }, [0]],
  ['a new design that fails', { 'new.quorate.yaml': cluster([2, 1]) }, [1, 'quorum-zone-loss new.quorate.yaml']],
  ['a lowered goal', { [PROD]: LOWERED }, [1, `goal-lowered ${PROD}`]],
  ['a lowered goal in a moved file', { [PROD]: null, [MOVED]: LOWERED }, [1, `goal-lowered ${MOVED}`]],
])('a pull request with %s', (_, changes, expected) => {
  expect(run(changes, [BASE, CHECK])).toEqual(expected);
});

test('with the label there is no base, and each design must still pass', () => {
  expect(run({ [PROD]: LOWERED }, [CHECK])).toEqual([0]);
  expect(run({ [PROD]: null }, [CHECK])).toEqual([0]);
  expect(run({ [PROD]: cluster([2, 1]) }, [CHECK])).toEqual([1, `quorum-zone-loss ${PROD}`]);
});
