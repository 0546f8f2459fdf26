import type { DefaultDisk } from '../disk';

const takesPremium = (machine: string) => /^Standard_(?:[A-Z]+S\d|[A-Z]+[\d-]+[a-z]*s)/.test(machine);

/** AKS sizes a managed disk by the machine's cores. */
const aksGiB = (vcpu: number) => (vcpu < 8 ? 128 : vcpu < 16 ? 256 : vcpu < 64 ? 512 : 1024);

export const defaultDisk: DefaultDisk = ({ target, isNode, machine, vcpu }) =>
  target === 'aks'
    ? { type: takesPremium(machine) ? 'Premium_LRS' : undefined, giB: vcpu && aksGiB(vcpu) }
    : { type: isNode && takesPremium(machine) ? 'Premium_LRS' : 'StandardSSD_LRS', giB: isNode ? 256 : 128 };
