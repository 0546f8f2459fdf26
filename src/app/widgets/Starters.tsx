import { act } from '@app/state/actions';
import { currentDesign, openDesign } from '@app/state/editor';
import { Button } from '@app/ui/Button';
import { ChoiceButton } from '@app/ui/ChoiceButton';
import { focusCanvas } from '@app/ui/focus';
import { attempt } from '@app/ui/notices';
import { closeDialog } from '@app/ui/open-dialog';
import { STARTER_LIST, type StarterLabel } from '@core/advice/starter-list';
import { isBlank } from '@core/model/queries';
import { flushSync } from 'react-dom';
import './starters.css';

/** It fills a blank page, and otherwise opens as a new design. */
async function start(label: StarterLabel): Promise<void> {
  const { starterOn } = await import('@core/advice/starters');
  const design = starterOn(label, currentDesign().provider);
  flushSync(closeDialog);
  focusCanvas();
  const open = currentDesign();
  if (isBlank(open))
    act([{ type: 'replace', design: open.name ? { ...design, name: open.name } : design }], `Started from ${label}`);
  else openDesign({ design });
}

const startFrom = (label: StarterLabel) => () => attempt('open the starter', () => start(label));

/** Unless `inFull`, only the main ones are described, which keeps a first visit plain. */
export function Starters({ inFull = false }: { inFull?: boolean }) {
  return (
    <ul className="starters" aria-label="Starters">
      {STARTER_LIST.map(({ label, summary, isMain }) => (
        <li key={label}>
          {isMain || inFull ? (
            <ChoiceButton title={label} onClick={startFrom(label)}>
              {summary}
            </ChoiceButton>
          ) : (
            <Button compact title={summary} onClick={startFrom(label)}>
              {label}
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
