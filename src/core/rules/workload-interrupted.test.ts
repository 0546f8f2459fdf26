import { testRule } from '@testing/rule-tester';
import { ALL_SIX, budgetFor, namedPool, on, ONE_A_ZONE, running } from '@testing/workload-designs';
import { expect } from 'vitest';
import { workloadInterrupted } from './workload-interrupted';

const error = (name, fields = {}) => ({ severity: 'error', at: [name], ...fields });

testRule(workloadInterrupted, {
  quiet: {
    'with a pod in two zones': running(on('dns', ['a1', 'b1'])),
    'where only minAvailable is missed at first': running(on('web', ONE_A_ZONE, { minAvailable: 3 })),
    'for one replica': running(on('cron', ['a1'])),
    'for a DaemonSet': running(on('agent', ['a1', 'a2'], { kind: 'DaemonSet' })),
    'for a StatefulSet with no budget': running(on('cache', ['a1', 'a2', 'b1'], { kind: 'StatefulSet' })),
  },
  fires: {
    'where both pods share a zone': [
      running(on('dns', ['a1', 'a2'])),
      error('dns', {
        message:
          'Losing eu-west-1a interrupts dns: none of 2 replicas is left, and it needs 1. Then 2 run again once rescheduled, which by default takes over five minutes.',
        fixes: ['Spread dns over zones'],
      }),
    ],
    'for the machine where both share one': [
      running(on('dns', ['a1', 'a1'])),
      error('dns', { title: 'Losing a1 interrupts dns' }),
    ],
    'where a quorum is lost at first': [
      running(on('zk', ['a1', 'a2', 'b1'], { kind: 'StatefulSet' }), budgetFor('zk', { maxUnavailable: 1 })),
      error('zk', { detail: expect.stringContaining('1 of 3 replicas is left, and its quorum needs 2') }),
    ],
    'where it waits for an autoscaler': [
      running(on('api', ALL_SIX, { cpu: 3, minAvailable: 5 }), { pools: [namedPool({ min: 2, max: 4 })] }),
      error('api', { detail: expect.stringMatching(/must first start .*of general in eu-west-1[bc]/) }),
    ],
  },
});
