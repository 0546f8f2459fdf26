import { Option, type Command } from 'commander';
import { GOALS, type Goal } from '@core/model/design';
import { unique } from '@core/model/queries';
import { baselinesOf } from '../check/baselines';
import { examine } from '../check/examine';
import { faultOf, isUnread, type Examined } from '../check/examined';
import { MAINTENANCE, oneOf, onlyOnce, withOption, type Beside } from '../options';
import { print, printJson, printNote } from '../output';
import { clustersJson, reportJson } from '../report/json';
import { summaryText } from '../report/summary';
import { reportText } from '../report/text';

const FORMATS = ['text', 'json', 'github', 'sarif'] as const;
type Format = (typeof FORMATS)[number];

interface Options extends Beside {
  survive?: Goal;
  maintenance?: true;
  against?: string;
  format?: Format;
  json?: true;
}

async function printAs(format: Format, all: Examined[], isAlone: boolean): Promise<void> {
  if (format === 'sarif') return printJson((await import('../report/sarif')).sarifOf(all));
  if (format === 'github') return print((await import('../report/github')).annotatedLog(all));
  const [only] = isAlone ? all : [];
  if (!only) return format === 'json' ? printJson(clustersJson(all)) : print(summaryText(all));
  if (!isUnread(only)) return format === 'json' ? printJson(reportJson(only)) : print(reportText(only));
}

/** What the results rest on, and last of all what went wrong. */
function printNotes(all: Examined[], isAlone: boolean): void {
  for (const one of all) {
    if (!isUnread(one) && one.caveats) printNote(isAlone ? one.caveats : `${one.label}: ${one.caveats}`);
  }
  for (const one of all) {
    const { message } = faultOf(one) ?? {};
    if (message) printNote(`quorate: ${isAlone || message.includes(one.label) ? '' : `${one.label}: `}${message}`);
  }
}

async function run(given: string[], { json, format, against, with: beside, ...goal }: Options): Promise<void> {
  const files = unique(given);
  const baselines = against === undefined ? [] : await baselinesOf(against, files, beside);
  const all: Examined[] = [];
  for (const [index, file] of files.entries())
    all.push(await examine(file, { beside, goal, baseline: baselines[index] }));

  await printAs(json ? 'json' : (format ?? 'text'), all, given.length === 1);
  printNotes(all, given.length === 1);
  process.exitCode = Math.max(...all.map(({ status }) => status));
}

export const define = (command: Command) =>
  command
    .description('give the verdict and the findings of each cluster; exits 1 if one fails or is unknown')
    .argument('<FILE...>', 'one cluster each')
    .addOption(withOption())
    .option('--survive <GOAL>', `in place of the design's own goal: ${GOALS.join(', ')}`, oneOf(GOALS))
    .option('--maintenance', MAINTENANCE)
    .option(
      '--against <OLD>',
      'also exit 1 if it promises less than OLD: a cluster, or an earlier checkout of this folder',
      onlyOnce('It can be given only once.'),
    )
    .option('--format <FORMAT>', 'text, json, github (annotations) or sarif', oneOf(FORMATS))
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .action(run);
