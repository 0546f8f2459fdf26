import { describe, expect, test } from 'vitest';
import { HOSTNAME, ZONE } from '../model/node-labels';
import {
  afterDrain,
  allowsNoEviction,
  drain,
  everyWorkload,
  lose,
  machinesToStart,
  nodeLabelsLookedAt,
  snapshotOf,
} from '.';

/** In the zone of its first letter. */
const machine = (name, { labels = {}, ...more } = {}) => ({
  name,
  labels: { [ZONE]: name[0], ...labels },
  allocatable: { cpu: 4, memoryGiB: 16 },
  ...more,
});
const machines = (names) => names.split(' ').map((name) => machine(name));
const on = (name, pods, more = {}) => ({
  name,
  replicas: Object.values(pods).reduce((a, b) => a + b, 0),
  pods,
  ...more,
});

function after(lost, scene) {
  const snapshot = snapshotOf(scene);
  const loss = lose(snapshot, lost.split(' '));
  const standings = Object.fromEntries(loss.groups.map(({ group, standing }) => [group.name, standing]));
  return Object.fromEntries(
    everyWorkload(snapshot, loss).map((each) => [each.name, { ...each, standing: standings[each.name] }]),
  );
}

describe('one pod that has one machine to go to', () => {
  const moved = (pod, target, others = []) =>
    after('a1', { machines: [machine('a1'), machine('b1', target)], workloads: [on('web', { a1: 1 }, pod), ...others] })
      .web;
  const db = (more) => [on('db', { b1: 1 }, { labels: { app: 'db' }, ...more })];
  const toDb = (more) => [{ topologyKey: ZONE, selector: 'app=db', ...more }];
  const room = (more) => ({ allocatable: { cpu: 4, memoryGiB: 16, ...more } });
  const labelled = { labels: { disk: 'ssd', age: '3' } };
  const tainted = { taints: ['team=ml:NoSchedule'] };

  test.for([
    [{ code: 'room', resource: 'cpu', request: 2, mostFree: 1.999 }, { cpu: 2 }, {}, db({ cpu: 2.001 })],
    [{ code: 'room', resource: 'memoryGiB' }, { memoryGiB: 17 }, {}],
    [{ code: 'room', resource: 'gpus' }, { gpus: 1 }, {}],
    [
      { code: 'room', resource: 'a.test/card' },
      { resources: { 'a.test/card': 2 } },
      room({ resources: { 'a.test/card': 1 } }),
    ],
    [{ code: 'room', resource: 'pods' }, {}, room({ pods: 1 }), db({ kind: 'Job' })],
    [{ code: 'room' }, { cpu: 3 }, {}, [{ name: 'agent', kind: 'DaemonSet', cpu: 2 }]],
    [{ code: 'host-port', port: '80/TCP' }, { hostPorts: ['192.0.2.1:80'] }, {}, db({ hostPorts: ['80/TCP'] })],
    [{ code: 'node-selector' }, { nodeSelector: { disk: 'hdd' } }, labelled],
    [
      { code: 'node-selector' },
      { nodeAffinity: ['disk=ssd,age>3', '!disk', 'disk notin (a,ssd)', 'metadata.name=a1'] },
      labelled,
    ],
    [{ code: 'taint', key: 'team' }, { tolerations: ['team=web', 'team:NoExecute', 'team='] }, tainted],
    [{ code: 'cordoned' }, {}, { cordoned: true }],
    [{ code: 'no-machine' }, {}, { down: true }],
    [{ code: 'volume', affinity: [`${ZONE}=a`] }, { volumeAffinity: [`${ZONE}=a`] }, {}],
    [{ code: 'topology-label', topologyKey: 'rack' }, { spread: [{ topologyKey: 'rack' }] }, {}],
    [{ code: 'pod-affinity' }, { podAffinity: toDb() }, {}],
    [{ code: 'pod-affinity' }, { podAffinity: toDb() }, {}, db({ name: 'other/db' })],
    [{ code: 'pod-anti-affinity', workload: 'db' }, { podAntiAffinity: toDb() }, {}, db()],
    [{ code: 'pod-anti-affinity' }, { podAntiAffinity: toDb({ namespaces: ['*'] }) }, {}, db({ name: 'other/db' })],
    [
      { code: 'pod-anti-affinity' },
      { labels: { app: 'web' } },
      {},
      db({ podAntiAffinity: toDb({ selector: 'app=web' }) }),
    ],
    [{ code: 'no-controller' }, { kind: 'Pod' }, {}],
    [{ code: 'tolerates-loss' }, { tolerations: ['*'] }, {}, db({ cpu: 3 })],
    [{ code: 'room' }, { cpu: 3, priority: 5, preempts: false }, {}, db({ cpu: 3 })],
  ])('stays Pending for %j', ([reason, ...scene]) => {
    const answer = moved(...scene);
    expect(answer).toMatchObject({ left: 0, running: 0, atLeast: 0, standing: 'stranded', reasons: [{ pods: 1 }] });
    expect(answer.reasons[0]).toMatchObject(reason);
  });

  test.for([
    [{ cpu: 2 }, {}, db({ cpu: 2 })],
    [{ memoryGiB: 1 }, {}, db({ cpu: 5 })],
    [{ resources: { 'ephemeral-storage': 1e9 } }, {}],
    [{ hostPorts: ['53/UDP', '192.0.2.1:80'] }, {}, db({ hostPorts: ['53', '192.0.2.2:80'] })],
    [{ nodeSelector: { disk: 'ssd', 'kubernetes.io/os': 'linux' } }, labelled],
    [{ nodeAffinity: ['disk=hdd', 'disk in (a, ssd),age<4,rack!=r1,age'] }, labelled],
    [{ tolerations: ['team'] }, tainted],
    [{ tolerations: ['team=ml:NoSchedule'] }, tainted],
    [{}, { taints: ['team=ml:PreferNoSchedule'] }],
    [{ podAffinity: toDb() }, {}, db()],
    [{ podAffinity: [{ topologyKey: ZONE }] }, {}],
    [{ podAntiAffinity: toDb() }, {}, db({ name: 'other/db' })],
    [{ podAntiAffinity: toDb({ topologyKey: 'rack' }) }, {}, db()],
    [{ cpu: 3, priority: 5 }, {}, db({ cpu: 3 })],
  ])('is placed with %j on %j', (scene) => {
    expect(moved(...scene)).toMatchObject({
      left: 0,
      running: 1,
      atLeast: 1,
      standing: 'interrupted',
      reasons: [],
      unknown: [],
    });
  });

  test('is not counted where it cannot be modelled', () => {
    expect(moved({ unknown: ['other-scheduler'] })).toMatchObject({
      running: 0,
      pending: 0,
      unknown: ['other-scheduler'],
    });
  });
});

