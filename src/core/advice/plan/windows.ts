// The stretches of a plan in which a loss would not be survived.
import type { Answer } from '../../analysis/answer';
import { groupBy } from '../../model/group-by';
import type { Loss } from '../../analysis/losses';
import { tallyKey } from '../../analysis/workload-tally';
import type { Level } from '../../cluster/topology';
import { goalCovers, unique } from '../../model/queries';
import { joinSentences, listOf } from '../../model/words';
import type { Report } from '../../rules/report';

export interface Window {
  /** `node` is any one machine, or a host. */
  loss: Level;
  /** The step that opens it, or 0 if it is open before the first. */
  from: number;
  /** The step that closes it, or `null` if it is still open after the last. */
  until: number | null;
  /** What must not be lost in it. Empty where unknown zones leave that open. */
  at: string[];
  message: string;
}

/** A single loss that is not survived. */
export type Fatal = Pick<Loss, 'level' | 'kind' | 'id' | 'name'>;

interface State {
  survives: Record<Level, Answer>;
  fatal: Fatal[];
}

const takesWorkloads = (workloads: Report['workloads'], loss: Loss) =>
  typeof workloads === 'object' && !!workloads.tallies.get(tallyKey(loss))?.out;

export const fatalIn = ({ losses, workloads }: Report): Fatal[] =>
  losses
    .filter((loss) => loss.outcome.survives === false || (!isMachine(loss) && takesWorkloads(workloads, loss)))
    .map(({ level, kind, id, name }) => ({ level, kind, id, name }));

export const isMachine = ({ kind }: Fatal) => kind === 'node' || kind === 'pool';

const anyOf = (losses: Fatal[]) => listOf(unique(losses.map(({ name }) => name)), 'or', 5);

function describeSpan(from: number, until: number | null): string {
  if (until === null) return from === 0 ? 'Before, during and after the plan' : `From step ${from} on`;
  return from === 0 ? `As today, until step ${until} is done` : `From step ${from} until step ${until} is done`;
}

function windowOf(loss: Level, states: State[], from: number, until: number | null, when: string): Window {
  const within = states.slice(from, until ?? undefined);
  // Steps that are alike share one list.
  const lists = unique(within.map((state) => state.fatal));
  const fatal = lists.flat().filter(({ level }) => goalCovers(loss, level));
  const widest = fatal.filter(({ level }) => level === loss);
  // A host goes before the machines, of which there may be more than are listed.
  const named = (widest.length > 0 ? widest : fatal).toSorted((a, b) => Number(isMachine(a)) - Number(isMachine(b)));
  const times = groupBy(named, ({ name }) => name);
  const isThroughout = ({ name }: Fatal) => times.get(name)?.length === lists.length;
  const throughout = named.filter(isThroughout);
  const atTimes = throughout.length > 0 ? named.filter((each) => !isThroughout(each)) : [];

  const what = anyOf(throughout.length > 0 ? throughout : named) || `a ${loss}`;
  const isCertain = within[0]?.survives[loss] === false;
  const message = [
    `${describeSpan(from, until)}, the cluster ${isCertain ? 'does not' : 'is not known to'} survive the loss of ${what}${when}.`,
    atTimes.length > 0 && `For part of that time it does not survive that of ${anyOf(atTimes)} either.`,
    isCertain && from > 0 && until !== null && 'Do these steps without a pause.',
  ];
  return { loss, from, until, at: unique(named.map(({ id }) => id)), message: joinSentences(message) };
}

/** What fails and what is unknown are windows of their own. */
function windowsFor(loss: Level, states: State[], when: string): Window[] {
  const answers = states.map(({ survives }) => survives[loss]);
  const starts = answers.flatMap((answer, index) => (answer === answers[index - 1] ? [] : index));
  return starts.flatMap((from, index) =>
    answers[from] === true ? [] : windowOf(loss, states, from, starts[index + 1] ?? null, when),
  );
}

/** `states` are of the old design and then of each step. */
export function windowsOf(states: State[], mindsRegions: boolean, maintenance = false): Window[] {
  const when = maintenance ? ' while another machine is out' : '';
  const zones = windowsFor('zone', states, when);
  const keyOf = ({ from, until, at }: Window) => JSON.stringify([from, until, at]);
  // A zone's window names machines where no zone is to blame.
  const told = new Set(zones.filter(({ at }) => at.length > 0).map(keyOf));
  return [
    ...zones,
    ...(mindsRegions ? windowsFor('region', states, when) : []),
    ...windowsFor('node', states, when).filter((each) => !told.has(keyOf(each))),
  ];
}
