import { onOpen, useEditor } from '@app/state/editor';
import { useView } from '@app/state/view';
import type { Command } from '@app/ui/command';
import { LEGIBLE_ZOOM, zoomToFit, type Rect, type Size } from '@core/layout/geometry';
import type { Layout } from '@core/layout/layout';
import type { Viewport } from '@xyflow/react';
import { clamp } from 'es-toolkit';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { create } from 'zustand';
import { isReplacement } from '../additions';

export const MOST_ZOOM = 2;
/** Below this a card's words are too small to read, and each lane shows a summary. */
const SUMMARY_ZOOM = 0.78;
const SUMMARY_WIDTH_PX = 96;
const ZOOM_STEP = 1.25;
const MARGIN = { side: 20, top: 14, bottom: 50 };
const REVEAL_MARGIN = 16;
/** So much of the drawing stays in view, however far it is scrolled. */
const ALWAYS_IN_VIEW_PX = 120;
/** A canvas wider than this shows a small drawing larger than life. */
const LAPTOP_CANVAS_PX = 1150;

interface ViewportState {
  /** Where the user has put it. Until then it follows the drawing. */
  chosen?: Viewport;
  fitted: Viewport;
  /** Fit has asked for all of it in view, however small. Otherwise following leaves cards legible, where they began so. */
  showsAll?: boolean;
  canvas: Size;
  /** What the drawing is packed for. With a new object it is arranged afresh. */
  room?: Size;
  /** Undefined until a design that is opened has been fitted. */
  drawing?: Layout;
}

export const useViewport = create<ViewportState>(() => ({
  fitted: { x: 0, y: 0, zoom: 1 },
  canvas: { width: 0, height: 0 },
}));

export const viewportOf = (state: ViewportState) => state.chosen ?? state.fitted;
export const moveViewport = (chosen: Viewport) => useViewport.setState({ chosen });

/** The zoom, while it is one that shows summaries. */
export function summaryZoomOf(state: ViewportState): number | undefined {
  const { zoom } = viewportOf(state);
  return zoom < SUMMARY_ZOOM ? zoom : undefined;
}

export const roomIn = ({ width, height }: Size): Size => ({
  width: Math.max(1, width - 2 * MARGIN.side),
  height: Math.max(1, height - MARGIN.top - MARGIN.bottom),
});

/** Far enough out to see it all, and no further, where even summaries would have no room. */
export const leastZoomOf = ({ canvas, drawing = canvas }: { canvas: Size; drawing?: Size }) =>
  Math.min(0.5, zoomToFit(roomIn(canvas), drawing));

/** What the user can pan over: left, top, right and bottom, in the drawing's coordinates. */
export function reachOf(state: ViewportState): [number, number, number, number] {
  const { canvas, drawing = canvas } = state;
  const beyond = (extent: number) => Math.max(0, extent - ALWAYS_IN_VIEW_PX) / viewportOf(state).zoom;
  const [x, y] = [beyond(canvas.width), beyond(canvas.height)];
  return [-x, -y, drawing.width + x, drawing.height + y];
}

/** A dock below takes no more from summaries than leaves them whole. */
function leastForSummaries(room: Size, drawing: Layout): number {
  const used = drawing.regions
    .flatMap(({ lanes }) => lanes)
    .filter(({ items, hosts }) => items.length + hosts.length > 0);
  return Math.min(zoomToFit(room, drawing), SUMMARY_WIDTH_PX / Math.min(...used.map(({ rect }) => rect.width)));
}

/** As far down as it was, where there is that much to scroll. */
function fit({ canvas, room = canvas, drawing, showsAll, fitted }: ViewportState): Viewport {
  if (!drawing) return fitted;
  const whole = Math.min(zoomToFit(roomIn(canvas), drawing), clamp(canvas.width / LAPTOP_CANVAS_PX, 1, 1.5));
  const least = drawing.arrangement.isInCards ? LEGIBLE_ZOOM : leastForSummaries(room, drawing);
  const zoom = showsAll ? whole : Math.max(whole, least);
  // The inspector covers part of the canvas, so there is more to scroll while it is open.
  const end = useView.getState().selection ? -Infinity : canvas.height - MARGIN.bottom - drawing.height * zoom;
  return {
    x: Math.max(MARGIN.side / 2, Math.round((canvas.width - drawing.width * zoom) / 2)),
    y: Math.min(MARGIN.top, Math.max(fitted.y, Math.round(end))),
    zoom,
  };
}

