// The design file. Each field is declared here, once: its type, its check, its place in the file, its JSON Schema, its
// completion, its line in a difference and its row in the manual all follow from that.
import * as z from 'zod/mini';
import { PROVIDER_IDS } from '../providers';
import { allocatable, amount, nodeLabels, size, taints } from './capacity';
import { filled, optional, required, setOf, type Holding } from './declare';
import {
  address,
  anyAddress,
  byName,
  flag,
  having,
  list,
  machineName,
  machineNames,
  milliseconds,
  name,
  nameOf,
  oneLine,
  oneOf,
  pair,
  range,
  text,
  wholeNumber,
} from './fields';
import { LIMITS } from './limits';
import { FORMAT_VERSIONS } from './migrations';
import { NODE_POOL } from './node-pools';
import { formatNumber, listOf } from './words';
import { BUDGET, WORKLOAD } from './workloads';

/** From the narrowest to the widest: each includes those before it. */
export const GOALS = ['none', 'node', 'zone', 'region'] as const;
export const ROLES = ['controller', 'etcd', 'worker'] as const;
export const CONTROL_PLANES = ['self', 'managed'] as const;
export const NAT_MODES = ['per-zone', 'single', 'none', 'unknown'] as const;
export const MANAGED_KINDS = ['regional', 'zonal', 'unknown'] as const;
export const TARGET_IDS = ['machines', 'layout', 'eks', 'gke', 'aks', 'typhoon', 'hcloud'] as const;
export const STANDARDS = ['scs-0214'] as const;
export const DISTRIBUTIONS = ['kubeadm', 'talos', 'k3s', 'rke2', 'openshift', 'kops', 'cluster-api', 'other'] as const;

export type Goal = (typeof GOALS)[number];
export type Role = (typeof ROLES)[number];
export type Distribution = (typeof DISTRIBUTIONS)[number];
export type TargetId = (typeof TARGET_IDS)[number];

const count = wholeNumber(0);
const workers = wholeNumber(0, `is outside the limit of ${formatNumber(LIMITS.workers)} workers`);
const traffic = amount.check(z.lte(LIMITS.trafficGB, `must be ${formatNumber(LIMITS.trafficGB)} or less`));
const blockPrefix = wholeNumber(1).check(z.lte(32, 'must be 32 or less'));
const version = z.literal(FORMAT_VERSIONS, `must be ${listOf(FORMAT_VERSIONS.map(String), 'or')}`);
const zoneId = nameOf('zone');
const zoneCounts = byName('zone', workers, 'must give a count for each zone, such as { eu-west-1a: 2 }');
const hostCounts = byName('host', workers, 'must give a count for each host, such as { esx-1: 2 }');
const twoPlaces = pair(nameOf('zone or region'), 'must name two zones or two regions');

const NOT_COMPARED = { compared: false } as const;
/** What a running cluster says of itself. No plan makes it so. */
const OBSERVED = { since: 2, compared: false } as const;

export const ZONE = {
  id: required(nameOf('catalog zone'), "The zone's id, such as eu-west-1a."),
  subnet: optional(range, 'The range of its machines.', { otherwise: "the region's first free /20" }),
  publicSubnet: optional(range, 'AWS: the range of its NAT gateway.', { otherwise: 'a /24 from the last /20' }),
};

export const REGION = {
  id: required(nameOf('catalog region'), "The region's id, such as eu-west-1."),
  cidr: optional(range, 'Its range. A custom site gets no addresses until it has one.', {
    otherwise: 'the first free 10.N.0.0/16',
  }),
  subnet: optional(range, 'GCP and Azure: the one subnet that spans its zones.', { otherwise: 'the first /17' }),
  nat: optional(oneOf(NAT_MODES), 'Its NAT gateways. An export builds the default for unknown.', {
    default: 'per-zone',
  }),
  natZone: optional(zoneId, 'AWS: where a single NAT gateway stands.'),
  zones: filled(list(setOf(ZONE, 'id'), LIMITS.zones), 'Its zones, each an id or a set of fields.', {
    default: [],
    compared: false,
  }),
};

