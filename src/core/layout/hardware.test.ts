import { design as designOf, ZONES } from '@testing/designs';
import { expect, test } from 'vitest';
import { hardwareOf } from './hardware';
import { itemsOf } from './items';

const [A, B] = ZONES;
function said(parts) {
  const design = designOf(parts);
  return itemsOf(design).map((item) => Object.values(hardwareOf(design, item)));
}

test('a card has its type, and for workers the size of each', () => {
  expect(
    said({
      nodes: [{ name: 'cp-1', roles: ['controller', 'etcd'], zone: A }],
      pools: [
        { name: 'spread', machine: 'r6i.2xlarge', over: [A, B], count: 3 },
        { name: 'c6i.large', machine: 'c6i.large', zones: { [A]: 1 } },
        { name: 'own', size: { cpu: 1, memoryGiB: 3.5, gpus: 2 }, zones: { [A]: 1 } },
      ],
    }),
  ).toEqual([
    ['m6i.large', ''],
    ['r6i.2xlarge', '8 cores · 64 GiB'],
    ['r6i.2xlarge', '8 cores · 64 GiB'],
    ['', '2 cores · 4 GiB'],
    ['', '1 core · 3.5 GiB · 2 GPUs'],
  ]);
});

test('workers of several types give a range, and real ones whose type is not known give no default', () => {
  const mixed = [{ zone: A, names: ['w-1'], machine: 'm6i.2xlarge' }];
  expect(
    said({
      pools: [
        { name: 'mixed', machine: 'm6i.xlarge', zones: { [A]: 2, [B]: 2 }, workers: mixed },
        { name: 'real', zones: { [A]: 1 }, workers: [{ zone: A, names: ['w-2'] }] },
      ],
    }),
  ).toEqual([
    ['2 types', '4–8 cores · 16–32 GiB'],
    ['m6i.xlarge', '4 cores · 16 GiB'],
    ['', ''],
  ]);
});
