// How large a machine is. A guess at its type gives no size: a figure that rests on it would be made up.
import { machineType } from '../catalog/machines';
import { guessesOf } from '../model/assumed';
import { byResource, type Resource } from '../model/capacity';
import type { Design } from '../model/design';
import { itemOf, type Group } from './groups';

export type KnownSize = Record<Resource, number | undefined>;

/** A real machine whose type was not given is not of our default type. */
function isTypeKnown(group: Group): boolean {
  const item = itemOf(group);
  if (group.pool && group.described?.machine !== undefined) return true;
  if (item.machine !== undefined) return guessesOf(item).machine !== item.machine;
  return guessesOf(item).machine === undefined && !group.pool?.workers?.some(({ names }) => names);
}

/** Its type, unless that would be a guess, or a size stands in its place. */
export function knownType(group: Group): string | undefined {
  const { size, machine } = itemOf(group);
  return isTypeKnown(group) && (!size || machine !== undefined || isOfOwnType(group)) ? group.machine : undefined;
}

const isOfOwnType = (group: Group) =>
  !!group.pool && (group.described?.machine ?? group.pool.machine) !== group.pool.machine;

/** As it is sold. */
export function nominalSize(design: Design, group: Group): KnownSize {
  const size = isOfOwnType(group) ? undefined : itemOf(group).size;
  const type = machineType(design.provider, knownType(group));
  return {
    cpu: size?.cpu ?? type?.vcpu,
    memoryGiB: size?.memoryGiB ?? type?.memGiB,
    gpus: size?.gpus ?? (type ? type.gpus : size && 0),
  };
}

export const allocatableOf = (group: Group) =>
  (group.pool && group.described?.allocatable) ?? (isOfOwnType(group) ? undefined : itemOf(group).allocatable);

/** What counts toward `needs`: an imported machine's allocatable, and a drawn one's nominal size. */
export function sizeOf(design: Design, group: Group): KnownSize {
  const allocatable = allocatableOf(group);
  if (!allocatable) return nominalSize(design, group);
  return byResource(
    (resource) => allocatable[resource] ?? (resource === 'gpus' ? 0 : nominalSize(design, group)[resource]),
  );
}
