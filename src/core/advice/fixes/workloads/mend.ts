// A workload is mended in its manifest, or by machines: as few and as cheap as the scheduler's model says are enough.
import { mapValues, sumBy, uniq, uniqBy } from 'es-toolkit';
import { failureOf, type Scenario } from '../../../analysis/failure';
import { clusterOf } from '../../../cluster/cluster';
import { perDesign } from '../../../cluster/per-design';
import type { Design } from '../../../model/design';
import { poolSize, poolZones, totalWorkers } from '../../../model/queries';
import { listOf } from '../../../model/words';
import type { Finding } from '../../../rules/rule';
import type { GroupAnswer, Reason } from '../../../scheduling';
import { fatesOf, scenarioOf, type Fate } from '../../../workloads/fates';
import { isSingle, takenBy, worstLoss } from '../../../workloads/play';
import { stageOf } from '../../../workloads/scene';
import { evenedOut, growth, workerOf, type Growth } from '../capacity';
import { leastThat } from '../least-that';
import { both, NO_CHANGE, type Case, type Proposal, type Proposer } from '../proposal';
import { ranked } from '../ranked';
import { drawnSites, furtherZones, type Site } from '../sites';
import { manifestChanges } from './manifests';

const MOST_POOLS_TRIED = 4;
const MOST_LOSSES_TRIED = 4;
const MOST_ADDED = 2048;

const fatesBehind = (design: Design, { at }: Finding): Fate[] =>
  fatesOf(design).fates.filter((fate) => at.includes(fate.group.name) && !isSingle(fate));

const hasRoom = ({ atLeast, group }: GroupAnswer) => atLeast >= group.need.running;

const IS_MENDED: Record<string, (answer: GroupAnswer) => boolean> = {
  'workload-stranded': hasRoom,
  'workload-interrupted': (answer) => hasRoom(answer) && answer.left >= answer.group.need.left,
  'workload-degraded': ({ pending }) => pending === 0,
  'workload-unknown': hasRoom,
};

/** For each rule, the groups that a loss leaves unmended. */
function unmendedAfter(design: Design, { down }: Scenario): Record<string, string[]> {
  const failure = failureOf(design, down);
  const stage = stageOf(design, failure.lost.zone);
  const { groups } = worstLoss(stage.snapshot, takenBy(stage, failure, down)).loss;
  return mapValues(IS_MENDED, (isMended) =>
    groups.filter((answer) => !isMended(answer)).map(({ group }) => group.name),
  );
}

/** By growth and loss. The findings of one design try many of the same. */
const unmendedOf = perDesign(() => new Map<string, Record<string, string[]>>());

/** Much quicker than a whole check, which what it finds must still pass. */
function lasts({ design, finding, after }: Case, grown: Proposal, scenarios: readonly Scenario[]): boolean {
  const bigger = after(grown);
  const known = unmendedOf(design);
  const names = new Set(finding.at);
  // The edit of a manifest holds every workload, and its label tells it from the others.
  const edits = grown.edits.filter(({ type }) => type !== 'configure');
  return (
    !!bigger &&
    scenarios.every((scenario) => {
      const key = JSON.stringify([grown.label, edits, scenario]);
      const unmended = known.get(key) ?? unmendedAfter(bigger, scenario);
      known.set(key, unmended);
      return !unmended[finding.rule]?.some((name) => names.has(name));
    })
  );
}

/** A finding names the narrowest loss, and is not mended while a wider one does the same. */
function widestLosses(design: Design): Scenario[] {
  const kind = design.survive;
  if (kind !== 'zone' && kind !== 'region') return [];
  const domains = [...clusterOf(design).topology[kind]];
  return ranked(domains, ([, { groups }]) => [-sumBy(groups, ({ count }) => count)])
    .slice(0, MOST_LOSSES_TRIED)
    .map(([id]) => ({ down: [{ kind, id }] }));
}

