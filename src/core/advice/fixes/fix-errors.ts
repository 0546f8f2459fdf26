import { partition } from 'es-toolkit';
import type { Design } from '../../model/design';
import { plural } from '../../model/words';
import { isOpenError, type Report } from '../../rules/report';
import type { Finding } from '../../rules/rule';
import { isAboutWorkloads } from '../../rules/workload-report';
import { Effort } from './effort';
import { fixesFor, type Fix } from './fixes';
import { fixTogether } from './together';
import { reportOf } from './verify';

export interface Mending {
  design: Design;
  report: Report;
  /** Fixes that were made together share the design that they lead to. */
  applied: { finding: Finding; fix: Fix }[];
  left: { finding: Finding; whyNone: string }[];
  /** The effort ran out before every error was tried. */
  isStopped: boolean;
}

/** Some hundred trials of a design at the limits, and more than a design of usual size can use. */
const WHOLE_EFFORT = 3_000_000;

const stoppedAfter = (fixes: number) =>
  fixes > 0
    ? `The search stopped at its limit, after ${plural(fixes, 'fix', 'fixes')}. Run "quorate fix" on the result to go on.`
    : 'The search stopped at its limit. Mend this one by hand, or accept the risk.';

/** Made in the design alone, it would turn the verdict green and leave the cluster as it is. */
const inItsManifest = (fix: Fix | undefined) => `It takes a change to a manifest. ${fix?.label}:\n${fix?.manifest}`;

/**
 * Applies the first fix of each error that is not accepted, and of each that then comes into view. It ends, since a
 * fix removes an error and brings none but a wider loss, and at the latest when it has spent `most`.
 */
export function fixErrors(original: Design, most = WHOLE_EFFORT): Mending {
  const effort = new Effort(most);
  const applied: Mending['applied'] = [];
  // An error that had no fix is tried again only once nothing else can be mended.
  const refused = new Map<string, { design: Design; whyNone: string }>();
  const keyOf = ({ rule, level, at, field }: Finding) => JSON.stringify([rule, level, at, field]);
  const refusalOf = (finding: Finding) => refused.get(keyOf(finding));

  function mendFirst(design: Design, errors: Finding[]): Mending['applied'] {
    const turns = partition(errors, (finding) => !refusalOf(finding)).flat();
    for (const [index, finding] of turns.entries()) {
      if (effort.isSpent) break;
      const together = fixTogether(design, turns.slice(index), effort);
      if (together.length > 0) return together;
      const { fixes, whyNone = inItsManifest(fixes[0]) } = fixesFor(design, finding, {
        most: isAboutWorkloads(finding) ? 3 : 1,
        effort,
      });
      const fix = fixes.find(({ manifest }) => !manifest);
      if (fix) return [{ finding, fix }];
      if (!effort.isSpent) refused.set(keyOf(finding), { design, whyNone });
    }
    return [];
  }

  for (let design = original; ;) {
    const report = reportOf(design);
    const errors = report.findings.filter(isOpenError);
    const mended = mendFirst(design, errors);
    if (!mended[0]) {
      const isTried = (finding: Finding) => refusalOf(finding)?.design === design;
      const left = errors.map((finding) => ({
        finding,
        whyNone: (isTried(finding) ? refusalOf(finding)?.whyNone : undefined) ?? stoppedAfter(applied.length),
      }));
      return { design, report, applied, left, isStopped: !errors.every(isTried) };
    }
    applied.push(...mended);
    design = mended[0].fix.design;
  }
}
