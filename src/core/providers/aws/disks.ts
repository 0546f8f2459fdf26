import type { DefaultDisk } from '../disk';

const GIB: Record<string, number> = { eks: 20, typhoon: 30 };

export const defaultDisk: DefaultDisk = ({ target, isNode }) => ({
  type: 'gp3',
  giB: GIB[target] ?? (isNode ? 50 : 100),
});
