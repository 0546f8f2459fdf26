import { withZoneIds, type ManagedOffer, type Provider } from '../provider';
import machines from './machines.json' with { type: 'json' };
import regions from './regions.json' with { type: 'json' };
import measured from './round-trips.json' with { type: 'json' };

const source = "Google's Performance Dashboard";
const date = '2023-11-27';

export const GKE = {
  name: 'GKE',
  target: 'gke',
  fewestZones: 1,
  zonalIsInFirstZone: true,
  endpointAddresses: 1,
  services: { widest: 16, narrowest: 28 },
  podsPerNode: { fewest: 8, most: 256 },
  podsFrom: 'range',
  blockPrefix: (pods) => 31 - Math.ceil(Math.log2(pods)),
  surge: () => 1,
} satisfies ManagedOffer;

export const gcp: Provider = {
  name: 'Google Cloud',
  isCloud: true,
  regions: withZoneIds(regions),
  regionsAreZones: false,
  zoneName: /^([a-z]+-[a-z]+\d+)-[a-z]$/,
  outlyingZone: undefined,
  machines,
  ignoresMachineCase: false,
  defaultMachines: { node: 'n2-standard-2', worker: 'n2-standard-4' },
  armMachine: /^(t2a|[cn]4a|a4x)-/,
  gpuMachine: /^(?:g2|a2|a3)-/,
  everydayMachine: /^[cent]\d/,
  olderMachine: /^(?:f1|g1|n1)-/,
  hasScalingGroups: true,
  nodeSigns: {
    schemes: ['gce'],
    label: /^cloud\.google\.com\/|gke\.io\//,
    name: /^gk[e3]-|\.c\.[^.]+\.internal$/,
    version: /-gke\./,
    zoneLabel: 'topology.gke.io/zone',
  },
  network: {
    subnet: { widest: 4, narrowest: 29, start: 2, end: 2 },
    subnetsSpanZones: true,
    hasPublicSubnets: false,
    regionRange: 'unbuilt',
    balancer: 'regional',
    hasZonalNat: false,
    choosesNatZone: () => false,
    hasEipQuota: false,
    mostMachines: Infinity,
  },
  betweenZones: { ms: 0.3, basis: 'typical', source: `median of 40 regions on ${source}, a lower bound`, date },
  betweenRegions: { source, date, measured, fit: { baseMs: 2.56, msPerKm: 0.01574 } },
  managed: GKE,
  target: 'machines',
};
