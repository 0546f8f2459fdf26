// Which steps of a plan are alike. Judging a design costs as much as it is large, and a large design has many steps.
import { memoize } from 'es-toolkit';
import { machineType } from '../../catalog/machines';
import { chosenTarget } from '../../cluster/target';
import { clusterOf } from '../../cluster/cluster';
import { resolvePool, scalingGroupsOf, type WorkerGroup } from '../../cluster/groups';
import { workingDutiesOf } from '../../cluster/requirements';
import { LEVELS, loadsOf } from '../../cluster/topology';
import type { ClusterNode, Design, Pool } from '../../model/design';
import { isDown, isDownAs } from '../../model/health';
import { integrityProblems } from '../../model/integrity';
import { LIMITS } from '../../model/limits';
import { isVoter, placementOf, poolSize, sum } from '../../model/queries';
import { podRangeTooSmall } from '../../rules/pod-range-too-small';
import { subnetTooSmall } from '../../rules/subnet-too-small';
import { rolesOf } from '../compare/nodes';
import { Census } from './census';
import { applyMoves, arrivalsIn, type Move } from './move';

export interface Likeness {
  /**
   * Steps with one key have the same kinds of machine in the same places, and stand alike against every loss. What
   * else a rule or a target counts changes among them in one direction only, so the first and the last enclose the rest.
   */
  key: string;
  voters: number;
  deadVoters: number;
}

const ROOM_RULES = [subnetTooSmall, podRangeTooSmall];

const isDeadVoter = (node: ClusterNode | undefined) => !!node && isVoter(node) && isDownAs(node, 'etcd');

const mostWorkers = (pool: Pool | undefined) => sum((pool ? scalingGroupsOf(pool) : []).map(({ max }) => max));

/** Nothing for a move that is like no other. */
function phaseOf(move: Move): 'growing' | 'members' | 'shrinking' | undefined {
  switch (move.action) {
    case 'add-workers':
      return mostWorkers(move.after) >= mostWorkers(move.before) ? 'growing' : undefined;
    case 'remove-workers':
      return mostWorkers(move.after) <= mostWorkers(move.before) ? 'shrinking' : undefined;
    case 'add-node':
    case 'add-role':
      return 'growing';
    case 'remove-node':
    case 'remove-role':
      return 'shrinking';
    default:
      return 'node' in move ? 'members' : undefined;
  }
}

/** The kinds of machine that are there, and the losses that leave a pool short of its own needs. */
class Traits {
  private readonly counts = new Map<string, number>();
  private readonly withAcceptedRisk: Set<string>;
  private listed: string | undefined;
  /** What comes with one move goes with another. */
  private readonly keysOf = memoize((item: ClusterNode | Pool) => {
    const owner = this.withAcceptedRisk.has(item.name) ? item.name : '';
    return ('roles' in item ? this.ofNode(item) : this.ofPool(item)).map((trait) => `${owner} ${trait}`);
  });

  constructor(private readonly start: Design) {
    this.withAcceptedRisk = new Set(start.accepted.flatMap(({ at }) => at));
    for (const item of [...start.nodes, ...start.pools]) this.count(item, 1);
  }

  count(item: ClusterNode | Pool | undefined, sign: number): void {
    if (!item) return;
    for (const key of this.keysOf(item)) {
      const count = (this.counts.get(key) ?? 0) + sign;
      if (count === 0) this.counts.delete(key);
      else this.counts.set(key, count);
      if (count === 0 || count === sign) this.listed = undefined;
    }
  }

  list = () => (this.listed ??= [...this.counts.keys()].sort().join());

  private ofNode(node: ClusterNode): string[] {
    const type = machineType(this.start.provider, node.machine)?.id;
    const health = node.down || node.cordoned ? ` ${workingDutiesOf(node).join()} ${isDown(node)}` : '';
    return [`${node.zone} ${rolesOf(node)}${health}`, `type ${type}`, `address ${node.address !== undefined}`];
  }

