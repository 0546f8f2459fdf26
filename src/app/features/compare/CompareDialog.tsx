import { openSheet } from '@app/features/sheet';
import { asDownloaded, asItRuns, asOpened, compareWith, useComparison, type Side } from '@app/state/comparison';
import { useDesign, useEditor } from '@app/state/editor';
import { ChoiceButton } from '@app/ui/ChoiceButton';
import { Dialog } from '@app/ui/Dialog';
import { DesignSource } from '@app/widgets/design-source/DesignSource';
import { Headline } from '@app/widgets/Headline';
import { changesBetween } from '@core/advice/compare/changes';
import { unlistedOf } from '@core/model/assumed';
import { isBlank } from '@core/model/queries';
import { plural } from '@core/model/words';
import { Columns3, FileInput, Flag, FolderDown, History, Library, Repeat, Undo2, type LucideIcon } from 'lucide-react';
import { useState } from 'react';
import { useStore } from 'zustand';
import { LibraryChoices } from './LibraryChoices';
import './compare.css';

/** An earlier state of the open design. */
function EarlierChoice({ icon, title, side }: { icon: LucideIcon; title: string; side: Side }) {
  const changes = changesBetween(side.design, useDesign()).length;
  return (
    <ChoiceButton icon={icon} title={title} disabled={changes === 0} onClick={() => compareWith(side)}>
      {changes === 0 ? (
        'Nothing has changed since'
      ) : (
        <>
          {plural(changes, 'change')} since · <Headline design={side.design} />
        </>
      )}
    </ChoiceButton>
  );
}

export default function CompareDialog() {
  const [source, setSource] = useState<'library' | 'outside'>();
  const opened = useEditor((state) => state.opening.design);
  const running = useEditor((state) => state.running);
  const downloaded = useEditor((state) => state.downloaded);
  const previous = useStore(useEditor.temporal, ({ pastStates }) => pastStates.at(-1)?.design);
  const { other, isSwapped } = useComparison();

  if (source === 'outside') {
    return (
      <Dialog key={source} title="Compare with a cluster, a file or a link" size="large">
        <DesignSource
          confirmLabel="Compare"
          onDesign={({ design, stated }) =>
            compareWith({
              label: design.name ?? (unlistedOf(design) ? 'The cluster as listed' : 'The other design'),
              design,
              stated,
              isForeign: true,
            })
          }
        />
      </Dialog>
    );
  }
  if (source === 'library') {
    return (
      <Dialog key={source} title="Compare with a design from the library">
        <LibraryChoices />
      </Dialog>
    );
  }
  return (
    <Dialog title="Compare with…">
      <p className="muted">
        See what differs from this design, and get a safe order of steps from the one to the other.
      </p>
      {other && ![running, downloaded, opened, previous].includes(other.design) && (
        <ChoiceButton icon={Repeat} title="The same again" onClick={() => compareWith(other, isSwapped)}>
          {other.label} · <Headline design={other.design} />
        </ChoiceButton>
      )}
      {running && <EarlierChoice icon={Flag} title="What runs now, as imported or marked" side={asItRuns(running)} />}
      {downloaded && (
        <EarlierChoice icon={FolderDown} title="The last Terraform download" side={asDownloaded(downloaded)} />
      )}
      {!isBlank(opened) && opened !== running && (
        <EarlierChoice icon={History} title="This design as it was when opened" side={asOpened()} />
      )}
      {previous && previous !== opened && !isBlank(previous) && (
        <EarlierChoice
          icon={Undo2}
          title="This design before the last edit"
          side={{ label: 'Before the last edit', design: previous }}
        />
      )}
      <ChoiceButton icon={FileInput} title="A running cluster, a file or a link" onClick={() => setSource('outside')}>
        Paste kubectl get nodes to see the drift, or anything else that Import reads
      </ChoiceButton>
      <ChoiceButton icon={Library} title="A design from the library" onClick={() => setSource('library')}>
        Another design that is saved in this browser
      </ChoiceButton>
      <p className="muted">Or choose between several.</p>
      <ChoiceButton icon={Columns3} title="Decision sheet" onClick={() => openSheet()}>
        Two to four designs side by side: what each survives, risks and costs
      </ChoiceButton>
    </Dialog>
  );
}
