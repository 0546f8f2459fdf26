import { anyDesign } from '@testing/arbitraries';
import { cluster, design as designOf, ZONES } from '@testing/designs';
import { anyLiveDesign } from '@testing/live-designs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../model/apply-edit';
import { hostsOf, poolSize, sum } from '../model/queries';
import { LEGIBLE_ZOOM, SIZES, zoomToFit } from './geometry';
import { itemsOf } from './items';
import { boxesIn } from './lanes';
import { arrangerFor, layoutDesign } from './layout';
import { shortener, splitName } from './short-names';
import { workerLines } from './words';

const inside = (outer, inner) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const lanesOf = (layout) => layout.regions.flatMap((box) => box.lanes);

const anyRoom = fc.record({ width: fc.integer({ min: 300, max: 2400 }), height: fc.integer({ min: 200, max: 1300 }) });

function expectApartWithin(outer, boxes) {
  boxes.forEach(({ rect }, index) => {
    expect(inside(outer, rect)).toBe(true);
    expect(boxes.slice(index + 1).some((other) => overlap(rect, other.rect))).toBe(false);
  });
}

test('every item is drawn once, inside its own lane, and nothing overlaps', () => {
  fc.assert(
    fc.property(
      anyDesign({ maxRegions: 6, unknowns: true, managed: true }),
      anyRoom,
      fc.boolean(),
      (design, room, opensEmpty) => {
        const layout = layoutDesign(design, { room, opensEmpty });
        expectApartWithin({ x: 0, y: 0, ...layout }, layout.regions);
        for (const box of layout.regions) expectApartWithin(box.rect, box.lanes);
        for (const lane of lanesOf(layout)) expectApartWithin(lane.rect, lane.items);

        const drawn = lanesOf(layout).flatMap((lane) => boxesIn(lane).map(({ item }) => `${item.id} in ${lane.zone}`));
        expect(drawn.toSorted()).toEqual(
          itemsOf(design)
            .map((item) => `${item.id} in ${item.zone}`)
            .toSorted(),
        );
        for (const { label } of layout.links) {
          expect(layout.regions.some(({ rect }) => overlap(rect, { ...label, width: 1, height: 1 }))).toBe(false);
        }
      },
    ),
  );
});

const REGIONS = ['eu-west-1', 'eu-west-2', 'eu-central-1'];
const threeByThree = (used) => {
  const zones = REGIONS.flatMap((id) => used.map((letter) => id + letter));
  return designOf({
    regions: REGIONS.map((id) => ({ id, zones: ['a', 'b', 'c'].map((letter) => id + letter) })),
    nodes: zones.map((zone) => ({ name: `cp-${zone}`, roles: ['controller', 'etcd'], zone })),
    pools: [{ name: 'general', zones: Object.fromEntries(zones.map((zone) => [zone, 2])) }],
  });
};

test('regions are packed to the shape of the room', () => {
  const design = threeByThree(['a', 'b', 'c']);
  const corners = (room) => layoutDesign(design, { room }).regions.map(({ rect }) => rect);
  expect(corners({ width: 2400, height: 400 }).map(({ y }) => y)).toEqual([0, 0, 0]);
  expect(corners({ width: 856, height: 550 }).map(({ x }) => x)).toEqual([0, 0, 0]);
  const laptop = { width: 856, height: 550 };
  expect(zoomToFit(laptop, layoutDesign(design, { room: laptop }))).toBeGreaterThanOrEqual(LEGIBLE_ZOOM);
});

test('an empty lane is narrow and opens for a drop, and a row that nobody uses takes no room', () => {
  const design = threeByThree(['a']);
  const widths = (opensEmpty) => layoutDesign(design, { opensEmpty }).regions[0].lanes.map(({ rect }) => rect.width);
  const [[used, empty], [, opened]] = [widths(false), widths(true)];
  expect(empty).toBeLessThan(used / 2);
  expect(opened).toBeGreaterThan(empty * 1.25);

  const height = (one) => layoutDesign(one).regions[0].lanes[0].rect.height;
  expect(height({ ...design, pools: [] })).toBeLessThanOrEqual(height(design) - SIZES.cardHeight);
});

