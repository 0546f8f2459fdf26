import type { DefaultDisk } from '../disk';

export const defaultDisk: DefaultDisk = ({ target, isNode, machine }) => ({
  // Bare metal and the newest families take no Persistent Disk, and H3 no pd-ssd.
  type:
    /^(?:[a-z]4[a-z]?|a3-ultragpu)-|-metal$/.test(machine) || (isNode && machine.startsWith('h3-'))
      ? 'hyperdisk-balanced'
      : isNode
        ? 'pd-ssd'
        : 'pd-balanced',
  giB: target === 'typhoon' ? 30 : 100,
});
