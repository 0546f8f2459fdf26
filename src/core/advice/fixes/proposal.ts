import type { Design } from '../../model/design';
import type { Edit, EditOf } from '../../model/edit';
import type { Report } from '../../rules/report';
import type { Finding } from '../../rules/rule';

/** A change that may mend a finding. It is offered only once it has been tried. */
export interface Proposal {
  label: string;
  edits: Edit[];
  /** For a change to a workload, the lines of its manifest. `edits` then only picture it, and change nothing that runs. */
  manifest?: string;
}

export interface Fix extends Proposal {
  /** With the edits made. */
  design: Design;
  /** The warnings and infos that the design would gain. */
  introduces: Finding[];
  /** The wider losses that would still be errors. */
  leaves: Finding[];
}

export interface Case {
  design: Design;
  report: Report;
  finding: Finding;
  /** Tries a proposal, for a proposer that searches. */
  mends: (proposal: Proposal) => Fix | undefined;
  /** The design after a first step, unless the search has run out of effort. */
  after: (step: Proposal) => Design | undefined;
}

/** Yields proposals, the best first, and may return what to say if none of them holds. */
export type Proposer = (problem: Case) => Generator<Proposal | undefined, string | undefined | void>;

export const configure = (label: string, changes: EditOf<'configure'>['changes']): Proposal => ({
  label,
  edits: [{ type: 'configure', changes }],
});

export const NO_CHANGE: Proposal = { label: '', edits: [] };

export function both(first: Proposal, second: Proposal): Proposal {
  const joined = `${first.label}, and ${second.label.charAt(0).toLowerCase()}${second.label.slice(1)}`;
  return {
    label: first.label && second.label ? joined : first.label || second.label,
    edits: [...first.edits, ...second.edits],
    ...((first.manifest ?? second.manifest) && { manifest: first.manifest ?? second.manifest }),
  };
}

/** Several as one, under `label` unless there is only one. */
export const together = (proposals: readonly Proposal[], label: string): Proposal => ({
  label: proposals.length === 1 ? (proposals[0]?.label ?? label) : label,
  edits: proposals.flatMap(({ edits }) => edits),
});

/** For a rule that no edit can mend. */
export const noFix = (reason: string): Proposer =>
  function* () {
    yield undefined;
    return reason;
  };
