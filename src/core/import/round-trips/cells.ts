// The figures in a table's cells.
import { ok, refuse, type Result } from '../../model/problem';

export interface Cell {
  text: string;
  line: number;
}

/** A `symbol` may be a word or a country too, and `words` can only be the unit. */
const UNITS = [
  { symbol: 'ms', words: 'msecs?|millis(?:econds?)?', ms: 1 },
  { symbol: 'us', words: '[µμ]s|[µμu]secs?|micros(?:econds?)?', ms: 0.001 },
  { symbol: 'ns', words: 'nsecs?|nanos(?:econds?)?', ms: 0.000_001 },
  { symbol: 's', words: 'secs?|seconds', ms: 1000 },
];
export const UNIT = UNITS.map(({ symbol, words }) => `${words}|${symbol}`).join('|');

const FIGURE = new RegExp(String.raw`^[<~≈]? ?(\d+(?:[.,]\d+)?(?:e[-+]?\d+)?|[.,]\d+) ?(${UNIT})?$`, 'i');
const NOTHING = /^(?:[-–—x?.]*|#?n\/?a|nan|null|none)$/i;
/** 1,234 and 1.234 are each a thousand to some, and one and a bit to others. */
const GROUPED = /^[1-9]\d{0,2}[.,]\d{3}$/;

export const isFigure = (text: string): boolean => FIGURE.test(text);
export const isNothing = (text: string): boolean => NOTHING.test(text);

const NAMED_UNITS = UNITS.map(({ symbol, words, ms }) => ({
  ms,
  patterns: [
    // "RTT (us)", "rtt_us", "latency us" or the unit alone. Not "Site(s)", "in US" or "every 5 s".
    new RegExp(String.raw`(?:^|\s)[([](?:in )?${symbol}[)\]]|(?:^|(?:\bin|,|[Ll]atency|RTT|rtt) |_)${symbol}$`, 'm'),
    // "Latency in Seconds", "rtt_seconds_p50" or "rttMicros". Not "every 5 seconds".
    new RegExp(String.raw`(?<!\p{L}|\b\d+ ?)(?:${words})(?!\p{L})`, 'iu'),
  ],
}));

/** The milliseconds in the unit that a heading or title names. */
export function unitIn(text: string): number | undefined {
  const parted = text.replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/gu, ' ');
  return NAMED_UNITS.find(({ patterns }) => patterns.some((pattern) => pattern.test(parted)))?.ms;
}

/** Reads any of these cells, in milliseconds. The others tell what a comma or a point means in it. */
export function figureReader(cells: readonly Cell[]): (cell: Cell, unit: number) => Result<number> {
  const plain = cells.map(({ text }) => FIGURE.exec(text)?.[1] ?? '').filter((digits) => !GROUPED.test(digits));
  const marks = new Set(plain.flatMap((digits) => /[.,]/.exec(digits) ?? []));

  return ({ text, line }, unitOfTable) => {
    const [, digits, ownUnit = ''] = FIGURE.exec(text) ?? [];
    if (digits === undefined)
      return refuse(
        `"${text.slice(0, 40)}" on line ${line} is not a round trip. Write a figure such as 12.5, or empty the cell.`,
        { code: 'invalid', line },
      );
    const unit = unitIn(ownUnit.toLowerCase()) ?? unitOfTable;
    // Ping prints three decimals of a millisecond, and no round trip on Earth takes a thousand.
    const [mark = unit < 1 ? undefined : '.', other] = marks;
    if (GROUPED.test(digits) && (other || !mark || !digits.includes(mark))) {
      const [small, large] = [Number(digits.replace(',', '.')), digits.replace(/[.,]/, '')];
      return refuse(
        `"${text}" on line ${line} could be ${small} or ${large}. Write it with two decimals, or with no separator.`,
        { code: 'contradiction', line },
      );
    }
    return ok(Number(digits.replace(',', '.')) * unit);
  };
}
