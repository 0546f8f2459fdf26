/** A machine, as far as its boot disk depends on it. */
export interface DiskUser {
  /** The Terraform target that builds it. */
  target: string;
  /** An etcd member or a controller, and not a pool's worker. */
  isNode: boolean;
  machine: string;
  vcpu: number | undefined;
}

export interface Disk {
  /** Each is missing where the cloud chooses it, and we do not know how. */
  type: string | undefined;
  giB: number | undefined;
}

/** What the export builds where nothing is set. A provider that bills disks apart has one in its `disks.ts`. */
export type DefaultDisk = (user: DiskUser) => Disk;
