// The output of ping: iputils, BusyBox, macOS and BSD, and Windows. All are translated, so lines are told by their shape.
import { median } from 'es-toolkit';

export interface PingRun {
  /** The host that it ran on, if a prompt shows that. */
  source?: string;
  /** The name and the address that were pinged, as far as they show. */
  targets: string[];
  /** None if nothing replied. */
  figure?: { ms: number; statistic: 'median' | 'average'; replies?: number; isUpperBound: boolean };
  packets?: { sent: number; received: number };
}

interface Lines extends Omit<PingRun, 'figure'> {
  replies: { ms: number; isUpperBound: boolean }[];
  average?: number;
}

/** No line of ping's is longer, and the patterns below stay quick. */
const LONGEST_LINE = 400;

const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const MS = String.raw` ?(?:ms|мс)`;
/** A line with a second time is some program's summary, which starts with the least. */
const REPLY = new RegExp(String.raw`^(?!(?:.*?\d${MS}){2}).*?\p{L} ?([=<])(${NUMBER})${MS}`, 'u');
const AVERAGES = [
  // rtt min/avg/max/mdev = 1.1/1.2/1.3/0.1 ms
  new RegExp(String.raw`\p{L} = ${NUMBER}/(${NUMBER})/${NUMBER}\S*${MS}`, 'u'),
  // Minimum = 1ms, Maximum = 3ms, Average = 2ms
  new RegExp(String.raw`= ${NUMBER}${MS}\D+= ${NUMBER}${MS}\D+= (${NUMBER})${MS}`),
];
const PACKETS = [
  // 4 packets transmitted, 3 received, 25% packet loss
  /^(\d+) \D+, (\d+) \D.*%/,
  // Packets: Sent = 4, Received = 3, Lost = 1 (25% loss),
  /= (\d+)[,，]\D+= (\d+)[,，]\D+= \d+ ?(?:\(|$)/,
];
const START = /^(?:PING6\(.*--> |PING |Pinging )([^\s(]+)/;
const STATISTICS = /--- (\S+) ping.* ---|^Ping statistics for (\S+):/i;
const COMMAND = /(?:^|[\s'"/$#%>])ping6?(?:\.exe)? /;
const PROMPT = /^(?:\(.*?\) )?\[?[\w.-]+@([\w.-]+)[^$#%>]*[$#%>]/;
const ELSEWHERE = /\b(?:ssh|kubectl|oc|docker|podman|talosctl|nsenter) /;
const OVER_SSH = /\bssh (?:\S+ )*?(?:\S+@)?([\w.][\w.-]*) (?:-- )?['"]?(?:sudo )?ping/;
const FROM_ANSIBLE = /^([\w.-]+) \| [A-Z]+ \| rc=\d+ >>$/;
const ADDRESS = /^(?:\d+(?:\.\d+){3}|(?=.*::|(?:[^:]*:){7})[\da-f:]+)$/i;

const numberOf = (text = '') => Number(text.replace(',', '.'));
const matchOf = (line: string, patterns: RegExp[]) => patterns.map((pattern) => pattern.exec(line)).find(Boolean);

const addressesIn = (line: string): string[] =>
  line
    .split(/[\s()[\]]+/)
    .map((word) => word.replace(/%.*|,$|(?<!:):$/, ''))
    .filter((word) => ADDRESS.test(word));

/** The replies' median, which one slow first reply does not move. Where some of them are not there, ping's own average. */
function figureOf({ replies, average, packets }: Lines): PingRun['figure'] {
  // Windows counts whole milliseconds, so its 0 is "under 1".
  if (average !== undefined && (replies.length === 0 || replies.length < (packets?.received ?? Infinity)))
    return { ms: average || 1, statistic: 'average', replies: packets?.received, isUpperBound: average === 0 };
  if (replies.length === 0) return undefined;
  const ms = median(replies.map((reply) => reply.ms));
  const isUpperBound = replies.some((reply) => reply.isUpperBound && reply.ms >= ms);
  return { ms, statistic: 'median', replies: replies.length, isUpperBound };
}

/** Every run in what was copied from a terminal. None if it holds no line of ping's. */
export function readPing(text: string): PingRun[] {
  const runs: Lines[] = [];
  let source: string | undefined;
  let open: Lines | undefined;

  /** The run that a line belongs to: the open one, unless that is past such a line or is for another host. */
  function runFor(isPast: (run: Lines) => boolean, targets: string[] = []): Lines {
    const known = open?.targets ?? [];
    const isOther = targets.length > 0 && known.length > 0 && !targets.some((target) => known.includes(target));
    if (!open || isPast(open) || isOther) runs.push((open = { source, targets: [], replies: [] }));
    open.targets = [...new Set([...open.targets, ...targets])];
    return open;
  }
  const isSummedUp = (run: Lines) => run.packets !== undefined || run.average !== undefined;

  for (const whole of text.split(/\r\n|[\r\n]/)) {
    const line = whole
      .slice(0, LONGEST_LINE)
      .replace(/\s+/g, ' ')
      .trim()
      .replace(/^\^C ?/, '');
    const [start, statistics, reply] = [START, STATISTICS, REPLY].map((pattern) => pattern.exec(line));
    const [average, packets] = [matchOf(line, AVERAGES), matchOf(line, PACKETS)];

    if (start?.[1]) runFor(() => true, [start[1], ...addressesIn(line.slice(start[0].length)).slice(0, 1)]);
    else if (average) runFor((run) => run.average !== undefined).average = numberOf(average[1]);
    else if (packets) runFor(isSummedUp).packets = { sent: Number(packets[1]), received: Number(packets[2]) };
    else if (statistics) {
      // It may give a name where the replies give an address.
      const target = statistics[1] ?? statistics[2] ?? '';
      const run = runFor(isSummedUp, addressesIn(target));
      if (!run.targets.includes(target)) run.targets.unshift(target);
    } else if (reply) {
      if (line.includes('(DUP!)')) continue;
      const ms = numberOf(reply[2]);
      runFor(isSummedUp, addressesIn(line)).replies.push({ ms: ms || 1, isUpperBound: reply[1] === '<' || ms === 0 });
    } else if (FROM_ANSIBLE.test(line)) {
      [source, open] = [FROM_ANSIBLE.exec(line)?.[1], undefined];
    } else if (PROMPT.test(line) || COMMAND.test(line)) {
      source = (ELSEWHERE.test(line) ? OVER_SSH : PROMPT).exec(line)?.[1];
      if (PROMPT.test(line)) open = undefined;
    }
  }
  return runs.map((run) => ({ source: run.source, targets: run.targets, figure: figureOf(run), packets: run.packets }));
}
