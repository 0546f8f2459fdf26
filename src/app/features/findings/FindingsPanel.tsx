import { importCommand } from '@app/features/import';
import { suggestCommand } from '@app/features/suggest';
import { useDesign } from '@app/state/editor';
import { useFindings } from '@app/state/findings';
import { useJudgement } from '@app/state/report';
import { Button } from '@app/ui/Button';
import { runCommand } from '@app/ui/command';
import { Settling } from '@app/ui/Settling';
import { NotChecked } from '@app/widgets/NotChecked';
import { Starters } from '@app/widgets/Starters';
import { taintNote } from '@core/analysis/capacity-words';
import { isBlank } from '@core/model/queries';
import { FindingList } from './FindingList';
import { LossTable } from './LossTable';
import { PlanHint } from './PlanHint';
import './findings.css';

export function FindingsPanel() {
  const design = useDesign();
  const findings = useFindings().all();
  const { isWaiting, failure } = useJudgement(design);
  return (
    <>
      <FindingList isWaiting={isWaiting} />
      <div className="panel-section stack">
        {isBlank(design) ? (
          <>
            <h3 className="eyebrow">Start from</h3>
            <Starters />
            <h3 className="eyebrow">Or</h3>
            <Button onClick={() => runCommand(importCommand)}>Audit a cluster that you run</Button>
            <Button onClick={() => runCommand(suggestCommand)}>Find the best layout for a goal</Button>
          </>
        ) : (
          <>
            {findings.length === 0 && failure === undefined && (
              <Settling isWaiting={isWaiting}>
                <p className="callout">
                  {isWaiting ? 'The workloads are being tried.' : 'No findings. Each single loss was tried.'}
                </p>
              </Settling>
            )}
            <LossTable />
            <p className="muted small">
              {taintNote(design)} <NotChecked design={design} />
            </p>
            <PlanHint />
          </>
        )}
      </div>
    </>
  );
}
