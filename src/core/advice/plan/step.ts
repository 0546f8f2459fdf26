import { quorumOf } from '../../model/quorum';
import { chosenTarget } from '../../cluster/target';
import type { Design, TargetId } from '../../model/design';
import { isManaged } from '../../model/queries';
import type { Likeness } from './alike';
import type { StepDrain } from './drains';
import type { Judgement } from './judge';
import type { Move } from './move';
import { drainHeadline, titleOf, toleranceOf, type Quorum } from './step-words';

/** All but `move`, `title` and `drain` is about the design as it is after the step. */
export interface StepOutline {
  /** From 1. */
  number: number;
  move: Move;
  title: string;
  report: Pick<Judgement, 'verdict' | 'survives'> & { etcd: Quorum | null };
  headline: string;
  /** Where it drains machines of a cluster with workloads. One that does not get through lowers the verdict. */
  drain?: StepDrain;
  /** For the verdict: the headline, or the drain. */
  reason: string;
  /** `null` for a managed control plane. */
  voters: number | null;
  tolerates: number | null;
  target: TargetId;
  rating: { kind: Judgement['rating'] };
  warnings: string[];
}

export interface Step extends StepOutline {
  /** Made when it is asked for. */
  readonly design: Design;
}

function cautionsFor(move: Move, tolerates: number | null): (string | false)[] {
  return [
    move.action === 'set-timers' &&
      tolerates === 0 &&
      'Each member restarts, and etcd has none to spare: writes stop until it is back.',
    move.action === 'remove-workers' &&
      move.before?.stateful === true &&
      'This pool uses zonal volumes. A pod whose zone is left with no worker stays pending until its volume is moved.',
    'node' in move &&
      !!move.before &&
      !!move.after &&
      move.before.roles.length !== move.after.roles.length &&
      `${move.node.name} changes its roles where it stands. Stop if Terraform's plan would replace the machine.`,
  ];
}

export function stepOf(
  start: Design,
  number: number,
  move: Move,
  alike: Likeness,
  judged: Judgement,
  drain?: StepDrain,
): StepOutline {
  const { voters, deadVoters } = alike;
  const { survives, headline, rating } = judged;
  const isHeldUp = drain?.ok === false || (drain?.ok === null && judged.verdict !== 'fails');
  const verdict = isHeldUp ? (drain.ok === false ? 'fails' : 'unknown') : judged.verdict;
  const etcd = isManaged(start) ? null : { voters, votersUp: voters - deadVoters, quorum: quorumOf(voters) };
  const tolerates = etcd && toleranceOf(etcd);
  const target = chosenTarget(start);
  return {
    number,
    move,
    title: titleOf(move),
    report: { verdict, survives, etcd },
    headline,
    drain,
    reason: isHeldUp ? drainHeadline(drain) : headline,
    voters: etcd && voters,
    tolerates,
    target,
    rating: { kind: rating },
    warnings: [
      ...judged.newErrors,
      ...cautionsFor(move, tolerates).filter((caution) => caution !== false),
      ...judged.exportRemarks,
    ],
  };
}
