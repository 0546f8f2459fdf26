import type { Design } from '../model/design';
import { clusterOf } from './cluster';
import { endpointOf } from './endpoint';

/** Where the API's load balancers stand: in `apiRegion`, or else in each region with a controller. */
export function balancedRegions(design: Design): string[] {
  const { controllers, groupOfNode, regionOf } = clusterOf(design);
  const used = new Set(controllers.map((node) => regionOf.get(groupOfNode.get(node)?.zones[0] ?? '')));
  const only = controllers.length > 0 ? endpointOf(design)?.region : undefined;
  const ids = design.regions.map(({ id }) => id);
  // Whichever zone a controller is in, it is in the design's only region.
  return ids.filter((id) => (only ? id === only : used.has(id) || (ids.length === 1 && used.size > 0)));
}
