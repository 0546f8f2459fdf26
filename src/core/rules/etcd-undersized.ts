import type { Design } from '../model/design';
import { isEtcd, machineCount } from '../model/queries';
import { plural } from '../model/words';
import type { Rule } from './rule';
import { machineTypeOf } from './support/cause';
import { byMachine, describeSize, fits, type Size } from './support/sizes';
import { someOf } from './support/sums';

/** The most machines that each tier serves but the last. Each is twice the size of the one before. */
const TIERS = [50, 250, 1000];

const tierOf = (design: Design) => TIERS.filter((most) => machineCount(design) > most).length;
const advisedAt = (tier: number): Size => ({ vcpu: 2 * 2 ** tier, memGiB: 8 * 2 ** tier });
/** The guide's own machines on GCP have 7.5 GiB where others have 8. */
const leastAt = (tier: number): Size => ({ ...advisedAt(tier), memGiB: 7.5 * 2 ** tier });

export const leastEtcdSize = (design: Design): Size => leastAt(tierOf(design));

export const etcdUndersized: Rule = {
  id: 'etcd-undersized',
  check(design, { etcd }) {
    const tier = tierOf(design);
    return byMachine(design, etcd ? design.nodes.filter(isEtcd) : [])
      .filter(({ machine }) => !fits(machine, leastAt(tier)))
      .map(({ machine, at, has }) => ({
        severity: tier === 0 || fits(machine, leastAt(tier - 1)) ? 'info' : 'warning',
        title: `etcd may fall behind on ${someOf(at)}`,
        detail: `${has}, and etcd's guide gives ${describeSize(advisedAt(tier))} for ${plural(machineCount(design), 'machine')}.`,
        at,
        cause: machineTypeOf(at),
      }));
  },
};
