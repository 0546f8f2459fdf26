import { act } from '@app/state/actions';
import { useDesign } from '@app/state/editor';
import { Button } from '@app/ui/Button';
import { Dialog } from '@app/ui/Dialog';
import { useDraft } from '@app/ui/drafts';
import { Field } from '@app/ui/fields';
import { closeDialog } from '@app/ui/open-dialog';
import { LIMITS } from '@core/model/limits';
import type { Finding } from '@core/rules/rule';
import { useId, type FormEvent } from 'react';
import { flushSync } from 'react-dom';
import { Detail } from './Detail';
import { focusFinding } from './focus-finding';

const HINT = 'The reason is kept in the design for reviewers. The risk stays in view, and counts again if it spreads.';

export default function AcceptDialog({ finding }: { finding: Finding }) {
  const { rule, at, title } = finding;
  // One choice, such as a control plane in one zone, can bring several findings in turn.
  const earlier = useDesign().accepted.findLast((risk) => at.length > 0 && at.every((id) => risk.at.includes(id)));
  const [reason = earlier?.reason ?? '', setReason] = useDraft<string>(['reason', rule, ...at].join('\n'));
  const id = useId();

  function accept(event: FormEvent) {
    event.preventDefault();
    if (!act([{ type: 'accept-risk', risk: { rule, at, reason: reason.trim() } }], 'Accepted the risk')) return;
    setReason(undefined);
    flushSync(closeDialog);
    focusFinding(finding);
  }

  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" form={id} disabled={reason.trim() === ''}>
        Accept
      </Button>
    </>
  );
  return (
    <Dialog title="Accept this risk" footer={footer}>
      <p className="callout">
        <strong>{title}.</strong>
        <br />
        <Detail finding={finding} />
      </p>
      <form id={id} onSubmit={accept}>
        <Field id={`${id}-reason`} label="Reason" hint={HINT}>
          <textarea
            id={`${id}-reason`}
            className="input"
            rows={3}
            maxLength={LIMITS.reasonLength}
            placeholder="Why this is the right trade, and what you will do when it happens"
            value={reason}
            onChange={(event) => setReason(event.target.value)}
            onFocus={({ target }) =>
              target.selectionEnd === 0 && target.setSelectionRange(reason.length, reason.length)
            }
            data-autofocus
          />
        </Field>
      </form>
    </Dialog>
  );
}
