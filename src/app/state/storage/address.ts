// From the address to the open design: at the start, when a link is pasted into the tab, and on Back and Forward.
import { messageOf } from '@app/platform/errors';
import { alertUser } from '@app/ui/notices';
import { closeDialog } from '@app/ui/open-dialog';
import { blankDesign } from '@core/advice/blank-design';
import { loadLink } from '@core/codec/load-link';
import { openDesign, useEditor } from '../editor';
import type { HistoryState } from './library';
import { reopen } from './reopen';
import { blurField, traversal, useSession, writeHistoryState } from './session';

let visits = 0;

/** Says whether the address is to name a stored design from now on. */
async function openAt(entry: HistoryState | null, isStart: boolean, isStillWanted: () => boolean): Promise<boolean> {
  const { hash } = location;
  if (hash) {
    const linked = await loadLink(hash);
    if (!isStillWanted()) return true;
    if (linked.ok) {
      openDesign({ design: linked.value }, 'link', 'a link');
      return false;
    }
    alertUser(`The link was not opened, and your own designs are unchanged. ${linked.problems[0].message}`);
    // A design that only a link holds gets its address back.
    const isOnlyInLink = useSession.getState().status === 'link';
    if (isOnlyInLink) history.back();
    if (!isStart) return !isOnlyInLink;
  }
  await reopen(entry, isStillWanted);
  return true;
}

async function visit(entry: HistoryState | null, isStart: boolean): Promise<void> {
  const [turn, { opening }] = [++visits, useEditor.getState()];
  traversal.isUnderWay = true;
  // Both belong to the design that is being left.
  blurField();
  closeDialog();
  let isClaimed = false;
  try {
    isClaimed = await openAt(entry, isStart, () => turn === visits && opening === useEditor.getState().opening);
  } finally {
    if (turn === visits) traversal.isUnderWay = false;
  }
  if (isClaimed && turn === visits) writeHistoryState();
}

const explain = (error: unknown) => alertUser(`The design was not opened. Reload to try again. ${messageOf(error)}`);

export async function followAddress(): Promise<void> {
  addEventListener('popstate', () => void visit(history.state, false).catch(explain));
  // Entering the bare address anew may keep the history's state, but asks for the design last edited.
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  await visit(navigation?.type === 'navigate' ? null : history.state, true).catch((error: unknown) => {
    // Opened as a link, which leaves the address as it is for that reload.
    openDesign({ design: blankDesign() }, 'link');
    useSession.setState({ status: 'blank' });
    explain(error);
  });
}
