import { workerFleet } from '@core/advice/suggest/fleet';
import { DEFAULT_WORKERS, type SuggestRequest } from '@core/advice/suggest/request';
import { catalogRegion, FALLBACK_HOME, openRegionsNear } from '@core/catalog/regions';
import type { Design } from '@core/model/design';
import { regionOfZone, totalWorkers } from '@core/model/queries';
import { providerOf, type ProviderId } from '@core/providers';

/** What the open design suggests asking for. Two thirds of its workers outlive a loss, so an option needs no more. */
export function firstRequest(design: Design): SuggestRequest {
  const candidates = [regionOfZone(design, design.nodes[0]?.zone), ...design.regions];
  const home = candidates.find((region) => region && catalogRegion(design.provider, region.id));
  const workers = design.needs?.workers || Math.floor((2 * totalWorkers(design)) / 3) || DEFAULT_WORKERS;
  const like = totalWorkers(design) > 0 ? workerFleet(design) : undefined;
  const request = {
    ...FALLBACK_HOME,
    survive: design.survive,
    maintenance: design.maintenance,
    trafficGB: design.trafficGB,
    ...design.needs,
    workers,
    like,
  };
  if (home) return { ...request, provider: design.provider, home: home.id };
  return providerOf(design).isCloud ? withProvider(request, design.provider) : request;
}

/** The home moves to that provider's nearest region that is open to all. */
export function withProvider(request: SuggestRequest, provider: ProviderId): SuggestRequest {
  const [nearest] = openRegionsNear(provider, catalogRegion(request.provider, request.home));
  return { ...request, provider, home: nearest?.id ?? request.home };
}
