// Findings as they are listed for a reader: one entry for one cause, though several rules see it.
import { groupBy } from '../model/group-by';
import type { Finding } from './rule';
import { MACHINES_DOWN } from './support/cause';

export interface Entry {
  /** Its place among the entries, from 1. */
  number: number;
  /** The gravest, which speaks for the entry, and then the others. */
  findings: [Finding, ...Finding[]];
}

export const isNote = ({ severity }: Finding): boolean => severity === 'info';

/** In the report's order, but with the notes last. What is accepted never shares an entry with what is not. */
export function entriesOf(findings: readonly Finding[]): Entry[] {
  const isDownToBlame = findings.some(({ cause, accepted }) => cause === MACHINES_DOWN && !accepted);
  const byCause = groupBy(findings, ({ cause, level, number, accepted }) =>
    [accepted, isDownToBlame && level ? MACHINES_DOWN : (cause ?? number)].join(),
  );
  return [...byCause.values()]
    .sort(([a], [b]) => Number(isNote(a)) - Number(isNote(b)))
    .map((alike, index) => ({ number: index + 1, findings: alike }));
}

/** An entry's findings as a drawing marks them: each where it points, with the entry's number, severity and title. */
export function marksOf({ number, findings }: Entry): Finding[] {
  const [first] = findings;
  const { severity, title } = first;
  return findings
    .filter((finding) => isNote(first) || !isNote(finding))
    .map((finding) => ({ ...finding, number, severity, title }));
}
