import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import { SHEET_FILE, sheetFiles, sheetMarkdown } from '@core/advice/sheet/markdown';
import { FEWEST_OPTIONS, MOST_OPTIONS, trafficOf, type Option } from '@core/advice/sheet/options';
import { sheetOf } from '@core/advice/sheet/sheet';
import { monthlyCost, withTraffic } from '@core/analysis/cost';
import { unique } from '@core/model/queries';
import { formatNumber } from '@core/model/words';
import { check } from '@core/rules/check';
import { readDesign } from '../input';
import { localAddress } from '../local-address';
import { trafficOption, withOption, type Beside } from '../options';
import { print, printJson, printNote } from '../output';
import { writeFolder } from '../write-folder';
import { appAddress } from './link';

interface Options extends Beside {
  traffic?: number;
  out?: string;
  base: string;
  json?: true;
}

/** A design's own name, unless another has it too: two versions of one cluster are told apart by their files. */
async function readOptions(files: string[], beside: string[] | undefined): Promise<Option[]> {
  if (files.length < FEWEST_OPTIONS || files.length > MOST_OPTIONS)
    throw new Error(`Give from ${FEWEST_OPTIONS} to ${MOST_OPTIONS} designs to compare, and not ${files.length}.`);
  if (files.filter((file) => file === '-').length > 1 || beside?.includes('-'))
    throw new Error('Standard input can be read for only one of the designs.');
  const inputs = [];
  for (const file of files) inputs.push(await readDesign(file, beside));
  const names = inputs.map(({ design, label }) => design.name ?? basename(resolve(label)));
  return inputs.map(({ design, label }, index) => {
    const name = names[index] ?? label;
    return { design, title: names.indexOf(name) === names.lastIndexOf(name) ? name : label };
  });
}

function toJson({ title, design }: Option) {
  const { verdict, survives, etcd } = check(design);
  const { total, byKind, currency, unpriced } = monthlyCost(design);
  return {
    title,
    verdict,
    survives,
    commitMs: etcd?.commitMs ?? null,
    accepted: design.accepted,
    // A sum that leaves something out would pass for a low price.
    monthlyCost: currency && unpriced.length === 0 ? Math.round(total) : null,
    currency: currency ?? null,
    priced: byKind,
    unpriced: unpriced.map(({ kind, names, count, reason }) => ({ kind, names, count, reason })),
  };
}

async function compare(files: string[], { traffic, out, base, json, with: beside }: Options): Promise<void> {
  const options = await readOptions(files, beside);
  const trafficGB = traffic ?? trafficOf(options);
  if (traffic === undefined && unique(options.flatMap(({ design }) => design.trafficGB ?? [])).length > 1)
    printNote(`The designs differ in trafficGB. All are priced with the first, ${formatNumber(trafficGB ?? 0)} GB.`);
  if (json) {
    const priced = options.map(({ title, design }) => toJson({ title, design: withTraffic(design, trafficGB) }));
    return printJson({ trafficGB: trafficGB ?? null, options: priced });
  }
  const sheet = sheetOf(options, base, trafficGB);
  if (out === undefined) return print(sheetMarkdown(sheet));
  writeFolder(out, sheetFiles(sheet), 'decision');
  printNote(`Wrote ${SHEET_FILE} and its pictures to ${out}.`);
}

export const define = (command: Command) =>
  command
    .description('print two to four designs side by side, as a decision sheet in Markdown')
    .argument('<FILE...>')
    .addOption(withOption())
    .addOption(trafficOption())
    .addOption(
      command.createOption('--out <DIR>', 'write it into a folder, with its pictures as SVG').conflicts('json'),
    )
    .option('--base <URL>', 'where the app is served, for the links', appAddress, localAddress())
    .option('--json', 'print the figures as JSON')
    .action(compare);
