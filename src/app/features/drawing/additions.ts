import { useEditor } from '@app/state/editor';
import { machinesOf, selectionOf } from '@app/state/selection';
import type { Selection } from '@app/state/view';
import type { Design } from '@core/model/design';
import { hostsOf, isBlank, zoneIds } from '@core/model/queries';
import { differenceBy } from 'es-toolkit';

function added<T>(now: readonly T[], before: readonly T[], idOf: (one: T) => string): T | undefined {
  // A rename brings a new id, and nothing new to look at.
  if (now.length <= before.length) return undefined;
  const known = new Set(before.map(idOf));
  return now.find((one) => !known.has(idOf(one)));
}

/** More cards than this do not come or go with one edit. */
const MANY_CARDS = 12;

/** Another picture altogether, such as a starter, pasted text or the undoing of that. It is read from the top. */
export function isReplacement(before: Design, design: Design): boolean {
  const onlyIn = (a: Design, b: Design) => differenceBy(a.regions, b.regions, ({ id }) => id).length;
  if (onlyIn(design, before) > 1 || onlyIn(before, design) > 1) return true;
  const [now, earlier] = [machinesOf(design).length, machinesOf(before).length];
  return (isBlank(before) && now > 1) || Math.abs(now - earlier) > Math.max(MANY_CARDS, Math.min(now, earlier));
}

/** The largest part of the drawing that a change has added. */
export function additionTo(before: Design, design: Design): Selection | undefined {
  const [machines, earlier] = [machinesOf(design), machinesOf(before)];
  if (isReplacement(before, design)) return undefined;
  const region = added(design.regions, before.regions, ({ id }) => id);
  if (region) return { kind: 'region', id: region.id };
  const zone = added(zoneIds(design), zoneIds(before), (id) => id);
  if (zone !== undefined) return { kind: 'zone', id: zone };
  const host = added(hostsOf(design), hostsOf(before), (name) => name);
  if (host !== undefined) return { kind: 'host', id: host };
  const item = added(machines, earlier, ({ id }) => id);
  return item && selectionOf(item);
}

/** In the first frame the view is fitted to the new size, and keeps the selection in sight. */
export const afterRefit = (then: () => void) => requestAnimationFrame(() => requestAnimationFrame(then));

/** Calls back once an addition to the open design is drawn, however it was made, until the returned function is called. */
export const onAddition = (show: (addition: Selection, design: Design) => void) =>
  useEditor.subscribe(({ design, opening }, previous) => {
    if (design === previous.design || opening !== previous.opening) return;
    const addition = additionTo(previous.design, design);
    if (!addition) return;
    afterRefit(() => show(addition, useEditor.getState().design));
  });
