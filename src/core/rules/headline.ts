// The verdict in words, the same in the app, the terminal and Markdown.
import { shareOfCores } from '../analysis/capacity-words';
import { lossesWithinGoal } from '../analysis/losses';
import { formatMs } from '../analysis/rtt';
import { describeOrigin } from '../catalog/round-trips';
import { hasWorkloads } from '../cluster/has-workloads';
import type { Design } from '../model/design';
import { downCount, hasMachinesDown, namesOfDown } from '../model/health';
import { hasUndrawn, regionName, totalWorkers } from '../model/queries';
import { capitalised, plural, formatNumber } from '../model/words';
import { hasNoPodsYet, onlyTakesRoom, type Workload } from '../model/workloads';
import { isOpenError, survivesGoal, type Report } from './report';
import { whatIsDown } from './machine-down';
import type { Finding } from './rule';
import { someOf } from './support/sums';
import { describeLosses } from './support/fatal-losses';

const isYetToRun = (workload: Workload) => !onlyTakesRoom(workload) && hasNoPodsYet(workload);

export const leftOut = (design: Design): string =>
  `Not checked: ${hasWorkloads(design) ? 'networking, ' : 'pods, volumes, '}disks and your account's real quotas.`;

export const notChecked = (design: Design): string =>
  `${leftOut(design)}${design.workloads?.some(isYetToRun) ? ' Workloads with no pods yet are placed as the scheduler likely would.' : ''}`;

const during = ({ maintenance }: Design) => (maintenance ? ' during maintenance' : '');
/** Past this, as a cloud's host names are, they would push the verdict off its line. The finding has them. */
const LONGEST_NAMES = 32;

function withDown(design: Design): string {
  if (!hasMachinesDown(design)) return '';
  const names = someOf(namesOfDown(design));
  return ` with ${names.length > LONGEST_NAMES ? plural(downCount(design), 'machine') : names} down`;
}

function doesNotSurvive(design: Design, report: Report, findings: Finding[]): string | undefined {
  const finding = findings.find(({ level }) => level);
  if (!finding || report.intact.survives === false) return undefined;
  const isAt = (id: string) => finding.at.includes(id) || finding.at.includes(regionName(design, id));
  const lost = report.losses.filter(({ level, id }) => level === finding.level && isAt(id));
  const what = lost.length > 0 && lost.length < 3 ? describeLosses(lost) : `a ${finding.level}`;
  if (hasMachinesDown(design)) return `${whatIsDown(design)}: losing ${what} too${during(design)} is not survived`;
  return `Does not survive the loss of ${what}${during(design)}`;
}

/** With no workers none are needed, so the goal is met by a cluster that can run nothing. */
function goalMet(design: Design): string {
  const works = design.maintenance ? 'works while any one machine is out' : 'works while nothing fails';
  const survives = `survives the loss of any ${design.survive}${during(design)}`;
  const what = `${design.survive === 'none' ? works : survives}${hasMachinesDown(design) ? `, even${withDown(design)}` : ''}`;
  return totalWorkers(design) > 0 ? capitalised(what) : `No workers are drawn: only the control plane ${what}`;
}

/** "Does not survive the loss of eu-west-1a" */
export function headline(design: Design, report: Report): string {
  const goal = design.survive;
  const errors = report.findings.filter(({ severity }) => severity === 'error');
  const open = errors.filter(isOpenError);
  if (open[0]?.rule === 'harmful-apply') return open[0].title;
  if (open[0]) return doesNotSurvive(design, report, open) ?? open[0].title;

  if (report.workloads === 'waiting') return 'Working out the workloads';
  const survives = survivesGoal(design, report);
  if (survives === null) {
    const what = goal === 'none' ? 'work' : `survive the loss of a ${goal}`;
    return `Not known to ${what}${during(design)}${withDown(design)}`;
  }
  if (report.verdict === 'unknown') return 'The limit on round trips cannot be checked';
  const met = goalMet(design);
  if (!errors[0]) return met;
  if (survives && report.intact.api) return `${met}, with ${plural(errors.length, 'accepted risk')}`;
  return `${doesNotSurvive(design, report, errors) ?? errors[0].title}: risk accepted`;
}

/** "Survives any zone, with 66% of its cores". Only for a pass, and where that share is known. */
export function passWithShare(design: Design, { verdict, losses }: Report): string | undefined {
  const outcomes = verdict === 'meets' ? lossesWithinGoal(design, losses).map(({ outcome }) => outcome) : [];
  const share = shareOfCores(design, outcomes);
  const even = hasMachinesDown(design) ? `, even${withDown(design)}` : '';
  return share && `Survives any ${design.survive}${during(design)}, with ${share}${even}`;
}

/** "3 etcd voters, 2 needed · commits take at least 1.01 ms (typical)" */
export function subline(design: Design, { etcd }: Report): string {
  if (!etcd) {
    const { kind = 'regional', region } = design.managed ?? {};
    return `Managed control plane${region ? ` in ${region}` : ''} · ${kind === 'unknown' ? 'regional or zonal is not known' : kind}`;
  }
  if (hasUndrawn(design, 'etcd')) return 'The datastore is not drawn';
  if (etcd.voters === 0) return 'No etcd voter';
  const up = etcd.votersUp < etcd.voters ? `${formatNumber(etcd.votersUp)} up, ` : '';
  const quorum = `${plural(etcd.voters, 'etcd voter')}, ${up}${formatNumber(etcd.quorum)} needed`;
  if (etcd.votersUp < etcd.quorum) return `${quorum} · quorum lost`;
  if (etcd.voters === 1) return quorum;
  const rtt = etcd.commits?.best.rtt;
  return `${quorum} · ${rtt ? `commits take at least ${formatMs(rtt.ms)} (${rtt.basis})` : 'commit time unknown'}`;
}

/** Where the sub-line's commit time is from, in full. */
export function commitOrigin({ etcd }: Report): string | undefined {
  const rtt = etcd?.commits?.best.rtt;
  return rtt && describeOrigin(rtt);
}
