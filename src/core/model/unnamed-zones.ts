// "Three different zones" is knowledge, even where the files leave their names to the cloud. Such a zone is told by its
// id, so that naming it is an ordinary rename, in any editor. It differs from every other zone that is drawn.
import type { Region } from './design';

/** Holds the zones of an import whose files name no region. */
export const ASSUMED_REGION = 'assumed-region';

const UNNAMED = /^(?:(.+)-)?unnamed-(\d+)$/;

export const isUnnamedZone = (id: string): boolean => UNNAMED.test(id);

/** From 1. Without a region, an import puts it in the one that it finds or makes up. */
export const unnamedZone = (region: string | undefined, number: number): string =>
  `${region === undefined ? '' : `${region}-`}unnamed-${number}`;

export const regionOfUnnamed = (id: string): string | undefined => UNNAMED.exec(id)?.[1];

export const hasUnnamedZones = ({ zones }: Pick<Region, 'zones'>): boolean => zones.some(({ id }) => isUnnamedZone(id));

/** Ids that the region does not have yet. */
export function moreUnnamedZones({ id, zones }: Region, count: number): string[] {
  const ids = Array.from({ length: zones.length + count }, (_, at) => unnamedZone(id, at + 1));
  return ids.filter((one) => !zones.some((zone) => zone.id === one)).slice(0, count);
}
