// What every part of the picture may bear: a tag, a tint and the badges of its findings.
import { uniqBy } from 'es-toolkit';
import type { Finding } from '../../rules/rule';
import { toneOf } from '../../rules/marks';
import type { State } from '../../analysis/simulate';
import { type Rect } from '../../layout/geometry';
import { TAGS, type Played } from '../../layout/words';
import { type Design } from '../../model/design';
import { badge, box } from './shapes';
import { label, textWidth } from './text';
import { COLOURS, TONES } from './theme';
import { type Content } from './xml';

export interface Scene {
  design: Design;
  findingsAt: (names: readonly string[]) => Finding[];
  played: Played | undefined;
}

const MOST_BADGES = 4;
export const NAME = { size: 13 };
export const SMALL = { size: 11, fill: COLOURS.muted };
export const TAG = { size: 11, fill: COLOURS.paper };
export const DASHED = { 'stroke-dasharray': '4 3' };
export const GONE = { fill: COLOURS.gone, stroke: COLOURS.muted, ...DASHED };

export const DEAD = { fill: TONES.error.tint, stroke: TONES.error.ink, ...DASHED };

export const isGone = (state: State | undefined) => state === 'down' || state === 'cut-off';

/** "down" on a dark ground that ends at `right`. */
export const tag = (state: State | undefined, right: number, top: number) =>
  wordTag(state && TAGS[state], right, top, COLOURS.ink);

export function wordTag(
  word: string | undefined,
  right: number,
  top: number,
  fill: string,
): { shapes: Content; width: number } {
  if (!word) return { shapes: [], width: 0 };
  const width = Math.ceil(textWidth(word, TAG)) + 10;
  const ground = box({ x: right - width, y: top, width, height: 16 }, 4, { fill, stroke: undefined });
  return { shapes: [ground, label(word, right - width / 2, top + 12, TAG, 'middle')], width: width + 4 };
}

export const badges = (findings: Finding[], { x, y, width }: Rect) =>
  uniqBy(findings, ({ number }) => number)
    .slice(0, MOST_BADGES)
    .map((finding, index, shown) => badge(finding, { x: x + width - 8 - 22 * (shown.length - 1 - index), y }));

export const alarm = ([worst]: Finding[]) => (worst && toneOf(worst) !== 'neutral' ? TONES[toneOf(worst)] : undefined);
