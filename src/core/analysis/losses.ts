import { clusterOf } from '../cluster/cluster';
import { nameOf, referencesTo, type Reference } from '../cluster/reference';
import { DOMAIN_KINDS, levelOf, type Level } from '../cluster/topology';
import type { Design } from '../model/design';
import { isWhollyDown } from '../model/health';
import { goalCovers, isManaged } from '../model/queries';
import { allOf, type Answer } from './answer';
import { failureOf, type Failure, type Scenario } from './failure';
import { outcomeOf, survivesWith, type Outcome } from './outcome';

/** One single thing lost, and what is left. Under the maintenance goal, a further machine is out in its outcome. */
export interface Loss {
  level: Level;
  /** `managed` is a part of a managed control plane that is not drawn. */
  kind: Reference['kind'] | 'managed';
  id: string;
  /** "cp-1", "a worker of general", "host rack-1" */
  name: string;
  scenario: Scenario;
  outcome: Outcome;
}

const OUTLIVES_A_MACHINE = { regional: true, zonal: false, unknown: null };

function managedLosses(design: Design): Loss[] {
  const intact = outcomeBeforeLoss(design);
  const { kind = 'regional', region, zones = [] } = design.managed ?? {};
  function loss(level: Level, id: string, controller: Answer): Loss {
    const outcome = {
      ...intact,
      controller,
      api: controller,
      survives: survivesWith(design, controller, intact.needsMet),
    };
    return { level, kind: 'managed', id, name: id, scenario: { down: referencesTo('zone', zones) }, outcome };
  }
  return [
    loss('node', "the managed control plane's machine", OUTLIVES_A_MACHINE[kind]),
    ...(region === undefined ? [loss('region', "the managed control plane's region", false)] : []),
  ];
}

/** What the goal takes away with these. */
const goalFailure = (design: Design, down: readonly Reference[]): Failure =>
  Object.assign(failureOf(design, down), { oneMore: design.maintenance });

/** What is left before any loss: under the maintenance goal, with a machine out. */
export const outcomeBeforeLoss = (design: Design): Outcome => outcomeOf(design, goalFailure(design, []));

/** All that an outcome reads of a host that holds only workers. */
function likenessOf(design: Design, host: string): string | undefined {
  const { topology, hostZones, ofUnknownHost } = clusterOf(design);
  let likeness = ofUnknownHost.length > 0 ? (hostZones.get(host) ?? '') : '';
  for (const group of topology.host.get(host)?.groups ?? []) {
    if (group.node) return undefined;
    const { pool, count, working, isTainted, described: { machine = '', allocatable } = {} } = group;
    likeness += `\n${pool.name}\n${machine}\n${count} ${working.length} ${isTainted} ${allocatable && JSON.stringify(allocatable)}`;
  }
  return likeness;
}

/** Every single loss, tried. Hosts come by the hundred and in few kinds, so those that are alike share an outcome. */
export function singleLosses(design: Design): Loss[] {
  const { topology, workingIn } = clusterOf(design);
  const ofHosts = new Map<string | undefined, Outcome>();
  function lose(level: Level, kind: Reference['kind'], id: string): Loss {
    const down = [{ kind, id }];
    const name = kind === 'pool' ? `a worker of ${id}` : kind === 'host' ? `host ${id}` : nameOf(design, { kind, id });
    const likeness = kind === 'host' ? likenessOf(design, id) : undefined;
    const outcome = ofHosts.get(likeness) ?? outcomeOf(design, goalFailure(design, down));
    if (likeness !== undefined) ofHosts.set(likeness, outcome);
    return { level, kind, id, name, scenario: { down }, outcome };
  }
  return [
    ...design.nodes.filter((node) => !isWhollyDown(node)).map(({ name }) => lose('node', 'node', name)),
    ...design.pools.filter((pool) => workingIn.get(pool)).map(({ name }) => lose('node', 'pool', name)),
    ...(isManaged(design) ? managedLosses(design) : []),
    ...DOMAIN_KINDS.flatMap((kind) => [...topology[kind].keys()].map((id) => lose(levelOf(kind), kind, id))),
  ];
}

export const lossesWithinGoal = (design: Design, losses = singleLosses(design)): Loss[] =>
  losses.filter(({ level }) => goalCovers(design.survive, level));

/** The goal `none` asks for no loss, though with `maintenance` it still asks for one machine out. */
export function meetsGoal(design: Design, survives: Record<Level, Answer>): Answer {
  if (design.survive !== 'none') return survives[design.survive];
  return !design.maintenance || outcomeBeforeLoss(design).survives;
}

/** A wider goal includes the narrower ones. */
export function survivalOf(design: Design, losses: readonly Loss[]): Record<Level, Answer> {
  // Machines with no zone may all stand in one that is not drawn.
  const elsewhere = outcomeOf(design, { ...goalFailure(design, []), takesPlace: true });
  const intact = outcomeBeforeLoss(design);
  const survives = (goal: Level) =>
    allOf([
      (goal === 'node' ? intact : elsewhere).survives,
      ...losses.filter((loss) => goalCovers(goal, loss.level)).map((loss) => loss.outcome.survives),
    ]);
  return { node: survives('node'), zone: survives('zone'), region: survives('region') };
}
