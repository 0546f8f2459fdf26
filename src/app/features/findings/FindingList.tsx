import { useFindings } from '@app/state/findings';
import { plural } from '@core/model/words';
import { isNote } from '@core/rules/entries';
import { ChevronRight } from 'lucide-react';
import type { MouseEvent } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { FindingItem } from './FindingItem';
import { focusFinding } from './focus-finding';

/** It outlives the panel, so that a look at another tab does not fold them again. */
const useShowsNotes = create(() => false);

/** One entry for each cause. The notes stay folded until they are asked for. */
export function FindingList({ isWaiting }: { isWaiting: boolean }) {
  const entries = useFindings().entries();
  const showsNotes = useShowsNotes();
  const notes = entries.map(({ findings: [first] }) => first).filter(isNote);

  function toggle({ detail: clicks }: MouseEvent) {
    flushSync(() => useShowsNotes.setState(!showsNotes));
    // They come in before the button, where Tab would not lead.
    if (clicks === 0 && !showsNotes && notes[0]) focusFinding(notes[0]);
  }

  return (
    <>
      <ol className="findings" aria-label="Findings" aria-busy={isWaiting || undefined}>
        {entries.map((entry) => {
          const [first] = entry.findings;
          return (
            <FindingItem key={`${first.rule} ${entry.number}`} entry={entry} isFolded={isNote(first) && !showsNotes} />
          );
        })}
      </ol>
      {notes.length > 0 && (
        <button type="button" className="disclosure notes-fold" aria-expanded={showsNotes} onClick={toggle}>
          <ChevronRight size={14} strokeWidth={2.5} />
          {showsNotes ? 'Hide' : 'Show'} {plural(notes.length, 'note')}
        </button>
      )}
    </>
  );
}
