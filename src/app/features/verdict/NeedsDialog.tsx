import { useDesign } from '@app/state/editor';
import { useJudgement } from '@app/state/report';
import { Dialog, DoneButton } from '@app/ui/Dialog';
import { Settling } from '@app/ui/Settling';
import { NeedsFields } from '@app/widgets/NeedsFields';
import { leftAtWorst, taintNote } from '@core/analysis/capacity-words';
import { MaintenanceSwitch } from './MaintenanceSwitch';
import './needs-dialog.css';

export default function NeedsDialog() {
  const design = useDesign();
  const { report, tone, headline, isWaiting } = useJudgement(design);
  const left = leftAtWorst(design, report);
  return (
    <Dialog title="What must outlive a loss" footer={<DoneButton />}>
      <div className="fields needs-fields">
        <NeedsFields />
      </div>
      <MaintenanceSwitch isOn={design.maintenance ?? false}>
        Also during maintenance, while any one machine is out
      </MaintenanceSwitch>
      <Settling role="status" isWaiting={isWaiting}>
        <p className="callout" data-tone={tone}>
          <strong>{headline}.</strong> {left && `${left}.`}
        </p>
      </Settling>
      <p className="muted small">{taintNote(design)} To give a pool a need of its own, select it in the drawing.</p>
    </Dialog>
  );
}
