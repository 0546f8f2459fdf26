// What applying a plan would do to a control plane, counted against the cluster as it is.
import { quorumOf } from '../../../model/quorum';
import type { Harm, Role } from '../../../model/design';
import { groupBy } from '../../../model/group-by';
import { sum } from '../../../model/queries';
import { listOf, plural } from '../../../model/words';
import type { ResourceCluster } from '../resources';
import type { Machines } from '../resources/machines';
import { textIn } from '../resources/resource';
import { controlPlaneOf, type Member } from '../resources/self-hosted';
import type { Plan } from './plan';
import { isRebuilt, isRolled, stoppedBy } from './stops';

interface Hit {
  member: Member;
  /** How many of its machines go at once. */
  count: number;
  verb: 'deletes' | 'replaces' | 'stops' | 'shrinks' | 'rolls';
  by?: string[];
}

/** Tells what the plan does to each machine or group. `planned` are the machines as they will be. */
export function hitsOf({ changes, after }: Plan, planned: Machines[]): (member: Member) => Hit[] {
  const next = new Map(planned.map((each) => [each.resource.address, each]));
  const halted = new Set(
    after
      .filter(({ type, values }) => type === 'aws_ec2_instance_state' && textIn(values, 'state') === 'stopped')
      .flatMap(({ values }) => textIn(values, 'instance_id') ?? []),
  );
  return (member) => {
    const { address, type, values } = member.resource;
    const [change, will] = [changes.get(address), next.get(address)];
    const { count = 1 } = member;
    if (change?.action === 'delete') return [{ member, count, verb: 'deletes' }];
    if (change && (change.action === 'replace' || isRebuilt(type, change)))
      return [{ member, count, verb: 'replaces' }];
    if (member.single?.down) return [];
    if (will?.single?.down || halted.has(textIn(values, 'id') ?? '')) return [{ member, count, verb: 'stops' }];
    if (!change) return [];
    const by = stoppedBy(type, change);
    if (by.length > 0) return [{ member, count, verb: 'stops', by }];
    const fewer = count - (will?.count ?? count);
    if (fewer > 0) return [{ member, count: fewer, verb: 'shrinks' }];
    return isRolled(type, change) ? [{ member, count: 0, verb: 'rolls' }] : [];
  };
}

/** "It replaces a and b, and stops c for a new instance_type." */
function told(hits: Hit[]): string {
  const deeds = [...groupBy(hits, ({ verb, by = [] }) => [verb, ...by].join()).values()].map((alike) => {
    const [{ verb, by }] = alike;
    const names = listOf(
      alike.map(({ member }) => member.resource.address),
      'and',
      5,
    );
    if (verb === 'rolls') return `has ${names} renew its machines in turn`;
    return `${verb} ${names}${by ? ` to change ${listOf(by)}` : ''}`;
  });
  return `It ${listOf(deeds, 'and', 4)}.`;
}

const isUp = ({ single }: Member) => !single?.down;

function tally(nodes: Member[], hits: Hit[], role: Role) {
  const holders = nodes.filter(({ roles }) => roles.includes(role));
  const own = hits.filter(({ member }) => member.roles.includes(role));
  const countOf = (some: { count?: number }[]) => sum(some.map(({ count = 1 }) => count));
  const lost = countOf(own.filter(({ member }) => isUp(member)));
  return { hits: own, total: countOf(holders), lost, left: countOf(holders.filter(isUp)) - lost };
}

function harmsTo(nodes: Member[], hits: Hit[]): Harm[] {
  const [voters, controllers] = [tally(nodes, hits, 'etcd'), tally(nodes, hits, 'controller')];
  const quorum = quorumOf(voters.total);
  const leaves = `That leaves ${voters.left} of ${plural(voters.total, 'voter')}, and etcd needs ${quorum}.`;
  if (voters.lost > 0 && voters.left < quorum) {
    const wiped = sum(voters.hits.map(({ verb, count }) => (verb === 'stops' ? 0 : count)));
    const to = voters.total - wiped < quorum ? 'data' : 'quorum';
    return [{ to, reason: `${told(voters.hits)} ${leaves} Change one member in each apply.` }];
  }
  const harms: Harm[] = [];
  if (controllers.lost > 0 && controllers.left === 0)
    harms.push({ to: 'controllers', reason: `${told(controllers.hits)} Change one controller in each apply.` });
  if (voters.hits.length > 0) {
    const advice = voters.hits.every(({ verb }) => verb === 'stops')
      ? 'Check first that the others are healthy.'
      : 'A member whose machine is gone stays a voter: remove it from etcd first, and add its successor as a learner.';
    harms.push({ to: 'member', reason: [told(voters.hits), ...(voters.lost > 0 ? [leaves] : []), advice].join(' ') });
  }
  return harms;
}

export function harmsOf(cluster: ResourceCluster, plan: Plan, hitsOn: (member: Member) => Hit[]): Harm[] {
  const { selfHosted, address } = cluster;
  if (!selfHosted) {
    const { action = 'update' } = plan.changes.get(address) ?? {};
    return action === 'update'
      ? []
      : [{ to: 'cluster', reason: `It ${action}s ${address}, and all that runs on it is lost.` }];
  }
  const { members, untold } = selfHosted.others();
  const { nodes } = controlPlaneOf(selfHosted, members);
  const harms = harmsTo(nodes, nodes.flatMap(hitsOn));
  const doubtful = untold.filter(({ roles }) => roles.join() !== 'worker').flatMap(hitsOn);
  if (doubtful.length === 0 || harms.some(({ to }) => to !== 'member')) return harms;
  // At worst, all of them vote.
  const mayVote = doubtful.map((hit): Hit => ({ ...hit, member: { ...hit.member, roles: ['etcd'] } }));
  const [worst] = harmsTo([...nodes, ...mayVote.map(({ member }) => member)], [...nodes.flatMap(hitsOn), ...mayVote]);
  if (!worst || worst.to === 'member') return harms;
  return [
    {
      to: 'unknown',
      reason: `${told(doubtful)} No tag or name gives their role, and as voters they would take the quorum.`,
    },
    ...harms,
  ];
}
