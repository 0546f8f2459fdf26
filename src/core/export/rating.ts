import { compact } from 'es-toolkit';
import { perDesign } from '../cluster/per-design';
import { ownBlockPrefix, podBlockPrefix, podsFrom } from '../cluster/platform';
import { chosenTarget } from '../cluster/target';
import type { Design, TargetId } from '../model/design';
import { isBlank, zoneIds } from '../model/queries';
import { isUnnamedZone } from '../model/unnamed-zones';
import { listOf } from '../model/words';
import { mixedPoolDifferences } from './groups';
import type { Fit, Rating, Target } from './target';
import { TARGETS } from './targets';
import { diskRefusal, traitDifferences, traitNotes } from './targets/pool-traits';

/** The design with `id` as its target. It is left as it is where that is so already. */
export const withTarget = (design: Design, id = chosenTarget(design)): Design =>
  id === chosenTarget(design) ? design : { ...design, terraform: { ...design.terraform, target: id } };

export const findTarget = (id: TargetId): Target => TARGETS[id];

function unnamedZones(design: Design): string | undefined {
  const unnamed = zoneIds(design).filter(isUnnamedZone);
  return unnamed.length > 0
    ? `Give ${listOf(unnamed, 'and', 3)} ${unnamed.length > 1 ? 'their names' : 'its name'} first.`
    : undefined;
}

function blockDifference(design: Design): string | false {
  const [drawn, built] = [podBlockPrefix(design), ownBlockPrefix(design)];
  return (
    podsFrom(design) === 'range' && drawn !== built && `Each node gets a /${built} of the pod range, not a /${drawn}.`
  );
}

function fitOf(design: Design, target: Target): Fit {
  if (isBlank(design)) return { kind: 'cannot', reason: 'Nothing has been drawn yet.' };
  for (const precondition of [unnamedZones, ...target.requires, () => diskRefusal(design, target.id)]) {
    const reason = precondition(design);
    if (reason !== undefined) return { kind: 'cannot', reason };
  }
  const differences = compact([
    ...(target.differences?.(design) ?? []),
    ...(design.undrawn ?? []).map(
      ({ part }) =>
        `Only what is drawn is built, and the cluster has more ${part === 'etcd' ? 'of a datastore' : part}.`,
    ),
    blockDifference(design),
    ...mixedPoolDifferences(design),
    ...traitDifferences(design, target.id),
  ]);
  return { kind: differences.length > 0 ? 'changed' : 'exact', differences };
}

function ownRating(design: Design, target: Target): Rating {
  const fit = fitOf(design, target);
  if (fit.kind === 'cannot') return fit;
  const notes = compact([
    design.regions.some(({ nat }) => nat === 'unknown') && 'NAT is not known, so a gateway is built in each zone.',
    ...target.notes(design),
    ...traitNotes(design, target.id),
  ]);
  return {
    ...fit,
    notes: notes.map((note) => (typeof note === 'string' ? note : note.text)),
    losses: notes.filter((note) => typeof note !== 'string'),
  };
}

/** Every target's rating. One that cannot express the design names one that can, an exact one if there is any. */
export function rateTargets(design: Design): { target: Target; rating: Rating }[] {
  const all = Object.values(TARGETS).map((target) => ({ target, rating: ownRating(design, target) }));
  const best = (kind: Rating['kind']) => all.find(({ rating }) => rating.kind === kind)?.target.id;
  const alternative = best('exact') ?? best('changed');
  return all.map(({ target, rating }) => ({
    target,
    rating: rating.kind === 'cannot' && alternative ? { ...rating, alternative } : rating,
  }));
}

export function rateTarget(design: Design, id: TargetId): Rating {
  const rating = ownRating(design, findTarget(id));
  if (rating.kind !== 'cannot') return rating;
  return rateTargets(design).find(({ target }) => target.id === id)?.rating ?? rating;
}

/** A plan asks this of many steps, and reads no note. */
export const chosenRating = perDesign((design) => fitOf(design, findTarget(chosenTarget(design))));

/** The target that builds a design. None does if its own cannot express it. */
export const builderOf = (design: Design): Target | undefined =>
  chosenRating(design).kind === 'cannot' ? undefined : findTarget(chosenTarget(design));
