import { serviceRangeFault } from '../../../cluster/platform';
import { parseRange } from '../../../model/cidr';
import { natOf, networkOf, poolMachine } from '../../../model/defaults';
import type { Design } from '../../../model/design';
import { keyOf, totalWorkers } from '../../../model/queries';
import { EKS } from '../../../providers/aws';
import { groupNotes, groupsOf, onlyRegion, type Group } from '../../groups';
import { isArm, noFirstGraviton, noParavirtualMachines } from '../../hardware';
import { block, code, inline, map, moduleBlock, noted, ref, type Block, type Entry } from '../../hcl/tree';
import type { Hold } from '../../holds/hold';
import { groupName } from '../../identifiers';
import { networkNotes, soundManagedRanges, zonesInOwnRegions } from '../../refused-at-apply';
import { managedOn, named, regionRanges, subnetRanges } from '../../preconditions';
import type { Precondition, Target, Variable } from '../../target';
import { awsNetworkHolds, groupHolds } from '../holds';
import { layeredSettings } from '../layered-settings';
import { aws, awsProvider, awsRegion, natNote } from '../machines/aws';
import { networkCall } from '../machines/blocks';
import { tags } from '../machines/settings';
import { existingSubnetIds } from '../machines/variables';
import { cloudTaint, traitsOf } from '../pool-traits';
import {
  apiAllowedCidrs,
  clusterNameRef,
  clusterNameVariable,
  hostNote,
  nodeLabels,
  passOn,
  textVariable,
} from '../shared';
import { movesFromVpcModule } from './moves';
import { ownSettings, SETTINGS } from './settings';

/** The module adds a dash to make a prefix of it, and a node group's prefix may have 37 characters. */
const GROUP_NAME_LENGTH = 36;
const DEFAULT_QUOTAS = { groups: 30, nodesInGroup: 450 };

const twoZones: Precondition = ({ managed }) =>
  (managed?.zones?.length ?? 0) < 2
    ? 'EKS needs two zones for its control plane, and this design gives it one.'
    : undefined;

/** Load balancers need a public subnet in every zone, and not only where a NAT gateway stands. */
function publicZones(design: Design) {
  const region = onlyRegion(design);
  return natOf(region) === 'none' ? [] : region.zones;
}

const publicSubnets: Precondition = (design) => {
  const missing = publicZones(design).flatMap((zone) => (zone.publicSubnet ? [] : zone.id));
  if (missing.length === 0) return undefined;
  return `No address range is free for the public subnet of ${named(missing)}. Set its publicSubnet.`;
};

function existingSubnets(design: Design): Variable {
  const ids = onlyRegion(design).zones.map(({ id }) => id);
  const condition = code`length(var.existing_subnet_ids) == 0 || length(setsubtract(${ids}, keys(var.existing_subnet_ids))) == 0`;
  return {
    ...existingSubnetIds(design, aws.exampleSubnetId),
    description: 'To use a VPC that exists: the id of a private subnet in each zone, by the name of the zone.',
    validations: [{ condition, message: `Give a subnet for each of these zones, or for none: ${ids.join(', ')}.` }],
  };
}

const subnetsIn = (zones: readonly string[]) => zones.map((zone) => code`local.subnet_ids[${zone}]`);

function network(design: Design): Block[] {
  const region = onlyRegion(design);
  const withPublicSubnets = () => awsRegion(design, region, () => natOf(region) !== 'none');
  const inputs = { fixed_addresses: false, has_api_balancer: false, tags: ref('var', tags.name) };
  const ids = {
    vpc_id: code`module.network.vpc_ids[${region.id}]`,
    subnet_ids: code`{ for name, zone in module.network.zones : name => zone.subnet_id }`,
  };
  return [networkCall(design, withPublicSubnets, inputs), block('locals', [], [ids])];
}

/** The design's service range, if EKS takes it. */
function serviceCidrOf(design: Design): string | undefined {
  const { serviceCidr } = networkOf(design);
  return serviceRangeFault(EKS, parseRange(serviceCidr)) ? undefined : serviceCidr;
}

/** On the standard image a node has no driver for its accelerator. g4ad's is AMD's, for which EKS has no image. */
function imageVariant(machine = ''): string {
  if (/^(inf|trn)\d/.test(machine)) return 'NEURON';
  return /^(gr?|p)\d/.test(machine) && !machine.startsWith('g4ad.') ? 'NVIDIA' : 'STANDARD';
}

export const nodeGroupName = (group: Group) => groupName(keyOf(group.pool), group.zone, GROUP_NAME_LENGTH);

function taintEntry(written: string): Entry {
  const { key, value, effect } = cloudTaint(written);
  return [written, inline({ key, value: value || undefined, effect })];
}

function nodeGroup(design: Design, group: Group): Entry {
  const name = nodeGroupName(group);
  const machine = poolMachine(design, group.pool);
  const { labels, taints, diskGiB } = traitsOf(design, 'eks', group.pool);
  const fields = {
    subnet_ids: subnetsIn(group.zones),
    instance_types: [machine ?? null],
    ami_type: `AL2023_${isArm('aws', machine) ? 'ARM_64' : 'x86_64'}_${imageVariant(machine)}`,
    // Otherwise any apply replaces every node once a newer image is out.
    use_latest_ami_release_version: false,
    capacity_type: group.pool.spot ? 'SPOT' : 'ON_DEMAND',
    min_size: group.min,
    desired_size: group.count,
    max_size: group.max,
    // The module's own choice is too long for IAM once the group's name passes 22 characters.
    iam_role_name: name,
    labels: nodeLabels(group, labels),
    taints: taints.length > 0 ? map(taints.map(taintEntry)) : undefined,
    ...ownSettings(group.pool, diskGiB),
  };
  return [name, noted(fields, { about: group.about })];
}

