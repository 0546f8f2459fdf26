import { workloadsOf, type Judgement } from '@app/state/report';
import { runCommand } from '@app/ui/command';
import { Pill } from '@app/ui/Pill';
import { Sourced } from '@app/ui/Sourced';
import { useIsPhone } from '@app/ui/use-is-phone';
import type { Answer } from '@core/analysis/answer';
import { needsInWords } from '@core/analysis/capacity-words';
import { hasWorkloads } from '@core/cluster/has-workloads';
import { LEVELS, type Level } from '@core/cluster/topology';
import type { Design, Goal } from '@core/model/design';
import { hasMachinesDown } from '@core/model/health';
import { goalCovers, hostsOf, totalWorkers } from '@core/model/queries';
import { commitOrigin, leftOut, passWithShare, subline } from '@core/rules/headline';
import { upperFirst } from 'es-toolkit';
import { Check, CircleHelp, X } from 'lucide-react';
import { needsCommand, stopCommand } from './command';
import { Face, LossesLink } from './Face';

interface Props {
  design: Design;
  judgement: Judgement;
}

function Survival({ level, answer, goal }: { level: Level; answer: Answer; goal: Goal }) {
  const [Icon, word] = answer === null ? [CircleHelp, 'unknown'] : answer ? [Check, 'passed'] : [X, 'failed'];
  const tone = answer ? 'good' : answer === false && goalCovers(goal, level) ? 'error' : 'neutral';
  return (
    <Pill tone={tone} title={`The loss of a ${level}: ${word}`}>
      <Icon size={13} strokeWidth={2.5} />
      {upperFirst(level)}
      <span className="visually-hidden"> {word}.</span>
    </Pill>
  );
}

function Facts({ design, judgement: { report, failure } }: Props) {
  if (failure !== undefined) {
    return (
      <p className="verdict-facts">
        <span className="truncate" title={failure}>
          The workloads were not tried: {failure}.{' '}
        </span>
        <button type="button" className="link" onClick={workloadsOf(design)?.retry}>
          Try again
        </button>
      </p>
    );
  }
  const [words, source] = [subline(design, report), commitOrigin(report)];
  const [before, figure] = words.split(/(?<=commits take at least )/);
  return (
    <p className="verdict-facts">
      <span className="truncate">
        {before}
        {figure && source && <Sourced source={source}>{figure}</Sourced>}
      </span>
    </p>
  );
}

/** What the verdict rests on, the way to change that, and what a pass leaves out. */
function Basis({ design, judgement: { verdict } }: Props) {
  const needs = needsInWords(design);
  const said = needs
    ? `Needs ${needs} after a loss.`
    : hasWorkloads(design)
      ? 'The workloads say what is needed.'
      : 'One worker is taken to be enough.';
  return (
    <p className="verdict-basis">
      {totalWorkers(design) > 0 && (
        <span className="verdict-needs">
          <span className="truncate" title={said}>
            {said}{' '}
          </span>
          <button type="button" className="link" aria-haspopup="dialog" onClick={() => runCommand(needsCommand)}>
            {needs ? 'Edit needs' : 'Set needs'}
          </button>{' '}
        </span>
      )}
      {(verdict === 'meets' || verdict === 'accepted') && (
        <span className="verdict-left-out truncate" title={leftOut(design)}>
          {leftOut(design)}
        </span>
      )}
    </p>
  );
}

/** One who only draws has nothing to stop yet. */
const isOperated = (design: Design) =>
  design.maintenance || hasMachinesDown(design) || hasWorkloads(design) || hostsOf(design).length > 0;

export function DesignVerdict({ design, judgement, isRunning }: Props & { isRunning: boolean }) {
  const { report, verdict, headline } = judgement;
  const isPhone = useIsPhone();
  if (verdict === 'empty') {
    return (
      <Face verdict={verdict} headline={headline}>
        <p className="verdict-facts">
          {isPhone ? 'Tap a machine to add it' : 'Drag a node from the palette onto a zone'}, or pick a starter.
        </p>
      </Face>
    );
  }
  return (
    <Face verdict={verdict} headline={passWithShare(design, report) ?? headline}>
      <Facts design={design} judgement={judgement} />
      <Basis design={design} judgement={judgement} />
      <div className="verdict-levels">
        {LEVELS.map((level) => (
          <Survival key={level} level={level} answer={report.survives[level]} goal={design.survive} />
        ))}
      </div>
      <div className="verdict-links">
        {(isRunning || isOperated(design)) && (
          <button type="button" className="link" aria-haspopup="dialog" onClick={() => runCommand(stopCommand)}>
            What can I stop?
          </button>
        )}
        <LossesLink />
      </div>
    </Face>
  );
}
