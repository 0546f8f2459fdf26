import { useDrag } from '@app/state/drag';
import { useMode, useShownDesign, useView } from '@app/state/view';
import { CommandButton } from '@app/ui/CommandButton';
import { focusCanvas, isStillFocused } from '@app/ui/focus';
import type { Size } from '@core/layout/geometry';
import { arrangerFor } from '@core/layout/layout';
import { useEffect, useLayoutEffect, useMemo, useRef, type CSSProperties } from 'react';
import { Toolbar } from '../Toolbar';
import { partsOf } from './parts';
import { RoundTrips } from './RoundTrips';
import { Surface } from './Surface';
import { reveal, useAutoPan } from './use-auto-pan';
import { useRoom } from './use-room';
import {
  fitCommand,
  showLayout,
  summaryZoomOf,
  useViewport,
  viewportOf,
  zoomInCommand,
  zoomOutCommand,
} from './viewport';
import './canvas.css';

function ZoomControls() {
  const percent = useViewport((state) => Math.round(viewportOf(state).zoom * 100));
  return (
    <div className="zoom floating">
      <CommandButton command={zoomOutCommand} variant="ghost" compact iconOnly />
      <span className="muted small">{percent}%</span>
      <CommandButton command={zoomInCommand} variant="ghost" compact iconOnly />
      <CommandButton command={fitCommand} variant="ghost" compact iconOnly />
    </div>
  );
}

function Drawing({ room }: { room: Size }) {
  const design = useShownDesign();
  const before = useView((state) => state.overlay?.before);
  const canAddRegion = useMode() === 'editing';
  const arrange = useMemo(() => arrangerFor(room), [room]);
  const { atRest, opened } = useMemo(() => arrange(design, before), [arrange, design, before]);
  const layout = useDrag(({ dragged }) => dragged !== undefined && atRest.hasNarrowLanes) ? opened() : atRest;
  const isFitted = useViewport(({ drawing }) => drawing !== undefined);
  useLayoutEffect(() => showLayout(layout), [layout, isFitted]);

  const isSummary = useViewport((state) => summaryZoomOf(state) !== undefined);
  // Until a design that is opened has been fitted, its zoom is not known, and a large one's cards would be drawn in vain.
  const parts = useMemo(
    () => (isFitted ? partsOf(layout, { canAddRegion, isSummary }) : []),
    [layout, canAddRegion, isSummary, isFitted],
  );
  return (
    <Surface parts={parts}>
      <RoundTrips design={design} layout={layout} isSummary={isSummary} />
    </Surface>
  );
}

export default function Canvas() {
  const mode = useMode();
  const ref = useRef<HTMLDivElement>(null);
  const room = useRoom(ref);
  const summaryZoom = useViewport(summaryZoomOf);
  const drawing = useMemo(() => room && <Drawing room={room} />, [room]);
  useAutoPan(ref);
  useEffect(() => {
    if (isStillFocused(document.body)) focusCanvas();
  }, []);

  return (
    <div className="canvas vstack" data-mode={mode} tabIndex={-1}>
      <Toolbar />
      <div
        ref={ref}
        className="canvas-flow"
        data-summary={summaryZoom && true}
        style={{ '--zoom': summaryZoom } as CSSProperties}
        onFocus={({ target }) =>
          target.matches(':focus-visible') && requestAnimationFrame(() => reveal(target, ref.current))
        }
      >
        {drawing}
      </div>
      <ZoomControls />
    </div>
  );
}