test('opening the empty lanes moves no region, and no lane from under its own middle', () => {
  fc.assert(
    fc.property(anyDesign({ maxRegions: 6, unknowns: true }), anyRoom, (design, room) => {
      const [atRest, opened] = [false, true].map((opensEmpty) => layoutDesign(design, { room, opensEmpty }));
      expect(opened.regions.map(({ rect }) => rect)).toEqual(atRest.regions.map(({ rect }) => rect));
      lanesOf(atRest).forEach(({ rect: { x, y, width, height } }, index) => {
        const middle = { x: x + width / 2, y: y + height / 2, width: 0, height: 0 };
        expect(inside(lanesOf(opened)[index].rect, middle)).toBe(true);
      });
    }),
  );
});

test('marks what differs from an earlier design, with ghosts in lanes that are gone', () => {
  const before = cluster([2, 0, 1]);
  const after = applyEdits(before, [
    { type: 'move-node', name: 'cp-2', zone: ZONES[1] },
    { type: 'remove-zone', id: ZONES[2] },
    { type: 'add-node', node: { roles: ['etcd'], zone: ZONES[0] } },
    { type: 'set-workers', pool: 'general', zone: ZONES[0], count: 5 },
  ]);
  const marks = lanesOf(layoutDesign(after, { before })).map((lane) =>
    lane.items.flatMap(({ item }) => (item.change ? `${(item.node ?? item.pool).name} ${item.change}` : [])),
  );
  expect(marks).toEqual([
    ['cp-2 left', 'etcd-4 added', 'general changed'],
    ['cp-2 moved'],
    ['cp-3 removed', 'general removed'],
  ]);
});

test('each host is drawn round its own machines, and every worker is on one card', () => {
  fc.assert(
    fc.property(anyLiveDesign({ unknowns: true }), (design) => {
      const lanes = lanesOf(layoutDesign(design));
      for (const lane of lanes) {
        expectApartWithin(lane.rect, [...lane.items, ...lane.hosts]);
        expect(lane.items.filter(({ item }) => item.host)).toEqual([]);
        for (const { host, rect, items } of lane.hosts) {
          expectApartWithin(rect, items);
          for (const { item } of items) expect([item.host, item.zone]).toEqual([host.name, lane.zone]);
        }
      }
      expect(new Set(lanes.flatMap(({ hosts }) => hosts.map(({ host }) => host.name)))).toEqual(
        new Set(hostsOf(design)),
      );
      const drawn = lanes.flatMap(boxesIn).map(({ item }) => item);
      expect(drawn.filter(({ node }) => node)).toHaveLength(design.nodes.length);
      for (const pool of design.pools.filter(({ over }) => !over))
        expect(sum(drawn.filter((item) => item.pool === pool).map(({ most }) => most))).toBe(poolSize(pool));
    }),
  );
});

test("forty hosts in a zone stand in a grid, of about the room's shape", () => {
  const hosts = Array.from({ length: 40 }, (_, index) => ({ name: `esx-${index}`, zone: ZONES[0] }));
  const pools = [{ name: 'general', hosts: Object.fromEntries(hosts.map(({ name }) => [name, 2])) }];
  const [lane] = lanesOf(layoutDesign(designOf({ hosts, pools }), { room: { width: 1200, height: 600 } }));
  expectApartWithin(lane.rect, lane.hosts);
  expect(lane.rect.width).toBeGreaterThan(lane.rect.height);
});

test('marks moves between hosts, and of hosts', () => {
  const before = designOf({
    hosts: ['a', 'b', 'c', 'old'].map((name) => ({ name, zone: ZONES[0] })),
    nodes: [{ name: 'cp-1', roles: ['controller', 'etcd'], zone: ZONES[0], host: 'a' }],
    pools: [{ name: 'general', hosts: { a: 2 } }],
  });
  const after = applyEdits(before, [
    { type: 'add-host', name: 'new', zone: ZONES[0] },
    { type: 'update-node', name: 'cp-1', changes: { host: 'b' } },
    { type: 'rehost-workers', pool: 'general', from: { host: 'a' }, to: { host: 'new' } },
    { type: 'move-host', name: 'c', zone: ZONES[1] },
    { type: 'remove-host', name: 'old' },
  ]);
  const marks = lanesOf(layoutDesign(after, { before })).map((lane) =>
    lane.hosts.map(({ host, items }) =>
      [
        host.name,
        host.change ?? 'stays',
        ...items.map(({ item }) => `${(item.node ?? item.pool).name} ${item.change}`),
      ].join(', '),
    ),
  );
  expect(marks).toEqual([
    [
      'a, stays, cp-1 left, general left',
      'b, stays, cp-1 moved',
      'new, added, general moved',
      'c, left',
      'old, removed',
    ],
    ['c, moved'],
    [],
  ]);
});