describe('a spread over zones', () => {
  const spread = (rule, more) =>
    after('a1', {
      machines: machines('a1 b1 c1'),
      workloads: [on('web', { a1: 2, b1: 2, c1: 2 }, { spread: [{ topologyKey: ZONE, ...rule }], ...more })],
    }).web;
  const notA = { nodeAffinity: [`${ZONE}!=a`] };

  test.for([
    [4, {}],
    [6, { maxSkew: 3 }],
    [6, { nodeTaintsPolicy: 'honor' }],
    [4, { nodeTaintsPolicy: 'honor', minDomains: 3 }],
    [6, {}, notA],
    [4, { nodeAffinityPolicy: 'ignore' }, notA],
    [6, { selector: '*' }],
  ])('runs %i with %j', ([running, rule, more]) => {
    expect(spread(rule, more)).toMatchObject({ left: 4, running, atLeast: running });
  });

  test('names the constraint', () => {
    expect(spread({}).reasons).toEqual([
      { code: 'spread', topologyKey: ZONE, maxSkew: 1, least: 0, nodeTaintsPolicy: 'ignore', pods: 2 },
    ]);
  });
});

test('a victim is made again, and evicts in its turn', () => {
  const workloads = [
    on('pay', { a1: 1 }, { cpu: 3, priority: 9, nodeAffinity: [`${ZONE}!=c`] }),
    on('web', { b1: 1 }, { cpu: 3, priority: 5 }),
    on('batch', { c1: 1 }, { cpu: 3 }),
  ];
  expect(after('a1', { machines: machines('a1 b1 c1'), workloads })).toMatchObject({
    pay: { running: 1 },
    web: { left: 1, running: 1 },
    batch: { left: 1, running: 0, reasons: [{ code: 'room', preemptedBy: 'web' }] },
  });
});

test('an important pod that its own rule keeps Pending casts no doubt on the rest', () => {
  const dns = on('dns', { a1: 1, b1: 1 }, { priority: 9, podAntiAffinity: [{ topologyKey: HOSTNAME }] });
  expect(after('a1', { machines: machines('a1 b1'), workloads: [dns, on('web', { a1: 1, b1: 1 })] })).toMatchObject({
    dns: { atLeast: 1, standing: 'degraded' },
    web: { atLeast: 2, standing: 'meets' },
  });
});

