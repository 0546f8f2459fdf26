import { useDrag } from '@app/state/drag';
import { currentDesign } from '@app/state/editor';
import { itemOf } from '@app/state/selection';
import { useView, type Selection } from '@app/state/view';
import type { FailureTest } from '@core/analysis/failure-test';
import type { Rect } from '@core/layout/geometry';
import { boxesIn } from '@core/layout/lanes';
import type { Design } from '@core/model/design';
import { useEffect, type RefObject } from 'react';
import { afterRefit, onAddition } from '../additions';
import { usePointer } from '../drag/drag';
import { bringIntoView, panBy, useViewport, viewportOf } from './viewport';

const EDGE_PX = 32;
const PX_A_FRAME = 10;

/** Pans just far enough to show the element whole. */
export function reveal(element: Element | null, canvas: Element | null): void {
  if (!element || !canvas) return;
  const [{ x, y, width, height }, outer] = [element.getBoundingClientRect(), canvas.getBoundingClientRect()];
  bringIntoView({ x: x - outer.x, y: y - outer.y, width, height }, outer);
}

/** From the layout, since a large drawing has no elements for what is out of view. */
function rectOf(part: Selection, design: Design): Rect | undefined {
  if (part.kind === 'rtt') return undefined;
  const { regions = [] } = useViewport.getState().drawing ?? {};
  if (part.kind === 'region') return regions.find(({ region }) => region?.id === part.id)?.rect;
  const lanes = regions.flatMap((region) => region.lanes);
  if (part.kind === 'zone') return lanes.find(({ zone }) => zone === part.id)?.rect;
  if (part.kind === 'host') return lanes.flatMap(({ hosts }) => hosts).find(({ host }) => host.name === part.id)?.rect;
  const id = itemOf(design, part)?.id;
  return lanes.flatMap(boxesIn).find(({ item }) => item.id === id)?.rect;
}

function revealPart(part: Selection, design: Design, canvas: Element | null): void {
  const rect = rectOf(part, design);
  if (!rect || !canvas) return;
  const { x, y, zoom } = viewportOf(useViewport.getState());
  const shown = { x: x + rect.x * zoom, y: y + rect.y * zoom, width: rect.width * zoom, height: rect.height * zoom };
  bringIntoView(shown, canvas.getBoundingClientRect());
}

/** What a test from outside the drawing takes down. A loss that is only pointed at leaves a view that the user chose. */
function revealLosses(canvas: RefObject<HTMLElement | null>) {
  const show = (test: FailureTest | undefined) => {
    const [lost] = test?.down ?? [];
    if (lost) afterRefit(() => revealPart(lost, currentDesign(), canvas.current));
  };
  const showPlayed = () => !document.activeElement?.closest('.canvas') && show(useView.getState().scenario);
  const stops = [
    useView.subscribe(({ scenario, pointedAt }, before) => {
      if (pointedAt && pointedAt !== before.pointedAt && !useViewport.getState().chosen) show(pointedAt);
      else if (scenario !== before.scenario) showPlayed();
    }),
    // The test's answers are fetched on demand, and take their room later.
    useViewport.subscribe((state, before) => state.canvas !== before.canvas && showPlayed()),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Pans to whatever is added or played, and under a drag that is held at an edge while there is more of the drawing that way. */
export function useAutoPan(canvas: RefObject<HTMLElement | null>): void {
  useEffect(() => onAddition((part, design) => revealPart(part, design, canvas.current)), [canvas]);
  useEffect(() => revealLosses(canvas), [canvas]);

  const isDragging = useDrag((state) => state.dragged !== undefined);
  useEffect(() => {
    const bounds = isDragging && canvas.current?.getBoundingClientRect();
    if (!bounds) return undefined;
    function push(at: number, extent: number, start: number, length: number) {
      if (at >= 0 && at < EDGE_PX && start < 0) return PX_A_FRAME;
      return at > extent - EDGE_PX && at <= extent && start + length > extent ? -PX_A_FRAME : 0;
    }
    let frame: number | undefined;
    function pan() {
      if (!bounds) return;
      const [pointer, state] = [usePointer.getState(), useViewport.getState()];
      const { x, y, zoom } = viewportOf(state);
      const { width = 0, height = 0 } = state.drawing ?? {};
      const across = push(pointer.x - bounds.left, bounds.width, x, width * zoom);
      const down = push(pointer.y - bounds.top, bounds.height, y, height * zoom);
      frame = across || down ? requestAnimationFrame(pan) : undefined;
      panBy(across, down);
    }
    const stopWatching = usePointer.subscribe(() => frame === undefined && pan());
    return () => {
      stopWatching();
      if (frame !== undefined) cancelAnimationFrame(frame);
    };
  }, [isDragging, canvas]);
}