test('a long name loses its domain, unless it needs that, and keeps its end', () => {
  const names = [
    'ip-10-0-1-23.eu-west-1.compute.internal',
    'cp.london.example.com',
    'cp.paris.example.com',
    '192.168.100.100.nip.io',
    'a.b',
  ];
  expect(names.map(shortener(names))).toEqual(['ip-10-0-1-23', ...names.slice(1)]);
  expect(splitName('prod-control-plane-7xk2p')).toEqual(['prod-control-plane', '-7xk2p']);
  expect(['us-east4-a', 'general', 'cp-1'].map((name) => splitName(name)[1])).toEqual(['-a', '', '']);
});

const SIX = [...REGIONS, 'eu-west-3', 'eu-north-1', 'eu-south-1'];
const LAPTOP = { width: 856, height: 550 };

test('no drop and no new region sends the regions elsewhere, while their cards fit across', () => {
  const arrange = arrangerFor(LAPTOP);
  let design = designOf({ regions: [], nodes: [], pools: [{ name: 'general', zones: {} }] });
  for (const id of SIX) {
    for (const edit of [
      { type: 'add-region', id, zones: [`${id}a`, `${id}b`, `${id}c`] },
      { type: 'add-node', node: { roles: ['controller', 'etcd'], zone: `${id}a` } },
      { type: 'set-workers', pool: 'general', zone: `${id}b`, count: 2 },
    ]) {
      design = applyEdits(design, [edit]);
      const { regions, width } = arrange(design).atRest;
      expect(regions.map(({ rect }) => rect.x)).toEqual(regions.map(() => 0));
      expect(regions.every(({ lanes }) => lanes[0].rect.y === lanes[2].rect.y)).toBe(true);
      expect(width * LEGIBLE_ZOOM).toBeLessThanOrEqual(LAPTOP.width);
    }
  }
  expect(arrangerFor(LAPTOP)(design).atRest.regions.some(({ rect }) => rect.x > 0)).toBe(true);
});

test('stacked regions end in line, however few of their lanes are used', () => {
  const design = applyEdits(threeByThree(['a', 'b', 'c']), [
    { type: 'remove-region', id: REGIONS[2] },
    { type: 'add-region', id: 'eu-west-3', zones: ['eu-west-3a', 'eu-west-3b', 'eu-west-3c'] },
  ]);
  expect(new Set(layoutDesign(design, { room: LAPTOP }).regions.map(({ rect }) => rect.width)).size).toBe(1);
});

test('a long type has a line of its own, and the card is higher by that', () => {
  const cardOf = (machine) =>
    lanesOf(layoutDesign(designOf({ nodes: [], pools: [{ name: 'general', machine, zones: { [ZONES[0]]: 1 } }] })))[0]
      .items[0];
  const [short, long] = [cardOf('m6i.xlarge'), cardOf('g5.12xlarge')];
  expect(workerLines(short.item)).toEqual(['m6i.xlarge · 4 cores · 16 GiB']);
  expect(workerLines(long.item)).toEqual(['g5.12xlarge', '48 cores · 192 GiB · 4 GPUs']);
  expect(long.rect.height - short.rect.height).toBe(SIZES.noteHeight);
});

test("GKE's zonal control plane is drawn in the one zone whose loss takes it", () => {
  const zones = ['europe-west1-b', 'europe-west1-c'];
  const design = designOf({
    provider: 'gcp',
    regions: [{ id: 'europe-west1', zones }],
    controlPlane: 'managed',
    managed: { kind: 'zonal', region: 'europe-west1', zones },
    nodes: [],
    pools: [],
  });
  expect(itemsOf(design).map(({ zone }) => zone)).toEqual([zones[0]]);
});
