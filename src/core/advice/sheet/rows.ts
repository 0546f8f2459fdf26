// What a sheet is made of: plain text, which the screen and Markdown each set in their own way.
import { isEqual } from 'es-toolkit';
import type { Design } from '../../model/design';
import type { Report } from '../../rules/report';

export interface Entry {
  text: string;
  /** What it rests on, or why. */
  note?: string;
}

export interface Cell extends Entry {
  tone?: 'good' | 'error' | 'warning' | 'neutral';
  items?: Entry[];
}

export interface Row {
  label: string;
  /** One for each option. `differs` is from the first option's. */
  cells: (Cell & { differs: boolean })[];
  isTotal?: boolean;
}

export interface Section {
  title: string;
  rows: Row[];
}

export interface Judged {
  design: Design;
  report: Report;
}

/** Notes that name places would make all cells differ, so a row says whether its notes count. */
export function rowOf(label: string, cells: Cell[], { comparesNotes = false } = {}): Row {
  const gist = (cell: Cell | undefined) => [cell?.text, cell?.items, comparesNotes && cell?.note];
  return { label, cells: cells.map((cell) => ({ ...cell, differs: !isEqual(gist(cell), gist(cells[0])) })) };
}

export const letterOf = (index: number): string => 'ABCD'.charAt(index);
