import type { Analysis } from '../analysis/analyze';
import type { Scenario } from '../analysis/failure';
import type { Level } from '../cluster/topology';
import type { Design } from '../model/design';
import type { Path } from '../model/problem';
import type { Rtt } from '../providers/provider';
import type { Fates } from '../workloads/fates';

export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What a rule says of a design. */
export interface Observation {
  severity: Severity;
  /** The consequence, with no full stop. */
  title: string;
  /** The sum, in whole sentences. */
  detail: string;
  /** What the user must change, and what an accepted risk must name. Empty for the cluster as a whole. */
  at?: string[];
  /** What to point at, where that is not `at`. */
  involves?: string[];
  /** The setting to change, where there is one. */
  field?: Path;
  /** For a loss rule, the kind of loss. */
  level?: Level;
  /** A failure that shows it. */
  scenario?: Scenario;
  /** From `support/cause.ts`, where other rules may see the same. */
  cause?: string;
  /** The round trips that the detail gives with their sources. */
  rtts?: Rtt[];
}

export interface Finding extends Observation {
  rule: string;
  /** Its place in the report, from 1. */
  number: number;
  /** The title and the detail. */
  message: string;
  at: string[];
  /** The regions, zones, nodes, hosts and pools to mark in a picture. */
  involves: string[];
  accepted: boolean;
  /** The index in `design.accepted` of the entry that covers it. */
  acceptedBy?: number;
}

export interface Rule {
  id: string;
  check(design: Design, analysis: Analysis): Observation | Observation[] | undefined;
}

/** One that needs no loss to be tried, and so is cheap to ask by itself. */
export interface DesignRule extends Rule {
  check(design: Design): ReturnType<Rule['check']>;
}

/** Its findings are at the names of workloads or budgets. */
export interface WorkloadRule {
  id: string;
  check(design: Design, fates: Fates): Observation[];
}

/** The first accepted risk of this rule that names all of `at`. */
export function acceptanceOf(design: Design, rule: string, at: readonly string[]): number | undefined {
  const index = design.accepted.findIndex((risk) => risk.rule === rule && at.every((id) => risk.at.includes(id)));
  return index < 0 ? undefined : index;
}
