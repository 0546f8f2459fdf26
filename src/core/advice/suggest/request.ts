import { catalogRegions } from '../../catalog/regions';
import { UNITS, type Resource } from '../../model/capacity';
import type { Goal } from '../../model/design';
import { LIMITS } from '../../model/limits';
import { ok, refuse, type Result } from '../../model/problem';
import { didYouMean, formatNumber, listOf } from '../../model/words';
import { PROVIDER_IDS, PROVIDERS, type ProviderId } from '../../providers';
import type { CatalogRegion } from '../../providers/provider';
import type { Fleet } from './fleet';

export const DEFAULT_WORKERS = 3;
/** Of cores, GiB or GPUs. The smallest machines meet it within the limit on workers. */
export const MOST_CAPACITY = 50_000;

/** Cores, memory and GPUs are what must be left after the loss, like the workers. */
export interface SuggestRequest extends Partial<Record<Resource, number>> {
  provider: ProviderId;
  survive: Goal;
  /** The goal must hold while any one machine is out. */
  maintenance?: boolean;
  /** A region that every option uses. */
  home: string;
  /** How many must be left after the loss. */
  workers: number;
  /** Workers that run today. Each option keeps their main type and their capacity, unless `workers` is 0. */
  like?: Fleet;
  /** The GB a month that the workloads send each other. It changes the cost, and not the layouts. */
  trafficGB?: number;
  /** ISO codes of the only countries to use, or EU. None means any. */
  countries?: readonly string[];
  /** Leave out regions that open only on request, but for the home. */
  skipRestricted?: boolean;
}

export const checkWorkers = (workers: number): Result<number> =>
  Number.isInteger(workers) && workers >= 0 && workers <= LIMITS.workers
    ? ok(workers)
    : refuse(`The workers must be a whole number from 0 to ${formatNumber(LIMITS.workers)}.`);

export const checkNeed = (resource: Resource, amount: number): Result<number> =>
  amount >= 0 && amount <= MOST_CAPACITY
    ? ok(amount)
    : refuse(`The need for ${UNITS[resource][1]} must be a number from 0 to ${formatNumber(MOST_CAPACITY)}.`);

/** In lower case and without accents, as people type a city's name. */
export const plainSpelling = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** The region with this id, or else the only one with this zone or in this place. */
export function findHome(provider: ProviderId, text: string): Result<CatalogRegion> {
  if (!PROVIDERS[provider].isCloud) {
    return refuse(
      'Custom sites have no catalogue of regions and round trips to search. Draw your sites and enter the round trips that you measure, and the verdict will judge them.',
    );
  }
  const regions = catalogRegions(provider);
  const wanted = plainSpelling(text.trim());
  const matches = regions.filter(({ id, place, zones }) =>
    [id, place, ...zones].some((word) => plainSpelling(word) === wanted),
  );
  const [match] = matches;
  if (match && matches.length === 1) return ok(match);
  const idsOf = (some: readonly CatalogRegion[]) => some.map((region) => region.id);
  if (match) return refuse(`"${text}" could be ${listOf(idsOf(matches), 'or')}. Give the region's id.`);

  const owner = PROVIDER_IDS.find((other) => idsOf(catalogRegions(other)).includes(text));
  const hint = owner ? ` It is one of ${PROVIDERS[owner].name}'s.` : didYouMean(text, idsOf(regions));
  return refuse(`The catalogue has no ${PROVIDERS[provider].name} region "${text}".${hint}`);
}
