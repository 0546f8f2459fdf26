// The causes that several rules can see. Each is made of codes and subjects, so no wording decides what belongs together.
import { clusterOf } from '../../cluster/cluster';
import type { Design } from '../../model/design';

/** The round trips between etcd's voters. */
export const VOTERS_APART = 'voters apart';
/** Machines that are down, where the goal would be met with them back. It is then the cause of every fatal loss. */
export const MACHINES_DOWN = 'machines down';
export const NO_CONTROL_PLANE = 'no control plane';
/** Even with nothing lost. */
export const TOO_FEW_WORKERS = 'too few workers';

const causeOf = (kind: string, subjects: readonly string[]) => [kind, ...subjects.toSorted()].join('\n');

/** Too much stands in just these places. */
export const lossOf = (lost: readonly { kind: string; id: string }[]): string =>
  causeOf(
    'loss',
    lost.map(({ kind, id }) => `${kind} ${id}`),
  );

export const machineTypeOf = (names: readonly string[]): string => causeOf('machine type', names);

/** From a zone to a zone or region. With voters at both ends, it is the distance that they have between them too. */
export function distanceBetween(design: Design, zone: string, place: string): string {
  const { regionOf, voters } = clusterOf(design);
  const regionOfPlace = (id: string) => regionOf.get(id) ?? id;
  const endOf = regionOfPlace(zone) === regionOfPlace(place) ? (id: string) => id : regionOfPlace;
  const ends = [zone, place].map(endOf);
  const hasVoter = (end: string) => voters.some((voter) => voter.zone !== undefined && endOf(voter.zone) === end);
  return ends.every(hasVoter) ? VOTERS_APART : causeOf('distance', ends);
}
