// Round trips from a spreadsheet: a matrix with places along two sides, or rows of two places and a figure.
import { difference, maxBy, sumBy } from 'es-toolkit';
import Papa from 'papaparse';
import type { Design } from '../../model/design';
import { ok, refuse, type Result } from '../../model/problem';
import { unique } from '../../model/queries';
import { didYouMean, listOf, plural } from '../../model/words';
import { figureReader, isFigure, isNothing, UNIT, unitIn, type Cell } from './cells';
import { placeCalled, placeIds, spelling, type Ends } from './places';

export interface TableReading {
  figures: { ends: Ends; ms: number; line: number; isUpperBound: boolean }[];
  /** What was left out. */
  notes: string[];
}

interface Row {
  cells: string[];
  line: number;
}

/** A cell, with the two names that it stands between. */
interface Entry extends Cell {
  names: Ends;
  heading: string;
}

interface Table {
  entries: Entry[];
  /** The titles and the corner, which may give the unit. */
  caption: string;
}

const SPACES = ' ';
const DELIMITERS = ['\t', ';', ',', '|', SPACES];
const UNIT_AFTER_NAME = new RegExp(String.raw` ?[([](?:${UNIT})[)\]]$`, 'i');
const UNIT_AFTER_FIGURE = new RegExp(String.raw`(?<=\d) (?=(?:${UNIT})\b)`, 'gi');

/** A mark between thousands that cannot be a decimal one: 14 250, 1,203.5 or 1.203,5. */
const THOUSANDS = /(?<=^\d{1,3})(?: (?=\d{3}\b)|,(?=\d{3}\.\d)|\.(?=\d{3},\d))/;

const tidied = (cell: string) =>
  cell
    .normalize('NFKC')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^\*\*|\*\*$/g, '')
    .replace(THOUSANDS, '');
const nameIn = (cell = '') => cell.replace(UNIT_AFTER_NAME, '');
const isName = (cell = '') => !isNothing(cell) && !isFigure(cell);
const widthOf = ({ cells }: Row) => cells.findLastIndex((cell) => cell !== '') + 1;

function rowsOf(text: string, delimiter: string): Row[] {
  const records =
    delimiter === SPACES
      ? text.split('\n').map((line) => line.trim().replace(UNIT_AFTER_FIGURE, '').split(/\s+/))
      : Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data;
  let line = 1;
  const rows = records.map((record) => {
    const row = { cells: record.map((cell) => tidied(cell)), line };
    line += record.join('').split('\n').length;
    return row;
  });
  // Empty rows, and the rules of a table in Markdown or from a terminal.
  return rows.filter(({ cells }) => !cells.every((cell) => /^[-:=+]*$/.test(cell)));
}

const textOf = (rows: Row[]) => rows.flatMap(({ cells }) => cells).join('\n');

function withoutMargin(rows: Row[]): Row[] {
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  return rows.map(({ cells, line }) => ({ cells: cells.slice(margin), line }));
}

const isPairRow = ({ cells }: Row, isEnd: (cell: string) => boolean) => {
  const [from, to = '', figure = ''] = cells.filter((cell) => cell !== '');
  return isName(from) && isName(to) && isEnd(to) && isFigure(figure);
};

function asList(rows: Row[], start: number): Result<Table> {
  const body = withoutMargin(rows.slice(start).filter((row) => row.cells.filter(Boolean).length > 1));
  const wide = body.find((row) => row.cells.slice(3).some(isFigure));
  if (wide)
    return refuse(
      `Line ${wide.line} has more than two places and one figure. Keep only the column of the median or the average.`,
      { code: 'syntax', line: wide.line },
    );
  const entries = body.map(({ cells: [from, to, text = ''], line }): Entry => ({
    names: [nameIn(from), nameIn(to)],
    heading: '',
    text,
    line,
  }));
  return ok({ entries, caption: textOf(rows.slice(0, start)) });
}

function asMatrix(rows: Row[], start: number, delimiter: string, isPlace: (cell: string) => boolean): Result<Table> {
  const [header, ...body] = withoutMargin(rows.slice(start));
  if (!header) return ok({ entries: [], caption: '' });
  const [first = '', ...rest] = header.cells.slice(0, widthOf(header));
  // An empty corner is lost where the text is trimmed, or lined up with spaces.
  const lacksCorner =
    isPlace(first) || body.some(({ cells: [name = ''] }) => name && spelling(name) === spelling(first));
  const headings = lacksCorner ? [first, ...rest] : rest;

  const entries: Entry[] = [];
  for (const row of body.filter(({ cells }) => cells.some(isFigure) || isPlace(cells[0] ?? ''))) {
    const {
      line,
      cells: [name = '', ...texts],
    } = row;
    const count = widthOf(row) - 1;
    const complain = (message: string) => refuse(`Line ${line} ${message}`, { code: 'syntax', line });
    if (!isName(name) && !isPlace(name)) return complain('does not start with the name of a zone or region.');
    const counted = `has ${plural(count, 'cell')} under ${plural(headings.length, 'heading')}.`;
    if (count > headings.length)
      return complain(delimiter === ',' ? `${counted} Between commas, write decimals with a point.` : counted);
    if (delimiter === SPACES && count > 0 && count < headings.length)
      return complain(
        `${counted} Spaces do not show which are empty: write "-" in those, or separate the cells with tabs or commas.`,
      );
    for (const [column, text] of texts.entries()) {
      if (isNothing(text)) continue;
      const heading = headings[column];
      if (!heading) return complain(`has "${text.slice(0, 40)}" in a column with no heading.`);
      entries.push({ names: [nameIn(name), nameIn(heading)], heading, text, line });
    }
  }
  return ok({ entries, caption: `${textOf(rows.slice(0, start))}\n${lacksCorner ? '' : first}` });
}

