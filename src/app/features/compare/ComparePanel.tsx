import type { Control } from '@app/platform/workers/queue';
import { advice } from '@app/state/advice';
import { markListRunning, swapSides, useSides, type Side } from '@app/state/comparison';
import { closeTab, showOverlay } from '@app/state/view';
import { Button } from '@app/ui/Button';
import { runCommand } from '@app/ui/command';
import { announce } from '@app/ui/notices';
import { useWork } from '@app/ui/use-work';
import { WorkStatus } from '@app/ui/WorkStatus';
import { alignedWith } from '@core/advice/compare/align';
import { changesBetween } from '@core/advice/compare/changes';
import { heldAgainst } from '@core/advice/compare/complete';
import { stepsWithDesigns } from '@core/advice/plan/step-designs';
import { hasWorkloads } from '@core/cluster/has-workloads';
import { unlistedOf } from '@core/model/assumed';
import type { Distribution } from '@core/model/design';
import { ArrowUpDown, Flag } from 'lucide-react';
import { useCallback, useEffect, useMemo, useState } from 'react';
import { ChangeList } from './ChangeList';
import { compareCommand } from './command';
import { useDownloads } from './downloads';
import { Figures } from './Figures';
import { PlanControls, PlanSection } from './PlanSection';
import './compare.css';

function Comparison({ from, to }: { from: Side; to: Side }) {
  const held = useMemo(() => heldAgainst(from, to, !from.isForeign && !to.isForeign), [from, to]);
  const [before, after] = [held.from, held.to];
  // The names in a design that was drawn are those in its Terraform, which a list must not replace.
  const list = [from, to].every(({ design }) => unlistedOf(design)) && (from.stated ? before : to.stated && after);
  const planning = useWork(
    useCallback((control: Control) => advice.run('plan', { from: before, to: after }, control), [before, after]),
  );
  const planned = planning.work.status === 'done' ? planning.work.result : undefined;
  const [distribution, setDistribution] = useState<Distribution>();
  const plan = useMemo(() => {
    const outline = planned?.ok ? planned.value : undefined;
    if (!outline || !distribution) return outline;
    return { ...outline, start: { ...outline.start, distribution }, final: { ...outline.final, distribution } };
  }, [planned, distribution]);
  const steps = useMemo(() => (plan ? stepsWithDesigns(plan) : []), [plan]);
  const changes = useMemo(() => changesBetween(before, after), [before, after]);
  const whole = useMemo(
    () => ({ design: after, before: alignedWith(before, after), caption: 'The whole change' }),
    [before, after],
  );
  const { save, status: saving } = useDownloads(plan);
  // A step belongs to its plan, so another plan starts again at the whole change.
  const [chosen, choose] = useState({ plan, number: 0 });
  const shown = chosen.plan === plan ? chosen.number : 0;

  function show(number: number) {
    choose({ plan, number });
    const step = steps[number - 1];
    announce(step ? `Step ${number}: ${step.title}. ${step.reason}.` : 'The whole change.');
  }
  const overlay = useMemo(() => {
    const step = steps[shown - 1];
    if (!plan || !step) return whole;
    const caption = `After step ${shown} of ${steps.length}`;
    return { design: step.design, before: steps[shown - 2]?.design ?? plan.start, caption };
  }, [plan, steps, shown, whole]);
  useEffect(() => showOverlay(overlay), [overlay]);
  useEffect(() => () => showOverlay(undefined), []);
  const isHeldUp = plan?.warnings.some(({ type }) => type === 'drain');
  // The last step knows the machines that stay, with their pods and their cloud's labels.
  const ending = plan && steps.length > 0 && hasWorkloads(plan.final) ? plan.final : after;
  const view = plan && { plan, steps, shown, show, setDistribution, save };

  return (
    <>
      <div className="compare-body">
        <section className="panel-section stack" aria-label="Comparison">
          <div className="compare-sides hstack">
            <dl>
              <dt className="muted">Before</dt>
              <dd className="truncate">{from.label}</dd>
              <dt className="muted">After</dt>
              <dd className="truncate">{to.label}</dd>
            </dl>
            <Button compact icon={ArrowUpDown} aria-label="Swap before and after" onClick={swapSides} />
            <Button compact variant="ghost" onClick={() => runCommand(compareCommand)}>
              Other…
            </Button>
            <Button compact onClick={closeTab}>
              Done
            </Button>
          </div>
          <ChangeList changes={changes} notCompared={held.notCompared} />
          {list && (
            <div>
              <Button compact icon={Flag} onClick={() => markListRunning(list, changes.length === 0)}>
                Mark the list as what runs now
              </Button>
            </div>
          )}
          {changes.length > 0 && !plan?.recovery && <Figures from={before} to={ending} />}
        </section>
        <section className="panel-section stack" aria-label="Change plan">
          {plan?.recovery && <h3>Recover etcd first</h3>}
          {(steps.length > 0 || planned?.ok === false) && <h3>{isHeldUp ? 'The steps' : 'A safe order of steps'}</h3>}
          {view && <PlanSection {...view} />}
          {planned?.ok === false && (
            <p className="callout" data-tone="error">
              {planned.problems[0].message}
            </p>
          )}
        </section>
      </div>
      <WorkStatus {...planning} doing="Planning the change" />
      <WorkStatus {...saving} />
      {view && steps.length > 0 && <PlanControls {...view} />}
    </>
  );
}

export default function ComparePanel() {
  const sides = useSides();
  return sides ? <Comparison {...sides} /> : null;
}
