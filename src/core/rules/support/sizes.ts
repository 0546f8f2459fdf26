import { groupBy } from '../../model/group-by';
import { machineType } from '../../catalog/machines';
import { resolveNode } from '../../cluster/groups';
import { nominalSize } from '../../cluster/size';
import { nodeMachine } from '../../model/defaults';
import type { ClusterNode, Design } from '../../model/design';
import { namesOf } from './sums';

export interface Size {
  vcpu: number;
  memGiB: number;
}

export const fits = (machine: Size, needed: Size): boolean =>
  machine.vcpu >= needed.vcpu && machine.memGiB >= needed.memGiB;

export const describeSize = ({ vcpu, memGiB }: Size): string => `${vcpu} vCPU and ${memGiB} GiB`;

function machineOf(design: Design, node: ClusterNode): (Size & { id?: string }) | undefined {
  if (!node.size) return machineType(design.provider, nodeMachine(design, node));
  const { cpu, memoryGiB } = nominalSize(design, resolveNode(design, node));
  return cpu === undefined || memoryGiB === undefined ? undefined : { vcpu: cpu, memGiB: memoryGiB };
}

/** These nodes by machine type, or by the size that they are given. One of unknown size cannot be judged. */
export function byMachine(design: Design, nodes: readonly ClusterNode[]) {
  const sized = nodes.flatMap((node) => {
    const machine = machineOf(design, node);
    return machine ? { node, machine } : [];
  });
  return [...groupBy(sized, ({ machine }) => machine.id ?? describeSize(machine)).values()].map((alike) => {
    const [{ machine }, at] = [alike[0], namesOf(alike.map(({ node }) => node))];
    return { machine, at, has: `${machine.id ?? (at.length > 1 ? 'Each' : 'It')} has ${describeSize(machine)}` };
  });
}
