// The words around the picture: the verdict above it, and the key, the findings and the sources below.
import type { Finding } from '../../rules/rule';
import { VERDICT_TONES } from '../../rules/marks';
import { LEVELS } from '../../cluster/topology';
import { capitalised } from '../../model/words';
import { monthlyCost } from '../../analysis/cost';
import { describeCost } from '../../analysis/cost-words';
import type { Design, Role } from '../../model/design';
import { goalCovers, isBlank } from '../../model/queries';
import { providerOf } from '../../providers';
import type { Report } from '../../rules/report';
import type { Entry } from '../../rules/entries';
import { notChecked, passWithShare, subline } from '../../rules/headline';
import { goalLine, reviewHeadline, roundTripsOf, titleOf } from '../review-facts';
import { answerMark, badge, box, roleIcon } from './shapes';
import { column, label, textWidth, type Block, type Paragraph } from './text';
import { COLOURS, TONES } from './theme';
import { element, type Xml } from './xml';

export const MARGIN = 32;

export const BODY = { size: 13, fill: COLOURS.muted };
const HEADING = { size: 11, bold: true, fill: COLOURS.muted };
const PILL = { width: 84, height: 26, gap: 8 };
/** Longer lines are hard to read, however wide the picture is. */
const LONGEST_LINE = 900;

function survivalPills(design: Design, { survives }: Report, left: number, y: number): Xml[] {
  return LEVELS.flatMap((level, index) => {
    const x = left + index * (PILL.width + PILL.gap);
    const failure = survives[level] === false && goalCovers(design.survive, level) ? TONES.error : TONES.neutral;
    const tone = survives[level] ? TONES.good : failure;
    return [
      box({ x, y, width: PILL.width, height: PILL.height }, 13, { fill: tone.tint, stroke: undefined }),
      answerMark(survives[level], { x: x + 17, y: y + 13 }, 4, tone.ink),
      label(capitalised(level), x + 29, y + 17, { size: 12, bold: true, fill: tone.ink }),
    ];
  });
}

export function drawHeader(design: Design, report: Report, width: number): Block {
  const hasVerdict = !isBlank(design);
  const verdict = hasVerdict ? report.verdict : 'unknown';
  const [answer, tone] = [verdict === 'unknown' ? null : verdict !== 'fails', TONES[VERDICT_TONES[verdict]]];
  const [left, pillsLeft] = [MARGIN + 60, width - MARGIN - 3 * PILL.width - 2 * PILL.gap];
  const goalLeft = width - MARGIN - textWidth(goalLine(design), BODY);
  const words = column(left, 24, Math.min(pillsLeft, goalLeft) - left - 16, [
    [`${titleOf(design)} · ${providerOf(design).name}`, BODY, 0],
    [passWithShare(design, report) ?? reviewHeadline(design, report), { size: 21, bold: true }, 2],
    [hasVerdict ? `${subline(design, report)} · ${describeCost(monthlyCost(design))}` : '', BODY, 0],
  ]);
  const shapes = [
    element('circle', { cx: MARGIN + 22, cy: 58, r: 22, fill: tone.tint }),
    answerMark(answer, { x: MARGIN + 22, y: 58 }, 8, tone.ink),
    ...words.shapes,
    ...(hasVerdict ? survivalPills(design, report, pillsLeft, 34) : []),
    label(goalLine(design), width - MARGIN, 82, BODY, 'end'),
  ];
  return { shapes, bottom: Math.max(words.bottom, 92) + 22 };
}

const KEY: [Role, string][] = [
  ['controller', 'Controller'],
  ['etcd', 'etcd'],
  ['worker', 'Workers'],
];

export function drawKey(y: number): Xml[] {
  let x = MARGIN + 8;
  return KEY.flatMap(([role, name]) => {
    const shapes = [roleIcon(role, { x, y }), label(name, x + 13, y + 4, { ...BODY, size: 12 })];
    x += textWidth(name, BODY) + 36;
    return shapes;
  });
}

function drawFinding(design: Design, finding: Finding, top: number, width: number): Block {
  const reason = design.accepted[finding.acceptedBy ?? -1]?.reason;
  return column(MARGIN + 32, top, width - 32, [
    [finding.title, { size: 14, bold: true }, 0],
    [finding.detail, BODY, 0],
    [reason === undefined ? '' : `Risk accepted: ${reason}`, { size: 13 }, 0],
    [`${finding.severity} · ${finding.rule}`, { ...BODY, size: 11, mono: true }, 2],
  ]);
}

export function drawFooter(design: Design, entries: Entry[], top: number, pageWidth: number): Block {
  const width = Math.min(pageWidth - 2 * MARGIN, LONGEST_LINE);
  const heading = column(MARGIN, top, width, [[entries.length > 0 ? 'FINDINGS' : 'NO FINDINGS', HEADING, 24]]);
  const { shapes } = heading;
  let { bottom } = heading;
  for (const { number, findings } of entries) {
    shapes.push(...badge({ ...findings[0], number }, { x: MARGIN + 10, y: bottom + 21 }));
    for (const finding of findings) {
      const drawn = drawFinding(design, finding, bottom + 12, width);
      shapes.push(...drawn.shapes);
      bottom = drawn.bottom;
    }
  }

  const trips = roundTripsOf(design).map(({ between, figure, origin }) => `${between}: ${figure} (${origin})`);
  const { asOf } = monthlyCost(design);
  const prices = asOf
    ? ` Prices are on demand as of ${asOf}, without ${design.trafficGB === undefined ? 'traffic, ' : ''}tax or discounts.`
    : '';
  const rest = column(MARGIN, bottom, width, [
    [trips.length > 0 ? 'ROUND TRIPS' : '', HEADING, trips.length > 0 ? 20 : 0],
    ...trips.map((trip): Paragraph => [trip, BODY, 3]),
    [`Drawn by Quorate. ${notChecked(design)}${prices}`, { ...BODY, size: 11 }, 20],
  ]);
  return { shapes: [...shapes, ...rest.shapes], bottom: rest.bottom + 24 };
}
