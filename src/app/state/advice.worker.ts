import { packed, unpackedOnce, type Packed } from '@app/platform/workers/packed';
import { serve, type OnProgress } from '@app/platform/workers/serve';
import { Effort } from '@core/advice/fixes/effort';
import { fixesFor, type Fix } from '@core/advice/fixes/fixes';
import { outlinePlan, planChange } from '@core/advice/plan/plan';
import { monthlyCost } from '@core/analysis/cost';
import { describeCostChange, hidesTraffic } from '@core/analysis/cost-words';
import type { Design } from '@core/model/design';
import type { Finding } from '@core/rules/rule';
import { isEqual } from 'es-toolkit';

/** More than `check` spends on a finding, since here nothing waits for it. */
const FIX_EFFORT = 1_000_000;

function offerOf(before: Design, { label, manifest, leaves, introduces, design }: Fix) {
  // Lines of a manifest have no price, unless machines come with them.
  const hasPrice = manifest === undefined || !isEqual(before.pools, design.pools);
  const costs = hasPrice && ([monthlyCost(before), monthlyCost(design)] as const);
  const [cost, lacksTraffic] = [costs && describeCostChange(...costs), costs && hidesTraffic(...costs)];
  return { label, manifest, leaves, introduces, cost, lacksTraffic, design: packed(design) };
}

/** A fix as the page shows it. */
export type Offer = ReturnType<typeof offerOf>;

const jobs = {
  fixes(asked: { design: Packed; finding: Finding }) {
    const design = unpackedOnce(asked.design);
    const { fixes, whyNone } = fixesFor(design, asked.finding, { effort: new Effort(FIX_EFFORT) });
    return { fixes: fixes.map((fix) => offerOf(design, fix)), whyNone };
  },
  plan: ({ from, to }: { from: Design; to: Design }, onProgress: OnProgress) =>
    outlinePlan(from, to, (fraction) => onProgress({ label: 'Checking each step', fraction })),
  lastStep({ from, to }: { from: Design; to: Design }) {
    const plan = planChange(from, to);
    return plan.ok ? plan.value.steps.at(-1)?.design : undefined;
  },
};

export type AdviceJobs = typeof jobs;

serve(jobs);
