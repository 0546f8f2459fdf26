/** A majority: of etcd's voters, or of the members of any replicated store. */
export const quorumOf = (voters: number): number => Math.floor(voters / 2) + 1;
