import { act } from '@app/state/actions';
import { useDesign, useEditor, type Opening } from '@app/state/editor';
import { useJudgement } from '@app/state/report';
import { useUnrepaired } from '@app/state/unrepaired';
import { useView } from '@app/state/view';
import { onDemand } from '@app/ui/on-demand';
import { GOAL_OPTIONS } from '@app/ui/options';
import { Select } from '@app/ui/Select';
import { Settling } from '@app/ui/Settling';
import type { Design } from '@core/model/design';
import { hasMachinesDown } from '@core/model/health';
import { useState, type ReactNode } from 'react';
import { DesignVerdict } from './DesignVerdict';
import { MaintenanceSwitch } from './MaintenanceSwitch';
import './verdict.css';

const DownBanner = onDemand(() => import('./DownBanner'));
const TestVerdict = onDemand(() => import('./TestVerdict'));

/** The switch for maintenance comes once that is asked for, and stays while the design is open, to be tried both ways. */
function Goal({ design: { survive, maintenance = false } }: { design: Design }) {
  const opening = useEditor((state) => state.opening);
  const [wantedIn, setWantedIn] = useState<Opening>();
  if (maintenance && wantedIn !== opening) setWantedIn(opening);
  return (
    <div className="goal hstack">
      <label className="hstack">
        <span className="muted">
          Goal<span className="goal-verb">: survive</span>
          <span className="goal-rest"> the loss of</span>
        </span>
        <Select
          value={survive}
          options={GOAL_OPTIONS}
          onChoose={(goal) => act([{ type: 'configure', changes: { survive: goal } }], 'Changed the goal')}
        />
      </label>
      {wantedIn === opening && <MaintenanceSwitch isOn={maintenance}>during maintenance</MaintenanceSwitch>}
    </div>
  );
}

/** `children` stand under the goal, once something is drawn. */
export function VerdictBar({ children }: { children: ReactNode }) {
  const design = useDesign();
  const unrepaired = useUnrepaired();
  const judgement = useJudgement(design);
  const { verdict, headline, isWaiting } = judgement;
  const isRunning = useEditor(({ running }) => running !== undefined);
  const test = useView((state) => state.scenario);
  // A test in which nothing has failed yet has no result, and must not read as a pass.
  const hasResult = !!test && (test.down.length > 0 || !!test.workers?.length || !!test.isolate) && verdict !== 'empty';
  const ofDesign = <DesignVerdict design={design} judgement={judgement} isRunning={isRunning} />;

  return (
    <>
      <section className="verdict-bar" aria-label="Goal and result" data-testing={test && true}>
        <Settling
          role="status"
          aria-label="Verdict"
          className="verdict"
          data-verdict={verdict}
          isWaiting={isWaiting && !hasResult}
        >
          {hasResult ? <TestVerdict headline={headline} meanwhile={ofDesign} /> : ofDesign}
        </Settling>
        <div className="verdict-side">
          <Goal design={design} />
          {verdict !== 'empty' && children}
        </div>
      </section>
      {hasMachinesDown(unrepaired ?? design) && <DownBanner />}
    </>
  );
}
