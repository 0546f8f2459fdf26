import { sized } from '@testing/rule-designs';
import { testRule } from '@testing/rule-tester';
import { etcdUndersized } from './etcd-undersized';

const given = (size, design = sized('tiny', 6)) => ({
  ...design,
  nodes: design.nodes.map((node) => ({ ...node, size })),
});

testRule(etcdUndersized, {
  quiet: {
    'for a size that is enough, whatever the type': given({ cpu: 4, memoryGiB: 16 }, sized('t3.medium', 6)),
    'for a size that is known only in part': given({ cpu: 4 }),
    'for the default at 50 machines': sized(undefined, 47),
    'for 4/16 at 250': sized('m6i.xlarge', 247),
    'for 8/32 at 1,000': sized('m6i.2xlarge', 997),
    'for 16/64 above': sized('m6i.4xlarge', 4000),
    "for GCP's 7.5 GiB": sized('n1-standard-2', 47, { provider: 'gcp' }),
    'for a machine that the catalogue lacks': sized('tiny', 4000),
  },
  fires: {
    'for a size that is given': [
      given({ cpu: 4, memoryGiB: 2 }),
      { severity: 'info', at: ['cp-1', 'cp-2', 'cp-3'], fixes: ['Use 4 vCPU and 8 GiB for cp-1, cp-2 and cp-3'] },
    ],
    'for 2/4 in a small cluster': [sized('t3.medium', 6), { severity: 'info', at: ['cp-1', 'cp-2', 'cp-3'] }],
    'for the default at 51': [
      sized(undefined, 48),
      {
        severity: 'info',
        at: ['cp-1', 'cp-2', 'cp-3'],
        message:
          "etcd may fall behind on cp-1, cp-2 and cp-3: m6i.large has 2 vCPU and 8 GiB, and etcd's guide gives 4 vCPU and 16 GiB for 51 machines.",
        fixes: ['Use m6i.xlarge for cp-1, cp-2 and cp-3'],
      },
    ],
    'for 4/16 at 251': [sized('m6i.xlarge', 248), { severity: 'info', at: ['cp-1', 'cp-2', 'cp-3'] }],
    'for 8/32 at 1,001': [sized('m6i.2xlarge', 998), { severity: 'info', at: ['cp-1', 'cp-2', 'cp-3'] }],
    'two tiers short': [
      sized(undefined, 248),
      {
        severity: 'warning',
        at: ['cp-1', 'cp-2', 'cp-3'],
        message:
          "etcd may fall behind on cp-1, cp-2 and cp-3: m6i.large has 2 vCPU and 8 GiB, and etcd's guide gives 8 vCPU and 32 GiB for 251 machines.",
        fixes: ['Use m6i.2xlarge for cp-1, cp-2 and cp-3'],
      },
    ],
  },
});
