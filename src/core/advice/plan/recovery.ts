// With quorum lost, etcd takes no change of its members, so there is no step to take.
import { clusterOf } from '../../cluster/cluster';
import { quorumOf } from '../../model/quorum';
import type { ClusterNode, Design } from '../../model/design';
import { listOf, plural } from '../../model/words';

/** The voters of a cluster that has lost its quorum. */
export interface Recovery {
  living: ClusterNode[];
  dead: ClusterNode[];
}

export function recoveryOf(design: Design): Recovery | undefined {
  const { voters, deadVoters: dead, quorum } = clusterOf(design);
  if (dead.length === 0 || voters.length - dead.length >= quorum) return undefined;
  return { living: voters.filter((node) => !dead.includes(node)), dead };
}

const namesOf = (nodes: ClusterNode[]) => nodes.map(({ name }) => name);

/** What has happened, and the ways out from the one that loses least. */
export function describeRecovery({ living, dead }: Recovery) {
  const voters = living.length + dead.length;
  const lacking = quorumOf(voters) - living.length;
  const all = listOf(namesOf(dead), 'and', 5);
  const some = lacking === 1 ? listOf(namesOf(dead), 'or', 5) : lacking < dead.length ? `${lacking} of ${all}` : all;
  const survivor = `${living.length > 1 ? 'the most up to date of ' : ''}${listOf(namesOf(living), 'and', 5)}`;
  return {
    message:
      `etcd has lost its quorum: it needs ${quorumOf(voters)} of ${plural(voters, 'voter')}, and has ` +
      `${living.length || 'none'}. It takes no writes, and no member can be added or removed.`,
    ways: [
      `Bring back ${some}, with the data on disk. Nothing is lost.`,
      ...(living.length > 0
        ? [
            `If that cannot be done, keep ${all} off for good, and restart etcd on ${survivor} as a cluster of one. ` +
              'Writes that had not reached it are lost.',
          ]
        : []),
      'If no member has its data, restore the latest snapshot as a cluster of one. Writes since the snapshot are lost.',
    ],
    afterwards: 'Then import the cluster again, and plan from there.',
  };
}

export const recoveryJson = (recovery: Recovery) => ({
  living: namesOf(recovery.living),
  dead: namesOf(recovery.dead),
  ...describeRecovery(recovery),
});
