import { listOf, plural } from '../../model/words';
import { isOpenError } from '../../rules/report';
import { rowOf, type Cell, type Judged, type Section } from './rows';

/** Errors and warnings past this many are counted. An accepted risk is always listed, since it is what gets signed. */
const MOST_LISTED = 5;

function acceptedCell({ design, report }: Judged): Cell {
  const items = design.accepted.map(({ rule, reason }, index) => {
    const titles = report.findings.filter(({ acceptedBy }) => acceptedBy === index).map(({ title }) => title);
    return { text: listOf(titles, 'and', 2) || `${rule}, which finds nothing now`, note: reason };
  });
  return items.length > 0 ? { text: plural(items.length, 'risk'), tone: 'warning', items } : { text: 'None' };
}

function openCell({ report }: Judged): Cell {
  const open = report.findings.filter(({ accepted, severity }) => !accepted && severity !== 'info');
  if (open.length === 0) return { text: 'None' };
  const errors = open.filter(isOpenError).length;
  const counts = Object.entries({ error: errors, warning: open.length - errors });
  const items = open.slice(0, MOST_LISTED).map(({ title }) => ({ text: title }));
  return {
    text: listOf(counts.flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []))),
    tone: errors > 0 ? 'error' : 'warning',
    items: open.length > MOST_LISTED ? [...items, { text: `And ${open.length - MOST_LISTED} more` }] : items,
  };
}

export const risksSection = (options: Judged[]): Section => ({
  title: 'Risks',
  rows: [rowOf('Accepted', options.map(acceptedCell)), rowOf('Not accepted', options.map(openCell))],
});