  private ofPool(pool: Pool): string[] {
    const groups = resolvePool(this.start, pool);
    const working = groups.filter((group) => group.working[0]);
    return [
      `${placementOf(pool)} ${poolSize(pool) > 0} ${!pool.spot}`,
      ...scalingGroupsOf(pool).flatMap(({ zones, max }) => (max > 0 ? zones.map((zone) => `group in ${zone}`) : [])),
      ...this.shortfalls(pool, groups),
      ...(working.length < groups.length ? this.shortfalls(pool, working).map((words) => `${words} now`) : []),
      ...(pool.workers ?? []).map(({ machine, down, cordoned }) => `workers ${machine} ${down} ${cordoned}`),
    ];
  }

  private shortfalls({ needs }: Pool, groups: WorkerGroup[]): string[] {
    if (!needs) return [];
    const sizeOf = (some: WorkerGroup[]) => sum(some.map(({ count }) => count));
    const size = sizeOf(groups);
    const short: string[] = [];
    const lose = (loss: string, count: number) => {
      if (size - count < needs) short.push(`short without ${loss} and 0`);
      if (this.start.maintenance && size - count - 1 < needs) short.push(`short without ${loss} and 1`);
    };
    lose('nothing', 0);
    lose('a worker', Math.min(1, size));
    lose('what is unplaced', sizeOf(groups.filter(({ zones }) => zones.length === 0)));
    const loads = loadsOf(groups, clusterOf(this.start).regionOf);
    for (const level of LEVELS) loads[level].forEach((count, id) => lose(`${level} ${id}`, count));
    return short;
  }
}

/** The design with every machine of the plan at once. What it has room for, every step has. */
function withEveryone(start: Design, moves: readonly Move[]): Design {
  return applyMoves(
    start,
    moves.filter((move) => move.action === 'add-workers' || ('node' in move && !move.before)),
  );
}

const lacksRoom = (design: Design) =>
  ROOM_RULES.flatMap((rule) => rule.check(design) ?? []).some(({ severity }) => severity === 'error');

/** One for each move, of the design as it is after it. */
export function likenessOf(start: Design, moves: readonly Move[]): Likeness[] {
  const pools = moves.flatMap((move) => ('pool' in move ? move.pool : []));
  const census = new Census(start, arrivalsIn(moves), pools);
  const traits = new Traits(start);
  const everyone = withEveryone(start, moves);
  const target = chosenTarget(start);
  // Machines may clash, and a standard counts what stands on each host.
  const isUnforeseeable = integrityProblems(everyone).length > 0 || (!!start.hosts && !!start.standards);
  // Members come and go, so the ends of a stretch do not enclose how many there are.
  const countsMembers =
    moves.some((move) => phaseOf(move) === 'members') && (target === 'hcloud' || lacksRoom(everyone));
  let [stretch, phase] = [0, undefined as ReturnType<typeof phaseOf>];
  let learners = start.nodes.filter(({ learner }) => learner).length;
  let deadVoters = start.nodes.filter(isDeadVoter).length;

  return moves.map((move, index) => {
    if (!phase || phase !== phaseOf(move)) stretch++;
    phase = phaseOf(move);
    if ('node' in move || 'pool' in move) {
      census.apply(move);
      traits.count(move.before, -1);
      traits.count(move.after, 1);
    }
    if ('node' in move) learners += Number(!!move.after?.learner) - Number(!!move.before?.learner);
    if ('node' in move) deadVoters += Number(isDeadVoter(move.after)) - Number(isDeadVoter(move.before));

    const standing = census.standing();
    // Typhoon places each controller by how many others there are, and of which types.
    const isAlone =
      isUnforeseeable || !standing || index === moves.length - 1 || (target === 'typhoon' && 'node' in move);
    const members = phase === 'members' && countsMembers ? [census.total, ...census.loads.zone.values()] : [];
    const parity = target === 'hcloud' ? census.total.nodes % 2 : 0;
    const counts = [learners, parity, census.total.nodes > LIMITS.nodes, ...members.map(({ nodes }) => nodes)];
    const key = isAlone ? String(index) : [stretch, standing, traits.list(), ...counts].join('\n');
    return { key, voters: census.total.voters, deadVoters };
  });
}
