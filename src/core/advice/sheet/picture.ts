import { svgFile } from '../../export/svg/file';
import { drawOutline } from '../../export/svg/outline';
import { drawPicture } from '../../export/svg/picture';
import { COLOURS } from '../../export/svg/theme';
import { element } from '../../export/svg/xml';
import { layoutDesign } from '../../layout/layout';
import type { Design } from '../../model/design';

const MARGIN = 20;

/** The drawing without the words around it, which the sheet has in its rows, and the outline that fits a column. */
export function picturesOf(design: Design, title: string): { svg: string; outline: string } {
  const layout = layoutDesign(design);
  const [width, height] = [Math.ceil(layout.width) + 2 * MARGIN, Math.ceil(layout.height) + 2 * MARGIN];
  const shapes = element('g', { transform: `translate(${MARGIN} ${MARGIN})` }, drawPicture(design, layout, []));
  const outline = drawOutline(layout);
  return {
    svg: svgFile(title, { width, height }, COLOURS.canvas, shapes),
    outline: svgFile(title, outline, COLOURS.canvas, outline.shapes),
  };
}
