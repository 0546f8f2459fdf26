// A pool's labels, taints and disk size as a target builds them, and what its rating says of the rest.
import { machineType } from '../../catalog/machines';
import { poolMachine } from '../../model/defaults';
import type { Design, Pool, TargetId } from '../../model/design';
import { groupBy } from '../../model/group-by';
import { CLOUD_EFFECTS, isLabelKey, isLabelValue, taintParts, writeTaint, type TaintParts } from '../../model/labels';
import { keyOf, unique } from '../../model/queries';
import { formatNumber, listOf } from '../../model/words';
import { builtPools } from '../groups';
import { cloudName } from '../identifiers';
import { named } from '../preconditions';
import { POOL_RULES, type PoolRules, type Trait } from './pool-rules';

export interface Traits {
  /** Without the label `pool`, which every target gives. */
  labels: [key: string, value: string][];
  taints: string[];
  diskGiB?: number;
}

/** Why a label or a taint is not passed on. With `isSet`, the workers get it all the same. */
interface Omission {
  why: string;
  isSet?: true;
}

/** By the kubelet, the cloud's controller, a storage driver, or our own boot hook. */
const FROM_THE_MACHINE =
  /^(?:(?:beta\.)?kubernetes\.io\/(?:arch|os)$|(?:topology|failure-domain\.beta)\.kubernetes\.io\/(?:zone|region)$|topology\.(?:k8s\.aws|gke\.io|[a-z.]+\.csi\.(?:aws|azure)\.com)\/)/;
const KUBERNETES_OWN = /(?:^|\.)(?:kubernetes|k8s)\.io\//;
const KUBELET_MAY_SET = /(?:^|\.)(?:node|kubelet)\.kubernetes\.io\/|^beta\.kubernetes\.io\/instance-type$/;
const FROM_A_STATE =
  /^(?:node\.kubernetes\.io\/(?:not-ready|unreachable|unschedulable|out-of-service|network-unavailable|\w+-pressure)|node\.cloudprovider\.kubernetes\.io\/.*|karpenter\.sh\/.*|ToBeDeletedByClusterAutoscaler|DeletionCandidateOfClusterAutoscaler)$/;

function syntaxFault({ platform, longestKey = Infinity }: PoolRules, key: string, value: string): Omission | false {
  if (!isLabelKey(key) || !isLabelValue(value)) return { why: 'Kubernetes takes no such key or value' };
  return key.length > longestKey && { why: `${platform} takes keys of up to ${longestKey} characters` };
}

function labelOmission(rules: PoolRules, key: string, value: string): Omission | false {
  const { platform, ownLabels, nameLabels, reservedLabels, needsLabelValues } = rules;
  if (key === 'pool') return { why: "it is set to the pool's key, by which a runbook finds the workers" };
  if (/^(?:beta\.)?kubernetes\.io\/os$/.test(key) && value !== 'linux') return { why: 'the workers run Linux' };
  if (nameLabels?.test(key)) return { why: `its value is for ${platform} to choose` };
  if (FROM_THE_MACHINE.test(key) || ownLabels?.test(key)) return { why: 'that follows from the machine', isSet: true };
  if (reservedLabels?.test(key)) return { why: `${platform} reserves that prefix` };
  if (KUBERNETES_OWN.test(key) && !KUBELET_MAY_SET.test(key))
    return { why: 'a kubelet may not give that to its own node, so use kubectl label' };
  if (needsLabelValues && value === '') return { why: `${platform} takes no empty value` };
  return syntaxFault(rules, key, value);
}

function taintOmission(rules: PoolRules, taint: TaintParts, kept: TaintParts[]): Omission | false {
  const { platform, reservedTaints, mostTaints = Infinity } = rules;
  if (FROM_A_STATE.test(taint.key)) return { why: "that follows from a node's state", isSet: true };
  if (reservedTaints?.test(taint.key)) return { why: `${platform} reserves that prefix` };
  if (kept.some(({ key, effect }) => key === taint.key && effect === taint.effect))
    return { why: 'a node takes one taint of each key and effect' };
  if (kept.length >= mostTaints) return { why: `${platform} gives a node at most ${mostTaints}` };
  return syntaxFault(rules, taint.key, taint.value);
}

const strictness = ({ effect }: TaintParts) => Object.keys(CLOUD_EFFECTS).indexOf(effect);

/** In an order of their own, since on some targets another would replace the workers. The strictest taints come first. */
function sift(pool: Pool, rules: PoolRules) {
  const omitted: (Omission & { kind: 'label' | 'taint'; name: string })[] = [];
  const ownNames = [cloudName(keyOf(pool)), keyOf(pool)];
  const labels = Object.entries(pool.labels ?? {})
    .filter(([key, value]) => key !== 'pool' || !ownNames.includes(value))
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .filter(([key, value]) => {
      const omission = labelOmission(rules, key, value);
      if (omission) omitted.push({ ...omission, kind: 'label', name: key });
      return !omission;
    });
  const drawn = unique((pool.taints ?? []).map((taint) => writeTaint(taintParts(taint))))
    .filter((taint) => !pool.spot || taint !== rules.spotTaint)
    .toSorted()
    .map(taintParts)
    .toSorted((a, b) => strictness(a) - strictness(b));
  const taints: TaintParts[] = [];
  for (const taint of drawn) {
    const omission = taintOmission(rules, taint, taints);
    if (omission) omitted.push({ ...omission, kind: 'taint', name: writeTaint(taint) });
    else taints.push(taint);
  }
  return { labels, taints: taints.map(writeTaint), omitted };
}

