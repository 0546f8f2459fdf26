import { TRAFFIC_LEFT_OUT } from '../../analysis/cost-words';
import { blocks, bold, bullets, code, codeBlock, heading, link, table, text } from '../../export/markdown/syntax';
import type { Cell, Row, Section } from './rows';
import type { Column, Sheet } from './sheet';

export const SHEET_FILE = 'decision.md';

const pictureFile = ({ letter }: Column) => `option-${letter.toLowerCase()}.svg`;
const outlineFile = ({ letter }: Column) => `option-${letter.toLowerCase()}-outline.svg`;
const nameOf = ({ letter, title }: Column) => text(`${letter}: ${title}`);

const MARKS = { good: '✅ ', error: '❌ ', warning: '⚠️ ', neutral: '' };

function cellOf({ text: words, note, tone = 'neutral', items = [] }: Cell, isBold: boolean): string {
  return [
    MARKS[tone] + (isBold ? bold(text(words)) : text(words)),
    ...(note ? [`<sub>${text(note)}</sub>`] : []),
    ...items.map((item) => `• ${text(item.text)}${item.note ? `: <i>${text(item.note)}</i>` : ''}`),
  ].join('<br>');
}

const rowCells = ({ label, cells }: Row) => [text(label), ...cells.map((cell) => cellOf(cell, cell.differs))];

/** One table, so that the columns line up from the pictures to the totals. */
const sectionRows = ({ title, rows }: Section) => [
  [bold(text(title.toUpperCase())), ...(rows[0]?.cells.map(() => '') ?? [])],
  ...rows.map(rowCells),
];

function markdownOf({ columns, sections, trafficGB, hasPrices, notes }: Sheet, hasFiles: boolean): string {
  const pictures = [
    '',
    ...columns.map(
      (column) => `[!${link(`The layout of ${column.letter}`, outlineFile(column))}](${pictureFile(column)})`,
    ),
  ];
  const places = ['Where', ...columns.map(({ place }) => text(place))];
  const opening = ({ address }: Column) => (address ? ` (${link('open in Quorate', address)})` : '');
  return `${blocks(
    heading(1, 'Decision sheet'),
    `What differs from A is in ${bold('bold')}.`,
    table(['', ...columns.map(nameOf)], [...(hasFiles ? [pictures] : []), places, ...sections.flatMap(sectionRows)]),
    hasPrices &&
      trafficGB === undefined &&
      `> ${bold(`${TRAFFIC_LEFT_OUT},`)} so a layout that is spread wider may cost more than it shows. ` +
        `Give the GB a month on the sheet, with ${code('--traffic')}, or as ${code('trafficGB')} in a design.`,
    !hasFiles &&
      blocks(
        heading(2, 'Layouts'),
        ...columns.flatMap((column) => [heading(3, nameOf(column)), codeBlock(column.mermaid, 'mermaid')]),
      ),
    heading(2, 'Decision'),
    bullets(columns.map((column) => `[ ] ${nameOf(column)}${opening(column)}`)),
    'Approved by:',
    'Date:',
    heading(2, 'What the figures rest on'),
    bullets(notes.map(text)),
  )}\n`;
}

/** For pasting: it needs no other file, and has its pictures as diagrams. */
export const sheetMarkdown = (sheet: Sheet): string => markdownOf(sheet, false);

/** For a folder or a repository: the Markdown, and beside it each picture that it shows. */
export const sheetFiles = (sheet: Sheet): Record<string, string> => ({
  [SHEET_FILE]: markdownOf(sheet, true),
  ...Object.fromEntries(
    sheet.columns.flatMap((column) => [
      [pictureFile(column), column.svg],
      [outlineFile(column), column.outline],
    ]),
  ),
});
