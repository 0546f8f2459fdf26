import { drawOutline } from '../../export/svg/outline';
import { drawPicture } from '../../export/svg/picture';
import { COLOURS, FONTS } from '../../export/svg/theme';
import { element, type Content } from '../../export/svg/xml';
import { layoutDesign } from '../../layout/layout';
import type { Design } from '../../model/design';

const MARGIN = 20;

const svgOf = (title: string, { shapes, width, height }: { shapes: Content; width: number; height: number }) =>
  element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: 'img',
      'font-family': FONTS.sans,
    },
    element('title', {}, title),
    element('rect', { width, height, fill: COLOURS.canvas }),
    shapes,
  ).markup;

/** The drawing without the words around it, which the sheet has in its rows, and the outline that fits a column. */
export function picturesOf(design: Design, title: string): { svg: string; outline: string } {
  const layout = layoutDesign(design);
  const [width, height] = [Math.ceil(layout.width) + 2 * MARGIN, Math.ceil(layout.height) + 2 * MARGIN];
  const shapes = element('g', { transform: `translate(${MARGIN} ${MARGIN})` }, drawPicture(design, layout, []));
  return { svg: svgOf(title, { shapes, width, height }), outline: svgOf(title, drawOutline(layout)) };
}
