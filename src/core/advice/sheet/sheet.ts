// Two to four designs side by side, for whoever decides between them.
import { monthlyCost, withTraffic } from '../../analysis/cost';
import { describeCost, LEFT_OUT, priceNotes, trafficNote } from '../../analysis/cost-words';
import { linkIfFits } from '../../codec/link';
import { reviewHeadline } from '../../export/review-facts';
import type { Design } from '../../model/design';
import { isBlank, isManaged, totalWorkers, unique, zonesInUse } from '../../model/queries';
import { capitalised, listOf, plural } from '../../model/words';
import { providerOf } from '../../providers';
import { check } from '../../rules/check';
import { notChecked } from '../../rules/headline';
import { VERDICT_TONES } from '../../rules/marks';
import type { Verdict } from '../../rules/report';
import { costSection } from './costs';
import { mermaidOf } from './diagram';
import { trafficOf, type Option } from './options';
import { picturesOf } from './picture';
import { risksSection } from './risks';
import { letterOf, rowOf, type Cell, type Judged, type Section } from './rows';
import { performanceSection, survivalSection } from './survival';

export interface Column {
  letter: string;
  title: string;
  /** "AWS · eu-west-1" */
  place: string;
  svg: string;
  outline: string;
  mermaid: string;
  /** Its share link, if it fits in one. */
  address: string | undefined;
}

export interface Sheet {
  columns: Column[];
  sections: Section[];
  /** The one figure that all are priced with. */
  trafficGB: number | undefined;
  hasPrices: boolean;
  notes: string[];
}

const VERDICTS: Record<Verdict, string> = {
  meets: 'Meets its goal',
  accepted: 'Risk accepted',
  unknown: 'Unknown',
  fails: 'Fails',
};

const verdictCell = ({ design, report }: Judged): Cell =>
  isBlank(design)
    ? { text: 'Empty', tone: 'neutral' }
    : { text: VERDICTS[report.verdict], tone: VERDICT_TONES[report.verdict], note: reviewHeadline(design, report) };

const goalCell = ({ design: { survive, maintenance } }: Judged): Cell => ({
  text: `${survive === 'none' ? 'Survive no loss' : `Survive the loss of a ${survive}`}${maintenance ? ', during maintenance' : ''}`,
});

const machinesCell = ({ design }: Judged): Cell => ({
  text: `${isManaged(design) ? 'Managed control plane' : plural(design.nodes.length, 'control plane node')}, ${plural(totalWorkers(design), 'worker')}`,
  note: design.undrawn?.length ? 'And others that are not drawn' : undefined,
});

function placeOf(design: Design): string {
  const inUse = zonesInUse(design);
  const regions = design.regions.filter(({ zones }) => zones.some(({ id }) => inUse.has(id))).map(({ id }) => id);
  return [providerOf(design).name, listOf(regions, 'and', 4)].filter(Boolean).join(' · ');
}

/** Each once, and with the letters of the options that it is about unless that is all of them. */
function shared(notesOfEach: string[][]): string[] {
  const about = (note: string) => notesOfEach.flatMap((notes, index) => (notes.includes(note) ? letterOf(index) : []));
  return unique(notesOfEach.flat()).map((note) =>
    about(note).length === notesOfEach.length ? note : `${listOf(about(note))}: ${note}`,
  );
}

/** `page` is where the app is served. Without `traffic`, the first option that gives its own gives it for all. */
export function sheetOf(options: readonly Option[], page: string, traffic?: number): Sheet {
  const trafficGB = traffic ?? trafficOf(options);
  const judged = options.map(({ title, design: own }) => {
    const design = withTraffic(own, trafficGB);
    return { title, design, report: check(design) };
  });
  const designs = judged.map(({ design }) => design);
  const costs = designs.map((design) => monthlyCost(design));
  const hasPrices = costs.some(({ currency }) => currency);
  const summary = [
    rowOf('Verdict', judged.map(verdictCell)),
    rowOf('Goal', judged.map(goalCell)),
    rowOf(
      hasPrices && trafficGB === undefined ? 'Cost, before traffic' : 'Cost',
      costs.map((cost) => ({ text: capitalised(describeCost(cost)) })),
    ),
    rowOf('Size', judged.map(machinesCell)),
  ];
  return {
    columns: judged.map(({ title, design }, index) => ({
      letter: letterOf(index),
      title,
      place: placeOf(design),
      ...picturesOf(design, title),
      mermaid: mermaidOf(design),
      address: linkIfFits(design, page),
    })),
    sections: [
      { title: 'In short', rows: summary },
      survivalSection(judged),
      performanceSection(judged),
      risksSection(judged),
      costSection(designs),
    ],
    trafficGB,
    hasPrices,
    notes: [
      'Maintenance is any one more machine out. The worst loss is the one within the goal that leaves the fewest cores.',
      "Commit time is the network's share of a write to etcd, from the best placed leader to the worst.",
      ...(hasPrices && trafficGB !== undefined ? [trafficNote({ trafficGB })] : []),
      ...shared(costs.map(priceNotes)),
      ...(hasPrices ? [LEFT_OUT] : []),
      ...shared(designs.map((design) => [notChecked(design)])),
    ],
  };
}
