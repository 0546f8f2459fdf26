import { act } from '@app/state/actions';
import { useDesign } from '@app/state/editor';
import { Alert } from '@app/ui/Alert';
import { Button } from '@app/ui/Button';
import { Dialog } from '@app/ui/Dialog';
import { closeDialog } from '@app/ui/open-dialog';
import { pasteBox } from '@app/ui/paste-box';
import { readPasted, rttsOf, type Reading } from '@core/import/round-trips/paste';
import type { Ends } from '@core/import/round-trips/places';
import { pairToMeasure } from '@core/import/round-trips/to-measure';
import { plural } from '@core/model/words';
import { useMemo, useState } from 'react';
import { HowToMeasure } from './HowToMeasure';
import { RttsToEnter } from './RttsToEnter';
import { RunList } from './RunList';
import './paste-rtts.css';

export default function PasteRttsDialog({ between }: { between?: Ends }) {
  const design = useDesign();
  const asked = useMemo(() => between ?? pairToMeasure(design), [between, design]);
  const [text, setText] = useState('');
  // By a run's place and title, so that a choice outlasts a paste under it and does not pass to another host's run.
  const [chosen, setChosen] = useState<Record<string, Reading['ends']>>({});
  const keyOf = (index: number) => `${index} ${pasted?.readings[index]?.title}`;

  const read = useMemo(() => (text.trim() ? readPasted(design, text, asked) : undefined), [design, text, asked]);
  const pasted = read?.ok ? read.value : undefined;
  const readings = pasted?.readings.map((each, index) => ({ ...each, ends: chosen[keyOf(index)] ?? each.ends })) ?? [];
  const rtts = rttsOf(design, readings);
  const counted = plural(rtts.length, 'round trip');

  function enter() {
    const edits = rtts.map((rtt) => ({ type: 'set-rtt' as const, between: rtt.between, ms: rtt.ms }));
    if (act(edits, `Entered ${counted}`)) closeDialog();
  }

  return (
    <Dialog
      title="Paste round trips"
      footer={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button variant="primary" disabled={rtts.length === 0} onClick={enter}>
            {rtts.length > 0 ? `Enter ${counted}` : 'Enter'}
          </Button>
        </>
      }
    >
      {asked && <HowToMeasure design={design} ends={asked} />}
      <textarea
        className="input mono pasted-rtts"
        aria-label="Output of ping, or a table"
        placeholder="Paste what ping printed, of one run or several. Or a matrix from a spreadsheet, with zones or regions along its top and side."
        {...pasteBox(text)}
        data-autofocus
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Alert>{read?.ok === false && read.problems[0].message}</Alert>
      {pasted?.kind === 'ping' && (
        <RunList
          design={design}
          runs={readings}
          onPlace={(index, ends) => setChosen({ ...chosen, [keyOf(index)]: ends })}
        />
      )}
      {pasted && pasted.notes.length > 0 && (
        <p className="callout" role="status" data-tone="warning">
          {pasted.notes.join(' ')}
        </p>
      )}
      {rtts.length > 0 && <RttsToEnter design={design} rtts={rtts} />}
    </Dialog>
  );
}
