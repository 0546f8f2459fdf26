// Ties the open design to its record. All that must happen in the same moment as an edit is here.
import { contentsOf, type Contents } from '@app/platform/storage/contents';
import { pending, remember } from '@app/platform/storage/journal';
import { isDeleted, type StoredDesign } from '@app/platform/storage/record';
import { useDraftScope } from '@app/ui/drafts';
import { blankDesign } from '@core/advice/blank-design';
import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { currentContents, openDesign, useEditor } from '../editor';

export type SaveStatus = 'blank' | 'link' | 'saving' | 'saved' | 'failed' | 'deleted';

// Not randomUUID, which a page served over plain HTTP lacks.
export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join('');

export const newRecord = (contents: Contents, openedFrom?: string): StoredDesign => ({
  version: 1,
  id: newId(),
  revision: 0,
  writer: newId(),
  editedAt: Date.now(),
  addedAt: Date.now(),
  openedFrom,
  ...contentsOf(contents),
});

export const useSession = create(() => ({ record: newRecord(currentContents()), status: 'blank' as SaveStatus }));

/** True from Back or Forward until the design is there. Meanwhile the tab's history is not the open design's. */
export const traversal = { isUnderWay: false };

/** Takes a link out of the address, and notes in this tab's history which design a reload comes back to. */
export function writeHistoryState(how: 'pushState' | 'replaceState' = 'replaceState'): void {
  const { id, writer } = useSession.getState().record;
  const isClaimed = !location.hash && history.state?.writer === writer && history.state.id === id;
  if (!isClaimed && !traversal.isUnderWay) history[how]({ id, writer }, '', location.pathname + location.search);
}

export const openBlank = () => openDesign({ design: blankDesign() }, 'blank');

/** The status of an open design that is as the database has it. */
export const statusOf = (record: StoredDesign): SaveStatus => (isDeleted(record) ? 'deleted' : 'saved');

export const isInLibrary = () => !['blank', 'link', 'deleted'].includes(useSession.getState().status);

export function saveOpenDesign(): void {
  const { record, status } = useSession.getState();
  const editedAt = Math.max(Date.now(), record.editedAt + 1);
  const edit = { ...record, ...currentContents(), editedAt, fromConflict: undefined, deletedAt: undefined };
  const isJournaled = remember(edit);
  const stays = status === 'failed' || (status === 'saved' && isJournaled);
  useSession.setState({ record: edit, status: stays ? status : 'saving' });
  writeHistoryState();
}

/** A field hands over what was typed when it is left. */
export function blurField(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

const scopeDrafts = ({ record }: { record: StoredDesign }) =>
  useDraftScope.setState({ design: record.id, opening: record.writer });

export function startSession(): void {
  scopeDrafts(useSession.getState());
  useSession.subscribe(scopeDrafts);
  useEditor.subscribe((editor, previous) => {
    const { design, opening } = editor;
    const { record, status } = useSession.getState();
    document.title = design.name ? `${design.name} · Quorate` : 'Quorate';
    if (opening === previous.opening) {
      if (!shallow(contentsOf(editor), contentsOf(record))) saveOpenDesign();
      return;
    }
    const { origin, openedFrom } = opening;
    if (origin !== 'stored') {
      useSession.setState({ record: newRecord(editor, openedFrom), status: origin === 'link' ? 'link' : 'blank' });
    }
    // The design that was open keeps its place in the history, for Back.
    if (origin !== 'link') writeHistoryState(origin === 'blank' && status === 'blank' ? 'replaceState' : 'pushState');
    if (origin === 'new') saveOpenDesign();
  });

  addEventListener('beforeunload', (event) => {
    blurField();
    const isAtRisk = [...pending.values()].some(({ isJournaled }) => !isJournaled);
    if (isAtRisk || useSession.getState().status === 'failed') event.preventDefault();
  });
}