export const HOST = {
  name: required(machineName(), "The physical machine's name."),
  zone: optional(zoneId, 'The zone that it stands in.', { otherwise: "its nodes', or unknown" }),
};

const machine = optional(nameOf('machine type'), 'Its machine type.', { otherwise: "the provider's" });
const key = optional(machineName(), 'Its name in Terraform. Set to the old name in a rename, it keeps the machines.', {
  otherwise: 'its name',
  compared: false,
});

const health = having(
  { choices: [true, false, '[etcd]'] },
  z.union([flag, list(oneOf(ROLES))], 'must be true, false or a list of roles, such as [etcd]'),
);

export const NODE = {
  name: required(machineName(), "The machine's name."),
  roles: required(list(oneOf(ROLES)), 'A controller, etcd or both. As a worker too, it counts as one worker.'),
  zone: optional(zoneId, 'Its zone. Without one, its place is unknown.', NOT_COMPARED),
  address: optional(address, 'Its fixed private address.', { otherwise: 'assigned' }),
  machine,
  size,
  learner: optional(flag, 'An etcd member that does not vote.', { default: false, compared: false }),
  host: optional(machineName('host'), 'The physical machine. All that share one fail together.'),
  key,
  down: optional(health, 'It is not running. A list of roles says that only those are not.', {
    ...OBSERVED,
    default: false,
  }),
  cordoned: optional(flag, 'It takes no more pods.', { ...OBSERVED, default: false }),
  leader: optional(flag, 'It led etcd when it was last looked at.', { ...OBSERVED, default: false }),
  member: optional(name, 'Its id in etcd.', OBSERVED),
  liveAddress: optional(anyAddress, 'The address that the running machine has.', { ...OBSERVED, otherwise: 'address' }),
  allocatable,
  labels: optional(nodeLabels, 'Its labels that workloads ask about.', OBSERVED),
  taints: optional(taints, 'Its taints.', { ...OBSERVED, otherwise: "the control plane's, unless it is a worker" }),
};

export const WORKERS = {
  zone: optional(zoneId, 'Their zone.', { otherwise: "their host's" }),
  host: optional(machineName('host'), "Their host, one of the pool's."),
  machine: optional(nameOf('machine type'), 'Their machine type.', { otherwise: "the pool's" }),
  down: optional(flag, 'They are not running.', { default: false }),
  cordoned: optional(flag, 'They take no more pods.', { default: false }),
  allocatable,
  labels: optional(nodeLabels, "Labels beyond the pool's."),
  taints: optional(taints, "Taints beyond the pool's."),
  count: optional(workers, 'How many, where they have no names.'),
  names: optional(machineNames, 'Their names.'),
  addresses: optional(list(anyAddress), 'Their addresses, in the order of the names.'),
};

export const POOL = {
  name: required(name, "The pool's name."),
  machine,
  size,
  allocatable,
  diskGiB: optional(wholeNumber(1), "Each worker's disk.", { since: 2, otherwise: "the target's" }),
  labels: optional(nodeLabels, "Its workers' labels.", { since: 2 }),
  taints: optional(taints, 'Its workers\' taints, such as "team=ml:NoSchedule".', { since: 2 }),
  zones: optional(zoneCounts, 'Pinned: a count for each zone, which is one scaling group each.', NOT_COMPARED),
  count: optional(workers, 'Or spread: the size of one group that the cloud balances.', NOT_COMPARED),
  over: optional(list(zoneId), "A spread pool's zones, all of one region. Without it, they are unknown.", NOT_COMPARED),
  hosts: optional(
    hostCounts,
    'A count for each host. It can stand in place of zones, or say where some of those are.',
    {
      since: 2,
      compared: false,
    },
  ),
  spot: optional(flag, 'Its machines may be taken back by the provider.', { default: false }),
  stateful: optional(flag, 'It uses zonal volumes.', { default: false }),
  needs: optional(count, "How many of this pool's workers must outlive a failure.", { default: 0 }),
  min: optional(count, 'The least that each of its groups scales to.'),
  max: optional(count, 'The most that each of its groups scales to.'),
  key,
  workers: optional(list(setOf(WORKERS)), 'What is known of some of the workers that are counted above.', OBSERVED),
};

