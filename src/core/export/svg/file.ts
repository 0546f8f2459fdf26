import type { Size } from '../../layout/geometry';
import { FONTS } from './theme';
import { element, type Content } from './xml';

/** A whole file, on a ground of this colour. */
export const svgFile = (title: string, { width, height }: Size, fill: string, ...shapes: Content[]): string =>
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
    element('rect', { width, height, fill }),
    shapes,
  ).markup;
