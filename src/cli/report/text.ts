import type { Fixes } from '@core/advice/fixes/fixes';
import type { Answer } from '@core/analysis/answer';
import { HEADINGS, leftAtWorst, resourcesShown } from '@core/analysis/capacity-words';
import { lossTable, type Cell } from '@core/analysis/loss-table';
import { LEVELS } from '@core/cluster/topology';
import { describeOrigin } from '@core/catalog/round-trips';
import type { Design } from '@core/model/design';
import { unique } from '@core/model/queries';
import { plural } from '@core/model/words';
import type { Report } from '@core/rules/report';
import { headline, notChecked, subline } from '@core/rules/headline';
import type { Finding } from '@core/rules/rule';
import { NEW_FILE, type Checked, type Place, type Placed } from '../check/examined';
import { paint, plainText } from '../output';
import { columns, type Column } from './columns';
import { fixLines } from './fix-lines';
import { withFixes } from './with-fixes';

export const VERDICT_COLOURS = { meets: 'green', accepted: 'yellow', unknown: 'yellow', fails: 'red' } as const;
const SEVERITY_COLOURS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

export const yesOrNo = (answer: Answer): string => (answer === null ? 'unknown' : answer ? 'yes' : 'no');

export const colourOf = (ok: Answer): Column['style'] => (ok === null ? 'yellow' : ok ? undefined : 'red');

function verdictLines(design: Design, report: Report): string[] {
  const word = paint(['bold', VERDICT_COLOURS[report.verdict]], `${report.verdict.toUpperCase()}:`);
  const answers = LEVELS.map((level) => `${level} ${yesOrNo(report.survives[level])}`).join(', ');
  return [
    `${word} ${paint('bold', plainText(headline(design, report)))}`,
    plainText(subline(design, report)),
    ...[leftAtWorst(design, report) ?? []].flat(),
    `Survives: ${answers} (goal: ${design.survive}${design.maintenance ? ', each with one more machine out' : ''})`,
  ];
}

/** As compilers write it, so that editors and terminals make a link of it. */
function entryLines(
  { place, title, rule }: { place: Place; title: string; rule: string },
  kind: string,
  body: string[],
): string[] {
  const where = place.line === undefined ? '' : `${plainText(place.file)}:${place.line}: `;
  return [
    `${where}${kind}: ${paint('bold', plainText(title))} ${paint('dim', `[${rule}]`)}`,
    ...body.map((text) => plainText(text).replace(/^/gm, '  ')),
  ];
}

export const regressionLines = ({ against }: Checked): string[][] =>
  (against?.regressions ?? []).map((found) => entryLines(found, paint('red', 'worse'), [found.detail]));

export function findingLines(design: Design, finding: Placed<Finding> & Partial<Fixes>): string[] {
  const { severity, detail, acceptedBy, fixes = [], whyNone } = finding;
  const kind = acceptedBy === undefined ? paint(SEVERITY_COLOURS[severity], severity) : `accepted ${severity}`;
  const notes =
    acceptedBy === undefined
      ? [
          ...fixes.flatMap((fix, index) => fixLines(index === 0 ? 'Fix' : 'Or', design, fix)),
          ...(whyNone && severity === 'error' ? [`No fix: ${whyNone}`] : []),
        ]
      : [`Accepted: ${design.accepted[acceptedBy]?.reason.trim()}`];
  return entryLines(finding, kind, [detail, ...notes]);
}

function lossLines(design: Design, report: Report): string[] {
  const rows = lossTable(design, report);
  if (rows.length === 0) return [];
  const cell = ({ text, ok }: Cell): Column => ({ text, style: colourOf(ok) });
  const head = [
    'If this is lost',
    'Survives',
    'etcd',
    'API',
    'Workers',
    ...resourcesShown(design).map((resource) => HEADINGS[resource]),
    ...(report.workloads ? ['Workloads'] : []),
    rows.some((row) => row.commit) ? 'Commit' : '',
  ];
  const origins = report.losses
    .flatMap(({ outcome: { commits } }) => [commits?.best.rtt ?? [], commits?.worst.rtt ?? []].flat())
    .map(describeOrigin);
  return [
    ...columns([
      head.map((text) => ({ text, style: 'bold' })),
      ...rows.map(({ label, survives, etcd, api, workers, capacity, workloads, commit }) => [
        { text: label },
        ...[{ text: yesOrNo(survives), ok: survives }, etcd, api, workers, ...capacity, workloads ?? []]
          .flat()
          .map(cell),
        { text: commit },
      ]),
    ]),
    ...(origins.length > 0 ? [paint('dim', `Round trips: ${unique(origins).join('; ')}.`)] : []),
  ];
}

function againstLine({ against }: Checked): string[] {
  if (!against) return [];
  const { label, fault, regressions } = against;
  if (label === undefined) return [NEW_FILE];
  const old = plainText(label);
  if (fault) return [`Not held against ${old}, which cannot be read.`];
  if (regressions.length === 0) return [`No worse than ${old}.`];
  return [paint(['bold', 'red'], `WORSE than ${old} in ${plural(regressions.length, 'way')}`)];
}

export const paragraphs = (all: readonly string[][]): string =>
  all
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');

export function reportText(checked: Checked): string {
  const { design, report, findings } = checked;
  return paragraphs([
    verdictLines(design, report),
    againstLine(checked),
    ...regressionLines(checked),
    ...withFixes(design, findings).map((finding) => findingLines(design, finding)),
    lossLines(design, report),
    [paint('dim', notChecked(design))],
  ]);
}
