// Amounts as whole numbers, as the scheduler counts them: thousandths of a core, bytes and pieces.
import type { Resources } from '../model/workloads';
import type { Machine } from './types';

const UNITS = new Map([
  ['cpu', 1000],
  ['memoryGiB', 2 ** 30],
]);

/** The kubelet's default. */
const POD_SLOTS = 110;

/** Every list of amounts begins with these. */
export const USUAL_RESOURCES = ['cpu', 'memoryGiB', 'pods', 'gpus'];

export const inOwnUnit = (resource: string, amount: number) => amount / (UNITS.get(resource) ?? 1);

function amounts(names: string[], { cpu, memoryGiB, gpus, resources }: Resources, pods: number, storage: number) {
  const given = new Map(Object.entries({ 'ephemeral-storage': storage, ...resources, cpu, memoryGiB, pods, gpus }));
  return names.map((name) => Math.round((given.get(name) ?? 0) * (UNITS.get(name) ?? 1)));
}

export const requestOf = (names: string[], template: Resources) => amounts(names, template, 1, 0);

export const roomOf = (names: string[], { allocatable }: Machine) =>
  allocatable
    ? amounts(names, allocatable, allocatable.pods ?? POD_SLOTS, Infinity)
    : names.map((name) => (name === 'pods' ? POD_SLOTS : Infinity));

/** What a pod does not ask for may be overdrawn. */
export function fitsIn(free: number[], request: number[]): boolean {
  for (let at = 0; at < request.length; at++) {
    const asked = request[at] ?? 0;
    if (asked > 0 && asked > (free[at] ?? 0)) return false;
  }
  return true;
}

export function addTo(sum: number[], request: number[], times: number): void {
  for (let at = 0; at < request.length; at++) sum[at] = (sum[at] ?? 0) + (request[at] ?? 0) * times;
}
