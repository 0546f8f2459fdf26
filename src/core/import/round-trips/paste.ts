// From pasted text to the figures that a design takes.
import { maxBy, round } from 'es-toolkit';
import { formatMs, pairKey } from '../../analysis/rtt';
import type { Design, EnteredRtt } from '../../model/design';
import { groupBy } from '../../model/group-by';
import { LIMITS, sizeInWords } from '../../model/limits';
import { ok, refuse, type Result } from '../../model/problem';
import { unique } from '../../model/queries';
import { formatNumber, plural } from '../../model/words';
import { readPing, type PingRun } from './ping';
import { areZones, machinesOf, placeOfHost, regionAround, regionsOf, type Ends } from './places';
import { readTable } from './table';

/** One run of ping, or one cell. */
export interface Reading {
  /** Zones or regions. The user is asked for one that the text does not tell. */
  ends: [string | undefined, string | undefined];
  ms: number;
  /** "median of 20 replies" */
  how: string;
  /** Of a run: "cp-1 to 10.0.16.4" */
  title?: string;
}

export interface Pasted {
  kind: 'ping' | 'table';
  readings: Reading[];
  /** What was left out. */
  notes: string[];
}

const LAST_LINES = 'Of a long ping, its last lines are enough.';
const LOOPBACK = /^(?:localhost|127\.|::1$)/;

const titleOf = ({ source, targets: [target] }: PingRun) =>
  `Ping${source ? ` from ${source}` : ''}${target ? ` to ${target}` : ''}`;

function howOf({ statistic, replies, isUpperBound }: NonNullable<PingRun['figure']>, { packets }: PingRun): string {
  const lost = packets && packets.received < packets.sent ? packets.sent - packets.received : 0;
  return [
    replies === undefined ? "ping's average" : `${statistic} of ${plural(replies, 'reply', 'replies')}`,
    isUpperBound && 'given only as under 1 ms',
    lost > 0 && `${formatNumber(lost)} lost`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Ping names only the far end, and a prompt the near one. `asked` fills in what they leave open, where it fits. */
function endsOf(design: Design, { source, targets }: PingRun, asked: Ends | undefined): Reading['ends'] {
  const from = source === undefined ? undefined : placeOfHost(design, source);
  const to = targets.map((target) => placeOfHost(design, target)).find(Boolean);
  const known = [from, to].filter((place) => place !== undefined);
  const isIn = (place: string | undefined, end: string) =>
    place === undefined || place === end || regionAround(design, place) === end;
  if (asked) {
    const [a, b] = asked;
    if (isIn(from, a) && isIn(to, b)) return [a, b];
    if (known.length > 0 && isIn(from, b) && isIn(to, a)) return [b, a];
  }
  if (from === undefined || to === undefined) return [from, to];
  // One ping between two regions stands for all their zones, unless these two have a figure of their own.
  const regions = regionsOf(design, [from, to]);
  const hasOwn = design.rtts.some(({ between }) => pairKey(...between) === pairKey(from, to));
  return regions[0] === regions[1] || hasOwn ? [from, to] : regions;
}

function fromRuns(design: Design, runs: PingRun[], asked: Ends | undefined): Result<Pasted> {
  const notes: string[] = [];
  const usable = runs.flatMap((run) => {
    const own = [run.source, machinesOf(design).find(({ name }) => name === run.source)?.address];
    const isToItself = run.targets.some((target) => own.includes(target) || LOOPBACK.test(target));
    if (run.figure && !isToItself) return { run, figure: run.figure };
    notes.push(`${titleOf(run)} ${isToItself ? 'never left its machine' : 'shows no reply'}.`);
    return [];
  });
  if (usable.length === 0) {
    const advice = runs.some(({ figure }) => figure)
      ? 'Ping a machine in the other place.'
      : 'If the machine is up, a firewall may be dropping ICMP.';
    return refuse(`${unique(notes).slice(0, 3).join(' ')} ${advice}`, { code: 'empty' });
  }
  // A ping to a stranger is the one that was asked for only if no other host was pinged.
  const hasOneTarget = unique(usable.map(({ run }) => run.targets[0])).length === 1;
  const isOnePair = hasOneTarget && unique(usable.map(({ run }) => run.source)).length === 1;
  const readings = usable.map(({ run, figure }) => {
    const isTargetKnown = endsOf(design, run, undefined)[1] !== undefined;
    const ends = endsOf(design, run, isOnePair || isTargetKnown ? asked : undefined);
    return { ends, ms: figure.ms, how: howOf(figure, run), title: titleOf(run) };
  });
  return ok({ kind: 'ping', readings, notes: unique(notes).map((note) => `Left out: ${note}`) });
}

/** `asked` is the pair that the user was told to ping between. */
export function readPasted(design: Design, text: string, asked?: Ends): Result<Pasted> {
  if (text.length > LIMITS.pastedRttsBytes)
    return refuse(`That is more than ${sizeInWords(LIMITS.pastedRttsBytes)}. ${LAST_LINES}`, { code: 'past-limit' });
  if (text.split(/\r\n?|\n/).length > LIMITS.pastedLines)
    return refuse(`That is more than ${plural(LIMITS.pastedLines, 'line')}. ${LAST_LINES}`, { code: 'past-limit' });
  const runs = readPing(text);
  if (runs.length > LIMITS.pastedPings)
    return refuse(`That is more than ${LIMITS.pastedPings} runs of ping. Paste them in parts.`, { code: 'past-limit' });
  if (runs.length > 0) return fromRuns(design, runs, asked);
  const failure = /^ping(?:6?:| request could not) .{1,200}/im.exec(text)?.[0];
  if (failure) return refuse(`Ping did not run. It said: ${failure}`, { code: 'empty' });
  const table = readTable(design, text);
  if (!table.ok) return table;
  const readings = table.value.figures.map(({ ends, ms, line, isUpperBound }) => ({
    ends,
    ms,
    how: `line ${line}${isUpperBound ? ', an upper bound' : ''}`,
  }));
  return ok({ kind: 'table', readings, notes: table.value.notes });
}

export interface PastedRtt extends EnteredRtt {
  how: string;
}

/** One figure for each pair. Of several, as for the two directions, the largest: etcd's timers must cover it. */
export function rttsOf(design: Design, readings: readonly Reading[]): PastedRtt[] {
  const placed = readings.flatMap(({ ends: [from, to], ms, how }) => {
    if (from === undefined || to === undefined) return [];
    const between: Ends = areZones(design, [from, to]) ? [from, to] : regionsOf(design, [from, to]);
    return { between, ms: Math.max(0.01, round(ms, 2)), how };
  });
  return [...groupBy(placed, ({ between }) => pairKey(...between)).values()].map((alike) => {
    const [{ between }, { ms, how }] = [alike[0], maxBy(alike, (each) => each.ms)];
    const least = alike.reduce((low, each) => Math.min(low, each.ms), ms);
    const choice =
      alike.length > 2 ? `the largest of ${formatNumber(alike.length)}, from` : 'the larger of two, against';
    return { between, ms, how: least === ms ? how : `${how}: ${choice} ${formatMs(least)}` };
  });
}
