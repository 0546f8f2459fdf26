import { fitTest, simulateTest, type FailureTest } from '../../analysis/failure-test';
import { layoutDesign } from '../../layout/layout';
import type { Design } from '../../model/design';
import { isBlank } from '../../model/queries';
import { check } from '../../rules/check';
import { entriesOf, marksOf } from '../../rules/entries';
import { reviewHeadline, titleOf } from '../review-facts';
import { drawFooter, drawHeader, drawKey, MARGIN } from './captions';
import { svgFile } from './file';
import { drawPicture } from './picture';
import { drawTestAnswers } from './test-answers';
import { COLOURS } from './theme';
import { element } from './xml';

const LEAST_WIDTH = 960;
const KEY_HEIGHT = 28;

/**
 * The drawing with its verdict and findings, as an SVG file that needs no other: no script, style sheet or font.
 * With `failure`, it shows what is down and what is left.
 */
export function drawingSvg(design: Design, failure?: FailureTest): string {
  const report = check(design);
  const entries = entriesOf(isBlank(design) ? [] : report.findings);
  const layout = layoutDesign(design);
  const test = failure && fitTest(design, failure);
  const played = test && { test, simulation: simulateTest(design, test) };

  const width = Math.max(LEAST_WIDTH, Math.ceil(layout.width) + 2 * MARGIN);
  const header = drawHeader(design, report, width);
  const canvasHeight = Math.ceil(layout.height) + 2 * MARGIN + KEY_HEIGHT;
  const answers = played && drawTestAnswers(design, played, header.bottom + canvasHeight, width);
  const footer = drawFooter(design, entries, answers?.bottom ?? header.bottom + canvasHeight, width);
  const height = footer.bottom;

  return svgFile(
    `${titleOf(design)}: ${reviewHeadline(design, report)}`,
    { width, height },
    COLOURS.paper,
    element('rect', { y: header.bottom, width, height: canvasHeight, fill: COLOURS.canvas }),
    header.shapes,
    element(
      'g',
      { transform: `translate(${Math.round((width - layout.width) / 2)} ${header.bottom + MARGIN})` },
      // As on the screen, a test puts the findings' marks aside: red would be taken for down.
      drawPicture(design, layout, played ? [] : entries.flatMap(marksOf), played),
    ),
    drawKey(header.bottom + canvasHeight - KEY_HEIGHT),
    answers?.shapes ?? [],
    footer.shapes,
  );
}
