import { drawPicture } from '../../export/svg/picture';
import { COLOURS, FONTS } from '../../export/svg/theme';
import { element } from '../../export/svg/xml';
import { layoutDesign } from '../../layout/layout';
import type { Design } from '../../model/design';

const MARGIN = 20;

/** The drawing without the words around it, which the sheet has in its rows. */
export function pictureSvg(design: Design, title: string): string {
  const layout = layoutDesign(design);
  const [width, height] = [Math.ceil(layout.width) + 2 * MARGIN, Math.ceil(layout.height) + 2 * MARGIN];
  const viewBox = `0 0 ${width} ${height}`;
  return element(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox, role: 'img', 'font-family': FONTS.sans },
    element('title', {}, title),
    element('rect', { width, height, fill: COLOURS.canvas }),
    element('g', { transform: `translate(${MARGIN} ${MARGIN})` }, drawPicture(design, layout, [])),
  ).markup;
}