test('what depends on the order is no pass', () => {
  const workloads = ['one', 'two'].map((name) => on(name, { a1: 1, c1: 1 }, { cpu: 2, minAvailable: 2 }));
  const { one, two } = after('a1', {
    machines: [...machines('a1 c1'), machine('b1', { allocatable: { cpu: 3 } })],
    workloads,
  });
  expect(one).toMatchObject({ running: 2, atLeast: 1, unknown: ['order'], standing: 'unknown' });
  expect(two).toMatchObject({ running: 1, standing: 'stranded' });
});

test.for([
  ['machine-size', [machine('a1'), { name: 'b1' }], { a1: 1, b1: 1 }],
  ['machine-not-given', machines('a1 b1'), { a1: 1, z9: 1 }, ['machine-not-given']],
])('%s is no pass', ([code, given, pods, unknown]) => {
  const { web } = after('a1', { machines: given, workloads: [on('web', pods, { minAvailable: 2, unknown })] });
  expect(web).toMatchObject({ standing: 'unknown', unknown: [code] });
});

test('pods that are not Ready take room and do not count, and those of a machine that is down are placed', () => {
  const web = { name: 'web', replicas: 4, cpu: 2, pods: { a1: 1, b1: 1, c1: 1 }, unready: { b1: 1 } };
  const scene = { machines: [...machines('a1 b1'), machine('c1', { down: true })], workloads: [web] };
  expect(after('', scene).web).toMatchObject({ left: 2, running: 3, pending: 0 });
  expect(after('a1', scene).web).toMatchObject({ left: 1, running: 1, pending: 2 });
});

test('a StatefulSet may wait for a replica that is stuck, unless it is parallel', () => {
  const variants = [{ replicas: 1, pods: { a1: 1 }, volumeAffinity: [`${ZONE}=a`] }];
  const db = (parallel) =>
    after('a1', {
      machines: machines('a1 b1'),
      workloads: [{ name: 'db', kind: 'StatefulSet', replicas: 2, pods: { a1: 1 }, variants, parallel }],
    }).db;
  expect([db(false).atLeast, db(true).atLeast]).toEqual([0, 1]);
});

test('a question leaves the snapshot as it was', () => {
  const workloads = [on('pay', { a1: 2 }, { cpu: 2, priority: 9 }), on('web', { b1: 2 }, { cpu: 2 })];
  const snapshot = snapshotOf({ machines: machines('a1 b1'), workloads });
  const first = lose(snapshot, ['a1']);
  lose(snapshot, ['b1']);
  drain(snapshot, ['a1']);
  expect(lose(snapshot, ['a1'])).toEqual(first);
  expect(lose(snapshot, [])).toEqual({ workloads: [], groups: [] });
});

describe('workloads with no pods yet', () => {
  // They ask for 57 cores, which is 59% of what a zone's loss leaves of 36 machines, and 79% of 27.
  test.for([
    [36, '100%'],
    [27, 1],
  ])('are spread over %i machines, where a need of %s is a clear yes', ([length, minAvailable]) => {
    const nodes = Array.from({ length }, (_, at) => machine(`${'abc'[at % 3]}${at}`));
    const workloads = Array.from({ length: 40 }, (_, at) => {
      const replicas = 2 + (at % 4);
      return {
        name: `app${at}`,
        replicas,
        minAvailable,
        cpu: [0.1, 0.25, 0.5, 1, 0.2][at % 5],
        memoryGiB: 1 + (at % 3) / 2,
        priority: at % 10 ? 0 : 9,
      };
    });
    const snapshot = snapshotOf({ machines: nodes, workloads });
    for (const zone of 'abc') {
      const { groups } = lose(
        snapshot,
        nodes.map(({ name }) => name).filter((name) => name[0] === zone),
      );
      expect(new Set(groups.map(({ standing, group }) => `${standing} ${group.isAssumed}`))).toEqual(
        new Set(['meets true']),
      );
    }
  });

  test('keep their volumes where they are first placed', () => {
    const db = { name: 'db', replicas: 3, volumeTopology: ZONE };
    expect(after('a1', { machines: machines('a1 b1 c1'), workloads: [db] }).db).toMatchObject({
      left: 2,
      running: 2,
      reasons: [{ code: 'volume' }],
    });
  });

  test('are unknown where another scheduler would place them', () => {
    const web = { name: 'web', replicas: 3, unknown: ['other-scheduler'] };
    expect(after('a1', { machines: machines('a1 b1 c1'), workloads: [web] }).web.standing).toBe('unknown');
  });
});

