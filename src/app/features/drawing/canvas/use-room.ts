import { elementOf } from '@app/state/selection';
import { useView } from '@app/state/view';
import type { Size } from '@core/layout/geometry';
import { useLayoutEffect, type RefObject } from 'react';
import { afterRefit } from '../additions';
import { reveal } from './use-auto-pan';
import { resizeCanvas, roomIn, useViewport } from './viewport';

/** A line more in the verdict, or a lower toolbar, must not rearrange the regions. */
const HEIGHT_SLACK_PX = 48;

/** Keeps the view fitted to the canvas, and gives the room to pack the drawing for, which a dock below does not lessen. */
export function useRoom(ref: RefObject<HTMLElement | null>): Size | undefined {
  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas) return undefined;
    function measure(element: HTMLElement) {
      const { width, height, top } = element.getBoundingClientRect();
      const { selection } = useView.getState();
      // The inspector takes room from below, and must not make what was just clicked jump away.
      if (selection && width === useViewport.getState().canvas.width) return reveal(elementOf(selection), element);
      resizeCanvas({ width, height });
      const bottom = element.closest('.drawing')?.getBoundingClientRect().bottom ?? top + height;
      const now = roomIn({ width, height: bottom - top });
      const { room } = useViewport.getState();
      if (room?.width !== now.width || Math.abs(room.height - now.height) >= HEIGHT_SLACK_PX)
        useViewport.setState({ room: now });
      if (selection) afterRefit(() => reveal(elementOf(selection), element));
    }
    const observer = new ResizeObserver(() => measure(canvas));
    useViewport.setState({ canvas: { width: 0, height: 0 } });
    measure(canvas);
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [ref]);
  return useViewport(({ room }) => room);
}
