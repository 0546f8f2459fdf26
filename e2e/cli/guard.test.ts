// The job of the one who keeps forty clusters honest.
import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { printYaml } from '@core/codec/yaml/print';
import { fixture } from '@testing/cluster-files';
import { cluster, stacked, ZONES } from '@testing/designs';
import { accept, healthy } from '@testing/rule-designs';
import { describe, expect, test } from 'vitest';
import { fleet } from '../../bench/fleet';
import { quorate, scratch } from './quorate';

const [A, B] = ZONES;
const SOUND = printYaml(healthy());
const FAILING = printYaml(cluster([2, 1]));
const ACCEPTED = printYaml(cluster([2, 1], { accepted: [accept('quorum-zone-loss', A)] }));
const UNKNOWN = printYaml(healthy({ nodes: stacked([1, 1, 1], [A, B]) }));
const BROKEN = 'quorate: 1\nprovider: aws\nsurvive: zoen\n';

const check = (cwd, ...args) => quorate(['check', ...args], { cwd });
const lineOf = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;
const rowsOf = (stdout) => Array.from(stdout.matchAll(/^([A-Z]+) +(\S+) /gm), ([, word, file]) => `${word} ${file}`);

// The matcher of that package may fetch a schema, so only its copy and its validator are used.
const ofPackage = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
const ajv = new (ofPackage('ajv'))({ schemaId: 'auto', allErrors: true });
ajv.addMetaSchema(ofPackage('ajv/lib/refs/json-schema-draft-04.json'));
const validate = ajv.compile(ofPackage('./schemas/sarif-2.1.0-rtm.5.json'));
const schemaErrors = (log) => (validate(log) ? [] : validate.errors.map(({ keyword }) => keyword));

function sarif(cwd, ...args) {
  const log = JSON.parse(check(cwd, ...args, '--format', 'sarif').stdout);
  expect(schemaErrors(log)).toEqual([]);
  return log;
}
const resultsOf = (...call) => sarif(...call).runs[0].results;
const whereIs = ({ locations: [{ physicalLocation: at }] }) => `${at.artifactLocation.uri}:${at.region.startLine}`;

/** What GitHub's runner would obey in a log: `::` after any space at the start of a line, or else `##[` anywhere. */
const commandsIn = (log) =>
  log.split(/\r\n?|\n/).flatMap((line) => {
    const [, name, properties, message] = /^\s*::(\S*?)(?: (.*?))?::(.*)/s.exec(line) ?? [];
    if (name === undefined) return line.includes('##[') ? { name: line } : [];
    const pairs = (properties?.split(',') ?? []).map((pair) => pair.split(/=(.*)/s, 2).map(decodeURIComponent));
    return { name, ...Object.fromEntries(pairs), message: decodeURIComponent(message) };
  });
const annotationsOf = (cwd, ...args) => commandsIn(check(cwd, ...args, '--format', 'github').stdout);

test('a pull request on forty clusters: what was weakened is named in every format, and nothing else', () => {
  const base = Object.fromEntries(
    fleet(40).map((design) => [`clusters/${design.name}.quorate.yaml`, printYaml(design)]),
  );
  const before = check(scratch(base), ...Object.keys(base), '--json');
  const passing = JSON.parse(before.stdout)
    .clusters.filter(({ status }) => status === 0)
    .map(({ file }) => file);
  expect([before.status, passing.length]).toEqual([1, 32]);

  const [lowered, renamed] = passing.filter((file) => base[file].includes('survive: zone'));
  const head = {
    ...base,
    [lowered]: base[lowered].replace('survive: zone', 'survive: node'),
    [renamed]: base[renamed].replaceAll('cp-', 'control-'),
    'clusters/new.quorate.yaml': SOUND,
  };
  const cwd = scratch(head);
  const call = [...passing, 'clusters/new.quorate.yaml', '--against', scratch(base)];
  const line = lineOf(head[lowered], 'survive:');
  expect(check(cwd, ...call.slice(0, -2)).status).toBe(0);

  const { status, stdout } = check(cwd, ...call);
  expect([status, rowsOf(stdout).length, rowsOf(stdout).at(-1)]).toEqual([1, 33, `WORSE ${lowered}`]);
  expect(stdout).toContain(`${lowered}:${line}: worse: The goal is lowered from zone to node [goal-lowered]`);
  expect(stdout).toMatch(/new\.quorate\.yaml .* nothing to be held against/);

  const { clusters } = JSON.parse(check(cwd, ...call, '--json').stdout);
  expect(clusters.flatMap(({ against }) => against.regressions)).toEqual([
    { rule: 'goal-lowered', message: expect.any(String), at: [], file: lowered, line },
  ]);
  expect(clusters.at(-1).against).toEqual({ file: null, regressions: [] });

  const annotations = annotationsOf(cwd, ...call);
  expect(annotations.filter(({ name }) => name === 'error')).toMatchObject([
    { file: lowered, line: `${line}`, title: 'goal-lowered' },
  ]);
  expect(annotations.at(-1)).toMatchObject({ name: 'notice', file: 'clusters/new.quorate.yaml' });

  const [{ results, invocations }] = sarif(cwd, ...call).runs;
  expect(results.filter(({ level }) => level === 'error').map(whereIs)).toEqual([`${lowered}:${line}`]);
  expect(invocations[0].toolExecutionNotifications.map(whereIs)).toEqual(['clusters/new.quorate.yaml:1']);
});

