// A failure as it is tested in the drawing, where a worker goes down on the card that was clicked.
import { omit } from 'es-toolkit';
import { clusterOf } from '../cluster/cluster';
import { declaredHostZones, type WorkerGroup } from '../cluster/groups';
import { exists } from '../cluster/reference';
import { applyEdits } from '../model/apply-edit';
import type { Design, Pool } from '../model/design';
import type { Edit } from '../model/edit';
import { groupBy } from '../model/group-by';
import { poolSize, sum } from '../model/queries';
import { spotKey, spotsOf, type Spot } from '../model/workers';
import { failureOf, type Scenario } from './failure';
import { capacityOf } from './outcome';
import { simulate, type Simulation } from './simulate';

/** Any one of a pool's workers on a host, or else in a zone. With neither, one whose place is unknown. */
export interface Worker extends Spot {
  pool: string;
  /** Where it matters to pods which of them is meant. */
  which?: string;
}

export interface FailureTest extends Scenario {
  /** One entry for each worker that is down. */
  workers?: readonly Worker[];
}

const keyOf = (worker: Worker) => `${worker.pool}\n${spotKey(worker)}`;

export const isAlike = (a: Worker, b: Worker) => keyOf(a) === keyOf(b);

/** Those that the test takes down there, without naming them. */
export const workersDown = ({ workers = [] }: Pick<FailureTest, 'workers'>, at: Worker): number =>
  workers.filter((worker) => isAlike(worker, at)).length;

function describedAt(design: Design, pool: Pool, at: Spot): WorkerGroup[] {
  const groups = clusterOf(design).groupsOfPool.get(pool) ?? [];
  return groups.filter(({ described }) => described && spotKey(described) === spotKey(at));
}

/** Those there that are down or cordoned already, or that the test takes by name. */
function idleAt(design: Design, pool: Pool, at: Spot, { down = [] }: Partial<Scenario>): number {
  const named = new Set(down.flatMap(({ kind, id }) => (kind === 'worker' ? id : [])));
  return sum(
    describedAt(design, pool, at).map(({ working, count, described }) =>
      working[0] ? (described?.names?.filter((name) => named.has(name)).length ?? 0) : count,
    ),
  );
}

/** How many more of the pool's workers can go down there. A spread pool's remainder lands in only so many zones. */
export function workersUp(design: Design, test: Partial<FailureTest>, at: Worker): number {
  const pool = clusterOf(design).poolNamed.get(at.pool);
  const spot = pool && spotsOf(pool, declaredHostZones(design)).find((other) => spotKey(other) === spotKey(at));
  if (!spot) return 0;
  const gone = (where: Spot) => idleAt(design, pool, where, test) + workersDown(test, { ...where, pool: at.pool });
  if (!pool.over) return spot.count - gone(at);
  const [share, remainder] = [Math.floor(poolSize(pool) / pool.over.length), poolSize(pool) % pool.over.length];
  const isFuller = (zone: string) =>
    Math.max(gone({ zone }), sum(describedAt(design, pool, { zone }).map(({ count }) => count))) > share;
  const fuller = pool.over.filter((zone) => zone !== at.zone && isFuller(zone));
  return share + (fuller.length < remainder ? 1 : 0) - gone(at);
}

/** What of the test this design has. A pool's name, which stands for any one worker, becomes one that is still up. */
export function fitTest(design: Design, test: FailureTest): FailureTest {
  const known = test.down.filter((reference) => exists(design, reference));
  const down = known.filter(({ kind }) => kind !== 'pool');
  const workers: Worker[] = [];
  const canGo = (worker: Worker) => workersUp(design, { down, workers }, worker) > 0;
  for (const worker of test.workers ?? []) if (canGo(worker)) workers.push(worker);

  const { lost } = failureOf(design, down);
  for (const { kind, id, which, spot: meant } of known) {
    const pool = kind === 'pool' ? clusterOf(design).poolNamed.get(id) : undefined;
    const worker = (pool ? spotsOf(pool, declaredHostZones(design)) : [])
      .filter(({ zone = '', host = '' }) => !lost.zone.has(zone) && !lost.host.has(host))
      .filter((spot) => !meant || spotKey(spot) === spotKey(meant))
      .map((spot) => ({ pool: id, ...omit(spot, ['count']), ...(which && { which }) }))
      .find(canGo);
    if (worker) workers.push(worker);
  }
  return { down, workers, isolate: test.isolate && exists(design, test.isolate) ? test.isolate : undefined };
}

/** `test` must fit the design. A worker counts once, though its zone be lost too. */
export function simulateTest(design: Design, test: FailureTest): Simulation {
  if (!test.workers?.length) return simulate(design, test);
  const named = test.down.flatMap(({ kind, id }): Edit[] =>
    kind === 'worker' ? [{ type: 'mark-worker', name: id, changes: { down: true } }] : [],
  );
  const marked = applyEdits(design, named);
  const edits = [...groupBy(test.workers, keyOf).values()].map(([at, ...more]): Edit => {
    const pool = clusterOf(marked).poolNamed.get(at.pool);
    const dead = (pool ? describedAt(marked, pool, at) : []).filter(({ described }) => described?.down);
    return {
      type: 'set-workers-down',
      pool: at.pool,
      at,
      count: sum(dead.map(({ count }) => count)) + 1 + more.length,
    };
  });
  const tested = applyEdits(marked, edits);
  const simulation = simulate(tested, test);
  return { ...simulation, capacity: capacityOf(tested, simulation) };
}
