import type { Design, Region } from '../../../model/design';
import { regionsInUse } from '../../groups';
import { code, inline, map, noted } from '../../hcl/tree';
import type { Variable } from '../../target';
import { rangesVariable } from '../shared';
import type { Cloud } from './cloud';

export function existingSubnetIds(design: Design, exampleId: (region: Region, zoneIndex: number) => string): Variable {
  const zones = regionsInUse(design).flatMap((region) => region.zones.map(({ id }) => ({ id, region })));
  return {
    name: 'existing_subnet_ids',
    description:
      "To use a network that exists: a subnet's id under the name of each zone. Their ranges must be the design's.",
    type: code`map(string)`,
    default: {},
    example: map(zones.map(({ id, region }, index) => [id, exampleId(region, index)])),
  };
}

/** What each pod network needs between machines when it is installed with its defaults. */
const POD_NETWORK_PORTS = [
  { protocol: 'udp', from: 8472, why: 'VXLAN of Cilium and Flannel' },
  { protocol: 'tcp', from: 4240, why: "Cilium's health checks" },
  { protocol: 'udp', from: 4789, why: "Calico's VXLAN" },
  { protocol: 'ipip', why: "Calico's IP-in-IP" },
  { protocol: 'tcp', from: 179, why: "Calico's BGP" },
  { protocol: 'tcp', from: 5473, why: "Calico's Typha" },
];

export const podNetworkPorts = ({ carriesIpInIp }: Pick<Cloud, 'carriesIpInIp'>) =>
  POD_NETWORK_PORTS.filter(({ protocol }) => protocol !== 'ipip' || carriesIpInIp);

const closedRanges = (name: string, description: string): Variable => ({
  ...rangesVariable(name, description),
  default: [],
  example: ['192.168.0.0/24'],
});

export const firewallVariables = (cloud: Cloud): Variable[] => [
  closedRanges(
    'api_allowed_cidrs',
    'Ranges outside the cluster that may reach the Kubernetes API. The endpoint is private.',
  ),
  closedRanges('ssh_allowed_cidrs', 'Ranges that may reach the machines over SSH.'),
  {
    name: 'pod_network_ports',
    description:
      'What is open between controllers and workers for the pod network. The default suits Cilium, Calico and Flannel, and UDP 8472 is enough for Flannel.',
    type: code`list(object({ protocol = string, from = optional(number), to = optional(number) }))`,
    default: podNetworkPorts(cloud).map(({ why, ...ports }) => noted(inline(ports), { comment: why })),
    example: [inline({ protocol: 'udp', from: 8472 })],
  },
];
