// Plain text has no other place for a source than beside its figure. A screen has, and gets the two apart here.
import { describeRtt, formatMs } from '../analysis/rtt';
import { describeOrigin, isGuess } from '../catalog/round-trips';
import type { Rtt } from '../providers/provider';

export interface Part {
  text: string;
  source?: string;
}

const figureOf = (rtt: Rtt) => `${formatMs(rtt.ms)}${isGuess(rtt) ? ` (${rtt.basis})` : ''}`;

/** `text` gives each of `rtts` as `describeRtt` does. */
export function citedParts(text: string, rtts: readonly Rtt[] = []): Part[] {
  // The longest first, since "2 ms (…)" is also the end of "12 ms (…)".
  const [rtt, ...others] = rtts.toSorted((a, b) => describeRtt(b).length - describeRtt(a).length);
  if (!rtt) return [{ text }];
  const figure = { text: figureOf(rtt), source: describeOrigin(rtt) };
  return text
    .split(describeRtt(rtt))
    .flatMap((between, index) => [...(index > 0 ? [figure] : []), ...citedParts(between, others)]);
}
