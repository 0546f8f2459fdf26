import { closeDock } from '@app/state/actions';
import { playScenario, useTested } from '@app/state/scenario';
import { showTab, useShownDesign, useView } from '@app/state/view';
import { useWorkloadRows } from '@app/state/workloads/rows';
import { Button, IconButton } from '@app/ui/Button';
import { Settling } from '@app/ui/Settling';
import { Sourced } from '@app/ui/Sourced';
import type { Answer } from '@core/analysis/answer';
import { answersOf, commitInTest, describeTest, testCaveats, type TestAnswer } from '@core/analysis/failure-words';
import { hasWorkloads } from '@core/cluster/has-workloads';
import { lowerFirst } from 'es-toolkit';
import { Check, CircleHelp, X } from 'lucide-react';
import './failure.css';

const toneOf = (ok: Answer) => (ok === null ? 'neutral' : ok ? 'good' : 'error');

function Mark({ ok }: { ok: Answer }) {
  const Icon = ok === null ? CircleHelp : ok ? Check : X;
  return <Icon size={18} strokeWidth={2.5} />;
}

function Tile({ question, ok, answer, note }: TestAnswer) {
  return (
    <div className="answer" data-tone={toneOf(ok)}>
      <dt>{question}</dt>
      <dd>
        <strong className="hstack">
          <Mark ok={ok} /> {answer}
        </strong>
        <span>{note}</span>
      </dd>
    </div>
  );
}

/** The worst one's reason is given, and the table has them all. */
function WorkloadsAnswer() {
  const { result, failure, isWaiting } = useWorkloadRows();
  const { ok, answer, note } = result?.summary ?? {
    ok: null,
    answer: isWaiting ? 'Waiting' : 'Unknown',
    note: isWaiting ? 'They are being worked out.' : `They could not be worked out: ${failure}.`,
  };
  const worst = result?.rows.find(({ standing, why }) => standing !== 'meets' && why.length > 0);
  return (
    <Settling role="group" aria-label="Workloads" data-ok={String(ok)} isWaiting={isWaiting}>
      <div className="answer workloads-answer" data-tone={toneOf(ok)}>
        <strong className="hstack">
          <Mark ok={ok} /> Workloads: {answer}
        </strong>
        <span>
          {note}{' '}
          {worst && (
            <span className="muted">
              Why for {worst.name}: {lowerFirst(worst.why[0] ?? '')}{' '}
            </span>
          )}
          <button type="button" className="link" onClick={() => showTab('workloads')}>
            See each
          </button>
        </span>
      </div>
    </Settling>
  );
}

export default function FailureDock() {
  const design = useShownDesign();
  const caption = useView((state) => state.overlay?.caption);
  const played = useTested();
  if (!played) return null;
  const { test, simulation } = played;
  const commit = commitInTest(design, simulation);
  const title = describeTest(design, test);

  return (
    <section className="dock test-dock" aria-label="Failure test">
      <div className="dock-head hstack">
        <h2 title={title}>{title}</h2>
        <Button variant="ghost" className="push" onClick={() => playScenario({ down: [] })}>
          Bring all back
        </Button>
        <IconButton icon={X} label="End the test" onClick={closeDock} />
      </div>
      <div aria-live="polite" aria-atomic>
        <dl className="answers">
          {answersOf(design, simulation).map((answer) => (
            <Tile key={answer.question} {...answer} />
          ))}
        </dl>
        {hasWorkloads(design) && <WorkloadsAnswer />}
        <p className="test-notes muted small">
          {commit.figure && (
            <>
              Commits take at least{' '}
              {commit.source ? <Sourced source={commit.source}>{commit.figure}</Sourced> : commit.figure}
              {commit.guess && ` (${commit.guess})`}.{' '}
            </>
          )}
          {testCaveats(design, simulation).join(' ')}{' '}
          {caption ? <strong>As drawn above. {caption}.</strong> : 'A test never changes the design.'}
        </p>
      </div>
    </section>
  );
}
