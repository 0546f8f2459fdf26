import { withZoneIds, type ManagedOffer, type Provider } from '../provider';
import machines from './machines.json' with { type: 'json' };
import regions from './regions.json' with { type: 'json' };
import measured from './round-trips.json' with { type: 'json' };

const REGION = String.raw`(?:[a-z]{2}(?:-gov|-iso[a-z]?)?|eusc-de)-[a-z]+-\d+`;

export const EKS: ManagedOffer = {
  name: 'EKS',
  target: 'eks',
  fewestZones: 2,
  zones: new RegExp(`^${REGION}[a-z]$`),
  zonalIsInFirstZone: false,
  endpointAddresses: 6,
  services: { widest: 12, narrowest: 24, mustBePrivate: true },
  choosesServiceRange: true,
  podsFrom: 'subnet',
  blockPrefix: () => 24,
  // Two a zone, or the 33% that the module lets be unavailable if that is more.
  surge: ({ size, zones }) => Math.max(2 * zones, Math.min(100, Math.ceil((33 * size) / 100))),
};

export const aws: Provider = {
  name: 'AWS',
  isCloud: true,
  regions: withZoneIds(regions),
  regionsAreZones: false,
  // A Local Zone adds more than a letter: us-west-2-lax-1a is in us-west-2.
  zoneName: new RegExp(`^(${REGION})(?:[a-z]|-[a-z]{3}-\\d[a-z]|-[a-z\\d-]+-wlz-?\\d)$`),
  outlyingZone: /^-(?:[a-z]{3}-\d[a-z]|(?:wl1|foe)-[a-z\d]+-wlz-\d)$/,
  machines,
  ignoresMachineCase: false,
  defaultMachines: { node: 'm6i.large', worker: 'm6i.xlarge' },
  armMachine: /^(a1|[a-z]+\d+g[a-z]*)\./,
  gpuMachine: /^(?:g4dn|g5|g6e?|p4d|p5)\./,
  everydayMachine: /^[cmrt]\d/,
  olderMachine: /^(?:a1|[cm][1-4]|r[34]|t[12]|[di]2|dl1|f1|h1|p3(?:dn)?|x1e?)\./,
  hasScalingGroups: true,
  nodeSigns: {
    schemes: ['aws'],
    label: /amazonaws\.com\/|\.aws(?:\.com)?\//,
    name: /\.(?:compute|ec2)\.internal$/,
    version: /-eks-/,
    zoneLabel: 'topology.ebs.csi.aws.com/zone',
  },
  network: {
    subnet: { widest: 16, narrowest: 28, start: 4, end: 1 },
    subnetsSpanZones: false,
    hasPublicSubnets: true,
    regionRange: 'subnet-sized',
    balancer: 'zonal',
    hasZonalNat: true,
    choosesNatZone: () => false,
    hasEipQuota: true,
    mostMachines: Infinity,
  },
  betweenZones: {
    ms: 1.01,
    basis: 'typical',
    source: "median of Richard Imaoka's pings in 15 regions",
    date: '2019-06-16',
  },
  betweenRegions: { source: 'cloudping.co', date: '2025-07-17', measured, fit: { baseMs: 6.27, msPerKm: 0.01626 } },
  managed: EKS,
  target: 'machines',
};
