// Several clusters on one control plane, which are made, dumped, drained and broken together.
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy, sumBy } from 'es-toolkit';
import { UNREACHABLE } from './control-plane';
import { nodesOf, podsOf, tend } from './stand-in-nodes';

const CORDON = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };

const pathOf = ({ metadata }) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
export const isDaemon = ({ metadata }) => metadata.ownerReferences[0].kind === 'DaemonSet';
export const isReady = ({ metadata, status }) =>
  !metadata.deletionTimestamp && !!status.conditions?.some(({ type, status: is }) => type === 'Ready' && is === 'True');

function unlessRefused(error) {
  if (![404, 409, 429].includes(error.status)) throw error;
}

const listOf = async (api, path) => (await api('GET', path)).items;
const remake = (api, pods) => Promise.all(pods.map((pod) => api('DELETE', pathOf(pod)).catch(unlessRefused)));
const isRefused = ({ spec, status }) => !spec.nodeName && status.conditions && !status.nominatedNodeName;
const placesOf = (pods) => pods.flatMap(({ metadata, spec }) => (spec.nodeName ? metadata.uid : [])).join();

/** Whether every claim is bound, every pod is made, and every budget has counted its pods. */
async function haveControllersFinished(api, pods) {
  const [deployments, sets, daemons, claims, budgets] = await Promise.all(
    [
      '/apis/apps/v1/deployments',
      '/apis/apps/v1/statefulsets',
      '/apis/apps/v1/daemonsets',
      '/api/v1/persistentvolumeclaims',
      '/apis/policy/v1/poddisruptionbudgets',
    ].map((path) => listOf(api, path)),
  );
  const readyUnder = ({ metadata: { namespace }, spec }) =>
    pods.filter(
      (pod) =>
        pod.metadata.namespace === namespace &&
        pod.metadata.labels.app === spec.selector.matchLabels.app &&
        isReady(pod),
    ).length;
  return (
    sumBy([...deployments, ...sets], ({ spec }) => spec.replicas) === pods.filter((pod) => !isDaemon(pod)).length &&
    daemons.every(
      ({ status }) => status.observedGeneration && status.currentNumberScheduled >= status.desiredNumberScheduled,
    ) &&
    claims.every(({ status }) => status.phase === 'Bound') &&
    budgets.every(
      (budget) =>
        budget.status.expectedPods > 0 &&
        !budget.status.disruptedPods &&
        budget.status.currentHealthy === readyUnder(budget),
    )
  );
}

const FORGOTTEN_MS = 10_000;

/** The scheduler can lose sight of a pod that takes the name of one which it is just trying. */
function forgottenPods(api) {
  let [last, since] = ['', 0];
  return async (pending) => {
    const unseen = pending.filter(({ spec, status }) => !spec.nodeName && !status.conditions);
    const now = unseen.map(({ metadata }) => metadata.uid).join();
    if (now !== last) [last, since] = [now, Date.now()];
    else if (Date.now() - since > FORGOTTEN_MS) await remake(api, unseen);
  };
}

const STALLED_MS = 60_000;
const MOST_RESTARTS = 3;

/** Without this, a controller that has exited or missed an event is waited for until the test's time is up. */
function stalls(api) {
  let [last, since, restarts] = ['', Date.now(), 0];
  return async (pending) => {
    const waiting = pending.filter((pod) => !isRefused(pod)).map(pathOf);
    const now = `${pending.length} pods are Pending, and these are not refused: ${waiting.join(', ') || 'none'}`;
    if (now !== last) [last, since] = [now, Date.now()];
    if (Date.now() - since < STALLED_MS) return;
    if (++restarts > MOST_RESTARTS) throw new Error(`The control plane does not settle. ${now}.`);
    await api.restartDeciders();
    since = Date.now();
  };
}

/** Plays the kubelets until each pod is Ready or has been refused. A full list is slow, so it is asked for last. */
async function everyPodSeen(api) {
  const [remakeForgotten, restartIfStalled] = [forgottenPods(api), stalls(api)];
  for (; ; await sleep(400)) {
    const pending = await listOf(api, '/api/v1/pods?fieldSelector=status.phase=Pending');
    await Promise.all(pending.map((pod) => tend(api, pod)?.catch(unlessRefused)));
    await remakeForgotten(pending);
    await restartIfStalled(pending);
    if (!pending.every(isRefused)) continue;
    const pods = await podsOf(api);
    await Promise.all(pods.map((pod) => tend(api, pod)?.catch(unlessRefused)));
    if (pods.every((pod) => isReady(pod) || isRefused(pod)) && (await haveControllersFinished(api, pods))) return pods;
  }
}

