// GitHub Actions' workflow commands, which become annotations on a pull request.
import { existsSync } from 'node:fs';
import { sortBy } from 'es-toolkit';
import { SEVERITIES, type Severity } from '@core/rules/rule';
import { isNew, NEW_FILE, type Examined, type Place } from '../check/examined';
import { plainText } from '../output';
import { messageOf, pathInRepository, remarksOf, type Remark } from './remarks';
import { tableOf } from './summary';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

const asData = (text: string) => plainText(text.replace(/[%\r\n]/g, encodeURIComponent));
const asProperty = (text: string) => plainText(text.replace(/[%\r\n:,]/g, encodeURIComponent));

function annotation(severity: Severity, { file, line }: Place, title: string, message: string): string {
  const where = existsSync(file)
    ? [`file=${asProperty(pathInRepository(file))}`, ...(line ? [`line=${line}`] : [])]
    : [];
  return `::${COMMANDS[severity]} ${[...where, `title=${asProperty(title)}`].join(',')}::${asData(message)}`;
}

const severityOf = ({ severity, accepted }: Remark): Severity => (accepted === undefined ? severity : 'info');

/** The annotations, the gravest first, and then a table for whoever reads the log. */
export function annotatedLog(all: readonly Examined[]): string {
  const remarks = sortBy(all.flatMap(remarksOf), [(remark) => SEVERITIES.indexOf(severityOf(remark))]);
  return [
    ...remarks.map((remark) => annotation(severityOf(remark), remark.place, remark.rule, messageOf(remark))),
    ...all.filter(isNew).map(({ place }) => annotation('info', place, 'new', NEW_FILE)),
    ...tableOf(all),
  ].join('\n');
}
