/**
 * All that differs from one provider to the next. No key is optional, so that a new provider must answer each question.
 * Its prices are in the `prices.json` beside it, which `catalog/prices.ts` reads, since the first screen needs none.
 * Its other machine types, and their prices, are in the CSV files beside it: see `catalog/lists.ts`.
 */
export interface Provider {
  name: string;
  /** Its places and machine types are catalogued, and its networks are made to order. If not, they are the user's own. */
  isCloud: boolean;
  regions: readonly CatalogRegion[];
  /** Each region is one zone, so a layout over several zones takes several regions. */
  regionsAreZones: boolean;
  /** Matches a zone's name, and captures the region's. */
  zoneName: RegExp | undefined;
  /** Matches what the name of a zone far from its region adds to the region's. */
  outlyingZone: RegExp | undefined;
  /** The usual types, which have no GPUs. */
  machines: Record<string, MachineFacts>;
  /** Whether it takes a type's name in any case. */
  ignoresMachineCase: boolean;
  /** Part of the format's version: changing one would change what a stored design means. */
  defaultMachines: { node?: string; worker?: string };
  /** Matches the Arm types, for those that `machines` lacks. */
  armMachine: RegExp | undefined;
  /** Matches the families for ordinary work, where it also has some for GPUs, storage or the like. */
  everydayMachine: RegExp | undefined;
  /** Current types with whole NVIDIA GPUs. */
  gpuMachine: RegExp | undefined;
  /** Matches the types of earlier generations, retired ones too. Model-supplied. */
  olderMachine: RegExp | undefined;
  /** It makes workers in groups of a size. If not, they are made one by one. */
  hasScalingGroups: boolean;
  nodeSigns: NodeSigns | undefined;
  network: Network;
  betweenZones: Rtt;
  betweenRegions: Survey | undefined;
  /** The control plane that it runs for you. */
  managed: ManagedOffer | undefined;
  /** What exports a design that names no target. */
  target: 'machines' | 'hcloud' | 'layout';
}

/** What gives it away in a list of nodes. */
export interface NodeSigns {
  /** Of `spec.providerID`. */
  schemes: string[];
  /** Matches the key of a label. */
  label: RegExp;
  name?: RegExp;
  version?: RegExp;
  /** Where its storage driver writes the zone. */
  zoneLabel?: string;
}

export interface Network {
  /** The prefix lengths that it takes for a subnet, and the addresses that it keeps at each end. */
  subnet: { widest: number; narrowest: number; start: number; end: number };
  subnetsSpanZones: boolean;
  /** Each zone has a second subnet, for what faces the internet. */
  hasPublicSubnets: boolean;
  /** A region's range is held to the sizes of a subnet, or is of any size, or only says where its subnets go. */
  regionRange: 'subnet-sized' | 'any' | 'unbuilt';
  /**
   * `zonal`: a node in each zone in use, which reaches the controllers of every region.
   * `regional`: outlives any zone, and reaches only the controllers of its own region.
   * `own`: the user's, taken to stand in each zone in use and to reach every controller.
   */
  balancer: 'zonal' | 'regional' | 'own';
  /** The design says in which zones NAT gateways stand. If not, a region has one. */
  hasZonalNat: boolean;
  /** The region's one gateway stands in a zone that the cloud chooses, and is lost with it. */
  choosesNatZone: (region: string) => boolean;
  /** Each NAT gateway counts against `network.eipQuota`. */
  hasEipQuota: boolean;
  /** The machines that one network is reported to take. */
  mostMachines: number;
}

export interface CatalogRegion {
  id: string;
  place: string;
  country: string;
  lat: number;
  lon: number;
  /** Zone ids as a design writes them. A region without zones has one, of its own id. */
  zones: string[];
  /** Open only on request. */
  restricted?: boolean;
  /** A private network cannot leave it. */
  networkZone?: string;
  eksUnsupportedZoneId?: string;
  /** Zones that exist, but that the sampled account could not see, so their letters are not known. */
  hiddenZones?: number;
  /** Fields that come from a model's own knowledge, and from no source. */
  modelSupplied?: string[];
}

/** A `regions.json` holds only what each zone adds to its region's id. */
export const withZoneIds = (regions: CatalogRegion[]): CatalogRegion[] =>
  regions.map((region) => ({
    ...region,
    zones: region.zones.length > 0 ? region.zones.map((suffix) => region.id + suffix) : [region.id],
  }));

export interface MachineType {
  id: string;
  vcpu: number;
  memGiB: number;
  /** Undefined for a type that has GPUs, or a share of one, whose number is not known. */
  gpus?: number;
  arm?: boolean;
  /** Burstable, or on cores that are shared with other tenants. */
  sharedCpu?: boolean;
  /** The IPv4 addresses that all its network interfaces hold. */
  addresses?: number;
  /** AWS: the pods that the VPC plugin has addresses for, without prefix delegation. */
  podsPerNode?: number;
  /** Regions that are known not to offer it. Of any other, nothing is known. */
  notIn?: string[];
}

/** A type as the data files give it. */
export interface MachineFacts extends Omit<MachineType, 'id' | 'addresses' | 'podsPerNode'> {
  interfaces?: number;
  addressesPerInterface?: number;
}

/** A round-trip time, and where the figure is from. */
export interface Rtt {
  ms: number;
  /** `measured` is for this very pair. `typical` is a median of measurements made in many places. */
  basis: 'entered' | 'measured' | 'typical' | 'estimated' | 'assumed';
  source: string;
  date?: string;
}

export const assumedRtt = (ms: number): Rtt => ({ ms, basis: 'assumed', source: "Quorate's default" });

export interface Survey {
  source: string;
  date: string;
  /** A triangle: each region's row holds its round trip to the regions listed before it. */
  measured: Record<string, (number | null)[]>;
  /** A line through the measured pairs, for the others. */
  fit: { baseMs: number; msPerKm: number };
  /** Regions whose figures are from an earlier edition. */
  older?: { date: string; regions: string[] };
}

/** How a way of running Kubernetes uses addresses. The pages of the address rules give each figure's source. */
export interface Platform {
  name: string;
  /** The service ranges that it takes: their prefix lengths, and whether they must be private. */
  services: { widest: number; narrowest: number; mustBePrivate?: boolean };
  /** It cannot take the default service range, and chooses a free one itself. */
  choosesServiceRange?: boolean;
  /** Ranges that it keeps for itself. */
  reserved?: string[];
  /** The limits that an export holds `podsPerNode` to. */
  podsPerNode?: { fewest: number; most: number };
  /** Where pods get their addresses, if `podsUseSubnet` has no say. */
  podsFrom?: 'range' | 'subnet';
  /** The prefix length of a node's block of the pod range. */
  blockPrefix: (podsPerNode: number) => number;
  /** The machines that an upgrade adds to a group. Without it, machines are upgraded in place. */
  surge?: (group: { size: number; zones: number; spot: boolean }) => number;
}

export interface ManagedOffer extends Platform {
  target: 'eks' | 'gke' | 'aks' | 'layout';
  /** It is refused with subnets in fewer zones. */
  fewestZones: number;
  /** Matches the zones that can hold it, if not all can. */
  zones?: RegExp;
  /** A zonal control plane stands in the first of its zones. If not, it may stand in any. */
  zonalIsInFirstZone: boolean;
  /** The addresses that it takes from the subnet of each of its zones. */
  endpointAddresses: number;
}
