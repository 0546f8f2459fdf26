import type { Design, Release } from '../../model/design';
import { keyOf } from '../../model/queries';
import { hashOf } from '../identifiers';
import type { Target } from '../target';
import { groupKey } from '../targets/holds';
import { nameOf, WAYS, type Hold, type Way } from './hold';

export interface WayOut {
  way: Way;
  advice: string;
}

export interface Held {
  values: Record<string, string>;
  variables: string[];
  ifRemoved: WayOut;
  ifChanged: WayOut;
}

/** A group of workers, with the most that it may run. */
export interface Size {
  key: string;
  most: number;
  isFixed: boolean;
}

export interface Holds {
  /** By `nameOf`. */
  holds: Map<string, Held>;
  sizes: Size[];
}

/** What an export leaves in Terraform's state. */
export interface Holdings extends Holds {
  stamp: string;
  release?: Release;
}

/** An apply sets a group with no range to its count. These are the groups, by the name of what it would end in each. */
export const cutsOf = ({ sizes }: Holds): Map<string, Size> =>
  new Map(sizes.flatMap((size) => (size.isFixed ? [[`workers of ${size.key} beyond ${size.most}`, size]] : [])));

const isCut = (name: string) => /^workers of .* beyond \d+$/s.test(name);

/** The names of what `before` holds and an apply of `after` would take away. */
export function lostBetween(before: Holds, after: Holds): string[] {
  const ran = new Map(before.sizes.map(({ key, most }) => [key, most]));
  return [
    ...[...before.holds.keys()].filter((name) => !after.holds.has(name)),
    ...[...cutsOf(after)].flatMap(([name, { key, most }]) => (most < (ran.get(key) ?? 0) ? name : [])),
  ];
}

/** A value that may be filled in later. `layout` builds nothing, so there that only tells more of what runs. */
export const NOT_SET = '(not set)';

const sorted = (items: unknown[]) => items.map((item) => JSON.stringify(item)).toSorted();

/**
 * Tells a step of a plan from every other, whatever order its file is in. The release counts, so that a design that
 * is edited back to the machines of the step before is not taken for that step.
 */
export const stampOf = (
  { nodes, pools, apiRegion, terraform }: Design,
  released = terraform?.release?.holds ?? [],
): string =>
  hashOf([
    ...sorted(nodes.map((node) => [keyOf(node), node.roles.toSorted(), node.zone, node.learner === true])),
    ...sorted(pools.map((pool) => [keyOf(pool), pool.count, sorted(Object.entries(pool.zones ?? {}))])),
    apiRegion ?? '',
    ...released,
  ]);

/** A plan takes a range out of use, but never gives its place another. */
function waysOut({ kind, way = kind === 'cluster' ? 'rebuild' : 'steps', advice }: Hold) {
  const by = (taken: Way): WayOut => ({ way: taken, advice: advice ?? WAYS[taken] });
  const isRange = kind === 'network' || kind === 'subnet';
  return { ifRemoved: by(way), ifChanged: by(isRange && way === 'steps' ? 'keep' : way) };
}

/** For a design that the target can express. Holds of one name are joined, and take the way of the first. */
export function holdsOf(design: Design, target: Target): Holds {
  const holds = new Map<string, Held>();
  const unset = target.id === 'layout' ? NOT_SET : 'none';
  const cluster: Hold = { kind: 'cluster', values: { target: target.id, provider: design.provider } };
  for (const hold of [cluster, ...target.holds(design)]) {
    const key = nameOf(hold);
    const held = holds.get(key) ?? { values: {}, variables: [], ...waysOut(hold) };
    for (const [name, value] of Object.entries(hold.values ?? {})) held.values[name] = String(value ?? unset);
    held.variables.push(...(hold.variables ?? []));
    holds.set(key, held);
  }
  const groups = (target.groups?.(design) ?? []).filter(({ max }) => max > 0);
  return {
    holds,
    sizes: groups.map((group) => ({ key: groupKey(group), most: group.max, isFixed: group.min === group.max })),
  };
}

export function holdingsOf(design: Design, target: Target): Holdings {
  const held = holdsOf(design, target);
  const release = design.terraform?.release;
  const cuts = cutsOf(held);
  // Once any of it is drawn again, the step that it was written for is past.
  const isSpent =
    !release?.holds.length || release.holds.some((name) => (isCut(name) ? !cuts.has(name) : held.holds.has(name)));
  return { ...held, stamp: stampOf(design), release: isSpent ? undefined : release };
}

export function withRelease(design: Design, release: Release | undefined): Design {
  const terraform = { ...design.terraform, release };
  return {
    ...design,
    terraform: Object.values(terraform).some((value) => value !== undefined) ? terraform : undefined,
  };
}
