import { groupBy } from '../model/group-by';
import { clusterOf } from '../cluster/cluster';
import { describeRtt, formatMs } from '../analysis/rtt';
import { unique } from '../model/queries';
import type { Rule } from './rule';
import { distanceBetween } from './support/cause';
import { apiPlaces, farthestOf, regionOfPlace, workersByZone } from './support/round-trips';
import { namesOf } from './support/sums';

const ADVISED_MS = 200;

export const workerFarFromApi: Rule = {
  id: 'worker-far-from-api',
  check(design) {
    const places = apiPlaces(design);
    const served = new Set(places.map((place) => regionOfPlace(design, place)));
    const allPlaced = places.length > 0 && clusterOf(design).controllers.every((node) => node.zone !== undefined);
    const workers = workersByZone(design);

    return [...groupBy(workers.keys(), (zone) => regionOfPlace(design, zone))].flatMap(([region, zones]) => {
      const farthest = farthestOf(design, zones, places);
      const isFar = farthest !== undefined && farthest.rtt.ms > ADVISED_MS;
      if (!isFar && (served.has(region) || !allPlaced)) return [];
      const distance = farthest
        ? `The farthest controller, in ${farthest.place}, is ${describeRtt(farthest.rtt)} away, ${isFar ? 'above' : 'within'} the ${formatMs(ADVISED_MS)} advised for workers.`
        : 'The round trip to it is not known.';
      return {
        severity: isFar ? 'warning' : 'info',
        title: `Workers in ${region} ${isFar ? 'reach the API with too little margin' : 'rely on the API in another region'}`,
        detail: `${distance}${isFar ? '' : ' They need no controller of their own.'}`,
        at: unique(zones.flatMap((zone) => namesOf(workers.get(zone) ?? []))),
        involves: zones,
        cause: isFar ? distanceBetween(design, farthest.zone, farthest.place) : undefined,
        rtts: farthest && [farthest.rtt],
      };
    });
  },
};
