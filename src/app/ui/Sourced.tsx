import { useEffect, useState, type ReactNode, type SyntheticEvent } from 'react';
import { createPortal } from 'react-dom';
import './sourced.css';

const MARGIN_PX = 8;

/** Under the figure, or over it where the window ends. In the top layer, so that no panel or dialog cuts it off. */
function place(tip: HTMLElement | null, figure: Element): void {
  if (!tip) return;
  tip.showPopover();
  const { left, top, bottom } = figure.getBoundingClientRect();
  tip.style.left = `${Math.max(MARGIN_PX, Math.min(left, innerWidth - tip.offsetWidth - MARGIN_PX))}px`;
  tip.style.top = `${bottom + tip.offsetHeight > innerHeight ? top - tip.offsetHeight : bottom}px`;
}

/** A figure whose source shows on hover, on focus and at a tap. It takes the focus, so it belongs in no button. */
export function Sourced({ source, children }: { source: string; children: ReactNode }) {
  const [figure, setFigure] = useState<Element>();
  const show = ({ currentTarget }: SyntheticEvent) => setFigure(currentTarget);
  const hide = () => setFigure(undefined);

  useEffect(() => {
    if (!figure) return undefined;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    function dismiss(event: KeyboardEvent) {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      event.stopPropagation();
      setFigure(undefined);
    }
    addEventListener('keydown', dismiss, options);
    addEventListener('wheel', () => setFigure(undefined), options);
    return () => listening.abort();
  }, [figure]);

  return (
    <span
      className="sourced"
      tabIndex={0}
      aria-description={source}
      onPointerEnter={show}
      onPointerLeave={({ currentTarget }) => currentTarget !== document.activeElement && hide()}
      onFocus={show}
      onBlur={hide}
    >
      {children}
      {figure &&
        createPortal(
          <div className="source-tip" role="tooltip" popover="manual" ref={(tip) => place(tip, figure)}>
            <p>{source}</p>
          </div>,
          document.body,
        )}
    </span>
  );
}