function findTable(design: Design, text: string): Result<Table> {
  const isPlace = (cell: string) => placeCalled(design, nameIn(cell)) !== undefined;
  const placesIn = (rows: Row[]) => sumBy(rows, ({ cells }) => cells.filter(isPlace).length);
  const splits = DELIMITERS.map((delimiter) => ({ delimiter, rows: rowsOf(text, delimiter) })).filter(({ rows }) =>
    rows.some(({ cells }) => cells.length > 1 && cells.some(isFigure)),
  );
  // Spaces also part the words of a title, so they come last.
  const marked = splits.filter(({ delimiter }) => delimiter !== SPACES);
  const best = maxBy(marked, ({ rows }) => placesIn(rows));
  const split = best && placesIn(best.rows) > 0 ? best : (splits.find(({ rows }) => placesIn(rows) > 0) ?? best);
  const start =
    split?.rows.findIndex(
      ({ cells }) => cells.some(isFigure) && cells.length > 1 && !cells.every((cell) => !cell || isPlace(cell)),
    ) ?? -1;
  const firstFigures = split?.rows[start];
  if (!split || !firstFigures)
    return refuse("This is neither ping's output nor a table of round trips between this design's zones or regions.", {
      code: 'syntax',
    });

  const { rows, delimiter } = split;
  // Over the figures there may be titles too, or a row of regions over that of their zones.
  const above = rows.slice(0, start).map(({ cells }) => cells.slice(1));
  const byPlaces = maxBy(above, (cells) => unique(cells.filter(isPlace)).length);
  if (isPairRow(firstFigures, byPlaces?.some(isPlace) ? isPlace : isName)) {
    // Its first rows may have no figure, or a bad one.
    const first = rows.findIndex(({ cells }, index) => index === start || cells.filter(isPlace).length > 1);
    return asList(rows, first);
  }
  const header = byPlaces?.some(isPlace) ? above.indexOf(byPlaces) : above.findLastIndex((cells) => cells.some(isName));
  return header < 0
    ? refuse(
        `No row of zones or regions stands over the figures of line ${firstFigures.line}. Copy the headings too.`,
        { code: 'missing', line: firstFigures.line },
      )
    : asMatrix(rows, header, delimiter, isPlace);
}

function describeUnknown(names: string[], candidates: string[]): string {
  const [first = '', second] = names;
  const quoted = names.map((name) => (name ? `"${name.slice(0, 40)}"` : 'an empty name'));
  const hint = second === undefined ? didYouMean(first, candidates) : '';
  return `${listOf(quoted, 'and', 8)} ${second === undefined ? 'is no zone or region' : 'are no zones or regions'} of this design.${hint}`;
}

export function readTable(design: Design, text: string): Result<TableReading> {
  const table = findTable(design, text.replace(/\r\n?/g, '\n'));
  if (!table.ok) return table;
  const { entries, caption } = table.value;
  if (/\bone[-_\s]?way/i.test(caption))
    return refuse(
      'The table says that its times are one way. A round trip is there and back: add the two directions.',
      { code: 'invalid' },
    );

  const names = unique(entries.flatMap((entry) => entry.names));
  const places = new Map(names.map((name) => [name, placeCalled(design, name)]));
  const unknown = names.filter((name) => places.get(name) === undefined);
  const unmatched = difference(placeIds(design), [...places.values()]).filter((id) => id !== undefined);
  const [read, unit] = [figureReader(entries), unitIn(caption) ?? 1];
  const figures: TableReading['figures'] = [];
  const zeros: string[] = [];

  for (const entry of entries) {
    const [from, to] = entry.names.map((name) => places.get(name));
    if (from === undefined || to === undefined || isNothing(entry.text)) continue;
    const ms = read(entry, unitIn(entry.heading) ?? unit);
    if (!ms.ok) return ms;
    const [name, other] = entry.names.map(spelling);
    // A machine's ping to itself never leaves it.
    const isLoopback = name === other && name !== spelling(from) && !design.regions.some(({ id }) => id === from);
    if (ms.value === 0 && name !== other) zeros.push(entry.text);
    if (ms.value > 0 && !isLoopback)
      figures.push({ ends: [from, to], ms: ms.value, line: entry.line, isUpperBound: entry.text.startsWith('<') });
  }

  if (figures.length === 0)
    return unknown.length > 0
      ? refuse(`${describeUnknown(unknown, unmatched)} It has ${listOf(placeIds(design), 'and', 8)}.`, {
          code: 'undeclared',
        })
      : refuse('The table has no round trip above 0.', { code: 'empty' });
  const notes = [
    ...(unknown.length > 0 ? [`Left out: ${describeUnknown(unknown, unmatched)}`] : []),
    ...(zeros.length > 0 ? [`Left out: ${plural(zeros.length, 'cell')} of 0, which no round trip takes.`] : []),
  ];
  return ok({ figures, notes });
}
