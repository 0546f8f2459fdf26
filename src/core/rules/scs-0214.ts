import { clusterOf } from '../cluster/cluster';
import { itemOf } from '../cluster/groups';
import { loadsOf } from '../cluster/topology';
import type { Design } from '../model/design';
import { isManaged, unique } from '../model/queries';
import type { Observation, Rule } from './rule';
import { lossOf } from './support/cause';
import { namesOf, theyAre } from './support/sums';

function controllersTogether(design: Design): Observation | undefined {
  const { controllers } = clusterOf(design);
  const at = namesOf(controllers);
  const isZonal = isManaged(design) && design.managed?.kind === 'zonal';
  if (isZonal || unique(controllers.map(({ host, name }) => host ?? name)).length === 1) {
    return {
      severity: 'error',
      title: 'The control plane does not meet SCS-0214',
      detail: `It MUST be on several physical machines, and ${isZonal ? 'a zonal one is' : theyAre(at)} on 1.`,
      at,
    };
  }
  const [zone, ...others] = unique(controllers.map((node) => node.zone));
  if (zone === undefined || others.length > 0) return undefined;
  return {
    severity: 'warning',
    title: 'The control plane departs from the advice of SCS-0214',
    detail: `It SHOULD be in several zones, and all ${at.length} controllers are in ${zone}.`,
    at,
    cause: lossOf([{ kind: 'zone', id: zone }]),
  };
}

/** It is about where they stand, so those that are down count too. */
function workersTogether(design: Design): Observation | undefined {
  const { groups, regionOf, workers } = clusterOf(design);
  const working = groups.filter(({ duties, count }) => duties.includes('workers') && count > 0);
  const loads = loadsOf(working, regionOf);
  const holdingAll = (load: Map<string, number>) => [...load].find(([, count]) => count === workers)?.[0];
  const [host, zone] = [holdingAll(loads.node), holdingAll(loads.zone)];
  const id = host ?? zone;
  if (id === undefined) return undefined;
  return {
    severity: 'warning',
    title: 'The workers depart from the advice of SCS-0214',
    detail: `They are RECOMMENDED to be in several zones, and losing ${host === undefined ? id : `host ${id}`} leaves none.`,
    at: unique(namesOf(working.map(itemOf))),
    field: ['pools'],
    scenario: { down: [{ kind: host === undefined ? 'zone' : 'host', id }] },
    cause: lossOf([{ kind: host === undefined ? 'zone' : 'host', id }]),
  };
}

export const scs0214: Rule = {
  id: 'scs-0214',
  check: (design) =>
    design.standards?.includes('scs-0214')
      ? [controllersTogether(design) ?? [], workersTogether(design) ?? []].flat()
      : undefined,
};
