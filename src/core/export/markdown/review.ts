import type { Answer } from '../../analysis/answer';
import { HEADINGS, leftAtWorst, resourcesShown, taintNote } from '../../analysis/capacity-words';
import { resourcesNeeded } from '../../analysis/capacity';
import { lossTable, type Cell } from '../../analysis/loss-table';
import { describeRtt, formatMs } from '../../analysis/rtt';
import { amountOf } from '../../model/capacity';
import { timersOf } from '../../model/defaults';
import type { Design } from '../../model/design';
import { isBlank } from '../../model/queries';
import { listOf } from '../../model/words';
import { providerOf } from '../../providers';
import { check } from '../../rules/check';
import type { Report } from '../../rules/report';
import { notChecked, subline } from '../../rules/headline';
import type { Finding } from '../../rules/rule';
import { goalLine, reviewHeadline, roundTripsOf, titleOf } from '../review-facts';
import { costSection } from './cost';
import { healthSection, hostsSection, machinesSection } from './machines';
import { blocks, bold, bullets, code, heading, link, numbered, table, text } from './syntax';

const section = (title: string, body: string | false) => body && blocks(heading(2, title), body);

const yesOrNo = (answer: Answer) => (answer === null ? 'unknown' : answer ? 'yes' : bold('no'));

function summary(design: Design, report: Report): string {
  const { verdict, survives, etcd } = report;
  const { heartbeatMs, electionMs } = timersOf(design);
  const facts = [
    goalLine(design),
    `Verdict: ${code(verdict)}`,
    `Survives the loss of a node: ${yesOrNo(survives.node)}; a zone: ${yesOrNo(survives.zone)}; a region: ${yesOrNo(survives.region)}`,
    `${providerOf(design).name} · ${text(subline(design, report))}`,
  ];
  const needs = resourcesNeeded(design).map((resource) => amountOf(resource, design.needs?.[resource] ?? 0));
  const left = leftAtWorst(design, report);
  if (needs.length > 0) facts.push(`Needed after a loss: ${listOf(needs)}`);
  if (left) facts.push(text(left));
  const [best, worst] = [etcd?.commits?.best.rtt, etcd?.commits?.worst.rtt];
  if (etcd?.farthest && best && worst) {
    const slowest = worst.ms > best.ms ? `, and with the worst placed leader ${describeRtt(worst)}` : '';
    facts.push(
      `Largest round trip between voters: ${text(describeRtt(etcd.farthest.rtt))}`,
      `Commit time on the network alone: ${text(describeRtt(best) + slowest)}`,
      `etcd's timers: heartbeat ${formatMs(heartbeatMs)}, election ${formatMs(electionMs)}`,
    );
  }
  return bullets(facts);
}

function losses(design: Design, report: Report): string | false {
  const cell = ({ text: words, ok }: Cell) => (ok === false ? bold(words) : words);
  const rows = lossTable(design, report).map((row) => [
    text(row.label),
    yesOrNo(row.survives),
    ...[row.etcd, row.api, row.workers, ...row.capacity, ...(row.workloads ? [row.workloads] : [])].map(cell),
    row.commit,
  ]);
  const capacity = resourcesShown(design).map((resource) => HEADINGS[resource]);
  const workloads = report.workloads ? ['Workloads'] : [];
  const head = ['Lost', 'Survives', 'etcd voters', 'API', 'Workers', ...capacity, ...workloads, 'Commit time'];
  return rows.length > 0 && blocks(table(head, rows), taintNote(design) ?? false);
}

const findingItem = ({ title, severity, accepted, rule, detail }: Finding) =>
  `${bold(text(title))} (${accepted ? 'accepted ' : ''}${severity}, ${code(rule)})<br>${text(detail)}`;

function acceptedRisks({ accepted }: Design, { findings }: Report): string {
  const rows = accepted.map(({ rule, at, reason }, index) => {
    const covered = findings.filter(({ acceptedBy }) => acceptedBy === index).map(({ number }) => number);
    const status = covered.length > 0 ? `Finding ${covered.join(', ')}` : 'No finding now';
    return [code(rule), at.map(code).join(', ') || 'The cluster', text(reason), status];
  });
  return rows.length > 0 ? table(['Rule', 'At', 'Reason', 'Covers'], rows) : 'None.';
}

function roundTrips(design: Design): string | false {
  const rows = roundTripsOf(design).map(({ between, figure, origin }) => [text(between), figure, text(origin)]);
  return rows.length > 0 && table(['Between', 'Round trip', 'From'], rows, [1]);
}

/** A review for a pull request. `address` is the design's share link, if it fits in one. */
export function reviewMarkdown(design: Design, address: string | undefined): string {
  const report = check(design);
  const judged = isBlank(design)
    ? [goalLine(design)]
    : [
        summary(design, report),
        section('Health', healthSection(design)),
        section('Machines', machinesSection(design)),
        section('Hosts', hostsSection(design)),
        section(`If this is lost${design.maintenance ? ' while any one machine is out' : ''}`, losses(design, report)),
        section('Findings', numbered(report.findings.map(findingItem)) || 'None.'),
        section('Accepted risks', acceptedRisks(design, report)),
        section('Round trips', roundTrips(design)),
        section('Cost', costSection(design)),
      ];
  return `${blocks(
    heading(1, text(titleOf(design))),
    bold(text(reviewHeadline(design, report))),
    ...judged,
    '---',
    address === undefined
      ? 'This design is too large for a link. Open its file in Quorate.'
      : `${link('Open this design in Quorate', address)}. The link holds the whole design.`,
    notChecked(design),
  )}\n`;
}