function diskRange({ provider }: Design, { disk }: PoolRules): [least: number, most: number] {
  return (typeof disk === 'object' && disk[provider]) || [1, Infinity];
}

export function traitsOf(design: Design, target: TargetId, pool: Pool): Traits {
  const rules = POOL_RULES[target];
  const { labels, taints } = sift(pool, rules);
  const [least] = diskRange(design, rules);
  const diskGiB = pool.diskGiB === undefined || rules.disk === 'fixed' ? undefined : Math.max(pool.diskGiB, least);
  return { labels, taints, diskGiB };
}

/**
 * What workers keep for life, in words, and empty if none is set. A NoExecute taint is among it everywhere: given to
 * workers that run, it evicts all their pods at once, whatever their budgets.
 */
export function lastingTraits(design: Design, target: TargetId, pool: Pool): Record<Trait, string> {
  const { labels, taints, diskGiB } = traitsOf(design, target, pool);
  const lasts = (trait: Trait) => !POOL_RULES[target].updates.includes(trait);
  const listed = (what: string, items: string[]) => (items.length > 0 ? `${what} ${items.join(',')}` : '');
  return {
    diskGiB: diskGiB === undefined ? '' : `a disk of ${diskGiB} GiB`,
    labels: listed('labels', lasts('labels') ? labels.map((label) => label.join('=')) : []),
    taints: listed(
      'taints',
      taints.filter((taint) => lasts('taints') || taintParts(taint).effect === 'NoExecute'),
    ),
  };
}

/** Terraform compares only values that both its state and the export have, so these are held as part of one that always is. */
export function withTraits(value: string | undefined, traits: string[]): string | undefined {
  const set = traits.filter(Boolean);
  return set.length > 0 ? `${value} with ${listOf(set)}` : value;
}

/** As the modules of EKS and GKE take one. */
export function cloudTaint(written: string): TaintParts {
  const taint = taintParts(written);
  return { ...taint, effect: CLOUD_EFFECTS[taint.effect] ?? taint.effect };
}

export function diskRefusal(design: Design, target: TargetId): string | undefined {
  const [, most] = diskRange(design, POOL_RULES[target]);
  const large = builtPools(design).find(({ diskGiB = 0 }) => diskGiB > most);
  return large && `A worker's disk has at most ${formatNumber(most)} GiB here, and pool ${large.name} asks for more.`;
}

function omissions(design: Design, target: TargetId, areSet: boolean): string[] {
  const pools = design.pools.filter(({ labels, taints }) => labels || taints);
  return builtPools({ ...design, pools }).flatMap((pool) => {
    const omitted = sift(pool, POOL_RULES[target]).omitted.filter(({ isSet = false }) => isSet === areSet);
    return [...groupBy(omitted, ({ kind, why }) => `${kind} ${why}`).values()].map((alike) => {
      const [{ kind, why }] = alike;
      const which = `the ${kind}${alike.length > 1 ? 's' : ''} ${named(alike.map(({ name }) => name))}`;
      return areSet
        ? `Pool ${pool.name} is not given ${which}: ${why}.`
        : `Pool ${pool.name} is built without ${which}: ${why}.`;
    });
  });
}

/** They decide where pods may run, and so the verdict. */
export const traitDifferences = (design: Design, target: TargetId): string[] => omissions(design, target, false);

function hasGpus(design: Design, pool: Pool): boolean {
  const type = machineType(design.provider, poolMachine(design, pool));
  return pool.size?.gpus === undefined ? type !== undefined && type.gpus !== 0 : pool.size.gpus > 0;
}

export function traitNotes(design: Design, target: TargetId): string[] {
  const { gpus } = POOL_RULES[target];
  const ofPool = (pool: Pool) => {
    const { diskGiB } = traitsOf(design, target, pool);
    const instead = diskGiB ? `${diskGiB} GiB, the least that holds the image` : 'the disk of its machine type';
    return [
      diskGiB !== pool.diskGiB && `Pool ${pool.name} asks for a disk of ${pool.diskGiB} GiB, and gets ${instead}.`,
      pool.workers?.some(({ labels = {}, taints = [] }) => Object.keys(labels).length + taints.length > 0) &&
        `Some workers of ${pool.name} have labels or taints beyond the pool's, and are built with the pool's alone.`,
      gpus && hasGpus(design, pool) && `Pool ${pool.name} has GPUs. ${gpus}`,
    ].flatMap((note) => note || []);
  };
  return [...omissions(design, target, true), ...builtPools(design).flatMap(ofPool)];
}
