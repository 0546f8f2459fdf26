import { useDrained } from '@app/state/workloads/drains';
import { Settling } from '@app/ui/Settling';
import type { Answer } from '@core/analysis/answer';
import { okToStop } from '@core/analysis/ok-to-stop';
import { basisOf, stopWords } from '@core/analysis/stop-words';
import type { Reference } from '@core/cluster/reference';
import type { Design } from '@core/model/design';
import { joinSentences } from '@core/model/words';
import { Check, CircleHelp, OctagonX } from 'lucide-react';
import './stop-answer.css';

const LOOKS = {
  yes: { word: 'yes', tone: 'good', label: 'OK', Icon: Check },
  no: { word: 'no', tone: 'error', label: 'Not OK', Icon: OctagonX },
  unknown: { word: 'unknown', tone: 'neutral', label: 'Unknown', Icon: CircleHelp },
} as const;

export const looksOf = (ok: Answer) => LOOKS[ok === null ? 'unknown' : ok ? 'yes' : 'no'];

interface StopAnswerProps {
  design: Design;
  stopped: readonly Reference[];
  label?: string;
}

/** "Can I take these down now?", in the words of `quorate ok-to-stop`. */
export function StopAnswer({ design, stopped, label = 'OK to stop' }: StopAnswerProps) {
  const { drained, isWaiting } = useDrained(design, stopped);
  const answer = okToStop(design, stopped, drained);
  const { title, reasons, remedies, notes } = stopWords(design, stopped, answer);
  const { word, tone, Icon } = looksOf(answer.ok);
  const opening = `${title}.`;
  return (
    <Settling role="region" aria-label={label} data-ok={word} isWaiting={isWaiting}>
      <div className="stop-answer" data-tone={tone}>
        <Icon size={16} strokeWidth={2.5} />
        <div>
          <p>
            <strong>{opening}</strong>
            {joinSentences([opening, ...reasons]).slice(opening.length)}
          </p>
          {remedies.map((remedy, index) => (
            <p key={remedy}>
              <b>{index === 0 ? 'To make it safe:' : 'Or:'}</b> {remedy}
            </p>
          ))}
          <p className="muted small">{joinSentences([...notes, basisOf(design)])}</p>
        </div>
      </div>
    </Settling>
  );
}
