// Capacity in words, the same in the app, the terminal and Markdown.
import { clusterOf } from '../cluster/cluster';
import { amountOf, SIZED, UNITS, type Resource } from '../model/capacity';
import type { Design } from '../model/design';
import { formatNumber, listOf, plural } from '../model/words';
import type { Analysis } from './analyze';
import { atLeast, type Answer, type Bounds } from './answer';
import { resourcesNeeded, totalCapacity, type Capacity } from './capacity';
import { lossesWithinGoal } from './losses';
import { capacityOf, type Outcome } from './outcome';

export const HEADINGS: Record<Resource, string> = { cpu: 'Cores', memoryGiB: 'Memory', gpus: 'GPUs' };

export interface CapacityCell {
  resource: Resource;
  /** "16 of 24", "64 of 96 GiB" */
  text: string;
  /** With no heading above it: "16 of 24 cores" */
  withUnit: string;
  ok: Answer;
  /** The least that is left, from 0 to 1. Only where the whole is known. */
  share?: number;
}

/** Those that are needed. Beside them cores, and GPUs, where there are some and all sizes are known. */
export function resourcesShown(design: Design): Resource[] {
  const isKnown = ({ least, most }: Bounds) => least === most && most > 0;
  return SIZED.filter(
    (resource) => design.needs?.[resource] || (resource !== 'memoryGiB' && isKnown(totalCapacity(design)[resource])),
  );
}

/** Whole numbers where a fraction would be noise. Down, so that no figure promises more than is there. */
const rounded = (amount: number) =>
  formatNumber(amount >= 100 ? Math.floor(amount) : Math.floor(amount * 10 + 1e-6) / 10);

function formatLeft({ least, most }: Bounds, total: Bounds): string {
  if (total.most === Infinity)
    return least === most ? rounded(least) : least > 0 ? `at least ${rounded(least)}` : 'unknown';
  return `${least === most ? '' : `${rounded(least)} to `}${rounded(most)} of ${rounded(total.most)}`;
}

function leastOf(capacities: readonly Capacity[], resource: Resource): Bounds {
  const lowest = (end: keyof Bounds) => capacities.reduce((low, each) => Math.min(low, each[resource][end]), Infinity);
  return { least: lowest('least'), most: lowest('most') };
}

/** Of several outcomes, each cell shows the worst. */
export function capacityCells(design: Design, outcomes: readonly Outcome[]): CapacityCell[] {
  const shown = resourcesShown(design);
  const capacities = shown.length > 0 ? outcomes.map((outcome) => capacityOf(design, outcome)) : [];
  return shown.map((resource) => {
    const left = leastOf(capacities, resource);
    const total = totalCapacity(design)[resource];
    const text = formatLeft(left, total);
    return {
      resource,
      text: resource === 'memoryGiB' && text !== 'unknown' ? `${text} GiB` : text,
      withUnit:
        text === 'unknown'
          ? `${HEADINGS[resource]} unknown`
          : `${text} ${UNITS[resource][text.endsWith(' of 1') ? 0 : 1]}`,
      ok: atLeast(left, design.needs?.[resource] ?? 0),
      share: total.most > 0 && total.most < Infinity ? left.least / total.most : undefined,
    };
  });
}

/** "The worst loss leaves 16 of 24 cores (66%)". Nothing where that is not known. */
export function leftAtWorst(design: Design, { losses }: Analysis): string | undefined {
  const covered = clusterOf(design).workers > 0 ? lossesWithinGoal(design, losses) : [];
  const capacities = covered.map(({ outcome }) => capacityOf(design, outcome));
  const parts = (capacities.length > 0 ? resourcesShown(design) : []).flatMap((resource) => {
    const [{ least, most }, total] = [leastOf(capacities, resource), totalCapacity(design)[resource].most];
    if (least !== most || total === Infinity || total === 0) return [];
    return `${rounded(least)} of ${rounded(total)} ${UNITS[resource][total === 1 ? 0 : 1]} (${Math.floor((100 * least) / total)}%)`;
  });
  return parts.length > 0 ? `The worst loss leaves ${listOf(parts)}` : undefined;
}

/** "66% of its cores", at the worst of these and never rounded up. Nothing where a size is not known. */
export function shareOfCores(design: Design, outcomes: readonly Outcome[]): string | undefined {
  const total = totalCapacity(design).cpu.most;
  if (outcomes.length === 0 || total === 0 || total === Infinity) return undefined;
  const capacities = outcomes.map((outcome) => capacityOf(design, outcome));
  const { least, most } = leastOf(capacities, 'cpu');
  const percent = Math.floor((100 * least) / total);
  if (least < most) return percent > 0 ? `at least ${percent}% of its cores` : undefined;
  return `${percent === 0 && least > 0 ? 'under 1' : percent}% of its cores`;
}

/** "2 workers and 48 cores". Nothing while neither the design nor a pool states a need. */
export function needsInWords(design: Design): string | undefined {
  const { needs, pools } = design;
  const parts = [
    ...(needs?.workers === undefined ? [] : [plural(needs.workers, 'worker')]),
    ...resourcesNeeded(design).map((resource) => amountOf(resource, needs?.[resource] ?? 0)),
    ...pools.flatMap((pool) => (pool.needs ? `${plural(pool.needs, 'worker')} of ${pool.name}` : [])),
  ];
  return parts.length > 0 ? listOf(parts, 'and', 4) : undefined;
}

/** "Of 24", with every machine up. */
export function describeTotal(design: Design, resource: Resource): string {
  const { least, most } = totalCapacity(design)[resource];
  if (least === most) return `Of ${rounded(most)}`;
  return least > 0 ? `Of at least ${rounded(least)}` : "The workers' size is not known";
}

/** Why fewer workers are counted than are drawn. */
export const taintNote = (design: Design): string | undefined =>
  clusterOf(design).forWorkers.skipsTainted
    ? "Tainted workers count only toward GPUs and their own pool's need."
    : undefined;
