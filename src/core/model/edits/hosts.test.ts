import { clusterOf } from '@core/cluster/cluster';
import { toDocument } from '@core/codec/document';
import { design, ZONES } from '@testing/designs';
import { editsOf } from '@testing/every-edit';
import { anyLiveDesign } from '@testing/live-designs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdit, applyEdits, tryEdits } from '../apply-edit';
import { downCountOf } from '../health';
import { machineCount, sum, workerNames } from '../queries';
import { validateDesign } from '../validate';

const [A, B] = ZONES;
const hosts = [
  { name: 'esx-1', zone: A },
  { name: 'esx-2', zone: A },
  { name: 'esx-3', zone: B },
];
const workers = [{ host: 'esx-1', names: ['w-1', 'w-2'], addresses: ['10.0.0.1', '10.0.0.2'] }];
const onPremises = design({
  hosts,
  nodes: [{ name: 'cp-1', roles: ['etcd'], zone: A, host: 'esx-1', liveAddress: '10.9.9.9' }],
  pools: [{ name: 'general', hosts: { 'esx-1': 2, 'esx-3': 1 }, workers }],
});
const after = (...edits) => applyEdits(onPremises, edits);

test('a pool on hosts is pinned to their zones, which are not written', () => {
  expect(onPremises.pools[0].zones).toEqual({ [A]: 2, [B]: 1 });
  expect(toDocument(onPremises).pools).toEqual([{ name: 'general', hosts: { 'esx-1': 2, 'esx-3': 1 }, workers }]);
  expect(onPremises.quorate).toBe(2);
});

test('a worker keeps its name on another host of its zone, and is another machine in another zone', () => {
  const move = (host) => ({ type: 'rehost-workers', pool: 'general', from: { host: 'esx-1' }, to: { host }, count: 1 });
  expect(after(move('esx-2')).pools[0].workers).toEqual([
    { host: 'esx-1', names: ['w-1'], addresses: ['10.0.0.1'] },
    { host: 'esx-2', names: ['w-2'], addresses: ['10.0.0.2'] },
  ]);
  expect(workerNames(after(move('esx-3')))).toEqual(['w-1']);
  expect(after(move('esx-3')).pools[0].zones).toEqual({ [A]: 1, [B]: 2 });
});

test('a host moves with its machines, and is removed without them', () => {
  const moved = after({ type: 'move-host', name: 'esx-1', zone: B });
  expect([moved.nodes[0].zone, moved.pools[0].zones]).toEqual([B, { [B]: 3 }]);
  const removed = after({ type: 'remove-host', name: 'esx-1' });
  expect(removed.nodes[0]).not.toHaveProperty('host');
  expect(removed.pools[0]).toMatchObject({ zones: { [A]: 2, [B]: 1 }, workers: [{ zone: A, names: ['w-1', 'w-2'] }] });
});

test('a node that moves to another zone leaves its host, and the address of the machine that runs', () => {
  const [node] = after({ type: 'move-node', name: 'cp-1', zone: B }).nodes;
  expect([node.host, node.liveAddress]).toEqual([undefined, undefined]);
});

test('a pool that shrinks gives up a worker that is down first', () => {
  const down = { type: 'mark-worker', name: 'w-1', changes: { down: true } };
  expect(workerNames(after(down, { type: 'set-workers', pool: 'general', zone: A, count: 1 }))).toEqual(['w-2']);
});

test('workers with no name are marked down and up again, and leave no trace', () => {
  const mark = (count) => ({ type: 'set-workers-down', pool: 'general', at: { host: 'esx-3' }, count });
  expect(downCountOf(after(mark(5)).pools[0])).toBe(1);
  expect(after(mark(1), mark(0))).toEqual(onPremises);
});

test('a name past 63 characters takes version 2', () => {
  const named = (length) => design({ nodes: [{ name: 'n'.repeat(length), roles: ['etcd'] }] }).quorate;
  expect([named(63), named(64)]).toEqual([1, 2]);
});

test.each([
  [{ type: 'add-host', name: 'a\nb' }, 'hosts.3.name'],
  [{ type: 'add-host', name: 'w-2' }, 'hosts.3.name'],
  [{ type: 'update-node', name: 'cp-1', changes: { host: 'w-1' } }, 'nodes.0.host'],
  [{ type: 'rename-node', name: 'cp-1', to: 'w-1' }, 'pools.0.workers.0.names.0'],
  [{ type: 'update-pool', name: 'general', changes: { hosts: { 'esx-1': 1.5, 'esx-3': 1 } } }, 'pools.0.hosts.esx-1'],
  [
    { type: 'update-pool', name: 'general', changes: { workers: [{ ...workers[0], addresses: ['10.0.0.1', 'x'] }] } },
    'pools.0.workers.0.addresses.1',
  ],
])('what an edit changes in a long list, or makes wrong there, is refused: %j', (edit, path) => {
  expect(tryEdits(onPremises, [edit]).problems[0].path.join('.')).toBe(path);
});

test('a node that moves is given no address that a worker has', () => {
  const move = { type: 'move-node', name: 'cp-1', zone: B };
  const taken = [];
  for (const _ of ['w-1', 'w-2', 'neither']) {
    const addresses = workers[0].addresses.map((address, at) => taken[at] ?? address);
    const changes = { workers: [{ ...workers[0], addresses }] };
    taken.push(after({ type: 'update-pool', name: 'general', changes }, move).nodes[0].address);
  }
  expect(new Set(taken).size).toBe(3);
});

const KEEP_MACHINES = /^(?:\w+-host|rehost-workers|mark-worker|set-workers-down|move-\w+|rename-\w+)$/;
const KEEP_NAMES = /^(?:\w+-host|mark-worker|set-workers-down|rename-\w+)$/;

test('no edit of a running cluster is refused or loses a machine, and each result opens as it was', () => {
  fc.assert(
    fc.property(anyLiveDesign({ unknowns: true, maxNodes: 3, maxRegions: 2 }), fc.gen(), (start, generate) => {
      const chosen = generate(() => fc.shuffledSubarray(editsOf(start), { minLength: 12, maxLength: 12 }));
      for (const edit of chosen) {
        const said = JSON.stringify([edit, toDocument(start)]);
        const untouched = JSON.stringify(start);
        expect(tryEdits(start, [edit]).problems, said).toBeUndefined();
        expect(JSON.stringify(start), said).toBe(untouched);
        const edited = applyEdit(start, edit);
        expect(validateDesign(toDocument(edited)).value, said).toEqual(edited);
        expect(sum(clusterOf(edited).groups.map(({ count }) => count)), said).toBe(machineCount(edited));
        if (KEEP_MACHINES.test(edit.type)) expect(machineCount(edited), said).toBe(machineCount(start));
        if (KEEP_NAMES.test(edit.type)) expect(workerNames(edited).sort(), said).toEqual(workerNames(start).sort());
      }
    }),
    { numRuns: 80, endOnFailure: true },
  );
});
