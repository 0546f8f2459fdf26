const MB = 1024 * 1024;

export const LIMITS = {
  designBytes: 16 * MB,
  /** Unpacked. */
  linkBytes: MB,
  pastedRttsBytes: MB,
  pastedLines: 10_000,
  pastedPings: 200,
  nesting: 32,
  /** Three times what 5,000 nodes and 50,000 pods take, and few enough to parse in a heap of 1 GB. */
  yamlTokens: 1_200_000,
  aliasedValues: 100_000,
  regions: 60,
  zones: 200,
  nodes: 500,
  pools: 1000,
  hosts: 5000,
  workers: 100_000,
  workloads: 20_000,
  pods: 200_000,
  trafficGB: 1_000_000_000,
  nameLength: 63,
  /** As in Kubernetes, where a node's name may be a whole domain name. */
  machineNameLength: 253,
  reasonLength: 2000,
  /** A longer file is read as a stream. No design is longer, in any encoding. */
  heldBytes: 64 * MB,
  /** What kubectl prints as JSON. */
  dumpBytes: 4096 * MB,
  /** Several times what Kubernetes stores of one, with its managed fields and indent. */
  objectBytes: 16 * MB,
  importJsonOrTableBytes: 128 * MB,
  importYamlOrHclBytes: 16 * MB,
} as const;

export const sizeInWords = (bytes: number): string =>
  bytes < 1024 * MB ? `${bytes / MB} MB` : `${bytes / 1024 / MB} GB`;
