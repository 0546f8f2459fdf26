// A suggestion's cost, held against that of the design beside it.
import { costsOfBoth } from '../../analysis/cost';
import { describeCountedChange, isSaving } from '../../analysis/cost-words';
import type { Design } from '../../model/design';
import { isManaged, poolSize } from '../../model/queries';
import { formatNumber, listOf } from '../../model/words';
import { providerOf } from '../../providers';
import { fits } from '../../rules/support/sizes';
import { controlPlaneFleet, workerFleet, type Fleet } from './fleet';

export interface CostComparison {
  /** "adds about $70 a month" */
  change: string;
  /** Where it is cheaper, and that is no saving: "with less capacity". */
  drawback?: string;
  /** What keeps the two from being like for like, as sentences. */
  differences: string[];
}

/** "7 × m5.2xlarge and 2 × c6i.large" */
export const describeFleet = ({ types }: Fleet): string =>
  listOf(
    types.map(({ machine, count }) => `${formatNumber(count)} × ${machine ?? 'unnamed type'}`),
    'and',
    3,
  ) || 'none';

const withSize = (fleet: Fleet) =>
  describeFleet(fleet) +
  (fleet.size?.vcpu ? ` (${formatNumber(fleet.size.vcpu)} vCPU, ${formatNumber(fleet.size.memGiB)} GiB)` : '');

const countOf = (fleet: Fleet, type: string | undefined) =>
  fleet.types.find(({ machine }) => machine === type)?.count ?? 0;
const includes = (fleet: Fleet, other: Fleet) =>
  fleet.provider === other.provider && other.types.every(({ machine, count }) => countOf(fleet, machine) >= count);

/** Whether it has at least the other's capacity. `null` where the catalogue cannot say. */
function covers(fleet: Fleet, other: Fleet): boolean | null {
  if (includes(fleet, other)) return true;
  if (includes(other, fleet)) return false;
  return fleet.size && other.size ? fits(fleet.size, other.size) : null;
}

const areOneSize = (a: Fleet, b: Fleet) => a.count === b.count && covers(a, b) && covers(b, a);

/** Nothing where one of the two has no prices. A lower price is called a saving only if no capacity is given up. */
export function compareCost(open: Design, suggested: Design): CostComparison | undefined {
  const costs = costsOfBoth(open, suggested);
  const change = describeCountedChange(...costs);
  if (change === undefined) return undefined;
  const [workers, workersNow] = [workerFleet(suggested), workerFleet(open)];
  const [plane, planeNow] = [controlPlaneFleet(suggested), controlPlaneFleet(open)];
  const differences = [
    open.provider !== suggested.provider && `${providerOf(suggested).name}, against ${providerOf(open).name} now.`,
    !(includes(workers, workersNow) && includes(workersNow, workers)) &&
      `Workers: ${withSize(workers)}, against ${withSize(workersNow)} now.`,
    open.pools.some((pool) => pool.spot && poolSize(pool) > 0) &&
      'No spot workers: those of the open design are priced as on demand.',
    (isManaged(open) || !areOneSize(plane, planeNow)) &&
      `Control plane: ${describeFleet(plane)}, against ${isManaged(open) ? 'a managed one' : describeFleet(planeNow)} now.`,
  ].filter((difference) => typeof difference === 'string');

  const kept = [covers(workers, workersNow), covers(plane, planeNow)];
  if (!isSaving(...costs) || kept.every(Boolean)) return { change, differences };
  const capacity = kept.includes(false) ? 'with less capacity' : 'with capacity that cannot be compared';
  return { change: `lower, but ${capacity}`, drawback: capacity, differences };
}
