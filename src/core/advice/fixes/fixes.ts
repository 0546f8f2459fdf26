import { hasWorkloads, withoutWorkloads } from '../../cluster/has-workloads';
import { applyEdits, passesOver } from '../../model/apply-edit';
import type { Design } from '../../model/design';
import { isOpenError } from '../../rules/report';
import type { Finding } from '../../rules/rule';
import { isAboutWorkloads } from '../../rules/workload-report';
import { Effort } from './effort';
import { PROPOSERS } from './index';
import { dutyOf } from './loss/duty';
import type { Fix, Proposal } from './proposal';
import { ranked } from './ranked';
import { seatings } from './seat';
import { reportOf, verify } from './verify';

export type { Fix };

export interface Fixes {
  /** The best first. */
  fixes: Fix[];
  /** Set where there is none. */
  whyNone?: string;
}

/** In copies times items. Only a design with hundreds of nodes or pools comes near it. */
const USUAL_EFFORT = 150_000;
const USUAL_FIXES = 3;
const NONE_FOUND = 'No single change was found that mends it.';
const TOO_LARGE = 'Trying one on a design this large takes a while. "quorate fix" searches for longer.';

/** Last come those that leave a wider loss of the finding's own kind, and of any kind if one meets the whole goal. */
function goalFirst(fixes: readonly Fix[], finding: Finding): Fix[] {
  const canMeet = fixes.some(
    ({ design }) => !reportOf(design).findings.some((left) => left.level && isOpenError(left)),
  );
  return ranked(fixes, ({ leaves }) => [
    Number(leaves.some(({ rule }) => dutyOf(rule) === dutyOf(finding.rule))),
    Number(canMeet && leaves.length > 0),
  ]);
}

/** The search for a fix to the machines tries hundreds, so only what it finds is tried on the workloads. */
function besideWorkloads(design: Design, finding: Finding, most: number, effort: Effort): Fixes {
  const found = fixesFor(withoutWorkloads(design), finding, { most: Math.max(most, USUAL_FIXES), effort });
  const trial = { design, report: reportOf(design), finding };
  const fixes: Fix[] = [];
  let whyNone = found.whyNone;
  for (const { label, edits } of found.fixes) {
    const result = fixes.length < most ? verify(trial, { label, edits }) : undefined;
    if (typeof result === 'object') fixes.push(result);
    else if (result) whyNone ??= `"${label}" would mend it, but ${result}.`;
  }
  return fixes.length > 0 ? { fixes } : { fixes, whyNone: whyNone ?? NONE_FOUND };
}

/** Each fix removes the finding, turns no `survives` from true to false, and causes no new error. */
export function fixesFor(
  design: Design,
  finding: Finding,
  { most = USUAL_FIXES, effort = new Effort(USUAL_EFFORT) } = {},
): Fixes {
  if (hasWorkloads(design) && !isAboutWorkloads(finding)) return besideWorkloads(design, finding, most, effort);
  const trial = { design, report: reportOf(design), finding };
  const tried = new Map<string, ReturnType<typeof verify>>();
  let harm: string | undefined;
  function firstThatHolds(proposal: Proposal): ReturnType<typeof verify> {
    let result: ReturnType<typeof verify>;
    for (const way of seatings(design, proposal)) if (typeof result !== 'object') result = verify(trial, way) ?? result;
    return result;
  }
  function attempt(proposal: Proposal): Fix | undefined {
    // The edits of a manifest hold every workload.
    const key = proposal.manifest ? `${proposal.label}\n${proposal.manifest}` : JSON.stringify(proposal.edits);
    if (tried.has(key) ? effort.isSpent : !effort.affordsTrial(design, passesOver(proposal.edits))) return undefined;
    const result = tried.has(key) ? tried.get(key) : firstThatHolds(proposal);
    tried.set(key, result);
    if (typeof result !== 'string') return result;
    harm ??= `"${proposal.label}" would mend it, but ${result}.`;
    return undefined;
  }

  const proposals = PROPOSERS.get(finding.rule)?.({
    ...trial,
    mends: attempt,
    after: ({ edits }) => (effort.affordsEdits(design, passesOver(edits)) ? applyEdits(design, edits) : undefined),
  });
  const found = new Map<string, Fix>();
  let reason = NONE_FOUND;
  // Once one falls short, any later one may have to go before it.
  while (found.size < most || [...found.values()].some(({ leaves }) => leaves.length > 0)) {
    const next = proposals?.next();
    if (next?.done && next.value) reason = next.value;
    if (!next || next.done || effort.isSpent) break;
    const fix = next.value && attempt(next.value);
    if (fix && !found.has(fix.label)) found.set(fix.label, fix);
  }
  if (found.size === 0) return { fixes: [], whyNone: effort.isSpent ? TOO_LARGE : (harm ?? reason) };
  return { fixes: goalFirst([...found.values()], finding).slice(0, most) };
}
