/** What the first screen says of each starter. Their designs are in `starters.ts`, which loads when one is picked. */
export const STARTER_LIST = [
  { label: 'Three zones, stacked', summary: 'A controller with etcd in each zone. The usual choice.', isMain: true },
  { label: 'Managed workers', summary: 'The cloud runs the control plane, and you place the workers.', isMain: true },
  {
    label: 'A cluster with workloads',
    summary: 'Three applications on it. See what a lost zone does to each.',
    isMain: true,
  },
  { label: 'Find the flaw', summary: 'Three zones and three members. What could go wrong?', isMain: true },
  { label: 'Three regions', summary: 'Outlives a whole region, and pays for it in commit time.', isMain: false },
  { label: 'External etcd', summary: 'Three members on machines of their own, and two controllers.', isMain: false },
  {
    label: 'Two data centres and a witness',
    summary: 'Either can carry everything. A member at a third site breaks the tie.',
    isMain: false,
  },
  {
    label: 'Hosts on premises',
    summary: 'Virtual machines on three servers, any one of which may fail.',
    isMain: false,
  },
  { label: 'One-zone development', summary: 'Small and cheap, with no promise to survive anything.', isMain: false },
] as const;

export type StarterLabel = (typeof STARTER_LIST)[number]['label'];
