import { quorumOf } from '../model/quorum';
import { plural } from '../model/words';
import type { Rule } from './rule';
import { namesOf } from './support/sums';

export const etcdEvenMembers: Rule = {
  id: 'etcd-even-members',
  check({ survive }, { etcd }) {
    // With any other goal, two voters are an error of `quorum-node-loss`.
    if (!etcd?.voters || etcd.voters % 2 === 1 || (etcd.voters === 2 && survive !== 'none')) return undefined;
    const { voters, quorum, members } = etcd;
    return {
      severity: 'warning',
      title: `${voters} etcd voters outlive no more failures than ${voters - 1}`,
      detail: `${voters} need ${quorum} for a quorum and ${voters - 1} would need ${quorumOf(voters - 1)}, so either can spare ${plural(voters - quorum, 'voter')}.`,
      involves: namesOf(members),
    };
  },
};
