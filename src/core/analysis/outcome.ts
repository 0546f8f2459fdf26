// The one simulator: what is left after a failure. Verdicts, rules, fixes and the failure view all ask it.
import { clusterOf } from '../cluster/cluster';
import type { Requirement } from '../cluster/requirements';
import type { ClusterNode, Design } from '../model/design';
import { hasUndrawn, unique } from '../model/queries';
import { allOf, atLeast, exactly, type Answer, type Bounds } from './answer';
import { isEndpointUp, isManagedUp } from './api';
import { capacityAfter, capacityNeeds, type Capacity, type CapacityNeed } from './capacity';
import type { Failure } from './failure';
import { commitsAfter, rangeOf, type CommitRange, type Commits } from './latency';
import { takesAnyPod, workersLost } from './workers-lost';

/** A requirement, and how many of its machines are left. */
export interface Standing extends Requirement {
  left: Bounds;
}

export interface Outcome {
  /** etcd takes writes. Like the next three, `null` for a managed control plane too. */
  writes: Answer;
  votersUp: number | null;
  quorum: number | null;
  commitMs: CommitRange | null;
  /** A living controller reaches a quorum, and clients reach it. */
  api: Answer;
  workersUp: number | null;
  /** Both of the next two. */
  needsMet: Answer;
  workersMet: Answer;
  capacityMet: Answer;
  /** The API is up and all needs are met. Never `true` while a host is drawn in several zones. */
  survives: Answer;
  voters: Bounds;
  workers: Bounds;
  /** A controller, or the managed control plane, is left. */
  controller: Answer;
  /** The one endpoint, if there is one, is left and reaches a controller. */
  endpoint: Answer;
  /** The needs for workers that are certainly not met. */
  shortfalls: Standing[];
  /** Each need for cores, memory or GPUs that the design states. */
  capacityNeeds: CapacityNeed[];
  commits: Commits | undefined;
  /** What it is the outcome of. Among single losses, that may be another host that is alike. */
  failure: Failure;
  /** Where more is gone than `failure` tells, as are the workers that a test takes down on a card. */
  capacity?: Capacity;
}

/** The nodes whose host is unknown, and could be one that is lost: no known zone tells them apart. */
export function possibleGuests(design: Design, { lost, nodes }: Failure): ClusterNode[] {
  if (lost.host.size === 0) return [];
  const { ofUnknownHost, hostZones } = clusterOf(design);
  const lostIn = new Set([...lost.host].map((host) => hostZones.get(host)));
  return ofUnknownHost
    .filter(
      ({ node, zones }) => !nodes.has(node) && (zones.length === 0 || lostIn.has(undefined) || lostIn.has(zones[0])),
    )
    .map(({ node }) => node);
}

/**
 * The nodes that a failure may take or spare: those with no zone, those whose host is also drawn in a lost one, and
 * those that may stand on a lost host.
 */
export function nodesAtRisk(design: Design, failure: Failure): ClusterNode[] {
  const mayBeOnHost = possibleGuests(design, failure);
  if (!failure.takesPlace) return mayBeOnHost;
  const { unplacedNodes, splitHosts } = clusterOf(design);
  const touched = splitHosts.filter(({ zones }) => zones.some((zone) => failure.lost.zone.has(zone)));
  return unique([...unplacedNodes, ...touched.flatMap(({ guests }) => guests), ...mayBeOnHost]).filter(
    (node) => !failure.nodes.has(node),
  );
}

/** Of a drawing that no cluster can match, nothing is known to survive. */
export const survivesWith = (design: Design, api: Answer, needsMet: Answer): Answer =>
  allOf([api, needsMet, clusterOf(design).splitHosts.length === 0 || null]);

const [ONE, ONE_OR_NONE, NONE] = [
  { least: 1, most: 1 },
  { least: 0, most: 1 },
  { least: 0, most: 0 },
];

