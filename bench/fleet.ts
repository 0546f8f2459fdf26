// Designs as a platform team keeps them, no two alike. One in five fails, and one in four has workloads.
import { spreadOver } from '@core/advice/rollout';
import type { Design } from '@core/model/design';
import { ZONE } from '@core/model/node-labels';
import { validateDesign } from '@core/model/validate';
import { range } from 'es-toolkit';
import { must } from './designs';

const HOMES = [
  { provider: 'aws', region: 'eu-west-1', zones: ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'] },
  { provider: 'gcp', region: 'europe-west4', zones: ['europe-west4-a', 'europe-west4-b', 'europe-west4-c'] },
  { provider: 'azure', region: 'northeurope', zones: ['northeurope-1', 'northeurope-2', 'northeurope-3'] },
  { provider: 'aws', region: 'us-east-2', zones: ['us-east-2a', 'us-east-2b', 'us-east-2c'] },
  { provider: 'custom', region: 'campus', zones: ['hall-a', 'hall-b', 'hall-c'] },
  { provider: 'gcp', region: 'us-central1', zones: ['us-central1-a', 'us-central1-b', 'us-central1-c'] },
  { provider: 'aws', region: 'eu-central-1', zones: ['eu-central-1a', 'eu-central-1b', 'eu-central-1c'] },
] as const;

const POOLS = ['general', 'batch', 'ingress'];
const APPLICATIONS = ['web', 'api', 'search', 'queue', 'mail', 'billing'];

function designOf(index: number): Design {
  const { provider, region, zones } = HOMES[index % HOMES.length] ?? HOMES[0];
  const fails = index % 5 === 4;
  const isManaged = provider !== 'custom' && index % 3 === 2;
  const inZones = (count: number, used: number) =>
    Object.fromEntries(zones.slice(0, used).map((zone) => [zone, count]));
  return must(
    validateDesign({
      quorate: 2,
      name: `${region}-${index + 1}`,
      provider,
      controlPlane: isManaged ? 'managed' : 'self',
      regions: [{ id: region, zones }],
      nodes: range(isManaged ? 0 : index % 2 ? 5 : 3).map((node) => ({
        name: `cp-${node + 1}`,
        roles: ['controller', 'etcd'],
        zone: zones[node % (fails ? 2 : 3)],
      })),
      pools: POOLS.slice(0, 1 + ((index + 1) % 3)).map((name, pool) => ({
        name,
        zones: inZones(2 + ((index + pool) % 4), fails && isManaged ? 1 : 3),
        ...(provider === 'custom' && { size: { cpu: 16, memoryGiB: 64 } }),
      })),
      needs: { workers: 2, cpu: 4 },
      ...(index % 4 === 3 && {
        workloads: APPLICATIONS.map((name) => ({
          name,
          replicas: 3,
          cpu: 0.25,
          memoryGiB: 0.5,
          spread: [spreadOver(ZONE)],
        })),
      }),
    }),
  );
}

export const fleet = (count: number): Design[] => range(count).map(designOf);
