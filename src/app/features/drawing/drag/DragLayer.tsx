import { useDrag } from '@app/state/drag';
import { KIND_LABELS, RoleIcon } from '@app/ui/RoleIcon';
import type { Draggable } from '@core/advice/drop';
import { kindOf } from '@core/model/queries';
import { VERDICT_TONES } from '@core/rules/marks';
import { Server } from 'lucide-react';
import { DropVerdict } from '../cards/DropVerdict';
import { usePointer } from './drag';

function iconOf(dragged: Draggable) {
  if (typeof dragged === 'string') return <RoleIcon kind={dragged} />;
  if (dragged.kind === 'host') return <Server size={16} />;
  return <RoleIcon kind={dragged.kind === 'node' ? kindOf(dragged.node) : 'workers'} />;
}

function labelOf(dragged: Draggable): string {
  if (typeof dragged === 'string') return KIND_LABELS[dragged];
  return dragged.kind === 'workers' ? dragged.pool.name : dragged.label;
}

const REACH_PX = 20_000;

/**
 * A paused animation whose time is a position in pixels. Setting a transform instead would make Chromium work out the
 * layers of the whole page again on every move, which takes longer with every card drawn.
 */
function slider(element: Element, axis: 'X' | 'Y'): Animation {
  const transform = [`translate${axis}(0)`, `translate${axis}(${REACH_PX}px)`];
  const animation = element.animate({ transform }, { duration: REACH_PX, fill: 'both' });
  animation.pause();
  return animation;
}

function followPointer(outer: HTMLDivElement) {
  const [across, down] = [slider(outer, 'X'), slider(outer.firstElementChild ?? outer, 'Y')];
  function follow() {
    const { x, y } = usePointer.getState();
    across.currentTime = x;
    down.currentTime = y;
  }
  follow();
  return usePointer.subscribe(follow);
}

/** The copy covers what the place under it says, so it says so itself. */
function VerdictHere() {
  const verdict = useDrag(({ over, overHost, verdicts }) => (overHost ? overHost.verdict : verdicts?.get(over ?? '')));
  return (
    <span className="push" data-tone={verdict && VERDICT_TONES[verdict]}>
      <DropVerdict verdict={verdict} />
    </span>
  );
}

export default function DragLayer() {
  const dragged = useDrag((state) => state.dragged);
  if (!dragged) return null;
  const { grip } = usePointer.getState();
  return (
    <div className="drag-layer" aria-hidden>
      <div ref={followPointer}>
        <div>
          <div className="machine chip dragged hstack" style={{ left: -grip.x, top: -Math.min(grip.y, 32) }}>
            {iconOf(dragged)}
            <span className="truncate">{labelOf(dragged)}</span>
            <VerdictHere />
          </div>
        </div>
      </div>
    </div>
  );
}