export const resizeCanvas = (canvas: Size) =>
  useViewport.setState((state) => ({ canvas, fitted: fit({ ...state, canvas }) }));

export const showLayout = (drawing: Layout) =>
  useViewport.setState((state) => {
    const last = state.drawing;
    const isAsLarge = last?.width === drawing.width && last.height === drawing.height;
    const fitted = isAsLarge ? state.fitted : fit({ ...state, drawing });
    // An edit after Fit must not turn cards into summaries.
    return { drawing, fitted, showsAll: state.showsAll && fitted.zoom < LEGIBLE_ZOOM };
  });

/** From summaries to cards, with this in the middle, or with its top left corner in view. */
export function zoomInOn({ x, y, width, height }: Rect): void {
  const { canvas, drawing = canvas } = useViewport.getState();
  const offset = (start: number, length: number, all: number, extent: number, margin: number) => {
    const centred = Math.max(margin, (extent - length) / 2) - start;
    // No emptiness on one side while the other is cut off.
    return all < extent ? (extent - all) / 2 : Math.min(margin, Math.max(centred, extent - margin - all));
  };
  moveViewport({
    x: offset(x, width, drawing.width, canvas.width, MARGIN.side),
    y: offset(y, height, drawing.height, canvas.height, MARGIN.bottom),
    zoom: 1,
  });
}

export function panBy(x: number, y: number): void {
  const now = viewportOf(useViewport.getState());
  if (x !== 0 || y !== 0) moveViewport({ ...now, x: now.x + x, y: now.y + y });
}

/** The least shift that brings a span into view. Of one that is too long, the start is shown. */
function shiftIntoView(start: number, length: number, extent: number): number {
  if (start >= 0 && start + length <= extent) return 0;
  const toStart = REVEAL_MARGIN - start;
  return start < 0 ? toStart : Math.max(toStart, extent - REVEAL_MARGIN - start - length);
}

/** Pans to a rectangle of the canvas. That is not the user's choice, so a view that follows the drawing goes on doing so. */
export function bringIntoView({ x, y, width, height }: Rect, canvas: Size): void {
  const across = shiftIntoView(x, width, canvas.width);
  // Clear of the zoom buttons.
  const down = shiftIntoView(y, height, canvas.height - MARGIN.bottom);
  if (across === 0 && down === 0) return;
  const state = useViewport.getState();
  const now = viewportOf(state);
  const moved = { ...now, x: now.x + across, y: now.y + down };
  useViewport.setState(state.chosen ? { chosen: moved } : { fitted: moved });
}

function zoomBy(factor: number): void {
  const state = useViewport.getState();
  const now = viewportOf(state);
  const zoom = clamp(now.zoom * factor, leastZoomOf(state), MOST_ZOOM);
  const keeping = (centre: number, offset: number) => centre - ((centre - offset) * zoom) / now.zoom;
  moveViewport({ x: keeping(state.canvas.width / 2, now.x), y: keeping(state.canvas.height / 2, now.y), zoom });
}

/** Arranges it afresh, and follows it from the top. */
const startOver = (changes: Partial<ViewportState>) =>
  useViewport.setState((state) => {
    const now = { ...state, ...changes, fitted: { ...state.fitted, y: MARGIN.top } };
    return { ...now, chosen: undefined, room: now.room && { ...now.room }, fitted: fit(now) };
  });

onOpen(() => startOver({ showsAll: false, drawing: undefined }));
useEditor.subscribe(({ design }, previous) => {
  if (design !== previous.design && isReplacement(previous.design, design))
    startOver({ showsAll: false, drawing: undefined });
});

export const zoomOutCommand: Command = {
  label: 'Zoom out',
  icon: ZoomOut,
  keys: ['-'],
  repeats: true,
  run: () => zoomBy(1 / ZOOM_STEP),
};
export const zoomInCommand: Command = {
  label: 'Zoom in',
  icon: ZoomIn,
  keys: ['+', '='],
  repeats: true,
  run: () => zoomBy(ZOOM_STEP),
};
export const fitCommand: Command = {
  label: 'Fit the drawing',
  icon: Maximize,
  keys: ['F'],
  repeats: true,
  run: () => startOver({ showsAll: true }),
};
