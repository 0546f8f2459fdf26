import { memoize, sortBy } from 'es-toolkit';
import { PROVIDERS, type ProviderId } from '../providers';
import type { MachineFacts, MachineType } from '../providers/provider';
import { numberIn, tableOf, type Table } from './lists';

function toType(id: string, { interfaces, addressesPerInterface, ...facts }: MachineFacts): MachineType {
  if (!interfaces || !addressesPerInterface) return { id, ...facts };
  // Each interface keeps one address, and two pods use the node's own.
  const podsPerNode = interfaces * (addressesPerInterface - 1) + 2;
  return { id, ...facts, addresses: interfaces * addressesPerInterface, podsPerNode };
}

const usualOf = memoize(
  (provider: ProviderId) =>
    new Map(Object.entries(PROVIDERS[provider].machines).map(([id, facts]) => [id, toType(id, { gpus: 0, ...facts })])),
);

const moreOf = (provider: ProviderId) => tableOf({ provider, name: 'more-machines' });

const byLowerCase = (ids: string[]) => new Map(ids.map((id) => [id.toLowerCase(), id]));
const usualSpellings = memoize((provider: ProviderId) => byLowerCase([...usualOf(provider).keys()]));
const listedSpellings = memoize(({ types }: Table) => byLowerCase(types));

const listed = new WeakMap<object, MachineType>();

function listedType(provider: ProviderId, id: string): MachineType | undefined {
  const row = moreOf(provider).row(id);
  if (!row) return undefined;
  const type =
    listed.get(row) ??
    toType(id, {
      vcpu: Number(row.get('vcpu')),
      memGiB: Number(row.get('memGiB')),
      gpus: numberIn(row, 'gpus'),
      arm: row.get('arm') === '1' || undefined,
      sharedCpu: row.get('sharedCpu') === '1' || undefined,
      notIn: row.get('retired') === '1' ? PROVIDERS[provider].regions.map((region) => region.id) : undefined,
      interfaces: numberIn(row, 'interfaces'),
      addressesPerInterface: numberIn(row, 'addressesPerInterface'),
    });
  listed.set(row, type);
  return type;
}

/** Common, general-purpose types with no GPU: what advice chooses from. They are always at hand. */
export const usualMachineTypes = (provider: ProviderId): MachineType[] => [...usualOf(provider).values()];

export const isUsualMachine = (provider: ProviderId, id: string): boolean => usualOf(provider).has(id);

/** Undefined means that the whole catalogue lacks it. For a type that is not usual, this may throw `ListMissing`. */
export function machineType(provider: ProviderId, written: string | undefined): MachineType | undefined {
  if (written === undefined) return undefined;
  const id = catalogName(provider, written);
  return usualOf(provider).get(id) ?? listedType(provider, id);
}

/** An earlier generation, which clusters still run and nobody should be led to. */
export const isOlderMachine = (provider: ProviderId, id: string): boolean =>
  PROVIDERS[provider].olderMachine?.test(id) ?? false;

/** The usual ones, the everyday families, the others, and then older generations. This may throw `ListMissing`. */
export function allMachineTypes(provider: ProviderId): MachineType[] {
  const more = moreOf(provider).types.flatMap((id) => listedType(provider, id) ?? []);
  const rank = ({ id }: MachineType) =>
    isOlderMachine(provider, id) ? 2 : Number(!PROVIDERS[provider].everydayMachine?.test(id));
  return [...usualMachineTypes(provider), ...sortBy(more, [rank])];
}

/** The catalogue's spelling of a type that is written in another case. */
export function machineSpelling(provider: ProviderId, id: string): string | undefined {
  const lower = id.toLowerCase();
  return usualSpellings(provider).get(lower) ?? listedSpellings(moreOf(provider)).get(lower);
}

/** What to look a type up by. The design keeps its own spelling, which is what has been applied. */
export const catalogName = (provider: ProviderId, id: string): string =>
  PROVIDERS[provider].ignoresMachineCase ? (machineSpelling(provider, id) ?? id) : id;

/** "8 vCPU, 32 GiB, 1 GPU, Arm" */
export function describeMachine({ vcpu, memGiB, gpus, arm, sharedCpu }: MachineType): string {
  const gpuWords = gpus === undefined ? 'GPU count unknown' : gpus > 0 && `${gpus} GPU${gpus > 1 ? 's' : ''}`;
  return [`${vcpu} ${sharedCpu ? 'shared ' : ''}vCPU`, `${memGiB} GiB`, gpuWords, arm && 'Arm']
    .filter(Boolean)
    .join(', ');
}