const FILES = { sound: SOUND, failing: FAILING, accepted: ACCEPTED, unknown: UNKNOWN, broken: BROKEN };

describe('many files', () => {
  test.each([
    [0, 'sound accepted'],
    [1, 'failing sound'],
    [1, 'sound unknown'],
    [2, 'broken failing sound'],
    [2, 'sound missing'],
  ])('exit with %i for %s', (status, files) => {
    expect(check(scratch(FILES), ...files.split(' ')).status).toBe(status);
  });

  test("one that cannot be read hides no other's result", () => {
    const cwd = scratch(FILES);
    const { stdout, stderr } = check(cwd, 'broken', 'failing', 'sound');
    expect(rowsOf(stdout)).toEqual(['MEETS sound', 'FAILS failing', 'UNREAD broken']);
    expect(stdout).toContain(`failing:${lineOf(FAILING, A)}: error: `);
    expect(stderr).toMatch(/^quorate: broken:3: .*\n$/);
    expect(JSON.parse(check(cwd, 'broken', 'failing', '--json').stdout).clusters).toEqual([
      { file: 'broken', status: 2, error: expect.stringMatching(/^broken:3: /) },
      { file: 'failing', status: 1, ...JSON.parse(check(cwd, 'failing', '--json').stdout) },
    ]);
  });

  test("each import's caveats say whose they are", () => {
    const files = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`${n}.yaml`, fixture('eksctl.yaml')]));
    const { stderr } = check(scratch(files), ...Object.keys(files), 'missing');
    expect(stderr.match(/^\S+(?=: )/gm)).toEqual([...Object.keys(files), 'quorate']);
  });
});

const manifests = (minAvailable) => `apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 6
  template:
    metadata: { labels: { app: api } }
    spec: { containers: [{ name: api }] }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: api }
spec: { minAvailable: ${minAvailable}, selector: { matchLabels: { app: api } } }
`;

test('manifests are no cluster, and the message says where they go', () => {
  const { status, stderr } = check(scratch({ a: SOUND, 'apps.yaml': manifests(2) }), 'a', 'apps.yaml');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^quorate: apps.yaml: .*--with/)]);
});

test('manifests on standard input run on each cluster', () => {
  const cwd = scratch({ a: SOUND, b: SOUND });
  const { stdout } = quorate(['check', 'a', 'b', '--with', '-', '--json'], { cwd, input: manifests(6) });
  for (const { findings } of JSON.parse(stdout).clusters)
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'budget-blocks-drain', file: 'stdin', line: 12 }));
});

