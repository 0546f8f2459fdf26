// The parts are drawn, and work, before React Flow has come. It then takes them over, to pan and zoom.
import { focusPart, keyTarget } from '@app/state/selection';
import { finishTyping } from '@app/ui/focus';
import { attempt } from '@app/ui/notices';
import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { PartView, type Part } from './parts';
import { useViewport, viewportOf } from './viewport';

export interface SurfaceProps {
  parts: Part[];
  /** Drawn with the parts, in their coordinates. */
  children: ReactNode;
}

function Still({ parts, children }: SurfaceProps) {
  const { x, y, zoom } = useViewport(viewportOf);
  return (
    <div className="still" style={{ transform: `translate(${x}px, ${y}px) scale(${zoom})` }}>
      {parts.map(({ id, rect: { x: left, y: top, ...size }, zIndex, content }) => (
        <div key={id} style={{ left, top, zIndex, ...size }}>
          <PartView content={content} />
        </div>
      ))}
      {children}
    </div>
  );
}

let fetched: ComponentType<SurfaceProps> | undefined;

/** A click is lost if its element is replaced between the press and the release. */
async function untilReleased(): Promise<void> {
  while (document.querySelector('.still :active, .drag-layer')) await new Promise(requestAnimationFrame);
}

export function Surface(props: SurfaceProps) {
  const [Shown, setShown] = useState(() => fetched ?? Still);
  useEffect(() => {
    if (fetched) return;
    attempt('fetch what pans and zooms the drawing', async () => {
      const { Flow } = await import('./Flow');
      await untilReleased();
      const focused = document.activeElement?.closest('.still') ? keyTarget() : undefined;
      if (focused) flushSync(finishTyping);
      flushSync(() => setShown(() => (fetched = Flow)));
      if (focused) focusPart(focused);
    });
  }, []);
  return <Shown {...props} />;
}
