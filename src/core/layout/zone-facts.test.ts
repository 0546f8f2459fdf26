import { cluster, design as designOf, ZONES } from '@testing/designs';
import { expect, test } from 'vitest';
import { zoneFacts } from './zone-facts';

const [A, B, C] = ZONES;
const each = (design, fact) => ZONES.map((zone) => zoneFacts(design, zone)[fact]);
const inRegion = (design, changes) => ({ ...design, regions: [{ ...design.regions[0], ...changes }] });

test('a lane has its share of the cores, and not of the workers', () => {
  const pools = [
    { name: 'small', machine: 'm6i.xlarge', zones: { [A]: 1, [B]: 3 } },
    { name: 'large', machine: 'm6i.4xlarge', zones: { [A]: 1 } },
  ];
  expect(each(designOf({ pools }), 'share')).toEqual([20 / 32, 12 / 32, undefined]);
  expect(each(designOf({ pools: [{ name: 'odd', over: [A, B, C], count: 4 }] }), 'percent')).toEqual(
    Array(3).fill('25–50%'),
  );
});

test.each([
  ['size', { name: 'other', machine: 'no-such-type', zones: { [B]: 1 } }],
  ['zone', { name: 'other', count: 1 }],
])('no share is given while a worker is of unknown %s', (_, pool) => {
  const design = designOf({ pools: [{ name: 'general', zones: { [A]: 2 } }, pool] });
  expect(each(design, 'share')).toEqual([undefined, undefined, undefined]);
});

test('NAT gateways are drawn where the design has them, and not where that is unknown', () => {
  const design = cluster([1, 1, 1]);
  expect(each(design, 'nat')).toEqual(['own', 'own', 'own']);
  expect(each(inRegion(design, { nat: 'single', natZone: B }), 'nat')).toEqual([undefined, 'shared', undefined]);
  expect(each(inRegion(design, { nat: 'single' }), 'nat')).toEqual(['assumed', undefined, undefined]);
  for (const nat of ['none', 'unknown']) expect(each(inRegion(design, { nat }), 'nat').some(Boolean)).toBe(false);
});

test("the API's endpoint stands with the controllers, or in the zones of its one balancer", () => {
  const design = cluster([2, 1, 0]);
  expect(each(design, 'hasEndpoint')).toEqual([true, true, false]);
  expect(each({ ...design, apiRegion: 'eu-west-1' }, 'hasEndpoint')).toEqual([true, true, true]);
});

test('the API does not answer from a zone whose only controller is down', () => {
  const design = cluster([1, 1, 1]);
  const nodes = design.nodes.with(0, { ...design.nodes[0], down: true });
  expect(each({ ...design, nodes }, 'hasEndpoint')).toEqual([false, true, true]);
});
