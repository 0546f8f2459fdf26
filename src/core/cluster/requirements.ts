// What must be left after a loss. The verdict, the search for fixes and the order of a plan all ask these.
import type { ClusterNode, Design, Pool, Role } from '../model/design';
import { isDownAs } from '../model/health';
import { hasUndrawn, isController, isManaged, isVoter, isWorker, sum } from '../model/queries';
import { quorumOf } from '../model/quorum';

interface DutyRule {
  role: Role;
  isDoneBy: (node: ClusterNode) => boolean;
  /** How many of `total` must be left. */
  needed: (total: number, design: Design) => number;
}

export const DUTY_RULES = {
  voters: { role: 'etcd', isDoneBy: isVoter, needed: quorumOf },
  controllers: { role: 'controller', isDoneBy: isController, needed: () => 1 },
  workers: {
    role: 'worker',
    isDoneBy: isWorker,
    needed: (total, design) => design.needs?.workers ?? (hasUndrawn(design, 'workers') ? 1 : Math.min(1, total)),
  },
} satisfies Record<string, DutyRule>;

/** What machines are counted for. */
export type Duty = keyof typeof DUTY_RULES;
export const DUTIES = Object.keys(DUTY_RULES) as Duty[];

export const dutiesOf = (node: ClusterNode): Duty[] => DUTIES.filter((duty) => DUTY_RULES[duty].isDoneBy(node));

/** Those of its duties that it does now. */
export const workingDutiesOf = (node: ClusterNode): Duty[] =>
  dutiesOf(node).filter((duty) => !isDownAs(node, DUTY_RULES[duty].role) && !(duty === 'workers' && node.cordoned));

export interface Requirement {
  duty: Duty;
  /** Set where only one pool's workers count. */
  pool?: Pool;
  /** Set where those behind a taint do not. */
  skipsTainted?: boolean;
  total: number;
  /** Those that work before anything is lost. */
  up: number;
  needed: number;
}

/** How many a loss may take. Under the maintenance goal one is out already. */
export const spareOf = ({ maintenance }: Design, { up, needed }: Pick<Requirement, 'up' | 'needed'>): number =>
  up - needed - (maintenance ? 1 : 0);

interface Counted {
  duties: Duty[];
  working: Duty[];
  count: number;
  pool?: Pool;
  isTainted: boolean;
}

export const countsToward = ({ duty, pool, skipsTainted }: Requirement, group: Counted): boolean =>
  group.working.includes(duty) && (!pool || group.pool === pool) && !(skipsTainted && group.isTainted);

/** Where every worker has a taint, the pods are taken to tolerate them. */
function hasTaintedAndNot(design: Design, groups: readonly Counted[]): boolean {
  const has = (isTainted: boolean) =>
    groups.some((group) => group.isTainted === isTainted && group.count > 0 && group.duties.includes('workers'));
  return has(true) && (has(false) || hasUndrawn(design, 'workers'));
}

const countAs = (duty: Duty, groups: readonly Counted[], which: 'duties' | 'working') =>
  sum(groups.map((group) => (group[which].includes(duty) ? group.count : 0)));

/** The cluster's own. The provider answers for a managed control plane, whatever is drawn beside it. */
export const clusterRequirements = (design: Design, groups: readonly Counted[]): Requirement[] =>
  DUTIES.filter((duty) => duty === 'workers' || !isManaged(design)).map((duty) => {
    const skipsTainted = duty === 'workers' && hasTaintedAndNot(design, groups);
    const counted = skipsTainted ? groups.filter(({ isTainted }) => !isTainted) : groups;
    const total = countAs(duty, counted, 'duties');
    return {
      duty,
      skipsTainted,
      total,
      up: countAs(duty, counted, 'working'),
      needed: DUTY_RULES[duty].needed(total, design),
    };
  });

/** `groups` are the pool's own. */
export function poolRequirements(pool: Pool, groups: readonly Counted[]): Requirement[] {
  if (!pool.needs) return [];
  const [total, up] = [countAs('workers', groups, 'duties'), countAs('workers', groups, 'working')];
  return [{ duty: 'workers', pool, total, up, needed: pool.needs }];
}
