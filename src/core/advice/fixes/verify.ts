import { groupBy } from '../../model/group-by';
import { LEVELS } from '../../cluster/topology';
import { perDesign } from '../../cluster/per-design';
import { tryEdits } from '../../model/apply-edit';
import type { Design } from '../../model/design';
import type { Edit } from '../../model/edit';
import { ok } from '../../model/problem';
import { goalCovers } from '../../model/queries';
import { check } from '../../rules/check';
import { isOpenError, type Report } from '../../rules/report';
import { SEVERITIES, type Finding } from '../../rules/rule';
import { isAboutWorkloads } from '../../rules/workload-report';
import { standingsAfter } from '../../workloads/fates';
import { isSingle, STANDINGS } from '../../workloads/play';
import { dutyOf, isFatal } from './loss/duty';
import type { Case, Fix, Proposal } from './proposal';
import { fittedTimers } from './timers';

type Trial = Pick<Case, 'design' | 'report' | 'finding'>;

const sharesName = (finding: Finding, other: Finding) => {
  const names = new Set(other.at);
  return finding.at.length + other.at.length === 0 || finding.at.some((name) => names.has(name));
};

/** What is no longer known is not mended. */
const isAgainOfWorkloads = (finding: Finding, other: Finding) =>
  (other.rule === finding.rule || other.rule === 'workload-unknown') && sharesName(finding, other);

/** A workload that was stranded was out at once as well. */
const wasStranded = ({ findings }: Report, error: Finding) =>
  error.rule === 'workload-interrupted' &&
  error.at.every((name) => findings.some(({ rule, at }) => rule === 'workload-stranded' && at.includes(name)));

/** Whether `other` is this finding again, and at least as severe. */
function isAgain(finding: Finding, other: Finding): boolean {
  if (isAboutWorkloads(finding)) return isAgainOfWorkloads(finding, other);
  if (other.rule !== finding.rule || other.level !== finding.level) return false;
  if (SEVERITIES.indexOf(other.severity) > SEVERITIES.indexOf(finding.severity)) return false;
  if (finding.level) return true;
  return sharesName(finding, other) && String(finding.field) === String(other.field);
}

const isWiderLoss = ({ level }: Finding, than: Finding): boolean =>
  !!level && !!dutyOf(than.rule) && !goalCovers(than.level ?? 'none', level);

/** A wider loss that was fatal all along, and that a narrower finding hid: this one, or another of its own kind. */
function comesIntoView({ report, finding }: Trial, error: Finding): boolean {
  const duty = dutyOf(error.rule);
  const { level } = error;
  if (!duty || !level) return false;
  const kin = report.findings.filter((other) => isOpenError(other) && dutyOf(other.rule) === duty);
  if (![finding, ...kin].some((other) => isWiderLoss(error, other))) return false;
  return (
    isFatal(duty, report.intact) ||
    report.losses.some((loss) => goalCovers(level, loss.level) && isFatal(duty, loss.outcome))
  );
}

/** Findings that share none of these cannot be one another again. */
const keysOf = ({ rule, level, at }: Finding) => (level || at.length === 0 ? [rule] : at.map((id) => `${rule} ${id}`));

function gained(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const earlier = groupBy(before, keysOf);
  return after.filter(
    (finding) => !keysOf(finding).some((key) => earlier.get(key)?.some((other) => isAgain(finding, other))),
  );
}

export const reportOf = perDesign(check);

function objection(trial: Trial, after: Report): string | undefined {
  const { report } = trial;
  const lost = LEVELS.find((level) => report.survives[level] === true && after.survives[level] === false);
  if (lost) return `the design would no longer survive the loss of a ${lost}`;
  const error = gained(report.findings.filter(isOpenError), after.findings.filter(isOpenError)).find(
    (other) => !comesIntoView(trial, other) && !wasStranded(report, other),
  );
  return error && `there would be a new error. ${error.message.replace(/\.$/, '')}`;
}

/** One loss costs far less than all of them, and most changes to a manifest do nothing about the finding's own. */
const faresTheSame = (design: Design, { rule, at, scenario = { down: [] } }: Finding): boolean =>
  STANDINGS.some((standing) => rule === `workload-${standing}`) &&
  standingsAfter(design, scenario).some(
    ([group, standing]) => rule === `workload-${standing}` && at.includes(group.name) && !isSingle({ group }),
  );

/** Workloads that lack room are often mended by the same machines, and these are then judged once. */
const mendedBy = perDesign(() => new Map<string, Design>());

const TIMER_RULES = ['etcd-heartbeat-short', 'etcd-election-short'];

/** The fix, or the reason why the proposal does harm, or nothing where it merely does not help. */
export function verify(trial: Trial, proposal: Proposal, mayFitTimers = true): Fix | string | undefined {
  const key = isAboutWorkloads(trial.finding) && !proposal.manifest && JSON.stringify(proposal.edits);
  const known = key && mendedBy(trial.design).get(key);
  const edited = known ? ok(known) : tryEdits(trial.design, proposal.edits);
  if (!edited.ok) return `the design would be refused. ${edited.problems[0].message.replace(/\.$/, '')}`;
  if (proposal.manifest && faresTheSame(edited.value, trial.finding)) return undefined;
  const after = reportOf(edited.value);
  if (after.findings.some((other) => isAgain(trial.finding, other))) return undefined;

  const news = gained(trial.report.findings, after.findings);
  const timers = mayFitTimers && news.some(({ rule }) => TIMER_RULES.includes(rule)) && fittedTimers(after);
  if (timers) {
    const label = `${proposal.label}, with timers to fit`;
    return verify(trial, { label, edits: [...proposal.edits, ...timers.edits] }, false);
  }
  const introduces = news.filter(({ severity, accepted }) => severity !== 'error' && !accepted);
  const leaves = after.findings.filter(
    (other) =>
      isOpenError(other) &&
      (other.level || isAboutWorkloads(other)) &&
      (news.includes(other) || isWiderLoss(other, trial.finding)),
  );
  const harm = objection(trial, after);
  if (key && !harm) mendedBy(trial.design).set(key, edited.value);
  return harm ?? { ...proposal, design: edited.value, introduces, leaves };
}

/** The design after edits that remove all these findings and bring none, not even an info. */
export function verifyTogether(design: Design, findings: readonly Finding[], edits: Edit[]): Design | undefined {
  const edited = tryEdits(design, edits);
  if (!edited.ok) return undefined;
  const [before, after] = [reportOf(design), reportOf(edited.value)];
  const holds =
    gained(after.findings, findings).length === findings.length &&
    gained(before.findings, after.findings).length === 0 &&
    LEVELS.every((level) => before.survives[level] === after.survives[level]);
  return holds ? edited.value : undefined;
}
