import { union } from 'es-toolkit';
import { itemOf } from '../../cluster/groups';
import { clusterOf } from '../../cluster/cluster';
import {
  allMachineTypes,
  isOlderMachine,
  isUsualMachine,
  machineType,
  usualMachineTypes,
} from '../../catalog/machines';
import { networkOf } from '../../model/defaults';
import type { ClusterNode, Design } from '../../model/design';
import { isController, isEtcd } from '../../model/queries';
import { providerOf, type ProviderId } from '../../providers';
import type { MachineType } from '../../providers/provider';
import { leastControllerSize } from '../../rules/controller-undersized';
import { leastEtcdSize } from '../../rules/etcd-undersized';
import { regionOfGroup } from '../../rules/machine-not-offered';
import type { Finding } from '../../rules/rule';
import { TESTED } from '../../rules/scale-beyond-tested';
import { describeSize, fits, type Size } from '../../rules/support/sizes';
import { someOf } from '../../rules/support/sums';
import { configure, type Proposal, type Proposer } from './proposal';
import { ranked } from './ranked';

export const setMachine = (design: Design, names: readonly string[], machine: string): Proposal => ({
  label: `Use ${machine} for ${someOf(names)}`,
  edits: names.map((name) => ({
    type: clusterOf(design).nodeNamed.has(name) ? 'update-node' : 'update-pool',
    name,
    changes: { machine },
  })),
});

function changeMachine(design: Design, { at }: Finding, from: MachineType | undefined, to: MachineType): Proposal {
  const { label, edits } = setMachine(design, at, to.id);
  return { label: to.arm === from?.arm ? label : `${label}, which is ${to.arm ? 'Arm' : 'x86'}`, edits };
}

/** "m6i" of m6i.large, "n2-standard" of n2-standard-2, "Standard_Ds_v5" of Standard_D2s_v5, "ccx" of ccx13. */
const seriesOf = (id: string) => id.replace(/\..*|-\d+$|(?<=^Standard_[A-Z]+|^c[a-z]+)\d+(?!.*\.)/, '');

/** Beyond the usual types, only a current series that the design has chosen for itself. */
function candidatesFor(provider: ProviderId, present: MachineType | undefined): MachineType[] {
  const usual = usualMachineTypes(provider);
  if (!present || isUsualMachine(provider, present.id) || isOlderMachine(provider, present.id)) return usual;
  const kin = allMachineTypes(provider).filter(({ id }) => seriesOf(id) === seriesOf(present.id));
  // A machine with GPUs has them for a reason.
  return present.gpus === 0 ? union(usual, kin) : kin;
}

/** The groups that a finding is about, their type, and the types that none of their regions is known to lack. */
function choicesFor(design: Design, { at }: Finding) {
  const groups = clusterOf(design).built.filter((group) => at.includes(itemOf(group).name));
  const regions = new Set(groups.map((group) => regionOfGroup(design, group)));
  const present = machineType(design.provider, groups[0]?.machine);
  const types = candidatesFor(design.provider, present).filter(
    ({ notIn = [] }) => !notIn.some((region) => regions.has(region)),
  );
  return { groups, present, types };
}

/** The least that is no smaller, of the same architecture if there is one, and of equals the newest. */
export const offeredMachine: Proposer = function* ({ design, finding }) {
  const { present, types } = choicesFor(design, finding);
  if (!present) return undefined;
  const large = types.filter((candidate) => fits(candidate, present)).reverse();
  const [type] = ranked(large, ({ arm, sharedCpu, vcpu, memGiB }) => [
    Number(arm !== present.arm),
    vcpu,
    memGiB,
    Number(sharedCpu !== present.sharedCpu),
  ]);
  if (type) yield changeMachine(design, finding, present, type);
  return 'The catalogue has no machine of that size there.';
};

export const leastSizes = (design: Design, node: ClusterNode): Size[] => [
  ...(isEtcd(node) ? [leastEtcdSize(design)] : []),
  ...(isController(node) ? [leastControllerSize(design)] : []),
];

/** A size that is given comes before any type, so it is what must grow. Nothing shrinks. */
function setSize(design: Design, names: readonly string[], needed: Size[]): Proposal {
  const given = names.map((name) => clusterOf(design).nodeNamed.get(name)?.size);
  const cpu = Math.max(...needed.map(({ vcpu }) => vcpu), given[0]?.cpu ?? 0);
  const memoryGiB = Math.max(...needed.map(({ memGiB }) => Math.ceil(memGiB)), given[0]?.memoryGiB ?? 0);
  return {
    label: `Use ${describeSize({ vcpu: cpu, memGiB: memoryGiB })} for ${someOf(names)}`,
    edits: names.map((name, at) => ({
      type: 'update-node',
      name,
      changes: { size: { ...given[at], cpu, memoryGiB } },
    })),
  };
}

/** The smallest machine that suits all of the nodes' roles, of the same architecture and if possible series. */
export const resize: Proposer = function* ({ design, finding }) {
  const { groups, present, types } = choicesFor(design, finding);
  const sizes = groups.flatMap(({ node }) => (node ? leastSizes(design, node) : []));
  if (groups.some(({ node }) => node?.size)) {
    yield setSize(design, finding.at, sizes);
    return undefined;
  }
  const large = types.filter((candidate) => sizes.every((size) => fits(candidate, size)));
  const [type] = ranked(large, ({ id, arm, sharedCpu, vcpu, memGiB }) => [
    Number(!arm !== !present?.arm),
    vcpu,
    Number(seriesOf(id) !== seriesOf(present?.id ?? '')),
    Number(!!sharedCpu),
    Math.round(memGiB / 4),
    Number(seriesOf(id) !== seriesOf(providerOf(design).defaultMachines.node ?? '')),
  ]);
  if (type) yield changeMachine(design, finding, present, type);
  return 'The catalogue has no machine that large.';
};

export const fewerPods: Proposer = function* ({ design }) {
  if (networkOf(design).podsPerNode > TESTED.podsPerNode) {
    yield configure(`Run at most ${TESTED.podsPerNode} pods a node`, { network: { podsPerNode: TESTED.podsPerNode } });
  }
  return 'Only fewer, larger machines or a second cluster would mend it.';
};
