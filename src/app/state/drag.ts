import type { Draggable } from '@core/advice/drop';
import type { Verdict } from '@core/rules/report';
import { create } from 'zustand';

/** Undecided while the workloads are worked out. */
export type DropVerdict = Verdict | 'waiting';

interface DragState {
  dragged?: Draggable;
  /** The lane under the pointer, and the host in it. */
  over?: string;
  overHost?: { name: string; verdict: DropVerdict | undefined };
  /** The verdict that a drop in each zone would give. */
  verdicts?: ReadonlyMap<string, DropVerdict>;
}

export const useDrag = create<DragState>(() => ({}));
