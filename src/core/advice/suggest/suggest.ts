import { monthlyCost, type Cost } from '../../analysis/cost';
import { SIZED } from '../../model/capacity';
import type { Design } from '../../model/design';
import { ok, type Result } from '../../model/problem';
import { machineCount, totalWorkers } from '../../model/queries';
import { listOf, plural } from '../../model/words';
import { providerOf } from '../../providers';
import type { CatalogRegion } from '../../providers/provider';
import { check } from '../../rules/check';
import { isOpenError, type Report } from '../../rules/report';
import { buildDesign } from './build';
import { checkNeed, checkWorkers, findHome, type SuggestRequest } from './request';
import { shapesFor, type Shape } from './shapes';
import { homeOutsideCountries, tooFewPlaces } from './why-none';

export interface Suggestion {
  title: string;
  design: Design;
  report: Report;
  cost: Cost;
  /** A round trip between its voters is estimated from distance. */
  isEstimated: boolean;
  /** What to know before choosing it, beyond its findings. */
  notes: string[];
}

export interface Suggestions {
  /** Best first. Each meets the goal. */
  options: Suggestion[];
  /** Why there is none, or why they leave a home that was asked only to survive a zone. */
  reason?: string;
}

function toSuggestion(request: SuggestRequest, shape: Shape): Suggestion {
  const design = buildDesign(request, shape);
  const report = check(design);
  const isEstimated = !!report.etcd?.members.some(({ rtts }) => rtts.some((rtt) => rtt?.basis === 'estimated'));
  const restricted = shape.sites.flatMap(({ region }) => (region.restricted ? region.id : []));
  const { name, network } = providerOf(design);
  const notes = [
    shape.note,
    design.pools.some(({ taints }) => taints) &&
      'GPUs are counted and not compared: this is the cheapest type that has them.',
    isEstimated && 'It rests on a round trip that is estimated from distance, and may be several times too low.',
    restricted.length > 0 && `${name} opens ${listOf(restricted)} only on request.`,
    machineCount(design) > network.mostMachines &&
      `A ${name} network is reported to take at most ${network.mostMachines} servers.`,
  ].filter((note) => typeof note === 'string');
  return { title: shape.title, design, report, cost: monthlyCost(design), isEstimated, notes };
}

function whyAway({ survive }: SuggestRequest, { id, zones, hiddenZones }: CatalogRegion): string | undefined {
  if (survive !== 'zone' || zones.length >= 3) return undefined;
  const has =
    zones.length === 1
      ? 'is a single zone'
      : `has ${plural(zones.length, 'zone')}${hiddenZones ? ' that the catalogue can name' : ''}`;
  return `${id} ${has}, and etcd needs three to survive the loss of one, so these layouts reach into other regions.`;
}

/** Whole designs that meet the goal. A request that makes no sense is refused; one that cannot be met gets a reason. */
export function suggest(request: SuggestRequest): Result<Suggestions> {
  const { workers } = request;
  const counted = checkWorkers(workers);
  if (!counted.ok) return counted;
  const wrong = SIZED.map((resource) => checkNeed(resource, request[resource] ?? 0)).find((need) => !need.ok);
  if (wrong) return wrong;
  const found = findHome(request.provider, request.home);
  if (!found.ok) return found;
  const home = found.value;

  const outside = homeOutsideCountries(request, home);
  if (outside) return ok({ options: [], reason: outside });
  const tried = shapesFor(request, home).map((shape) => toSuggestion(request, shape));
  if (!tried[0]) return ok({ options: [], reason: tooFewPlaces(request, home) });

  const options = tried.filter(({ report }) => report.verdict === 'meets');
  if (options.length > 0) return ok({ options, reason: whyAway(request, home) });
  if (request.gpus && tried.every(({ design }) => design.pools.length < 2)) {
    return ok({
      options,
      reason: `The catalogue has no priced machine type with GPUs in ${listOf(tried[0].design.regions.map(({ id }) => id))}.`,
    });
  }
  const obstacle = tried[0].report.findings.find(isOpenError)?.message;
  const load = request.like
    ? plural(totalWorkers(tried[0].design), 'worker')
    : `${plural(workers, 'worker')} and their spares`;
  return ok({ options, reason: `The default address ranges cannot hold ${load}. ${obstacle}` });
}