/** For each pool, the fewest more workers that are enough after a first step. The cheapest first. */
function growths(problem: Case, fates: Fate[], first: Proposal, sites: Site[]): Growth[] {
  const { design } = problem;
  const trials = uniqBy(
    [...fates.map(({ trial }) => trial), ...fates.flatMap((fate) => fate.trials.slice(0, MOST_LOSSES_TRIED))],
    ({ name }) => name,
  ).slice(0, MOST_LOSSES_TRIED);
  // A worker with no name is another one once its pool has grown.
  const named = trials.map(scenarioOf).map(({ down }) => ({ down: down.map(({ kind, id }) => ({ kind, id })) }));
  const scenarios = uniqBy([...widestLosses(design), ...named], (scenario) => JSON.stringify(scenario));
  const lostZones = uniq(trials.flatMap(({ zones }) => zones));
  const wantsGpus = design.workloads?.some(
    ({ name, gpus }) => gpus && fates.some(({ group }) => group.workloads.includes(name)),
  );
  const pools = ranked(design.pools, (pool) => [
    Number(!wantsGpus !== !workerOf(design, pool)?.gpus),
    Number(!!pool.spot),
    Number(!!pool.taints?.length && !wantsGpus),
    -poolSize(pool),
  ]);

  const found: Growth[] = [];
  for (const pool of pools.slice(0, 3 * MOST_POOLS_TRIED)) {
    if (found.length >= MOST_POOLS_TRIED || (pool.spot && found.length > 0)) break;
    const regions = new Set(poolZones(pool).map((zone) => clusterOf(design).regionOf.get(zone)));
    const near = sites.filter(({ region }) => design.survive === 'region' || regions.size === 0 || regions.has(region));
    const spared = near.filter(({ zone }) => !lostZones.includes(zone));
    const usable = spared.length > 0 ? spared : near.length > 1 ? near : sites;
    const grown = (count: number) => {
      const more = growth(design, pool, usable, wantsGpus ? 'gpus' : 'cpu', count);
      return { ...more, ...both(first, more) };
    };
    const isEnough = (count: number) => lasts(problem, grown(count), scenarios);
    // One machine for each of its pods, wherever it may have to be, and room for all the others that may come first.
    const own = Math.max(2, usable.length) * sumBy(fates, ({ group }) => group.replicas);
    const most = Math.min(MOST_ADDED, own + totalWorkers(design));
    const count = isEnough(most) ? leastThat(isEnough, most) : undefined;
    if (count !== undefined) found.push(grown(count));
  }
  return ranked(found, ({ cost, cores }) => [cost, cores]);
}

function* moreMachines(problem: Case, fates: Fate[], first = NO_CHANGE): Generator<Proposal, boolean> {
  const { design, mends } = problem;
  const further = furtherZones(design);
  for (const sites of [drawnSites(design), ...(further.length > 0 ? [[...drawnSites(design), ...further]] : [])]) {
    const ways = growths(problem, fates, first, sites);
    yield* ways;
    if (ways.some(mends)) return true;
  }
  return false;
}

const IN_THE_WAY: Partial<Record<Reason['code'], string>> = {
  'node-selector':
    'It may run only on machines that go together. Widen its node selector or affinity, or give machines elsewhere those labels.',
  volume: 'A volume cannot leave its place. Replicate the data over places, or use storage that spans them.',
  taint: 'Let it tolerate the taints of the machines that are left, or add machines without them.',
  'no-controller': 'Run it from a Deployment or a StatefulSet, which makes its pods again.',
};

const NOT_READY = 'Its pods are not Ready, which no placement mends. See why with "kubectl describe".';

const isUnready = ({ answer: { running, pending, unknown }, group }: Fate) =>
  running + pending < group.need.running && unknown.length === 0;

const whyNone = ({ answer }: Fate) => answer.reasons.map(({ code }) => IN_THE_WAY[code]).find(Boolean);

/** No pod is known to fit on such a worker, so no change can be shown to help. */
function whyNoneFits(design: Design): string | undefined {
  const unsized = design.pools.filter((pool) => {
    const { cpu, memoryGiB } = workerOf(design, pool) ?? {};
    return cpu === undefined || memoryGiB === undefined;
  });
  if (unsized.length === 0) return undefined;
  const pools = listOf(
    unsized.map(({ name }) => name),
    'and',
    4,
  );
  return `The size of the workers of ${pools} is not known, so no change is known to make room. Give their machine type, or their cores and memory.`;
}

export const mendWorkloads: Proposer = function* (problem) {
  const { design, finding, mends } = problem;
  const fates = fatesBehind(design, finding);
  const [only, other] = fates;
  if (only && !other && isUnready(only)) return NOT_READY;
  const changes = only && !other ? manifestChanges(design, only) : [];
  const change = changes.find(mends);
  yield change;
  const lacksMachines = fates.some(({ answer }) => answer.pending > 0);
  const even = evenedOut(design, drawnSites(design));
  if (even.edits.length > 0 && (lacksMachines || only?.group.isAssumed)) yield even;
  const hasGrown = (lacksMachines || !change) && (yield* moreMachines(problem, fates));
  const spread = changes.at(-2);
  if (!change && !hasGrown && spread) yield* moreMachines(problem, fates, spread);
  if (other)
    return (
      whyNoneFits(design) ?? 'No one change mends them all. Each gets fixes of its own once those above it are mended.'
    );
  return (only && whyNone(only)) ?? whyNoneFits(design);
};

const SIZE_DOUBTS = new Set(['size-not-given', 'machine-size']);
const NO_GUESS = 'A guess would give a verdict on some other cluster. Give what is not known.';

export const settleDoubt: Proposer = function* (problem) {
  const fates = fatesBehind(problem.design, problem.finding);
  const isOrder = fates.length > 0 && fates.every(({ answer }) => answer.unknown.every((doubt) => doubt === 'order'));
  if (isOrder) yield* moreMachines(problem, fates);
  if (isOrder) return undefined;
  const isSize = fates.some(({ answer }) => answer.unknown.some((doubt) => SIZE_DOUBTS.has(doubt)));
  return (isSize ? whyNoneFits(problem.design) : undefined) ?? NO_GUESS;
};
