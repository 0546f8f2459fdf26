import { assumedRtt, withZoneIds, type Provider } from '../provider';
import machines from './machines.json' with { type: 'json' };
import regions from './regions.json' with { type: 'json' };
import measured from './round-trips.json' with { type: 'json' };

export const hetzner: Provider = {
  name: 'Hetzner',
  isCloud: true,
  regions: withZoneIds(regions),
  regionsAreZones: true,
  // A location is the unit of failure. Its data centres, as in fsn1-dc14, are not zones.
  zoneName: /^([a-z]{3}\d*)(?:-dc\d+)?$/,
  outlyingZone: undefined,
  machines,
  ignoresMachineCase: false,
  defaultMachines: { node: 'ccx13', worker: 'ccx23' },
  armMachine: /^cax/,
  gpuMachine: undefined,
  everydayMachine: undefined,
  olderMachine: /^cx\d[12]$/,
  hasScalingGroups: false,
  nodeSigns: {
    schemes: ['hcloud', 'hrobot'],
    label: /hetzner\.cloud\/|^hcloud\//,
    zoneLabel: 'csi.hetzner.cloud/location',
  },
  network: {
    subnet: { widest: 0, narrowest: 30, start: 1, end: 1 },
    subnetsSpanZones: false,
    hasPublicSubnets: false,
    regionRange: 'any',
    balancer: 'own',
    hasZonalNat: false,
    choosesNatZone: () => false,
    hasEipQuota: false,
    mostMachines: 100,
  },
  betweenZones: assumedRtt(2),
  betweenRegions: {
    source: "Anton Semjonov's ping test",
    date: '2024-01-25',
    measured,
    fit: { baseMs: 0.48, msPerKm: 0.01696 },
  },
  managed: undefined,
  target: 'hcloud',
};
