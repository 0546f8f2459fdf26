// A machine that is down is replaced. No fix calls it healthy: only the user, or a new import, knows that.
import { omit } from 'es-toolkit';
import { clusterOf } from '../../cluster/cluster';
import { dutiesOf, type Duty } from '../../cluster/requirements';
import type { ClusterNode, Design, Workers } from '../../model/design';
import { merged } from '../../model/settle-pool';
import { countOf } from '../../model/workers';
import type { Edit } from '../../model/edit';
import { downCountOf, downWorkersOf, isDown, isDownAs } from '../../model/health';
import { sum } from '../../model/queries';
import { listOf, plural } from '../../model/words';
import { isOpenError } from '../../rules/report';
import { namesOf, someOf } from '../../rules/support/sums';
import { dutyOf } from './loss/duty';
import { both, NO_CHANGE, type Proposal, type Proposer } from './proposal';
import { reportOf } from './verify';

const removal = ({ name }: ClusterNode): Edit => ({ type: 'remove-node', name });

function replacement(node: ClusterNode): Edit[] {
  const { roles, zone, machine, size, learner, host, allocatable, labels, taints } = node;
  return [
    removal(node),
    { type: 'add-node', node: { roles, zone, machine, size, learner, host, allocatable, labels, taints } },
  ];
}

/** New machines of the same kind. */
const renewed = (alike: Workers): Workers =>
  alike.down ? { ...omit(alike, ['down', 'cordoned', 'names', 'addresses']), count: countOf(alike) } : alike;

/** Those that the cluster is better off without: learners, and one voter of an even number. */
function surplusAmong(design: Design, dead: readonly ClusterNode[]): ClusterNode[] {
  const { voters, deadVoters } = clusterOf(design);
  const odd =
    voters.length % 2 === 0 && voters.length > 2 ? deadVoters.filter((node) => dead.includes(node)).slice(-1) : [];
  return [...dead.filter((node) => node.learner && isDownAs(node, 'etcd')), ...odd];
}

function repair(design: Design, duty: Duty | undefined, dropsSurplus: boolean): Proposal | undefined {
  const dead = design.nodes.filter((node) => isDown(node) && (!duty || dutiesOf(node).includes(duty)));
  const removed = dropsSurplus ? surplusAmong(design, dead) : [];
  const nodes = dead.filter((node) => !removed.includes(node));
  const pools = (duty ?? 'workers') === 'workers' ? design.pools.filter(downCountOf) : [];
  if (dead.length + pools.length === 0) return undefined;

  const workers = sum(pools.map(downCountOf));
  const only = workers === 1 ? pools.flatMap(downWorkersOf)[0]?.names?.[0] : undefined;
  const what = [...namesOf(nodes), ...(workers > 0 ? [only ?? `${plural(workers, 'dead worker')}`] : [])];
  const replace: Proposal = {
    label: `Replace ${listOf(what, 'and', 4)} with ${nodes.length + workers > 1 ? 'new machines' : 'a new machine'}`,
    edits: [
      ...nodes.flatMap(replacement),
      ...pools.map(({ name, workers: all = [] }): Edit => {
        return { type: 'update-pool', name, changes: { workers: merged(all.map(renewed)) } };
      }),
    ],
  };
  const remove = { label: `Remove ${someOf(namesOf(removed))}`, edits: removed.map(removal) };
  return both(removed.length > 0 ? remove : NO_CHANGE, what.length > 0 ? replace : NO_CHANGE);
}

export const replaceWhatIsDown: Proposer = function* ({ design }) {
  yield repair(design, undefined, true);
  yield repair(design, undefined, false);
};

/** Whether it takes away a machine that the repair has just added, or that machine's place in etcd. */
function undoes({ edits }: Proposal, added: ReadonlyMap<string, ClusterNode>): boolean {
  return edits.some((edit) => {
    if (edit.type === 'remove-node') return added.has(edit.name);
    if (edit.type !== 'update-node' || !added.get(edit.name)?.roles.includes('etcd')) return false;
    return edit.changes.roles?.includes('etcd') === false;
  });
}

/** No member is added or moved beside a dead one. The dead are replaced first, and the rest is mended on top of that. */
export const afterRepair = (proposer: Proposer): Proposer =>
  function* (problem) {
    const { design, finding, mends, after } = problem;
    const duty = dutyOf(finding.rule);
    const first = repair(design, duty, false);
    if (!first) return yield* proposer(problem);
    yield repair(design, duty, true);
    yield first;
    const repaired = mends(first) ? undefined : after(first);
    const report = repaired && reportOf(repaired);
    // The loss of quorum has a rule for each level, and the repair may bring the next into view.
    const left = report?.findings.find((other) =>
      duty === 'voters'
        ? isOpenError(other) && dutyOf(other.rule) === duty
        : other.rule === finding.rule && !other.accepted,
    );
    if (!repaired || !report || !left) return undefined;

    const { nodeNamed } = clusterOf(design);
    const added = new Map(repaired.nodes.filter(({ name }) => !nodeNamed.has(name)).map((node) => [node.name, node]));
    const further = proposer({
      design: repaired,
      report,
      finding: left,
      mends: (proposal) => mends(both(first, proposal)),
      after: (step) => after(both(first, step)),
    });
    for (let next = further.next(); ; next = further.next()) {
      if (next.done) return next.value;
      yield next.value && !undoes(next.value, added) ? both(first, next.value) : undefined;
    }
  };
