import { useView } from '@app/state/view';
import { useEffect, type RefObject } from 'react';

const USERS_OWN = ['wheel', 'pointerdown', 'keydown'];

/** Findings and fixes still come in above the table, so it is kept in view until the user does something else. */
function keepInView(table: HTMLElement): void {
  const above = document.querySelector('.findings');
  const reveal = () => table.scrollIntoView({ block: 'start' });
  const [observer, listening] = [new ResizeObserver(reveal), new AbortController()];
  function letGo() {
    observer.disconnect();
    listening.abort();
  }
  reveal();
  table.focus({ preventScroll: true });
  if (above) observer.observe(above);
  for (const type of USERS_OWN) addEventListener(type, letGo, { capture: true, signal: listening.signal });
}

/** Answers `showLosses`. */
export function useCalledIntoView(table: RefObject<HTMLElement | null>): void {
  const isCalled = useView((state) => state.isLossTableCalled);
  useEffect(() => {
    if (!isCalled) return;
    useView.setState({ isLossTableCalled: false });
    if (table.current) keepInView(table.current);
  }, [isCalled, table]);
}
