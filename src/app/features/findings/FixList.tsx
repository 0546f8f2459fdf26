import { AddTraffic } from '@app/features/cost';
import { packed, unpacked } from '@app/platform/workers/packed';
import type { Control } from '@app/platform/workers/queue';
import { hasManyWorkloads } from '@app/platform/workloads-text';
import { act } from '@app/state/actions';
import { advice } from '@app/state/advice';
import type { Offer } from '@app/state/advice.worker';
import { useDrag } from '@app/state/drag';
import { currentDesign, undo, useDesign, useEditor, type Opening } from '@app/state/editor';
import { workloadsOf } from '@app/state/report';
import { showOverlay, useView, type Overlay } from '@app/state/view';
import { Button } from '@app/ui/Button';
import { CopyButton } from '@app/ui/CopyButton';
import { notify } from '@app/ui/notices';
import { useOutcome } from '@app/ui/use-outcome';
import { useWork } from '@app/ui/use-work';
import { WorkStatus } from '@app/ui/WorkStatus';
import { PasteRttsButton } from '@app/widgets/paste-rtts/PasteRttsButton';
import type { Design } from '@core/model/design';
import type { Finding } from '@core/rules/rule';
import { delay, once } from 'es-toolkit';
import { memo, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { useIntersectionObserver } from 'usehooks-ts';
import './fixes.css';

/** A run of quick edits, such as clicks on a stepper, asks for fixes once. */
const SETTLE_MS = 60;
const ONLY_DRAWN = 'Only the design has changed. The cluster runs as before until you apply the manifest.';

function endPreview(preview: Overlay | undefined): void {
  if (preview && useView.getState().overlay === preview) showOverlay(undefined);
}

const FixButton = memo(function FixButton({ design, fix, isMain }: { design: Design; fix: Offer; isMain: boolean }) {
  // Unpacked only when it is pointed at.
  const previewed = useMemo(
    () => once((): Overlay => ({ design: unpacked(fix.design), before: design, caption: `Preview: ${fix.label}` })),
    [design, fix],
  );
  const shown = useRef<Overlay>(undefined);
  // An edit leaves the old buttons up, so that the list does not jump. They do nothing then.
  const isCurrent = useDesign() === design;
  useEffect(() => () => endPreview(shown.current), [previewed, isCurrent]);

  const show = () => design === currentDesign() && showOverlay((shown.current = previewed()));
  const hide = () => endPreview(shown.current);
  function apply() {
    hide();
    useView.setState({ scenario: undefined });
    if (design === currentDesign() && act([{ type: 'replace', design: previewed().design }], fix.label)) {
      document.getElementById('tab-panel')?.focus();
      if (fix.manifest) notify({ message: ONLY_DRAWN, untilEdit: true, action: { label: 'Put back', run: undo } });
    }
  }

  const applies = {
    compact: true,
    'aria-disabled': !isCurrent,
    // A move, since a button that comes up under a resting pointer is not being pointed at.
    onPointerMove: show,
    onPointerLeave: hide,
    onFocus: show,
    onBlur: hide,
    onClick: apply,
  };
  const variant = isMain ? 'primary' : 'secondary';
  const { label, manifest, cost } = fix;

  return (
    <li className="row">
      {manifest === undefined ? (
        <Button variant={variant} {...applies}>
          {label}
        </Button>
      ) : (
        <>
          <p className="manifest-label">{label}</p>
          <pre className="manifest" tabIndex={0} role="group" aria-label={`Manifest: ${label}`}>
            {manifest}
          </pre>
          <CopyButton compact variant={variant} aria-label={`Copy: ${label}`} text={() => `${manifest}\n`}>
            Copy
          </CopyButton>
          <Button
            aria-label={`Try it here: ${label}`}
            title="Changes the design alone, and nothing that runs"
            {...applies}
          >
            Try it here
          </Button>
        </>
      )}
      {cost && (
        <span className="muted small">
          {cost}
          {fix.lacksTraffic && (
            <>
              {' '}
              <AddTraffic />
            </>
          )}
        </span>
      )}
      {fix.leaves.map(({ rule, title }) => (
        <p key={`${rule} ${title}`} className="still-fails small">
          Still fails: {title}
        </p>
      ))}
      {fix.introduces.map(({ rule, severity, title }) => (
        <p key={`${rule} ${title}`} className="muted small">
          New {severity}: {title}
        </p>
      ))}
    </li>
  );
});

interface Found {
  design: Design;
  opening: Opening;
  /** Of the finding. */
  title: string;
  fixes: Offer[];
  whyNone?: string;
}

export default function FixList({ finding }: { finding: Finding }) {
  const design = useDesign();
  // Until then the finding may be of the design before.
  const { isWaiting } = useOutcome(workloadsOf(design));
  const opening = useEditor((state) => state.opening);
  const isDragging = useDrag((state) => state.dragged !== undefined);
  const [found, setFound] = useState<Found>();
  const search = useCallback(
    async (control: Control) => {
      await delay(SETTLE_MS);
      const fixes = await advice.run('fixes', { design: packed(design), finding }, control);
      setFound({ design, opening, title: finding.title, ...fixes });
    },
    [design, finding, opening],
  );
  const isCurrent = found?.design === design && found.opening === opening;
  // With many workloads each search takes seconds, and the same finding mostly has the same fixes again. So those
  // stay up, and are tried again once they are in view. Until then they cannot be applied.
  const keepsOld =
    hasManyWorkloads(design) &&
    finding.severity !== 'info' &&
    found?.opening === opening &&
    found.title === finding.title;
  const { ref: observe, isIntersecting } = useIntersectionObserver();
  const isOld = keepsOld && !isCurrent;
  const ref = isOld ? observe : undefined;
  const searching = useWork(isDragging || isWaiting || isCurrent || (isOld && !isIntersecting) ? undefined : search);

  const { status } = searching.work;
  const isUnderWay = status === 'quiet' || status === 'done' || (status === 'slow' && keepsOld);
  if (!isUnderWay) return <WorkStatus {...searching} doing="Looking for fixes" />;
  if (found?.opening !== opening) return null;
  if (finding.rule === 'rtt-unknown')
    return (
      <div className="row">
        <PasteRttsButton />
      </div>
    );
  if (found.fixes.length === 0)
    return finding.severity === 'info' ? null : (
      <p ref={ref} className="muted small">
        No fix: {found.whyNone}
      </p>
    );
  return (
    <ul ref={ref} className="fixes list" aria-label="Fixes" data-old={isOld || undefined}>
      {found.fixes.map((fix, index) => (
        <FixButton
          key={fix.label}
          design={found.design}
          fix={fix}
          isMain={index === 0 && finding.severity === 'error'}
        />
      ))}
    </ul>
  );
}