describe('--against', () => {
  test('each kind is named, at its line', () => {
    const now = printYaml(cluster([2, 1], { survive: 'node', needs: { workers: 2 }, accepted: [accept('etcd-rtt')] }));
    const cwd = scratch({ old: healthy({ needs: { workers: 3 } }), now });
    const { status, stdout } = check(cwd, 'now', '--against', 'old', '--json');
    const { verdict, against } = JSON.parse(stdout);
    expect([status, verdict, against.file]).toEqual([1, 'meets', 'old']);
    const lines = {
      'goal-lowered': 'survive:',
      'need-lowered': 'workers: 2',
      'loss-not-survived': A,
      'risk-accepted': 'etcd-rtt',
    };
    const expected = Object.entries(lines).map(([rule, part]) => [rule, lineOf(now, part)]);
    expect(against.regressions.map(({ rule, line }) => [rule, line])).toEqual(expected);
    const text = check(cwd, 'now', '--against', 'old').stdout;
    expect(Array.from(text.matchAll(/^now:(\d+): worse: .* \[(.*)\]$/gm), ([, line, rule]) => [rule, +line])).toEqual(
      expected,
    );
    expect(annotationsOf(cwd, 'now', '--against', 'old').map(({ title, line }) => [title, +line])).toEqual(expected);
    expect(resultsOf(cwd, 'now', '--against', 'old').map((one) => [one.ruleId, +whereIs(one).slice(4)])).toEqual(
      expected,
    );
  });

  test('a goal on the command line is no change, and hides none', () => {
    const cwd = scratch({ zone: SOUND, node: healthy({ survive: 'node' }) });
    expect(check(cwd, 'zone', '--against', 'zone', '--survive', 'node').status).toBe(0);
    expect(check(cwd, 'node', '--against', 'zone', '--survive', 'zone').status).toBe(1);
  });

  test("the checkout's own manifests run on its clusters", () => {
    const base = scratch({ a: SOUND, 'apps.yaml': manifests(4) });
    const cwd = scratch({ a: SOUND, 'apps.yaml': manifests(2), 'more.yaml': manifests(2) });
    expect(annotationsOf(cwd, 'a', '--with', 'apps.yaml', '--against', base)).toMatchObject([
      {
        name: 'error',
        title: 'need-lowered',
        file: 'apps.yaml',
        line: '12',
        message: expect.stringMatching(/^In a: /),
      },
    ]);
    expect(check(cwd, 'a', '--with', 'more.yaml', '--against', base).status).toBe(0);
  });

  test('a node list states no goal or need, and is held to those of a design', () => {
    const list = (workers) =>
      [
        'NAME STATUS ROLES AGE VERSION ZONE',
        ...ZONES.map((zone, n) => `cp-${n + 1} Ready control-plane 9d v1.30.1 ${zone}`),
        ...ZONES.slice(0, workers).map((zone, n) => `w-${n + 1} Ready <none> 9d v1.30.1 ${zone}`),
      ].join('\n');
    const pools = [{ name: 'general', needs: 2, zones: Object.fromEntries(ZONES.map((zone) => [zone, 1])) }];
    const design = healthy({ survive: 'node', needs: { workers: 2 }, pools, accepted: [accept('etcd-rtt')] });
    const cwd = scratch({ design, whole: list(3), short: list(2) });
    const rulesOf = (now, old) =>
      JSON.parse(check(cwd, now, '--against', old, '--json').stdout).against.regressions.map(({ rule }) => rule);
    expect([rulesOf('whole', 'design'), rulesOf('design', 'whole')]).toEqual([[], []]);
    expect(rulesOf('short', 'design')).toEqual(['loss-not-survived']);
  });

  test('a folder that is one cluster is held against another', () => {
    const cwd = scratch({
      'design.yaml': SOUND,
      'old/design.yaml': SOUND,
      'now/design.yaml': healthy({ survive: 'node' }),
    });
    expect(check(cwd, 'now', '--against', 'old')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^now\/design.yaml:\d+: worse/m),
    });
  });

  test("a repository's first design is new", () => {
    const base = scratch({ 'README.md': '' });
    expect(check(scratch({ 'README.md': '', a: SOUND }), 'a', '--against', base)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('nothing to be held against'),
    });
  });

  test.each([
    ['bsae', 'Cannot read bsae'],
    ['', 'is empty'],
    ['.', 'held against itself'],
    ['empty', 'no earlier checkout'],
    ['base/clusters', 'there is no base/clusters/clusters/a'],
    ['base/clusters/b', 'base/clusters/b:3: '],
  ])('OLD "%s" is an error, and no pass', (old, cause) => {
    const cwd = scratch({ 'clusters/a': SOUND, 'base/clusters/a': SOUND, 'base/clusters/b': BROKEN });
    mkdirSync(join(cwd, 'empty'));
    expect(check(cwd, 'clusters/a', '--against', old)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });

  test('an earlier version that cannot be read is no pass, and hides no finding', () => {
    const call = [scratch({ a: FAILING }), 'a', '--against', scratch({ a: BROKEN })];
    expect(check(...call).status).toBe(2);
    expect(annotationsOf(...call).map(({ title }) => title)).toEqual(['unreadable', 'quorum-zone-loss']);
  });
});

