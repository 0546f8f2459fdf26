import { download } from '@app/platform/download';
import { WorkQueue, type Control } from '@app/platform/workers/queue';
import { Bullets } from '@app/ui/Bullets';
import { Button, IconButton } from '@app/ui/Button';
import { CopyButton } from '@app/ui/CopyButton';
import { Dialog } from '@app/ui/Dialog';
import { announce } from '@app/ui/notices';
import { useWork } from '@app/ui/use-work';
import { WorkStatus } from '@app/ui/WorkStatus';
import { DesignSource } from '@app/widgets/design-source/DesignSource';
import { TrafficField } from '@app/widgets/TrafficField';
import { sheetFiles, sheetMarkdown } from '@core/advice/sheet/markdown';
import { FEWEST_OPTIONS, MOST_OPTIONS, trafficOf } from '@core/advice/sheet/options';
import { letterOf } from '@core/advice/sheet/rows';
import type { Sheet } from '@core/advice/sheet/sheet';
import { zipFolder } from '@core/export/zip';
import { providerOf } from '@core/providers';
import { ArrowLeft, Download, Plus, Printer, X } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { addOption, removeOption, useChoices, type Chosen } from './choices';
import { OptionList } from './OptionList';
import type { SheetJobs } from './sheet.worker';
import { SheetTable } from './SheetTable';
import './sheet.css';
import './sheet-print.css';

const queue = new WorkQueue<SheetJobs>(
  () => new Worker(new URL('./sheet.worker.ts', import.meta.url), { type: 'module' }),
);

function downloadSheet(sheet: Sheet): void {
  const files = Object.entries(sheetFiles(sheet)).map(([path, text]) => ({ path, text }));
  download('decision.zip', zipFolder({ files }));
}

function SignOff({ sheet }: { sheet: Sheet }) {
  return (
    <div className="sheet-sign-off">
      <span>Decision: {sheet.columns.map(({ letter }) => `☐ ${letter}`).join('\u2003')}</span>
      <span>Approved by</span>
      <span>Date</span>
    </div>
  );
}

function SheetView({ onAdd }: { onAdd: () => void }) {
  const { options, trafficGB } = useChoices();
  const task = useMemo(
    () =>
      options.length < FEWEST_OPTIONS
        ? undefined
        : (control: Control) => queue.run('sheet', { options, page: location.href, trafficGB }, control),
    [options, trafficGB],
  );
  const making = useWork(task);
  const sheet = making.work.status === 'done' ? making.work.result : undefined;
  const list = useRef<HTMLUListElement>(null);
  const isFull = options.length >= MOST_OPTIONS;

  function remove(index: number) {
    list.current?.focus();
    removeOption(index);
  }

  const footer = (
    <>
      <Button icon={Printer} disabled={!sheet} onClick={() => window.print()}>
        Print
      </Button>
      <Button
        icon={Download}
        disabled={!sheet}
        title="Markdown with its pictures, as a zip"
        onClick={() => sheet && downloadSheet(sheet)}
      >
        Download
      </Button>
      <CopyButton variant="primary" disabled={!sheet} text={() => (sheet ? sheetMarkdown(sheet) : '')}>
        Copy Markdown
      </CopyButton>
    </>
  );
  return (
    <Dialog title="Decision sheet" size="large" footer={footer}>
      <div className="sheet-controls">
        <ul ref={list} className="sheet-chosen row" aria-label="On the sheet" tabIndex={-1}>
          {options.map(({ title }, index) => (
            <li key={index} className="sheet-chip hstack">
              <span className="sheet-letter">{letterOf(index)}</span>
              <span className="truncate">{title}</span>
              <IconButton compact icon={X} label={`Remove ${title}`} onClick={() => remove(index)} />
            </li>
          ))}
          {!isFull && (
            <li>
              <Button icon={Plus} variant={task ? 'secondary' : 'primary'} data-autofocus onClick={onAdd}>
                Add a design
              </Button>
            </li>
          )}
        </ul>
        {task && options.some(({ design }) => providerOf(design).isCloud) && (
          <TrafficField
            value={trafficGB ?? trafficOf(options)}
            hint="One figure for all of them."
            onCommit={(given) => useChoices.setState({ trafficGB: given })}
          />
        )}
      </div>
      {!task && (
        <p className="sheet-empty muted">
          Put two to four designs side by side: what each survives, how fast it commits, what it risks and what it
          costs. Layouts from Suggest can be ticked there.
        </p>
      )}
      <WorkStatus {...making} doing="Judging each design" />
      {sheet && (
        <>
          <SheetTable sheet={sheet} />
          <SignOff sheet={sheet} />
          <section className="sheet-notes muted small" aria-label="What the figures rest on">
            <Bullets items={['What differs from A is shaded and in bold.', ...sheet.notes]} />
          </section>
        </>
      )}
    </Dialog>
  );
}

export default function SheetDialog() {
  const [step, setStep] = useState<'sheet' | 'list' | 'outside'>('sheet');
  function choose(option: Chosen) {
    addOption(option);
    setStep('sheet');
    announce(`Added ${option.title} to the sheet.`);
  }
  if (step === 'sheet') return <SheetView onAdd={() => setStep('list')} />;

  const back = (
    <Button icon={ArrowLeft} onClick={() => setStep('sheet')}>
      Back to the sheet
    </Button>
  );
  return (
    <Dialog key={step} title="Add a design to the sheet" size={step === 'list' ? 'medium' : 'large'} footer={back}>
      {step === 'list' ? (
        <OptionList onChoose={choose} onOutside={() => setStep('outside')} />
      ) : (
        <DesignSource
          confirmLabel="Add to the sheet"
          onDesign={({ design }) => choose({ design, title: design.name ?? 'Imported' })}
        />
      )}
    </Dialog>
  );
}