/**
 * Gives the pods once nothing more can be placed. A refused pod would wait out a back-off, so it is deleted, and its
 * successor is tried at once. A cluster is settled when all of those are refused while nothing moves.
 */
export async function settled(api) {
  const idOf = ({ metadata }) => metadata.labels.cluster;
  const byCluster = (pods) =>
    groupBy(
      pods.filter((pod) => !isDaemon(pod)),
      idOf,
    );
  for (let before = {}; ;) {
    const pods = await everyPodSeen(api);
    const now = byCluster(pods);
    const moved = Object.keys(now).filter((id) => !before[id] || placesOf(before[id]) !== placesOf(now[id]));
    if (moved.length === 0) return pods;
    await remake(
      api,
      moved.flatMap((id) => now[id].filter(isRefused)),
    );
    before = now;
  }
}

export const dumpOf = async ({ kubectl }) =>
  JSON.parse(await kubectl('get', 'nodes,pods,pv,pvc,pdb', '-A', '-o', 'json'));

/** It gives a function from a cluster's id to that cluster's part of the dump. */
export async function dumps(plane) {
  const dump = await dumpOf(plane);
  const idOf = ({ metadata }) => (metadata.namespace ?? metadata.name).split('-')[0];
  return (id) => ({ ...dump, items: dump.items.filter((item) => idOf(item) === id) });
}

async function patchNodes(api, names, specOf) {
  for (const { metadata, spec } of await nodesOf(api)) {
    if (names.includes(metadata.name)) await api('PATCH', `/api/v1/nodes/${metadata.name}`, { spec: specOf(spec) });
  }
}
const withTaints = ({ taints = [] }, more) => [...taints.filter(({ key }) => key !== more[0].key), ...more];

/** Gives the pods that are left, before any is made again. */
export const loseMachines = ({ api, atOnce }, names) =>
  atOnce(async () => {
    await patchNodes(api, names, (spec) => ({ taints: withTaints(spec, UNREACHABLE) }));
    const status = { conditions: [{ type: 'Ready', status: 'Unknown' }] };
    await Promise.all(names.map((name) => api('PATCH', `/api/v1/nodes/${name}/status`, { status })));
    const lost = (await podsOf(api)).filter(({ spec }) => names.includes(spec.nodeName));
    await Promise.all(lost.map((pod) => api('DELETE', `${pathOf(pod)}?gracePeriodSeconds=0`)));
    return podsOf(api);
  });

/** A budget that misses a pod's going, as when a StatefulSet makes it again at once, counts it as out for two minutes. */
async function forgetEvictions(api) {
  for (const { metadata, status } of await listOf(api, '/apis/policy/v1/poddisruptionbudgets')) {
    const path = `/apis/policy/v1/namespaces/${metadata.namespace}/poddisruptionbudgets/${metadata.name}/status`;
    if (status.disruptedPods) await api('PATCH', path, { status: { disruptedPods: null } });
  }
}

/** Evicts as `kubectl drain` does, for as long as anything moves. Gives the pods, and leaves the machines as they were. */
export async function drainMachines({ api, atOnce }, names) {
  const before = await nodesOf(api);
  await atOnce(() => patchNodes(api, names, (spec) => ({ unschedulable: true, taints: withTaints(spec, [CORDON]) })));
  const doomed = (await podsOf(api)).filter((pod) => names.includes(pod.spec.nodeName) && !isDaemon(pod));
  const uids = new Set(doomed.map(({ metadata }) => metadata.uid));
  const isLeft = ({ metadata }) => uids.has(metadata.uid);
  function evict(pod) {
    const { name, namespace } = pod.metadata;
    const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name, namespace } };
    return api('POST', `${pathOf(pod)}/eviction`, eviction).catch(unlessRefused);
  }
  let pods = await everyPodSeen(api);
  for (let isSettled = false; ;) {
    const accepted = (await Promise.all(pods.filter(isLeft).map(evict))).some(Boolean);
    if (!accepted && isSettled) break;
    isSettled = !accepted;
    await forgetEvictions(api);
    pods = await (accepted ? everyPodSeen : settled)(api);
  }
  for (const { metadata, spec } of before.filter((node) => names.includes(node.metadata.name))) {
    await api('PATCH', `/api/v1/nodes/${metadata.name}`, {
      spec: { unschedulable: !!spec.unschedulable, taints: spec.taints ?? [] },
    });
  }
  return { pods, stuck: pods.filter(isLeft) };
}
