// Many clusters: what needs doing in each, then one line a cluster, where a terminal leaves it in view.
import { countBy, sortBy } from 'es-toolkit';
import { formatNumber, plural } from '@core/model/words';
import { headline } from '@core/rules/headline';
import { isOpenError } from '@core/rules/report';
import { isUnread, type Checked, type Examined } from '../check/examined';
import { paint, plainText } from '../output';
import { columns, type Column } from './columns';
import { findingLines, paragraphs, regressionLines, VERDICT_COLOURS } from './text';

/** From the best. */
const STANDINGS = ['meets', 'accepted', 'unknown', 'worse', 'fails', 'unread'] as const;
type Standing = (typeof STANDINGS)[number];

const COLOURS = { ...VERDICT_COLOURS, worse: 'red', unread: 'red' } as const;

const IN_TOTAL: Record<Standing, [one: string, many: string]> = {
  meets: ['meets its goal', 'meet their goal'],
  accepted: ['has an accepted risk', 'have accepted risks'],
  unknown: ['is unknown', 'are unknown'],
  worse: ['is worse than before', 'are worse than before'],
  fails: ['fails', 'fail'],
  unread: ['cannot be read', 'cannot be read'],
};

function standingOf(one: Examined): Standing {
  if (isUnread(one) || one.against?.fault) return 'unread';
  return one.report.verdict !== 'fails' && one.against?.regressions.length ? 'worse' : one.report.verdict;
}

function remarkOn({ design, report, against }: Checked): string {
  if (against?.fault) return `Not held against ${against.label}, which cannot be read`;
  const [first] = report.verdict === 'fails' ? [] : (against?.regressions ?? []);
  const warnings = report.findings.filter(({ severity, accepted }) => severity === 'warning' && !accepted);
  return [
    first?.title ?? headline(design, report),
    warnings.length > 0 && plural(warnings.length, 'warning'),
    against && against.label === undefined && 'new, with nothing to be held against',
  ]
    .filter(Boolean)
    .join(' · ');
}

function rowOf(one: Examined): Column[] {
  const standing = standingOf(one);
  return [
    { text: standing.toUpperCase(), style: COLOURS[standing] },
    { text: one.label },
    { text: isUnread(one) ? 'Cannot be read: see the error below' : remarkOn(one) },
  ];
}

/** One line a cluster with the worst last, and their count. */
export function tableOf(all: readonly Examined[]): string[] {
  const counts = countBy(all, standingOf);
  const totals = STANDINGS.toReversed()
    .filter((standing) => counts[standing])
    .map((standing) => `${formatNumber(counts[standing])} ${IN_TOTAL[standing][counts[standing] === 1 ? 0 : 1]}`);
  return [
    ...columns(sortBy(all, [(one) => STANDINGS.indexOf(standingOf(one))]).map(rowOf)),
    '',
    paint('bold', `${plural(all.length, 'cluster')}: ${totals.join(', ')}.`),
  ];
}

function detailsOf(one: Examined): string[] {
  if (isUnread(one)) return [];
  const { label, design, report, findings } = one;
  // What is unknown has its cause among the lesser findings.
  const shown = findings.filter((found) => (report.verdict === 'unknown' ? !found.accepted : isOpenError(found)));
  const lines = [...regressionLines(one), ...shown.map((found) => findingLines(design, found))].flat();
  return lines.length > 0 ? [paint(['bold', 'underline'], plainText(label)), ...lines] : [];
}

export const summaryText = (all: readonly Examined[]): string =>
  paragraphs([
    ...all.map(detailsOf),
    [...tableOf(all), paint('dim', 'Check one by itself for its fixes, warnings and table of losses.')],
  ]);
