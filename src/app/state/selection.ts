import type { Movable } from '@core/advice/drop';
import { exists } from '@core/cluster/reference';
import { perDesign } from '@core/cluster/per-design';
import { hostItemsOf } from '@core/layout/hosts';
import { itemsOf, nodeItemId, workersItemId } from '@core/layout/items';
import type { Design } from '@core/model/design';
import { findNode, findPool, keyOf } from '@core/model/queries';
import type { Spot } from '@core/model/workers';
import { useEditor } from './editor';
import { followSelection, useView, type Selection } from './view';

/** A card on a host is known by that alone, so it stays selected when the host moves. */
export const cardAt = (pool: string, { zone, host }: Spot): Extract<Selection, { kind: 'pool' }> =>
  host === undefined ? { kind: 'pool', id: pool, zone } : { kind: 'pool', id: pool, host };

export const nameOfItem = (item: Movable): string =>
  item.kind === 'host' ? item.name : item.kind === 'node' ? item.node.name : item.pool.name;

export const selectionOf = (item: Movable): Selection =>
  item.kind === 'workers' ? cardAt(item.pool.name, item) : { kind: item.kind, id: nameOfItem(item) };

/** Written as `data-selection` on the element that stands for it. */
export const selectionKey = (selection: Selection): string =>
  JSON.stringify(selection, ['kind', 'id', 'zone', 'host', 'of', 'between']);

export const elementOf = (selection: Selection) =>
  document.querySelector<HTMLElement>(`[data-selection="${CSS.escape(selectionKey(selection))}"]`);

/** React Flow draws a new part a moment after the edit. Should the focus have gone elsewhere by then, it stays there. */
export function focusPart(selection: Selection): void {
  const holder = document.activeElement;
  const focus = () => elementOf(selection)?.focus({ preventScroll: true });
  if (elementOf(selection)) focus();
  else requestAnimationFrame(() => document.activeElement === holder && focus());
}

/** What a key acts on: whatever has the focus in the drawing, or else the selection. */
export function keyTarget(): Selection | undefined {
  const key = document.activeElement?.closest<HTMLElement>('[data-selection]')?.dataset.selection;
  return key ? (JSON.parse(key) as Selection) : useView.getState().selection;
}

export const machinesOf = perDesign((design) => itemsOf(design).filter((item) => item.kind !== 'managed'));

export const drawnHostsOf = (design: Design) => hostItemsOf(design, itemsOf(design));

export function itemOf(design: Design, selection: Selection | undefined): Movable | undefined {
  if (selection?.kind === 'host') return drawnHostsOf(design).find(({ name }) => name === selection.id);
  if (selection?.kind !== 'node' && selection?.kind !== 'pool') return undefined;
  const id = selection.kind === 'pool' ? workersItemId(selection.id, selection) : nodeItemId(selection.id);
  return machinesOf(design).find((item) => item.id === id);
}

export function isInDesign(design: Design, selection: Selection): boolean {
  if (selection.kind !== 'rtt') return exists(design, selection);
  return selection.between.every((id) => exists(design, { kind: selection.of === 'zones' ? 'zone' : 'region', id }));
}

// A machine keeps its key when another tab or Undo renames it, and stays selected with what is being typed for it.
useEditor.subscribe(({ design }, { design: before }) => {
  const { selection } = useView.getState();
  if (design === before || (selection?.kind !== 'node' && selection?.kind !== 'pool')) return;
  const was = (selection.kind === 'node' ? findNode : findPool)(before, selection.id);
  const is = was && design[`${selection.kind}s`].find((item) => keyOf(item) === keyOf(was));
  if (is && is.name !== selection.id) followSelection({ ...selection, id: is.name });
});
