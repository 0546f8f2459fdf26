import { workers, ZONES } from '@testing/designs';
import { testRule } from '@testing/rule-tester';
import { ALL_SIX, budgetFor, namedPool, on, ONE_A_ZONE, running, withVolumes, ZONE } from '@testing/workload-designs';
import { expect, test } from 'vitest';
import { fixesFor } from '../advice/fixes/fixes';
import { check } from './check';
import { workloadStranded } from './workload-stranded';

const [A] = ZONES;
const api = on('api', ALL_SIX, { cpu: 3, minAvailable: 5 });
const quorum = budgetFor('broker', { maxUnavailable: 1 });
const error = (name, fields = {}) => ({ severity: 'error', at: [name], ...fields });

testRule(workloadStranded, {
  quiet: {
    'where the pods find room': running({ ...api, cpu: 1 }),
    'where enough of them are left': running({ ...api, minAvailable: 4 }),
    'where the goal is a node': running(api, { survive: 'node' }),
    'for a quorum with a member in each zone': running(withVolumes('broker', ONE_A_ZONE), quorum),
    'for one replica': running(withVolumes('db', ['a1'])),
    'where an autoscaler may add the room': running(api, { pools: [namedPool({ min: 2, max: 4 })] }),
    'at zero replicas': running({ name: 'idle', replicas: 0, cpu: 100, minAvailable: 2 }),
  },
  fires: {
    'where cores are short': [
      running(api),
      error('api', {
        message:
          'Losing eu-west-1a, eu-west-1b or eu-west-1c strands api: 4 of 6 replicas run afterwards, and it needs 5. Also, 2 pods stay Pending: each asks for 3 cores and no machine has more than 0.92 free, so 6 cores must be found. These figures are for the loss of eu-west-1a.',
        fixes: ['Add 2 workers to general in eu-west-1a and eu-west-1b'],
      }),
    ],
    'where two of three volumes share a zone': [
      running(withVolumes('broker', ['a1', 'a2', 'b1']), quorum),
      error('broker', {
        message:
          'Losing eu-west-1a strands broker: 1 of 3 replicas runs afterwards, and its quorum needs 2. Also, 2 pods stay Pending: their volumes are in eu-west-1a.',
        fixes: ['Spread broker over zones, with new volumes for the replicas that move'],
        scenario: { down: [{ kind: 'zone', id: A }] },
      }),
    ],
    'where a hard spread counts the lost zone': [
      running(on('web', ALL_SIX, { spread: [ZONE], minAvailable: '100%' })),
      error('web', { fixes: ["Let web's spread pass over a zone that is out"] }),
    ],
    'where a selector holds it in one zone': [
      running(on('dns', ['a1', 'a2'], { nodeSelector: { [ZONE]: A } })),
      error('dns', { fixes: [], whyNone: expect.stringContaining('node selector') }),
    ],
    'where no pod is Ready': [
      running({ name: 'web', replicas: 3, unready: { a1: 1, b1: 1, c1: 1 } }),
      error('web', { fixes: [], whyNone: expect.stringContaining('not Ready') }),
    ],
    'with nothing lost': [running({ name: 'big', replicas: 2, cpu: 5 }), error('big', { scenario: undefined })],
    'only under maintenance': [
      running({ ...api, minAvailable: 4 }, { maintenance: true }),
      error('api', { title: expect.stringContaining('during maintenance') }),
    ],
    'as accepted for one workload alone': [
      running([api, withVolumes('broker', ['a1', 'a2', 'b1'])], {
        ...quorum,
        accepted: [{ rule: 'workload-stranded', at: ['api'], reason: 'It sheds load' }],
      }),
      error('broker', { accepted: false }),
      error('api', { accepted: true }),
    ],
  },
});

test('a fix makes room for the pods of other workloads too, since those may be placed first', () => {
  const crowd = { name: 'crowd', replicas: 28, cpu: 3.5 };
  const design = running([crowd, { name: 'api', replicas: 2, cpu: 3.5, minAvailable: 2 }], {
    pools: [workers([10, 10, 10])],
  });
  const finding = check(design).findings.find(({ rule, at }) => rule.startsWith('workload-') && at.includes('api'));
  const [fix] = fixesFor(design, finding, { most: 1 }).fixes;
  expect(check(fix.design).verdict).toBe('meets');
});