const MANAGED = {
  region: optional(nameOf('region'), 'Its region.', { otherwise: 'the first' }),
  zones: optional(list(zoneId), 'Its zones.', { otherwise: "its region's" }),
  kind: optional(oneOf(MANAGED_KINDS), 'A regional one survives any zone, a zonal one nothing.', {
    otherwise: 'regional',
  }),
};

const NEEDS = {
  workers: optional(count, 'How many workers.', { otherwise: '1, or 0 with no workers' }),
  cpu: optional(amount, 'How many cores.', { since: 2 }),
  memoryGiB: optional(amount, 'How much memory.', { since: 2 }),
  gpus: optional(amount, 'How many GPUs.', { since: 2 }),
};

export const ETCD = {
  heartbeatMs: optional(wholeNumber(1), 'The heartbeat interval.', { default: 100 }),
  electionMs: optional(wholeNumber(1), 'The election timeout.', { default: 1000 }),
  maxRttMs: optional(milliseconds, 'Your own limit on the round trip between two voters.'),
};

export const NETWORK = {
  podCidr: optional(range, 'The range of pods.', { default: '100.96.0.0/11' }),
  serviceCidr: optional(range, 'The range of services.', { default: '100.64.0.0/13' }),
  podsPerNode: optional(wholeNumber(1), 'The most pods on a node.', { default: 110 }),
  nodePrefix: optional(blockPrefix, 'The prefix of the block of podCidr that each node takes: 23 for a /23.', {
    since: 2,
    otherwise: "the platform's",
  }),
  podsUseSubnet: optional(flag, "Pods take their addresses from the zone's subnet.", { default: false }),
  eipQuota: optional(count, 'AWS: the Elastic IP addresses allowed in a region.', { default: 5 }),
};

export const RTT = {
  between: required(twoPlaces, 'Two zones, or two regions.'),
  ms: required(milliseconds, 'The round trip in milliseconds.'),
};

export const RISK = {
  rule: required(nameOf('rule'), "The finding's rule id."),
  at: filled(list(machineName('anything named')), 'The names that it covers. A finding anywhere else shows again.', {
    default: [],
  }),
  reason: required(text(LIMITS.reasonLength), 'Why the risk is taken.'),
};

const UNDRAWN = {
  part: required(oneOf(['workers', 'controllers', 'etcd']), 'Which machines. etcd stands for any datastore.'),
  reason: required(text(LIMITS.reasonLength), 'Why they are not known.'),
};

const HARM = {
  to: required(oneOf(['cluster', 'data', 'quorum', 'controllers', 'unknown', 'member']), 'What suffers.'),
  reason: required(text(LIMITS.reasonLength), 'What the apply does.'),
};

const RELEASE = {
  after: required(name, 'The stamp of the design that must have been applied last.'),
  holds: required(list(oneLine(LIMITS.reasonLength)), 'What this step lets go.'),
};

const TERRAFORM = {
  target: optional(oneOf(TARGET_IDS), 'The chosen target.', { otherwise: "the provider's" }),
  moduleSource: optional(oneLine(LIMITS.reasonLength), "Where your team keeps Quorate's modules.", {
    otherwise: './modules',
  }),
  release: optional(setOf(RELEASE), 'Written by a plan into a step that removes something which Terraform holds.', {
    since: 2,
    compared: false,
  }),
};