function cluster(design: Design): Block {
  const region = onlyRegion(design);
  const allowed = ref('var', apiAllowedCidrs.name);
  const first = inline({ before_compute: true });
  return moduleBlock('eks', [
    { source: 'terraform-aws-modules/eks/aws', version: '21.19.0' },
    {
      name: clusterNameRef,
      region: region.id,
      kubernetes_version: ref('var', 'kubernetes_version'),
      tags: ref('var', 'tags'),
    },
    {
      vpc_id: ref('local', 'vpc_id'),
      service_ipv4_cidr: serviceCidrOf(design),
      subnet_ids: subnetsIn(design.managed?.zones ?? []),
    },
    {
      endpoint_public_access: code`length(${allowed}) > 0`,
      endpoint_public_access_cidrs: code`length(${allowed}) > 0 ? ${allowed} : null`,
      enable_cluster_creator_admin_permissions: true,
    },
    {
      addons: noted(
        { 'vpc-cni': first, 'kube-proxy': {}, coredns: totalWorkers(design) > 0 ? {} : undefined },
        { comment: 'The module installs none unless asked, and without them no node becomes ready.' },
      ),
    },
    { eks_managed_node_groups: map(groupsOf(design).map((group) => nodeGroup(design, group))) },
  ]);
}

function holds(design: Design): Hold[] {
  // EKS takes other subnets for a cluster only in the zones that it was made in.
  const zones = design.managed?.zones?.toSorted().join(', ');
  const values = { region: onlyRegion(design).id, managed_zones: zones, serviceCidr: serviceCidrOf(design) };
  return [
    { kind: 'cluster', values, variables: ['cluster_name'] },
    ...awsNetworkHolds(design),
    ...publicZones(design).map(({ id, publicSubnet }): Hold => ({
      kind: 'subnet',
      key: `${id} public`,
      values: { publicSubnet },
    })),
    ...groupHolds(design, groupsOf(design), nodeGroupName, ['machine', 'spot', 'zones'], 'eks'),
  ];
}

function notes(design: Design) {
  const region = onlyRegion(design);
  const { podsUseSubnet, serviceCidr } = networkOf(design);
  const groups = groupsOf(design);
  return [
    ...networkNotes(design),
    hostNote(design),
    ...groupNotes(design),
    (groups.length > DEFAULT_QUOTAS.groups || groups.some(({ max }) => max > DEFAULT_QUOTAS.nodesInGroup)) &&
      `By default EKS takes ${DEFAULT_QUOTAS.groups} node groups of ${DEFAULT_QUOTAS.nodesInGroup} nodes. This needs more, so have the quota raised first.`,
    design.managed?.kind === 'unknown' && 'The kind of the control plane is not known. On EKS it is always regional.',
    totalWorkers(design) > 0
      ? "The module leaves the size of a running group alone. A plan's runbook resizes a group through AWS first."
      : 'CoreDNS is left out, since it cannot start without a worker.',
    !podsUseSubnet && 'On EKS pods take their addresses from the subnets, so the pod range is not used.',
    design.network?.podsPerNode !== undefined &&
      'EKS sets the pods a node from its machine type: podsPerNode is not used.',
    !serviceCidrOf(design) &&
      `EKS chooses the service range: it takes only a /12 to a /24 of RFC 1918 space, which ${serviceCidr} is not.`,
    natNote(design, region),
    natOf(region) === 'none' && 'There is no NAT: nodes can join only through VPC endpoints or a route that you add.',
  ];
}

export const eks: Target = {
  id: 'eks',
  label: 'Amazon EKS',
  summary: 'terraform-aws-modules/eks, with one node group for each pool and zone.',
  requires: [
    ...managedOn('aws'),
    twoZones,
    regionRanges,
    subnetRanges,
    publicSubnets,
    zonesInOwnRegions,
    soundManagedRanges(serviceCidrOf),
    noParavirtualMachines,
    noFirstGraviton,
  ],
  differences: ({ managed }) => [
    managed?.kind === 'zonal' && 'The control plane is drawn as zonal, and EKS builds a regional one.',
  ],
  notes,
  holds,
  groups: groupsOf,
  build(design) {
    const own = layeredSettings(design, SETTINGS, [...network(design), cluster(design)]);
    return {
      blocks: [...own.blocks, ...movesFromVpcModule(design)],
      variables: [
        clusterNameVariable(design),
        textVariable('kubernetes_version', 'A version that EKS supports.', '1.35'),
        apiAllowedCidrs,
        existingSubnets(design),
        tags,
        ...own.variables,
      ],
      outputs: [
        passOn('eks', 'cluster_name', 'For aws eks update-kubeconfig.'),
        passOn('eks', 'api_endpoint', 'The address of the Kubernetes API.', 'cluster_endpoint'),
        { name: 'subnet_ids', description: "The nodes' subnets, by zone.", value: ref('local', 'subnet_ids') },
      ],
      providers: [
        awsProvider(design),
        { source: 'hashicorp/cloudinit', version: '~> 2.0' },
        { source: 'hashicorp/null', version: '~> 3.0' },
        { source: 'hashicorp/time', version: '~> 0.9' },
        { source: 'hashicorp/tls', version: '~> 4.0' },
      ],
      readme: [
        'Whoever applies this becomes an administrator of the cluster.',
        'To use a VPC that exists, set `existing_subnet_ids`. No VPC, subnet or NAT gateway is then made.',
        'Nodes keep their image until `kubernetes_version` changes, or you run `aws eks update-nodegroup-version`.',
        "Each node has the label `pool`. Nothing here installs an autoscaler: a group's range is for yours to use.",
      ],
    };
  },
};
