import type { Fix } from '@core/advice/fixes/fixes';
import { monthlyCost } from '@core/analysis/cost';
import { describeCostChange, hidesTraffic } from '@core/analysis/cost-words';
import { perDesign } from '@core/cluster/per-design';
import type { Design } from '@core/model/design';

// Hundreds of fixes that were made together lead to one design.
const costOf = perDesign(monthlyCost);
const noChangeTo = perDesign((design) => describeCostChange(costOf(design), costOf(design)));

/** "Fix: Move cp-2 to eu-west-1c; costs the same", and under it what would still fail and what the design would gain. */
export function fixLines(
  heading: string,
  before: Design,
  { label, design, introduces, leaves, manifest }: Fix,
): string[] {
  const cost = design === before ? noChangeTo(design) : describeCostChange(costOf(before), costOf(design));
  const isFree = manifest && cost === noChangeTo(before);
  const hint = design !== before && hidesTraffic(costOf(before), costOf(design)) ? ' (give trafficGB to count it)' : '';
  return [
    `${heading}: ${label}${cost && !isFree ? `; ${cost}${hint}` : ''}`,
    ...(manifest?.split('\n').map((line) => `    ${line}`) ?? []),
    ...leaves.map(({ title }) => `  Still fails: ${title}`),
    ...introduces.map(({ severity, title }) => `  New ${severity}: ${title}`),
  ];
}
