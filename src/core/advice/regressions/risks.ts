import { isSubset } from 'es-toolkit';
import { findReference } from '../../cluster/reference';
import type { Design } from '../../model/design';
import { unique } from '../../model/queries';
import { check } from '../../rules/check';
import { someOf } from '../../rules/support/sums';
import type { Regression } from './regression';
import { workloadNames } from './workloads';

function kindOf(design: Design, name: string): string | undefined {
  const isAmong = (items: readonly { name: string }[] = []) => items.some((item) => item.name === name);
  if (isAmong(design.workloads)) return 'workload';
  return isAmong(design.budgets) ? 'budget' : findReference(design, name)?.kind;
}

const namesAccepted = ({ accepted }: Design, rule: string) =>
  unique(accepted.flatMap((risk) => (risk.rule === rule ? risk.at : [])));

/** What `old` accepts of a rule, in the names of `now`: a new name takes the place of one of its kind that is gone. */
function carriedOver(old: Design, now: Design, rule: string): string[][] {
  const workloads = workloadNames(old, now);
  const fresh = new Set(namesAccepted(now, rule).filter((name) => !kindOf(old, name)));
  const renamed = new Map<string, string>();
  for (const name of namesAccepted(old, rule).filter((one) => !kindOf(now, one))) {
    const kind = kindOf(old, name);
    const heir =
      kind === 'workload' ? workloads.get(name) : [...fresh].find((one) => kind && kindOf(now, one) === kind);
    if (heir !== undefined && fresh.delete(heir)) renamed.set(name, heir);
  }
  return old.accepted
    .filter((risk) => risk.rule === rule)
    .map(({ at }) => at.flatMap((name) => [name, renamed.get(name) ?? name]));
}

export const risksAccepted = (old: Design, now: Design): Regression[] =>
  now.accepted.flatMap(({ rule, at, reason }, index): Regression[] => {
    const earlier = carriedOver(old, now, rule);
    const wasCovered = (names: string[]) => earlier.some((covered) => isSubset(covered, names));
    if (wasCovered(at)) return [];
    const added = at.filter((name) => !wasCovered([name]));
    // Entries that are joined into one cover more only if some finding needs them together.
    const isOnlyJoined = earlier.length > 0 && added.length === 0;
    if (isOnlyJoined && check(now).findings.every((found) => found.acceptedBy !== index || wasCovered(found.at)))
      return [];

    const names = isOnlyJoined ? at : added;
    const title =
      earlier.length > 0
        ? `The accepted risk ${rule} is widened to ${someOf(names)}${isOnlyJoined ? ' together' : ''}`
        : `The risk ${rule} is newly accepted${names.length > 0 ? ` at ${someOf(names)}` : ''}`;
    const detail = `The reason given: ${reason.trim()}`;
    return [{ rule: 'risk-accepted', title, detail, at: names, field: ['accepted', index] }];
  });
