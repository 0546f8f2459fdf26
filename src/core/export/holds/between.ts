import type { Design } from '../../model/design';
import { chosenTarget } from '../../cluster/target';
import { builderOf } from '../rating';
import { heldBack, type HeldBack } from './held-back';
import { holdingsOf, holdsOf } from './holdings';

/** What Terraform would hold back, were the one design's export applied over the other's. Each has its own target. */
export function heldBackBetween(earlier: Design, next: Design): HeldBack[] {
  const [before, after] = [earlier, next].map((design) => {
    const builder = builderOf(design);
    // Stamps matter only to a release.
    return builder && (next.terraform?.release ? holdingsOf : holdsOf)(design, builder);
  });
  const held = before && after ? heldBack(before, after) : [];
  // All else follows from another target.
  return chosenTarget(earlier) === chosenTarget(next) ? held : held.slice(0, 1);
}