describe('budgets', () => {
  const groupsOf = (workloads, budget) =>
    snapshotOf({ machines: machines('a1'), workloads, budgets: [{ name: 'pdb', selector: 'app=x', ...budget }] })
      .groups;
  const set = (name, replicas, more) => on(name, { a1: replicas }, { labels: { app: 'x' }, ...more });

  test.for([
    ['Deployment', { minAvailable: 4 }, 4, { left: 1, running: 4 }],
    ['Deployment', { minAvailable: '50%' }, 3, { left: 1, running: 3 }],
    ['Deployment', { maxUnavailable: '30%' }, 3, { left: 1, running: 1 }],
    ['Deployment', { minAvailable: '50%', expectedPods: 4 }, 2, { left: 1, running: 2 }],
    ['StatefulSet', { maxUnavailable: 1 }, 4, { left: 3, running: 3 }],
    ['StatefulSet', { minAvailable: 2 }, 2, { left: 2, running: 2 }],
  ])('a %s of five with %j', ([kind, budget, keeps, need]) => {
    expect(groupsOf([set('app', 5, { kind })], budget)).toMatchObject([{ name: 'pdb', keeps, need }]);
  });

  test('one spans a StatefulSet in each zone', () => {
    const sets = ['a', 'b', 'c'].map((name) => set(name, 1, { kind: 'StatefulSet' }));
    expect(groupsOf(sets, { maxUnavailable: 1 })).toMatchObject([{ workloads: ['a', 'b', 'c'], need: { left: 2 } }]);
  });

  test('one selects a part, and allows no eviction', () => {
    const variants = [{ replicas: 1, pods: { a1: 1 }, labels: { app: 'x' } }];
    const groups = groupsOf([{ name: 'db', replicas: 3, pods: { a1: 2 }, variants }], { minAvailable: 1 });
    expect(groups.map((group) => [group.name, group.replicas, allowsNoEviction(group)])).toEqual([
      ['pdb', 1, true],
      ['db', 3, false],
    ]);
  });

  test('none covers daemons, another namespace or no replicas', () => {
    const workloads = [set('agent', 1, { kind: 'DaemonSet' }), set('other/app', 1), set('idle', 0)];
    expect(groupsOf(workloads, { minAvailable: 1 }).map(({ name }) => name)).toEqual(['other/app']);
  });
});

describe('a drain', () => {
  const pdb = (more) => ({ name: 'pdb', selector: '*', ...more });
  const unready = { pods: { b1: 1 }, unready: { a1: 2 } };

  test.for([
    ['yes', [], {}, [pdb({ maxUnavailable: 1 })]],
    ['no', ['budget'], {}, [pdb({ minAvailable: 3 })]],
    ['no', ['budget'], unready, [pdb({ minAvailable: 2 })]],
    ['yes', [], unready, [pdb({ minAvailable: 2, evictsUnready: true })]],
    ['no', ['several-budgets'], {}, [pdb({ minAvailable: 1 }), pdb({ name: 'again', minAvailable: 1 })]],
    ['no', ['unplaced'], { cpu: 2 }],
    ['no', ['unplaced'], { spread: [{ topologyKey: ZONE }] }],
    ['yes', [], { spread: [{ topologyKey: ZONE, nodeTaintsPolicy: 'honor' }] }],
    ['yes', [], { kind: 'Job', cpu: 2 }],
    ['unknown', ['unknown'], { unknown: ['volume-not-given'] }],
  ])('is %s %j with %j', ([answer, codes, more, budgets]) => {
    const said = drain(
      snapshotOf({ machines: machines('a1 b1'), workloads: [on('web', { a1: 2, b1: 1 }, more)], budgets }),
      ['a1'],
    );
    expect([said.answer, said.hindrances.map(({ code }) => code)]).toEqual([answer, codes]);
  });
});

describe('more machines', () => {
  function grown(more, ...offers) {
    const workloads = [
      on('web', { a1: 3, a2: 3, b1: 3 }, { cpu: 1, ...more }),
      on('agent', { a1: 1 }, { kind: 'DaemonSet', cpu: 1 }),
    ];
    const { counts, after: loss } = machinesToStart(
      snapshotOf({ machines: machines('a1 a2 b1'), workloads }),
      ['a1', 'a2'],
      offers,
    );
    return [counts, loss.workloads[0].atLeast];
  }
  const offer = (most, cpu = 3) => ({ machine: machine('b', { allocatable: { cpu } }), most });

  test('each give room to their daemons first', () => expect(grown({}, offer(10))).toEqual([[3], 9]));
  test('are taken from the next offer past the first one’s limit', () =>
    expect(grown({}, offer(1), offer(9))).toEqual([[1, 2], 9]));
  test('may be too few', () => expect(grown({}, offer(1))).toEqual([[1], 6]));
  test('do not help against a volume', () =>
    expect(grown({ volumeAffinity: [`${HOSTNAME} in (a1,a2,b1)`] }, offer(9))).toEqual([[0], 4]));
});

