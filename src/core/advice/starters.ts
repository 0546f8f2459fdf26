import { applyEdits } from '../model/apply-edit';
import { assignMissing } from '../model/assign';
import { emptyDesign } from '../model/defaults';
import type { Design, Role, Settings } from '../model/design';
import type { Edit } from '../model/edit';
import { ZONE } from '../model/node-labels';
import type { Workload } from '../model/workloads';
import { providerOf, type ProviderId } from '../providers';
import { IRELAND } from './blank-design';
import { spreadOver } from './rollout';
import type { StarterLabel } from './starter-list';
import { switchProvider } from './switch-provider';

const ZONES = IRELAND.zones;
const FIRST_ZONE = ZONES.slice(0, 1);
const STACKED: Role[] = ['controller', 'etcd'];

const region = (id: string, zones: string[]): Edit => ({ type: 'add-region', id, zones });
const nodes = (roles: Role[], zones: string[]) =>
  zones.map((zone): Edit => ({ type: 'add-node', node: { roles, zone } }));
const workers = (zones: string[]): Edit => ({
  type: 'add-pool',
  pool: { name: 'general', zones: Object.fromEntries(zones.map((zone) => [zone, 2])) },
});

const build = (edits: Edit[], settings?: Partial<Settings>, provider: ProviderId = 'aws') =>
  assignMissing({ ...applyEdits(emptyDesign(provider), edits), ...settings });

const NEIGHBOURS = ['eu-west-2', 'eu-west-3', 'eu-central-1'];
const NEIGHBOUR_ZONES = NEIGHBOURS.map((id) => `${id}a`);

const spread = [spreadOver(ZONE)];
const APPLICATIONS: Workload[] = [
  { name: 'web', replicas: 6, cpu: 0.25, memoryGiB: 1, spread },
  { name: 'api', replicas: 6, minAvailable: 4, cpu: 0.5, memoryGiB: 2, spread },
  { name: 'db', kind: 'StatefulSet', replicas: 3, minAvailable: 2, cpu: 1, memoryGiB: 4, spread, volumeTopology: ZONE },
];

const NODE_SIZE = { cpu: 4, memoryGiB: 16 };
const WORKER_SIZE = { cpu: 8, memoryGiB: 32 };

/**
 * The sites are zones of one metropolitan region. So the round trip between them is shown as assumed, where between
 * regions it would have to be made up and stored as if the user had entered it.
 */
const twoDataCentres = () =>
  build(
    [
      region('metro', ['dc-1', 'dc-2', 'witness']),
      ...['dc-1', 'dc-1', 'dc-2', 'dc-2'].map((zone): Edit => ({
        type: 'add-node',
        node: { roles: STACKED, zone, size: NODE_SIZE },
      })),
      { type: 'add-node', node: { roles: ['etcd'], zone: 'witness', size: NODE_SIZE } },
      { type: 'add-pool', pool: { name: 'general', size: WORKER_SIZE, zones: { 'dc-1': 3, 'dc-2': 3 } } },
    ],
    { needs: { workers: 3 } },
    'custom',
  );

const ROOM = 'server-room';
const HOSTS = ['host-1', 'host-2', 'host-3'];

const hostsOnPremises = () =>
  build(
    [
      region('on-premises', [ROOM]),
      ...HOSTS.flatMap((host): Edit[] => [
        { type: 'add-host', name: host, zone: ROOM },
        { type: 'add-node', node: { roles: STACKED, zone: ROOM, host, size: NODE_SIZE } },
      ]),
      {
        type: 'add-pool',
        pool: {
          name: 'general',
          size: WORKER_SIZE,
          zones: { [ROOM]: 2 * HOSTS.length },
          hosts: Object.fromEntries(HOSTS.map((host) => [host, 2])),
        },
      },
    ],
    { survive: 'node', needs: { workers: 4 } },
    'custom',
  );

const STARTER_DESIGNS: Record<StarterLabel, () => Design> = {
  'Three zones, stacked': () => build([IRELAND, ...nodes(STACKED, ZONES), workers(ZONES)]),
  'Managed workers': () => build([IRELAND, workers(ZONES)], { controlPlane: 'managed' }),
  'A cluster with workloads': () =>
    build([IRELAND, ...nodes(STACKED, ZONES), workers(ZONES)], { workloads: APPLICATIONS }),
  'Find the flaw': () =>
    build([IRELAND, ...nodes(STACKED, [...FIRST_ZONE, ...FIRST_ZONE, ...FIRST_ZONE]), workers(ZONES)]),
  'Three regions': () =>
    build(
      [...NEIGHBOURS.map((id) => region(id, [`${id}a`])), ...nodes(STACKED, NEIGHBOUR_ZONES), workers(NEIGHBOUR_ZONES)],
      { survive: 'region' },
    ),
  'External etcd': () =>
    build([IRELAND, ...nodes(['etcd'], ZONES), ...nodes(['controller'], ZONES.slice(0, 2)), workers(ZONES)]),
  'Two data centres and a witness': twoDataCentres,
  'Hosts on premises': hostsOnPremises,
  'One-zone development': () =>
    build([region('eu-west-1', FIRST_ZONE), ...nodes(STACKED, FIRST_ZONE), workers(FIRST_ZONE)], { survive: 'none' }),
};

/** One for a cloud is moved to the provider that is chosen, if that has room for it. One for your own sites stays there. */
export function starterOn(label: StarterLabel, provider: ProviderId): Design {
  const design = STARTER_DESIGNS[label]();
  const moved = providerOf(design).isCloud ? switchProvider(design, provider) : undefined;
  return moved?.ok ? moved.value : design;
}