describe('annotations', () => {
  test('every cause of a failure is an error, and an accepted risk is a notice', () => {
    const shown = annotationsOf(scratch(FILES), ...Object.keys(FILES), 'missing');
    expect(
      shown.filter(({ name }) => name !== 'warning').map(({ name, file, line, title }) => [name, file, line, title]),
    ).toEqual([
      ['error', 'failing', `${lineOf(FAILING, A)}`, 'quorum-zone-loss'],
      ['error', 'unknown', '1', 'verdict-unknown'],
      ['error', 'broken', '3', 'unreadable'],
      ['error', undefined, undefined, 'unreadable'],
      ['notice', 'accepted', `${lineOf(ACCEPTED, A)}`, 'quorum-zone-loss'],
    ]);
  });

  test('paths start at the root of the repository', () => {
    const root = scratch({ '.git/HEAD': '', 'infra/prod/a': FAILING });
    for (const file of ['./prod/a', '../infra/prod/a', join(root, 'infra/prod/a')]) {
      expect(annotationsOf(join(root, 'infra'), file)).toMatchObject([{ file: 'infra/prod/a' }]);
    }
  });

  test.each(['text', 'github', 'sarif', 'json'])("users' text is no command in a log of %s", (format) => {
    const reason = '100%0A sure\n  ::warning::one\n##[warning]two';
    const name = '::warning a,line=9::b\n::warning::c';
    const accepted = [{ rule: 'quorum-zone-loss', at: [A], reason }];
    const cwd = scratch({ [name]: cluster([2, 1], { accepted }) });
    for (const files of [[name], [name, `${name}-missing`]]) {
      const { stdout, stderr } = check(cwd, ...files, '--format', format);
      const own =
        format !== 'github' ? [] : [...files.slice(1).map(() => ({ name: 'error' })), { name: 'notice', file: name }];
      const commands = commandsIn(`${stdout}\n${stderr}`);
      expect(commands).toMatchObject(own);
      if (format === 'github') expect(commands.at(-1).message).toContain('100%0A sure\n  ::warning::one\n');
    }
    expect(resultsOf(cwd, name)[0].suppressions[0].justification).toBe(reason);
  });
});

describe('SARIF', () => {
  test('the schema refuses a log that is spoilt', () => {
    const log = JSON.stringify(sarif(scratch(FILES), 'failing'));
    const spoilt = (from, to) => schemaErrors(JSON.parse(log.replace(from, to)));
    expect(spoilt('"level":"error"', '"level":"info"')).toEqual(['enum']);
    expect(spoilt('"uri":"failing"', '"uri":"a b"')).toEqual(['format']);
    expect(spoilt(/"startLine":\d+/, '"startLine":0')).toEqual(['minimum']);
  });

  test('it holds errors, suppressed risks and files that cannot be read', () => {
    const cwd = scratch({ ...FILES, 'é #1/a:b': FAILING });
    const results = resultsOf(cwd, 'sound', 'é #1/a:b', 'accepted', 'broken', 'missing');
    expect(results.map((one) => [one.ruleId, one.level, whereIs(one), one.suppressions])).toEqual([
      ['quorum-zone-loss', 'error', `%C3%A9%20%231/a%3Ab:${lineOf(FAILING, A)}`, []],
      [
        'quorum-zone-loss',
        'note',
        `accepted:${lineOf(ACCEPTED, A)}`,
        [{ kind: 'inSource', status: 'accepted', justification: 'Known' }],
      ],
      ['unreadable', 'error', 'broken:3', []],
      ['unreadable', 'error', 'missing:1', []],
    ]);
    expect(resultsOf(cwd, 'sound')).toEqual([]);
  });

  test('a fingerprint outlives moved lines and changed figures, and differs between clusters', () => {
    const prints = (a) =>
      resultsOf(scratch({ a, b: FAILING }), 'a', 'b').map((one) => one.partialFingerprints.primaryLocationLineHash);
    const first = prints(FAILING);
    expect(new Set(first).size).toBe(2);
    expect(prints(`# Moved\n\n${printYaml(cluster([3, 2]))}`)).toEqual(first);
  });

  test("each rule's example gives its result at a line, and a rule with all that code scanning requires", () => {
    const ids = readFileSync('docs/rules.md', 'utf8').match(/(?<=\(rules\/)[\w-]+(?=\.md)/g);
    const exampleOf = (id) => /^```yaml\n(.*?)^```/ms.exec(readFileSync(`docs/rules/${id}.md`, 'utf8'))[1];
    const examples = Object.fromEntries(ids.map((id) => [id, exampleOf(id)]));
    const [{ tool, results }] = sarif(scratch(examples), ...ids).runs;
    expect(tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
    for (const { shortDescription, fullDescription, help } of tool.driver.rules) {
      expect(shortDescription.text).toMatch(/^[^|`]{10,120}$/);
      expect(fullDescription.text).toMatch(/^.{20,1000}$/);
      expect(help.markdown).not.toMatch(/\]\((?!https:)|## Example/);
    }
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
    expect(new Set(results.map((one) => one.partialFingerprints.primaryLocationLineHash)).size).toBe(results.length);
  });
});
