import { ZONES } from '@testing/designs';
import { spanning, threeSites } from '@testing/rule-designs';
import { testRule } from '@testing/rule-tester';
import { commitDependsOnLeader } from './commit-depends-on-leader';

const [A, B] = ZONES;

testRule(commitDependsOnLeader, {
  quiet: {
    'at a difference of 10 ms': threeSites([10.1, 20.1, 20.1]),
    'where each voter has a near peer': threeSites([2, 2, 70]),
    'with a figure missing': threeSites([2, 70]),
  },
  fires: {
    'above a difference of 10 ms': [
      threeSites([2, 12.1, 12.1]),
      {
        severity: 'info',
        at: [],
        message:
          'Writes slow down whenever cp-3 leads: a commit then takes at least 12.1 ms (entered: this design), against 2 ms (entered: this design) under cp-1. Any voter can be elected.',
        fixes: [],
      },
    ],
    'at a worst of 33 ms': [threeSites([2, 33, 33]), { severity: 'info', at: [] }],
    'above a worst of 33 ms': [threeSites([2, 33.1, 33.1]), { severity: 'warning', at: [] }],
    'for a far witness': [
      spanning('aws', { 'eu-west-1': [A, B], 'us-east-1': ['us-east-1a'] }),
      {
        severity: 'warning',
        at: [],
        message:
          "Writes slow down whenever cp-3 leads: a commit then takes at least 69.7 ms (measured: cloudping.co, 2025-07-17), against 1.01 ms (typical: median of Richard Imaoka's pings in 15 regions, 2019-06-16) under cp-1. Any voter can be elected.",
        fixes: [
          'Move cp-3 to eu-west-1c (a new zone)',
          'Move cp-3 to eu-west-2a (a new region)',
          'Move cp-3 to eu-west-3a (a new region)',
        ],
      },
    ],
  },
});