/** What is left for each requirement that the failure touches, or that is always asked. */
function standingsAfter(design: Design, failure: Failure, atRisk: readonly ClusterNode[]): Standing[] {
  const { alwaysAsked, justMet, requirementsOnNode, forWorkers, ofPool } = clusterOf(design);
  const standings = new Map<Requirement, Standing>();
  function take(requirements: readonly Requirement[] = [], lost: Bounds): void {
    for (const requirement of requirements) {
      const { duty, pool, total, up, needed } = requirement;
      const standing = standings.get(requirement) ?? { duty, pool, total, up, needed, left: { least: up, most: up } };
      standing.left.least -= lost.most;
      standing.left.most -= lost.least;
      standings.set(requirement, standing);
    }
  }
  take(alwaysAsked, NONE);
  for (const node of failure.nodes) take(requirementsOnNode.get(node), ONE);
  for (const node of atRisk) take(requirementsOnNode.get(node), ONE_OR_NONE);
  const ofPools = workersLost(design, failure);
  ofPools.forEach((lost, pool) => take(ofPool.get(pool), lost));
  const ofDesign = forWorkers.skipsTainted ? workersLost(design, failure, takesAnyPod) : ofPools;
  for (const lost of ofDesign.values()) take([forWorkers], lost);
  if (!failure.oneMore) return [...standings.values()];
  take(justMet, NONE);
  for (const { left } of standings.values())
    [left.least, left.most] = [Math.max(0, left.least - 1), Math.max(0, left.most - 1)];
  return [...standings.values()];
}

const isMet = ({ left, needed }: Pick<Standing, 'left' | 'needed'>) => atLeast(left, needed);

export function outcomeOf(design: Design, failure: Failure): Outcome {
  const atRisk = nodesAtRisk(design, failure);
  const standings = standingsAfter(design, failure, atRisk);
  // A managed control plane has neither of the first two.
  const voters = standings.find(({ duty }) => duty === 'voters');
  const controllers = standings.find(({ duty }) => duty === 'controllers');
  const needs = standings.filter(({ duty }) => duty === 'workers');
  const workers = needs[0]?.left ?? NONE;
  // Machines that are not drawn can only help, but for voters, which also raise the quorum.
  const mayHaveWorkers = hasUndrawn(design, 'workers');
  const mayHaveVoters = hasUndrawn(design, 'etcd');
  const hasEnough = (need: Standing) => isMet(need) || (mayHaveWorkers && !need.pool ? null : isMet(need));
  const workersMet = allOf(needs.map(hasEnough));
  const sized = capacityNeeds(design, failure, atRisk);
  const capacityMet = allOf(sized.map(isMet));
  const needsMet = allOf([workersMet, capacityMet]);
  const writes = voters && !mayHaveVoters ? isMet(voters) : null;
  const drawn = controllers ? isMet(controllers) : isManagedUp(design, failure);
  const controller = drawn === false && hasUndrawn(design, 'controllers') ? null : drawn;
  const endpoint = isEndpointUp(design, failure, atRisk) ?? (controller === false ? false : null);
  const api = allOf([!voters || writes, controller, endpoint]);
  const commits = writes === false ? undefined : commitsAfter(design, failure.nodes);

  return {
    writes,
    votersUp: voters && !mayHaveVoters ? exactly(voters.left) : null,
    quorum: voters?.needed ?? null,
    commitMs: rangeOf(commits),
    api,
    workersUp: mayHaveWorkers ? null : exactly(workers),
    needsMet,
    workersMet,
    capacityMet,
    survives: survivesWith(design, api, needsMet),
    voters: voters?.left ?? NONE,
    workers,
    controller,
    endpoint,
    shortfalls: needs.filter((need) => hasEnough(need) === false),
    capacityNeeds: sized,
    commits,
    failure,
  };
}

/** Worked out only when it is asked for, since most designs state no need for it. */
export const capacityOf = (design: Design, { failure, capacity }: Outcome): Capacity =>
  capacity ?? capacityAfter(design, failure, nodesAtRisk(design, failure));
