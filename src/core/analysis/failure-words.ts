// A failure and its answers in words, the same in the app's test and in the picture.
import { partition, upperFirst } from 'es-toolkit';
import { describeOrigin, isGuess } from '../catalog/round-trips';
import { nameOf } from '../cluster/reference';
import { amountOf } from '../model/capacity';
import { workersNeeded } from '../model/defaults';
import type { Design } from '../model/design';
import { hasMachinesDown } from '../model/health';
import { totalWorkers, unique } from '../model/queries';
import { formatNumber, listOf } from '../model/words';
import { allOf, type Answer } from './answer';
import { HEADINGS, shareOfCores, taintNote } from './capacity-words';
import type { FailureTest } from './failure-test';
import { groupBy } from '../model/group-by';
import { cellsOf } from './loss-table';
import type { Simulation } from './simulate';

/** "eu-west-1a and 2 workers of general down, and eu-west-1b cut off" */
export function describeTest(design: Design, { down, workers = [], isolate }: FailureTest): string {
  const ofPools = [...groupBy(workers, (worker) => worker.pool)].map(
    ([pool, { length }]) => `${length === 1 ? 'a worker' : `${formatNumber(length)} workers`} of ${pool}`,
  );
  const lost = [...down.map((reference) => nameOf(design, reference)), ...ofPools];
  const parts = [lost.length > 0 && `${listOf(lost, 'and', 5)} down`, isolate && `${nameOf(design, isolate)} cut off`];
  return parts.filter(Boolean).join(', and ') || `Nothing ${hasMachinesDown(design) ? 'more ' : ''}is down`;
}

function apiNote({ api, writes, controller, endpoint, workers }: Simulation): string {
  if (api !== false) return api ? 'Changes go through' : 'It depends on what is not known';
  const cause =
    writes === false
      ? 'No quorum'
      : controller === false
        ? 'No controller is left'
        : !endpoint && 'Its endpoint is lost';
  return [cause, workers.most > 0 && 'Running pods carry on'].filter(Boolean).join('. ');
}

function workersNote(design: Design, { shortfalls: [short] }: Simulation): string {
  if (!short?.pool) return `${formatNumber(workersNeeded(design))} needed`;
  return `${short.pool.name} has ${formatNumber(short.left.most)}, and needs ${formatNumber(short.needed)}`;
}

const yesOrNo = (answer: Answer) => (answer === null ? 'Unknown' : answer ? 'Yes' : 'No');

export interface TestAnswer {
  question: string;
  ok: Answer;
  answer: string;
  note: string;
}

export function answersOf(design: Design, simulation: Simulation): TestAnswer[] {
  const { quorum, writes, api } = simulation;
  const { etcd, workers, capacity } = cellsOf(design, [simulation]);
  // What nobody needs is neither enough nor short, so it has no answer of its own.
  const [needed, others] = partition(capacity, ({ resource }) => !!design.needs?.[resource]);
  const ofWorkers = [workersNote(design, simulation), ...others.map(({ withUnit }) => `${withUnit} left`)];
  const ofEtcd =
    quorum === null
      ? { ok: api, answer: 'Managed', note: 'The provider runs it' }
      : { ok: writes, answer: yesOrNo(writes), note: `${etcd.text} voters, ${quorum} needed` };
  return [
    { question: 'Does etcd take writes?', ...ofEtcd },
    { question: 'Is the API up?', ok: api, answer: yesOrNo(api), note: apiNote(simulation) },
    { question: 'Workers left', ok: workers.ok, answer: workers.text, note: ofWorkers.join(' · ') },
    ...needed.map(({ resource, text, ok }) => ({
      question: `${HEADINGS[resource]} left`,
      ok,
      answer: upperFirst(text),
      note: `${amountOf(resource, design.needs?.[resource] ?? 0)} needed`,
    })),
  ];
}

const SIDES = {
  isolated: 'the part that is cut off, which holds the quorum',
  rest: 'the rest',
  unknown: 'a side that is not known',
};

/** Each is empty where there is none. `guess` is the word for a figure that nobody timed. */
export function commitInTest(design: Design, simulation: Simulation): Record<'figure' | 'source' | 'guess', string> {
  const { best, worst } = simulation.commits ?? {};
  const rtts = [best?.rtt ?? [], worst?.rtt ?? []].flat();
  const source = unique(rtts.map(describeOrigin)).join('; ');
  return { figure: cellsOf(design, [simulation]).commit, source, guess: rtts.find(isGuess)?.basis ?? '' };
}

/** What the answers take for granted, and the side of a cut that they are about, as sentences. */
export function testCaveats(design: Design, { side }: Simulation): string[] {
  return [
    ...(hasMachinesDown(design) ? ['What is down already stays down.'] : []),
    ...[taintNote(design) ?? []].flat(),
    ...(side ? [`These figures describe ${SIDES[side]}.`] : []),
  ];
}

/** For plain text, where a source can only stand beside its figure. */
export function testNotes(design: Design, simulation: Simulation): string[] {
  const { figure, source } = commitInTest(design, simulation);
  const commit = figure ? [`Commits take at least ${figure}${source && ` (${source})`}.`] : [];
  return [...commit, ...testCaveats(design, simulation)];
}

function whatFails({ writes, api, workersMet, capacityMet }: Simulation): string {
  if (writes === false) return 'etcd has no quorum';
  if (api === false) return 'the API is down';
  if (workersMet === false) return 'too few workers are left';
  return capacityMet === false ? 'too little capacity is left' : 'a workload is out';
}

/** A test's result in one line. `workloads` is their answer, which is unknown until they are worked out. */
export function testResult(design: Design, simulation: Simulation, workloads: Answer): { ok: Answer; text: string } {
  const ok = allOf([simulation.survives, workloads]);
  if (ok === null) return { ok, text: 'Not known to survive this test' };
  if (!ok) return { ok, text: `Fails this test: ${whatFails(simulation)}` };
  if (totalWorkers(design) === 0) return { ok, text: 'The control plane survives this test' };
  const share = simulation.side !== 'unknown' && shareOfCores(design, [simulation]);
  return { ok, text: `Survives this test${share ? `, with ${share}` : ''}` };
}
