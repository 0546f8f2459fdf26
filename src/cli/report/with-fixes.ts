import { clamp } from 'es-toolkit';
import { podsTried } from '@core/advice/fixes/effort';
import { fixesFor, type Fixes } from '@core/advice/fixes/fixes';
import type { Design } from '@core/model/design';
import type { Finding } from '@core/rules/rule';

/** Each fix is tried on the whole design, so a thousand findings of one rule would take minutes. */
const MOST_OF_ONE_RULE = 10;
/** And on all of its pods. */
const MOST_FINDINGS_TIMES_PODS = 10_000;

export function withFixes<Found extends Finding>(design: Design, findings: readonly Found[]): (Found & Fixes)[] {
  const seen = new Map<string, number>();
  const most = clamp(Math.floor(MOST_FINDINGS_TIMES_PODS / podsTried(design)), 1, MOST_OF_ONE_RULE);
  const options = most < MOST_OF_ONE_RULE ? { most: 1 } : {};
  const whyNone = `Fixes are worked out for the first ${most > 1 ? `${most} findings` : 'finding'} of a rule.`;
  return findings.map((finding) => {
    const count = (seen.get(finding.rule) ?? 0) + 1;
    seen.set(finding.rule, count);
    return { ...finding, ...(count > most ? { fixes: [], whyNone } : fixesFor(design, finding, options)) };
  });
}
