import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { requireTool } from '../../scripts/programs.mjs';

const WORKFLOWS = ['.github/workflows', 'docs/examples'].flatMap((folder) =>
  readdirSync(folder).map((name) => `${folder}/${name}`),
);

function actionlint(input) {
  const { status, stdout, stderr } = spawnSync(requireTool('actionlint'), ['-'], { input, encoding: 'utf8' });
  return { status, said: stdout + stderr };
}

test.each(WORKFLOWS)('actionlint passes %s, and not once it is broken', (path) => {
  const text = readFileSync(path, 'utf8');
  expect(actionlint(text)).toEqual({ status: 0, said: '' });
  expect(actionlint(text.replace('node-version', 'nodeversion')).status).toBe(1);
});

test.each(WORKFLOWS)('%s runs only scripts that exist', (path) => {
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  const named = readFileSync(path, 'utf8').match(/(?<=npm run )\S+/g) ?? [];
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
});

test('Pages publishes only after the tests have passed, on the same commit', () => {
  const jobsOf = (path) => parse(readFileSync(path, 'utf8')).jobs;
  const { test: tests, build, publish } = jobsOf('.github/workflows/pages.yml');
  expect([publish.needs, build.needs]).toEqual(['build', 'test']);
  const called = Object.values(jobsOf(tests.uses));
  expect(called.flatMap(({ steps }) => steps.flatMap(({ run }) => run ?? []))).toEqual(['npm test']);
  expect(JSON.stringify([called, tests, build, publish])).not.toMatch(/"(?:if|continue-on-error|ref)":/);
});
