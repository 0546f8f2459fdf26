// One cause gives one finding: of the losses that the goal covers, only the narrowest kind that fails is reported,
// until the user accepts it.
import { endpointOf } from '../../cluster/endpoint';
import { clusterOf } from '../../cluster/cluster';
import type { Loss } from '../../analysis/losses';
import { machineOut, scenarioToShow } from '../../analysis/maintenance';
import { dutiesOf, workingDutiesOf, type Duty } from '../../cluster/requirements';
import { LEVELS, type Level } from '../../cluster/topology';
import { domainOf } from '../../cluster/reference';
import type { Design } from '../../model/design';
import { downCountOf, isDownAs } from '../../model/health';
import { joinSentences, listOf, plural } from '../../model/words';
import { goalCovers, isManaged, regionName, sum, unique } from '../../model/queries';
import { acceptanceOf, type Observation } from '../rule';
import { lossOf } from './cause';
import { isOrAre, namesOf, someOf, theyAre } from './sums';

export interface FatalLosses {
  level: Level;
  losses: [Loss, ...Loss[]];
  at: string[];
  involves: string[];
  accepted: boolean;
}

/** An empty zone or region is fatal only where all is lost already, and is no place that must change. */
function isEmptyPlace(design: Design, { kind, id }: Loss): boolean {
  if (kind !== 'zone' && kind !== 'region') return false;
  const { usedZones, zonesOf } = clusterOf(design);
  const endpoint = endpointOf(design);
  const isRegion = domainOf(design, { kind, id })?.kind === 'region';
  if (isRegion && (id === endpoint?.region || (isManaged(design) && id === design.managed?.region))) return false;
  const zones = kind === 'zone' ? [id] : (zonesOf.get(id) ?? []);
  return !zones.some((zone) => usedZones.has(zone) || endpoint?.zones.includes(zone));
}

/** `managedZones` are the places to name for an undrawn part of a managed control plane. */
export function fatalLosses(
  design: Design,
  fatal: readonly Loss[],
  ruleFor: (level: Level) => string,
  managedZones: readonly string[] = [],
): FatalLosses[] {
  const reported: FatalLosses[] = [];
  for (const level of LEVELS) {
    const all = fatal.filter((loss) => loss.level === level);
    const held = all.filter((loss) => !isEmptyPlace(design, loss));
    const [first, ...rest] = held.length > 0 ? held : all;
    if (!first || !goalCovers(design.survive, level)) continue;
    const places = unique(held.flatMap(({ kind, id }) => (kind === 'managed' ? managedZones : id)));
    const involves = level === 'region' ? places.map((id) => regionName(design, id)) : places;
    // A rule of its own already tells a site's risk from that of the zone whose id it shares.
    const at = ruleFor('zone') === ruleFor(level) ? involves : places;
    const accepted = acceptanceOf(design, ruleFor(level), at) !== undefined;
    reported.push({ level, losses: [first, ...rest], at, involves, accepted });
    if (!accepted) break;
  }
  return reported;
}

/** "eu-west-1a or eu-west-1b" */
export const describeLosses = (losses: readonly Loss[]): string => someOf(namesOf(losses), 'or');

/** The loss that leaves the least. */
export const worstOf = ({ losses }: FatalLosses, left: (loss: Loss) => number): Loss =>
  losses.reduce((worst, loss) => (left(loss) < left(worst) ? loss : worst));

/** Without a control plane nothing changes, and nothing stops either. That is no comfort if no worker is left. */
export const podsCarryOn = ({ losses }: FatalLosses): string | false =>
  losses.every(({ outcome }) => outcome.workers.most > 0) && 'Running pods carry on.';

/** The machines of this duty that count for nothing before any loss. */
export function idleAlready(design: Design, duty: Duty): string | false {
  const idle = design.nodes.filter((node) => dutiesOf(node).includes(duty) && !workingDutiesOf(node).includes(duty));
  if (duty !== 'workers') return idle.length > 0 && `${theyAre(namesOf(idle))} down already.`;
  const { groups, workers, forWorkers } = clusterOf(design);
  const down = sum(design.pools.map(downCountOf)) + idle.filter((node) => isDownAs(node, 'worker')).length;
  const working = sum(groups.map((group) => (group.working.includes('workers') ? group.count : 0)));
  const counts = { down, cordoned: workers - working - down, 'behind a taint': working - forWorkers.up };
  const states = Object.entries(counts).filter(([, count]) => count > 0);
  const parts = states.map(([state, count]) => `${plural(count, 'worker')} ${isOrAre(count)} ${state}`);
  return parts.length > 0 && `${listOf(parts)}.`;
}

function outForMaintenance(design: Design, { scenario, outcome }: Loss, duty: Duty): string | false {
  const out = design.maintenance && machineOut(design, scenario, outcome, duty);
  return !!out && `That is with ${out.kind === 'pool' ? `a worker of ${out.id}` : out.id} out for maintenance.`;
}

/** `shown` is the loss to play, `sums` its figures, and `remarks` the rest of the detail. */
export function lossError(
  design: Design,
  duty: Duty,
  fatal: FatalLosses,
  shown: Loss,
  consequence: string,
  [sums, ...remarks]: (string | false | undefined)[],
): Observation {
  const { level, losses, at, involves } = fatal;
  const title = `Losing ${describeLosses(losses)}${design.maintenance ? ' during maintenance' : ''} ${consequence}`;
  const detail = joinSentences([sums, outForMaintenance(design, shown, duty), idleAlready(design, duty), ...remarks]);
  const scenario = scenarioToShow(design, shown, duty);
  return { severity: 'error', title, detail, at, involves, level, scenario, cause: lossOf(losses) };
}