test('the node labels that are looked at', () => {
  const variants = [
    { replicas: 1, volumeAffinity: ['d=1'], podAntiAffinity: [{ topologyKey: 'e', selector: 'app=x' }] },
  ];
  const web = {
    name: 'web',
    nodeSelector: { a: '1' },
    nodeAffinity: ['!b,metadata.name=x'],
    spread: [{ topologyKey: 'c' }],
    variants,
  };
  expect([...nodeLabelsLookedAt([web])].sort()).toEqual(['a', 'b', 'c', 'd', 'e']);
});

describe('pods whose machine was removed or redrawn', () => {
  const redrawn = (...workloads) => snapshotOf({ machines: machines('a1 b1'), workloads });

  test('are placed again, Ready where they fit, and the rest stay where they are', () => {
    const snapshot = redrawn(on('web', { a1: 1, z9: 2 }, { cpu: 3 }), on('db', { b1: 1 }));
    expect(snapshot.scene.workloads[0]).toMatchObject({ replicas: 3, pods: { a1: 1, b1: 1 } });
    expect([...snapshot.assumed]).toEqual(['web']);
    expect(lose(snapshot, []).workloads).toMatchObject([{ name: 'web', left: 2, running: 2, pending: 1 }]);
  });

  test('follow their volume, or wait for it', () => {
    const inZone = (zone, name) => ({ replicas: 1, volumeAffinity: [`${ZONE}=${zone}`], pods: { [name]: 1 } });
    const variants = [inZone('a', 'b1'), inZone('b', 'b1'), inZone('c', 'a1')];
    const { scene } = redrawn({ name: 'db', kind: 'StatefulSet', replicas: 3, variants });
    expect(scene.workloads[0].variants.map(({ pods }) => pods)).toEqual([{ a1: 1 }, { b1: 1 }, {}]);
  });

  test('evict what is less important', () => {
    const snapshot = redrawn(on('web', { z9: 1 }, { cpu: 3, priority: 9 }), on('batch', { a1: 1, b1: 1 }, { cpu: 3 }));
    expect(everyWorkload(snapshot, lose(snapshot, [])).map(({ left }) => left)).toEqual([1, 1]);
  });

  test.for(['Pod', 'Job', 'Static', 'DaemonSet'])('are gone if they are a %s', (kind) => {
    const snapshot = redrawn(on('one', { z9: 1 }, { kind }));
    expect(snapshot.scene.workloads[0]).toMatchObject({ replicas: 0 });
    expect(lose(snapshot, []).groups).toEqual([]);
  });
});

test('after a drain the machine keeps its daemons and takes no pod, and the first snapshot is as it was', () => {
  const workloads = [on('web', { a1: 1, b1: 1 }, { cpu: 3 }), on('agent', { a1: 1 }, { kind: 'DaemonSet' })];
  const snapshot = snapshotOf({ machines: machines('a1 b1 c1'), workloads });
  const drained = afterDrain(snapshot, ['a1']);
  expect(drained.scene.workloads.map(({ pods }) => pods)).toEqual([{ b1: 1, c1: 1 }, { a1: 1 }]);
  expect(lose(drained, ['c1']).workloads).toMatchObject([{ left: 1, running: 1 }]);
  expect(lose(snapshot, ['b1']).workloads).toMatchObject([{ left: 1, running: 2 }]);
});

test('a pod that found no room takes what an eviction leaves over', () => {
  const { patient, pushy } = after('a1', {
    machines: machines('a1 b1'),
    workloads: [
      on('patient', { a1: 1 }, { cpu: 3, priority: 2, preempts: false }),
      on('pushy', { a1: 1 }, { cpu: 1, priority: 1 }),
      on('batch', { b1: 1 }, { cpu: 4 }),
    ],
  });
  expect([patient.running, pushy.running]).toEqual([1, 1]);
});

test('a pod that finds no room says nothing of one that asks for less of something', () => {
  const { wide, deep } = after('a1', {
    machines: machines('a1 b1'),
    workloads: [
      on('wide', { a1: 1 }, { cpu: 3, memoryGiB: 1 }),
      on('deep', { a1: 1 }, { cpu: 1, memoryGiB: 8 }),
      on('there', { b1: 1 }, { cpu: 2 }),
    ],
  });
  expect([wide.running, deep.running]).toEqual([0, 1]);
});
