import { clusterOf } from '../cluster/cluster';
import type { Design } from '../model/design';
import { plural } from '../model/words';
import type { Rule } from './rule';
import { machineTypeOf } from './support/cause';
import { byMachine, describeSize, fits, type Size } from './support/sizes';
import { someOf } from './support/sums';

const KUBEADM_MINIMUM = { vcpu: 2, memGiB: 2 };
/** The most workers that each tier serves but the last. Each is twice the size of the one before. */
const TIERS = [350, 900, 1800];

export function leastControllerSize(design: Design): Size {
  const tier = TIERS.filter((most) => clusterOf(design).workers > most).length;
  return { vcpu: 2 * 2 ** tier, memGiB: 4 * 2 ** tier };
}

export const controllerUndersized: Rule = {
  id: 'controller-undersized',
  check(design) {
    const { controllers, workers } = clusterOf(design);
    const advised = leastControllerSize(design);
    return byMachine(design, controllers)
      .filter(({ machine }) => !fits(machine, advised))
      .map(({ machine, at, has }) => {
        const canInstall = fits(machine, KUBEADM_MINIMUM);
        const bound = canInstall
          ? `k3s, the lightest, asks for ${describeSize(advised)} with ${plural(workers, 'worker')}`
          : `kubeadm asks for ${describeSize(KUBEADM_MINIMUM)}`;
        return {
          severity: canInstall ? 'info' : 'warning',
          title: `The API may ${canInstall ? 'be slow' : 'not install'} on ${someOf(at)}`,
          detail: `${has}, and ${bound}.`,
          at,
          cause: machineTypeOf(at),
        };
      });
  },
};
