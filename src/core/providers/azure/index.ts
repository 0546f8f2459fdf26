import { withZoneIds, type ManagedOffer, type Provider } from '../provider';
import machines from './machines.json' with { type: 'json' };
import regions from './regions.json' with { type: 'json' };
import measured from './round-trips.json' with { type: 'json' };

/** From Microsoft's "Azure NAT Gateway SKUs", as of 2026-07-27. */
const WITHOUT_STANDARD_V2 = [
  'canadaeast',
  'indonesiacentral',
  'israelnorthwest',
  'qatarcentral',
  'swedensouth',
  'westindia',
];

/** Whether a region's NAT gateway is of the zone-redundant kind. One without zones has no use for it. */
export const hasZoneRedundantNat = (region: string): boolean =>
  !WITHOUT_STANDARD_V2.includes(region) && azure.regions.find(({ id }) => id === region)?.zones.length !== 1;

export const AKS = {
  name: 'AKS',
  target: 'aks',
  fewestZones: 1,
  zonalIsInFirstZone: false,
  endpointAddresses: 0,
  services: { widest: 13, narrowest: 28 },
  reserved: ['169.254.0.0/16', '172.30.0.0/16', '172.31.0.0/16', '192.0.2.0/24'],
  // Every node pool needs room for 30, one of a single node too.
  podsPerNode: { fewest: 30, most: 250 },
  blockPrefix: () => 24,
  // As the aks module sets max_surge.
  surge: ({ size, spot }) => (spot ? 0 : Math.ceil(size / 10)),
} satisfies ManagedOffer;

export const azure: Provider = {
  name: 'Azure',
  isCloud: true,
  regions: withZoneIds(regions),
  regionsAreZones: false,
  zoneName: /^([a-z][a-z\d]*)-\d$/,
  outlyingZone: undefined,
  machines,
  ignoresMachineCase: true,
  defaultMachines: { node: 'Standard_D2s_v5', worker: 'Standard_D4s_v5' },
  armMachine: /^Standard_[A-Z]+\d+p/i,
  gpuMachine: /^Standard_N[CD]\w+_(?:T4|A100|H100)_/,
  everydayMachine: /^Standard_[BDEF]\d/,
  olderMachine: /^Standard_(?:A\d+m?(?:_v2)?|DS?[\d-]+(?:_v2)?|(?:F|GS?|H|L|N[CDV])[\d-]+[mrs]*|N[CV]\d+r?s_v[23])$/,
  hasScalingGroups: true,
  nodeSigns: {
    schemes: ['azure'],
    label: /azure\.com\//,
    name: /^aks-/,
    zoneLabel: 'topology.disk.csi.azure.com/zone',
  },
  network: {
    subnet: { widest: 2, narrowest: 29, start: 4, end: 1 },
    subnetsSpanZones: true,
    hasPublicSubnets: false,
    regionRange: 'any',
    balancer: 'regional',
    hasZonalNat: false,
    choosesNatZone: (region) => !hasZoneRedundantNat(region),
    hasEipQuota: false,
    mostMachines: Infinity,
  },
  betweenZones: { ms: 2, basis: 'assumed', source: "Microsoft's stated target", date: '2026-02-11' },
  betweenRegions: {
    source: "Microsoft's latency statistics",
    date: '2026-07-02',
    measured,
    fit: { baseMs: 5.83, msPerKm: 0.01557 },
    older: { date: '2025-06-29', regions: ['qatarcentral', 'westindia'] },
  },
  managed: AKS,
  target: 'machines',
};
