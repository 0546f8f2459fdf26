import type { Path } from '../../model/problem';

/** Their ids stand beside those of the rules, and no design can accept one. */
export const REGRESSION_RULES = {
  'goal-lowered': 'The goal is narrower than it was, maintenance is switched off, or a standard is dropped.',
  'need-lowered': 'A need of the design, a pool or a workload is lower than it was, or is gone.',
  'loss-not-survived': 'A loss that was survived is not survived now, or is not known to be.',
  'risk-accepted': 'A risk is newly accepted, or an acceptance covers more than it did.',
} as const;

/** One way in which a design promises less than an earlier one did. */
export interface Regression {
  rule: keyof typeof REGRESSION_RULES;
  /** With no full stop. */
  title: string;
  detail: string;
  /** The places, pools or workloads that it is about. Empty for the cluster as a whole. */
  at: string[];
  /** Where the later design says so. */
  field?: Path;
}