export const DESIGN = {
  quorate: required(version, 'The version of the format: the lowest that holds the design.', NOT_COMPARED),
  name: optional(name, "The design's name.", NOT_COMPARED),
  provider: required(oneOf(PROVIDER_IDS), 'Whose regions, zones and machine types the design uses.'),
  survive: filled(oneOf(GOALS), 'The goal: the widest single loss to survive.', { default: 'zone' }),
  maintenance: optional(flag, 'The goal must hold while any one machine is out.', { default: false, since: 2 }),
  controlPlane: filled(oneOf(CONTROL_PLANES), 'Who runs etcd and the controllers.', { default: 'self' }),
  distribution: optional(oneOf(DISTRIBUTIONS), 'What manages the members. The runbook uses its commands.', {
    ...OBSERVED,
    otherwise: "the target's",
  }),
  managed: optional(setOf(MANAGED), 'Where a managed control plane is.'),
  apiRegion: optional(nameOf('region'), "The region of the API's one endpoint.", {
    otherwise: 'each region with a controller has its own',
  }),
  regions: filled(list(setOf(REGION), LIMITS.regions), 'Regions or sites.', { default: [], compared: false }),
  hosts: optional(list(setOf(HOST), LIMITS.hosts), 'Physical machines.', { since: 2, compared: false }),
  nodes: filled(list(setOf(NODE), LIMITS.nodes), 'etcd members and controllers.', { default: [], compared: false }),
  pools: filled(list(setOf(POOL), LIMITS.pools), 'Workers, counted.', { default: [], compared: false }),
  undrawn: optional(
    list(setOf(UNDRAWN)),
    'Machines that the cluster has besides, in unknown number and places.',
    OBSERVED,
  ),
  nodePools: optional(
    list(setOf(NODE_POOL), LIMITS.pools),
    "Karpenter's NodePools, which add room for pods.",
    OBSERVED,
  ),
  harms: optional(list(setOf(HARM)), 'What the Terraform plan that it was read from does on the way.', OBSERVED),
  needs: optional(setOf(NEEDS), 'What must outlive a failure.'),
  workloads: optional(list(setOf(WORKLOAD), LIMITS.workloads), 'What runs on it.', { since: 2, compared: false }),
  budgets: optional(list(setOf(BUDGET), LIMITS.workloads), 'Their disruption budgets.', { since: 2, compared: false }),
  trafficGB: optional(traffic, 'The GB a month that its workloads send each other.', {
    since: 2,
    otherwise: 'not in the cost',
  }),
  etcd: optional(setOf(ETCD), "etcd's timers."),
  network: optional(setOf(NETWORK), "The cluster's own ranges and quotas."),
  rtts: filled(list(setOf(RTT)), 'Round trips that you measured.', { default: [] }),
  accepted: filled(list(setOf(RISK)), 'Risks taken knowingly.', { default: [] }),
  standards: optional(list(oneOf(STANDARDS)), 'Standards to check as well.'),
  terraform: optional(setOf(TERRAFORM), 'How the design is exported.'),
  serial: optional(count, 'The last number given to a node.', { otherwise: 'assigned', compared: false }),
};

export const designSchema: z.ZodMiniType<Design> = setOf(DESIGN);

/** The one truth about a cluster. Never changed in place: `applyEdit` gives a new one. */
export interface Design extends Holding<typeof DESIGN> {}
export interface Region extends Holding<typeof REGION> {}
export interface Zone extends Holding<typeof ZONE> {}
export interface Host extends Holding<typeof HOST> {}
/** Workers of a pool that are alike. */
export interface Workers extends Holding<typeof WORKERS> {}
/** An etcd member, a controller, or both. Workers are counted in pools. */
export interface ClusterNode extends Holding<typeof NODE> {}
/**
 * Pinned with `zones`, spread with `count` and `over`, or in unknown zones with `count` alone. Once loaded it has one of
 * those, which count all its workers: `hosts` and `workers` only say more about some of them.
 */
export interface Pool extends Holding<typeof POOL> {}
export interface Managed extends Holding<typeof MANAGED> {}
export interface Network extends Holding<typeof NETWORK> {}
export interface EnteredRtt extends Holding<typeof RTT> {}
export interface AcceptedRisk extends Holding<typeof RISK> {}
export interface Undrawn extends Holding<typeof UNDRAWN> {}
export interface Harm extends Holding<typeof HARM> {}
export interface Release extends Holding<typeof RELEASE> {}

export type Settings = Omit<
  Design,
  'quorate' | 'provider' | 'regions' | 'hosts' | 'nodes' | 'pools' | 'rtts' | 'accepted'
>;
