// All that a pull request should show, as one flat list: for annotations and for SARIF.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { headline } from '@core/rules/headline';
import type { Severity } from '@core/rules/rule';
import { faultOf, isUnread, type Checked, type Examined, type Place } from '../check/examined';

/** What only the command says. Their ids stand beside those of the rules. */
export const COMMAND_RULES = {
  unreadable: 'A file cannot be read, so its cluster is not checked.',
  'verdict-unknown': 'The design is not known to meet its goal.',
} as const;

export interface Remark {
  /** The argument that it is about. */
  cluster: string;
  rule: string;
  severity: Severity;
  title: string;
  detail: string;
  place: Place;
  /** What tells it from others of its rule, wherever the lines move. */
  subject: string[];
  /** The reason, if it is an accepted risk. */
  accepted?: string;
}

function remarksOn({ design, report, place, findings, against }: Checked): Omit<Remark, 'cluster'>[] {
  const unknown = {
    rule: 'verdict-unknown',
    severity: 'error' as const,
    title: headline(design, report),
    detail: 'Unknown is no pass. The other findings say what is missing.',
    place,
    subject: [],
  };
  return [
    ...(against?.regressions ?? []).map((found) => ({
      ...found,
      severity: 'error' as const,
      subject: found.at.length > 0 ? found.at : (found.field ?? []).filter((step) => typeof step === 'string'),
    })),
    ...(report.verdict === 'unknown' ? [unknown] : []),
    ...findings.map((found) => ({
      ...found,
      subject: found.at,
      accepted: design.accepted[found.acceptedBy ?? -1]?.reason.trim(),
    })),
  ];
}

export function remarksOf(one: Examined): Remark[] {
  const fault = faultOf(one);
  const unread = fault && {
    rule: 'unreadable',
    severity: 'error' as const,
    title: isUnread(one) ? 'This cannot be read' : 'Its earlier version cannot be read',
    detail: fault.message,
    place: fault.place,
    subject: [],
  };
  return [...(unread ? [unread] : []), ...(isUnread(one) ? [] : remarksOn(one))].map((remark) => ({
    ...remark,
    cluster: one.label,
  }));
}

/** A manifest may be shared by many clusters, so a remark in another file than the argument names its cluster. */
export const messageOf = ({ cluster, place, title, detail, accepted }: Remark): string =>
  `${place.file === cluster ? '' : `In ${cluster}: `}${title}. ${detail}${accepted === undefined ? '' : ` Accepted: ${accepted}`}`;

function repositoryOf(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return dirname(path) === path ? undefined : repositoryOf(dirname(path));
}

/** GitHub finds a file by its path from the root of the repository, wherever the command is run. */
export function pathInRepository(file: string): string {
  if (!existsSync(file)) return file;
  const root = repositoryOf(resolve(file)) ?? process.env.GITHUB_WORKSPACE ?? '.';
  return relative(root, file).replaceAll(sep, '/') || '.';
}
