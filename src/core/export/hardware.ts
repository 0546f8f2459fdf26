// What a machine type needs of an image and a disk. The families' names decide for types that the catalogue lacks.
import { machineType } from '../catalog/machines';
import { nodeMachine, poolMachine } from '../model/defaults';
import { unique } from '../model/queries';
import { PROVIDERS, type ProviderId } from '../providers';
import { builtPools } from './groups';
import { named } from './preconditions';
import type { Precondition } from './target';

export const isArm = (provider: ProviderId, machine = ''): boolean =>
  machineType(provider, machine)?.arm ?? PROVIDERS[provider].armMachine?.test(machine) ?? false;

/** On Google Cloud, bare metal and the newest families take no Persistent Disk. */
export const needsHyperdisk = (machine = ''): boolean => /^(?:[a-z]4[a-z]?|a3-ultragpu)-|-metal$/.test(machine);

/** Refuses the types that match. `why` ends in the words that lead to their names. */
const refusing =
  (unfit: RegExp, why: string): Precondition =>
  (design) => {
    const machines = [
      ...design.nodes.flatMap((node) => nodeMachine(design, node) ?? []),
      ...builtPools(design).flatMap((pool) => poolMachine(design, pool) ?? []),
    ];
    const found = unique(machines).filter((machine) => unfit.test(machine));
    return found.length > 0 ? `${why} ${named(found)}.` : undefined;
  };

export const noParavirtualMachines = refusing(
  /^(?:c1|m[12]|t1)\./,
  'It boots an HVM image, and AWS takes only a paravirtual one for',
);

export const noFirstGraviton = refusing(
  /^a1\./,
  'It boots Amazon Linux 2023, which needs a newer Arm processor than that of',
);

export const noConfidentialMachines = refusing(
  /^Standard_(?:[DE]C\d+i?[ae]d?s_v\d|NCC)/i,
  'It sets up no confidential computing, without which Azure does not start',
);

export const migratableMachines = refusing(
  /^(?:[ah]\d|g[2-9]|z3-highmem-(?:88|176))|-metal$/,
  'Its machines migrate during maintenance, which Google Cloud refuses for',
);
