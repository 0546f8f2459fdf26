// A lane in a few figures, for when its cards would be too small to read.
import { sumBy } from 'es-toolkit';
import type { Bounds } from '../analysis/answer';
import { isDown, isDownAs } from '../model/health';
import { isController, isEtcd, isWorker, poolSize } from '../model/queries';
import { groupBy } from '../model/group-by';
import { countIn, isGhost, type ItemBox } from './items';
import { stateOf, workersLeft, type Played } from './words';

export interface ZoneSummary {
  /** What is up, of each role. */
  etcd: number;
  controllers: number;
  workers: Bounds;
  /** Machines that are really down, and not only in a test. */
  down: number;
  /** `share` is this zone's part of the pool. */
  pools: { name: string; workers: Bounds; share: number }[];
}

const total = (all: Bounds[]): Bounds => ({
  least: sumBy(all, ({ least }) => least),
  most: sumBy(all, ({ most }) => most),
});

export function summaryOf(boxes: ItemBox[], played?: Played): ZoneSummary {
  const present = boxes.map(({ item }) => item).filter((item) => !isGhost(item));
  const nodes = present.filter((item) => item.kind === 'node');
  const cards = present.filter((item) => item.kind === 'workers');
  const running = nodes.filter((item) => stateOf(item, played) !== 'down').map(({ node }) => node);
  const pools = [...groupBy(cards, ({ pool }) => pool.name)].map(([name, its]) => {
    const workers = total(its.map((card) => workersLeft(card, played)));
    return { name, workers, share: workers.most / Math.max(1, poolSize(its[0].pool)) };
  });
  const working = running.filter(isWorker).length;
  return {
    etcd: running.filter((node) => isEtcd(node) && !isDownAs(node, 'etcd')).length,
    controllers: running.filter((node) => isController(node) && !isDownAs(node, 'controller')).length,
    workers: total([{ least: working, most: working }, ...pools.map(({ workers }) => workers)]),
    down: nodes.filter(({ node }) => isDown(node)).length + sumBy(cards, (card) => countIn(card, 'down')),
    pools,
  };
}
