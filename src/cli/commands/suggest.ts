import { InvalidArgumentError, type Command } from 'commander';
import { readCountry } from '@core/advice/suggest/countries';
import { DEFAULT_WORKERS, MOST_CAPACITY } from '@core/advice/suggest/request';
import { suggest, type Suggestion, type Suggestions } from '@core/advice/suggest/suggest';
import { describeCommit, describeMachines, remarksOn } from '@core/advice/suggest/words';
import { describeCost, LEFT_OUT, priceNotes, TRAFFIC_LEFT_OUT, trafficNote } from '@core/analysis/cost-words';
import { describeRtt } from '@core/analysis/rtt';
import { toDocument } from '@core/codec/document';
import { printYaml } from '@core/codec/yaml/print';
import { GOALS, type Goal } from '@core/model/design';
import { LIMITS } from '@core/model/limits';
import { zoneIds } from '@core/model/queries';
import { listOf, plural } from '@core/model/words';
import { PROVIDER_IDS, PROVIDERS, type ProviderId } from '@core/providers';
import type { Rtt } from '@core/providers/provider';
import { MAINTENANCE, oneOf, onlyOnce, trafficOption, wholeNumber } from '../options';
import { paint, print, printJson } from '../output';

interface Options {
  provider: ProviderId;
  survive: Goal;
  maintenance?: true;
  include: string;
  workers: number;
  cpu?: number;
  memory?: number;
  gpus?: number;
  traffic?: number;
  country?: string[];
  skipRestricted?: true;
  pick?: number;
  json?: true;
}

function countries(text: string, earlier: string[] = []): string[] {
  const codes = text.split(',').map((word) => {
    const code = readCountry(word);
    if (code.ok) return code.value;
    throw new InvalidArgumentError(code.problems[0].message);
  });
  return [...earlier, ...codes];
}

/** Programs know four values of `basis`, so a typical figure is told apart by a key of its own. */
const rttJson = (rtt: Rtt) => (rtt.basis === 'typical' ? { ...rtt, basis: 'measured', typical: true } : rtt);

function toJson(option: Suggestion) {
  const { title, design, report, cost, isEstimated } = option;
  return {
    title,
    design: toDocument(design),
    maxRttMs: report.etcd?.maxRttMs,
    maxRtt: report.etcd?.farthest ? rttJson(report.etcd.farthest.rtt) : null,
    estimated: isEstimated,
    commitMs: report.etcd?.commitMs,
    // A sum that leaves machines out would pass for a low price.
    monthlyCost: cost.unpriced.length > 0 ? null : Math.round(cost.total),
    trafficGB: cost.trafficGB ?? null,
    currency: cost.currency,
    pricesAsOf: cost.asOf,
    unpriced: cost.unpriced.map(({ names, count, reason }) => ({ names, count, reason })),
    notes: remarksOn(option),
  };
}

function describe(option: Suggestion, index: number): string {
  const farthest = option.report.etcd?.farthest;
  const facts = {
    Zones: zoneIds(option.design).join(', '),
    'Largest RTT': farthest ? describeRtt(farthest.rtt) : 'none: one member',
    'Commit time': `${describeCommit(option)} on the network alone`,
    Machines: describeMachines(option),
    Cost: `${describeCost(option.cost)}${option.cost.trafficGB === undefined ? ', before traffic' : ''}`,
  };
  return [
    paint('bold', `${index + 1}. ${option.title}`),
    ...Object.entries(facts).map(([name, fact]) => `${paint('dim', name.padEnd(12))} ${fact}`),
    ...remarksOn(option),
  ].join('\n   ');
}

function report({ options, reason }: Suggestions): string {
  if (!options[0]) return `No layout meets the goal. ${reason}`;
  const { cost } = options[0];
  return [
    ...(reason ? [reason] : []),
    ...options.map(describe),
    paint('dim', [...priceNotes(cost), LEFT_OUT].join('\n')),
    cost.trafficGB === undefined ? `${TRAFFIC_LEFT_OUT}. Add --traffic GB to count it.` : trafficNote(cost),
    'Add --pick 1 to print the first as a design file.',
  ].join('\n\n');
}

function run({ include, country, memory, traffic, pick, json, ...request }: Options): void {
  const result = suggest({ ...request, home: include, countries: country, memoryGiB: memory, trafficGB: traffic });
  if (!result.ok) throw new Error(result.problems[0].message);
  const { options, reason } = result.value;
  if (pick === undefined) {
    return json ? printJson({ options: options.map(toJson), reason }) : print(report(result.value));
  }

  const picked = options[pick - 1];
  if (options.length === 0) throw new Error(report(result.value));
  if (!picked) throw new Error(`There is no option ${pick}: the search gives ${plural(options.length, 'option')}.`);
  if (json) printJson(toDocument(picked.design));
  else print(printYaml(picked.design));
}

export const define = (command: Command) =>
  command
    .description('print the best layouts for a goal, as whole designs')
    .requiredOption(
      '--provider <P>',
      listOf(
        PROVIDER_IDS.filter((id) => PROVIDERS[id].isCloud),
        'or',
      ),
      oneOf(PROVIDER_IDS),
    )
    .requiredOption('--survive <GOAL>', GOALS.join(', '), oneOf(GOALS))
    .requiredOption(
      '--include <REGION>',
      'the home region, by its id or its city',
      onlyOnce('Give one home region: the search finds the others.'),
    )
    .option('--maintenance', MAINTENANCE)
    .option('--workers <N>', 'workers that must outlive the loss', wholeNumber(0, LIMITS.workers), DEFAULT_WORKERS)
    .option('--cpu <N>', 'cores that must outlive it', wholeNumber(0, MOST_CAPACITY))
    .option('--memory <GiB>', 'memory that must', wholeNumber(0, MOST_CAPACITY))
    .option('--gpus <N>', 'GPUs that must', wholeNumber(0, MOST_CAPACITY))
    .addOption(trafficOption())
    .option('--country <CODES>', 'use only these countries, such as DE,CH or EU', countries)
    .option('--skip-restricted', "leave out Azure's regions that open only on request")
    .option('--pick <N>', 'print only that option, as a design file', wholeNumber(1, 99))
    .option('--json', 'print JSON')
    .action(run);
